"""Uploads a model, a dataset or the demo to the Hub: `python -m model_cards.publish SOURCE REPO`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from model_cards.space import write_space
from modeling_memsum.errors import InputError
from modeling_memsum.hub.uploads.publishing import publish, repo_type_of


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="a model's or dataset's folder, or one of ours: summarizer, classifier, demo")
    parser.add_argument("repo", help="the Hub repository, as user/name")
    parser.add_argument("--public", action="store_true", help="make the repository public; a new one is private")
    given = parser.parse_args(arguments)
    try:
        print(_publish(given.source, given.repo, private=not given.public))
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")


def _publish(source: str, repo: str, private: bool) -> str:
    if source != "demo" or Path(source).is_dir():
        return publish(source, repo, repo_type_of(source), private)
    with TemporaryDirectory() as folder:
        write_space(Path(folder))
        return publish(folder, repo, "space", private)


if __name__ == "__main__":
    main()

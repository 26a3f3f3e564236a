"""Uploads a model, a dataset or the demo to the Hub: `python -m model_cards.publish SOURCE REPO`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from model_cards.publishing import publish
from modeling_memsum.errors import InputError

_BUILT_IN = {"summarizer": "model", "classifier": "model", "demo": "space"}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help=f"a model's or dataset's folder, or one of ours: {', '.join(_BUILT_IN)}")
    parser.add_argument("repo", help="the Hub repository, as user/name")
    parser.add_argument("--public", action="store_true", help="make the repository public; a new one is private")
    given = parser.parse_args(arguments)
    try:
        print(publish(given.source, given.repo, _repo_type(given.source), private=not given.public))
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")


def _repo_type(source: str) -> str:
    if Path(source).is_dir():
        return "model" if (Path(source) / "config.json").exists() else "dataset"
    if source not in _BUILT_IN:
        raise InputError(f"{source} is neither a folder nor one of {', '.join(_BUILT_IN)}.")
    return _BUILT_IN[source]


if __name__ == "__main__":
    main()

"""Uploads a finished folder to the Hub. The folder itself is only read."""

import argparse
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory

from huggingface_hub import CommitOperation, CommitOperationAdd, CommitOperationDelete, HfApi, get_token
from huggingface_hub.utils import HfHubHTTPError, httpx

from ...errors import InputError
from ..short_card import REPO_PLACEHOLDER
from .staging import DATA_FILES, stage

# What an earlier upload may have left that would be read along with the new files.
_STALE = {
    "model": ["model.safetensors", "model-*-of-*.safetensors", "model.safetensors.index.json", "training_record.json"],
    "dataset": [DATA_FILES],
    "space": ["modeling_memsum/*"],
}


class _NeedsPlanError(InputError):
    pass


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--push-to-hub", metavar="REPO", help="upload the result to this Hub repository (user/name)")
    parser.add_argument("--public", action="store_true", help="make that repository public; a new one is private")


def check_access(repo: str, repo_type: str = "model") -> str:
    """Proves that we may write to `repo`, creating it as private if it is new. Returns its full name."""
    if not get_token():
        raise InputError(f"Publishing to {repo} needs a Hub token: run `hf auth login` or set HF_TOKEN.")
    api = HfApi()
    with _hub_errors(f"Cannot write to {repo}", "Check the name, and that your token has write access to it."):
        sdk = "gradio" if repo_type == "space" else None
        repo = api.create_repo(repo, repo_type=repo_type, private=True, exist_ok=True, space_sdk=sdk).repo_id
        api.auth_check(repo, repo_type=repo_type, write=True)
    return repo


def repo_type_of(source: str) -> str:
    if Path(source).is_dir():
        return "model" if (Path(source) / "config.json").exists() else "dataset"
    if source not in ("summarizer", "classifier"):
        raise InputError(f"{source} is neither a folder nor a shipped model: summarizer or classifier.")
    return "model"


def publish(
    folder: str | Path, repo: str, repo_type: str = "model", private: bool = True, message: str | None = None
) -> str:
    """Uploads a model, dataset or Space and returns its address. `private=False` makes the repository public."""
    retry = ["memsum", "publish", str(folder), repo, *([] if private else ["--public"])]
    untouched = f"{folder} is untouched. Retry with: {shlex.join(retry)}"
    way_out = "Run the command again to retry." if repo_type == "space" else untouched
    api = HfApi()
    with TemporaryDirectory() as temporary:
        staged = Path(temporary)
        files = stage(folder, staged, repo_type)
        with _hub_errors(f"The upload to {repo} failed", way_out):
            repo = check_access(repo, repo_type)
            _name_repo(staged / "README.md", repo)
            earlier = set(api.list_repo_files(repo, repo_type=repo_type)) - files.keys()
            stale = [name for name in earlier if any(fnmatch(name, pattern) for pattern in _STALE[repo_type])]
            changes: list[CommitOperation] = [
                *map(CommitOperationDelete, stale),
                *(CommitOperationAdd(*file) for file in files.items()),
            ]
            api.create_commit(repo, changes, repo_type=repo_type, commit_message=message or f"Upload the {repo_type}")
            if not private:
                api.update_repo_settings(repo, repo_type=repo_type, private=False)
    return f"{api.endpoint}/{repo}" if repo_type == "model" else f"{api.endpoint}/{repo_type}s/{repo}"


@contextmanager
def _hub_errors(what: str, way_out: str) -> Iterator[None]:
    try:
        yield
    except _NeedsPlanError:
        raise  # No retry would help.
    except (httpx.HTTPError, OSError, RuntimeError, ValueError) as error:
        if isinstance(error, HfHubHTTPError) and error.response.status_code == HTTPStatus.PAYMENT_REQUIRED:
            raise _NeedsPlanError(
                f"{what}: the Hub asks for a paid plan (HTTP 402), as it does for any Gradio Space. "
                "`memsum serve` runs the demo on your own machine."
            ) from error
        cause = getattr(error, "server_message", None) or str(error) or type(error).__name__
        raise InputError(f"{what}: {' '.join(cause.split()).rstrip('.')}. {way_out}") from error


def _name_repo(card: Path, repo: str) -> None:
    if card.is_file():
        card.write_text(card.read_text(encoding="utf-8").replace(REPO_PLACEHOLDER, repo), encoding="utf-8")

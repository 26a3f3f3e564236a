"""Uploads a finished folder to the Hub. The folder itself is only read."""

import argparse
import json
import re
import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from huggingface_hub import HfApi, get_token
from huggingface_hub.utils import httpx

from model_cards.rendering import REPO_PLACEHOLDER
from modeling_memsum.errors import InputError

# Only what is named here leaves the machine: never a resumable checkpoint, a pickle or a stray file.
_FILES = {
    "model": [
        *("README.md", "training_record.json", "config.json", "model*.safetensors", "model.safetensors.index.json"),
        *("tokenizer.json", "tokenizer_config.json", "vocab.txt", "vocab.json", "merges.txt"),
    ],
    "dataset": ["README.md", "*/*-*.parquet"],
    "space": ["README.md", "app.py", "requirements.txt", "modeling_memsum/**/*"],
}
# What an earlier upload may have left that would be read along with the new files.
_STALE = {"model": ["model*.safetensors*"], "dataset": ["*/*-*.parquet"], "space": ["modeling_memsum/*"]}
_TEXT_SUFFIXES = {".md", ".json", ".py", ".txt"}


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


def publish(folder: str | Path, repo: str, repo_type: str = "model", private: bool = True) -> str:
    """Uploads a model, dataset or Space and returns its address. `private=False` makes the repository public."""
    retry = ["python", "-m", "model_cards.publish", str(folder), repo, *([] if private else ["--public"])]
    way_out = f"{folder} is untouched. Retry with: {shlex.join(retry)}"
    api = HfApi()
    with TemporaryDirectory() as temporary:
        staged = Path(temporary)
        _stage(Path(folder), staged, repo_type)
        _refuse_secrets(staged, Path(folder))
        with _hub_errors(f"The upload to {repo} failed", way_out):
            repo = check_access(repo, repo_type)
            _name_repo(staged / "README.md", repo)
            api.upload_folder(
                repo_id=repo,
                repo_type=repo_type,
                folder_path=staged,
                delete_patterns=_STALE[repo_type],
                commit_message=f"Upload the {repo_type}",
            )
            if not private:
                api.update_repo_settings(repo, repo_type=repo_type, private=False)
    return f"{api.endpoint}/{repo}" if repo_type == "model" else f"{api.endpoint}/{repo_type}s/{repo}"


@contextmanager
def _hub_errors(what: str, way_out: str) -> Iterator[None]:
    try:
        yield
    except (httpx.HTTPError, OSError, RuntimeError, ValueError) as error:
        cause = getattr(error, "server_message", None) or str(error) or type(error).__name__
        raise InputError(f"{what}: {' '.join(cause.split()).rstrip('.')}. {way_out}") from error


def _stage(folder: Path, staged: Path, repo_type: str) -> None:
    if repo_type == "model" and _is_our_model(folder):
        from modeling_memsum.export import export  # Dataset scripts do not wait for torch.

        export(staged, str(folder))
        return
    paths = [path for pattern in _FILES[repo_type] for path in folder.glob(pattern) if path.is_file()]
    if not any(path.suffix in (".safetensors", ".parquet") for path in paths):
        raise InputError(f"{folder} holds no {repo_type} to publish: it has no safetensors or Parquet files.")
    for path in paths:
        target = staged / path.relative_to(folder)
        target.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".parquet":
            target.symlink_to(path.resolve())  # A corpus may be larger than the temporary disk.
        else:
            shutil.copyfile(path, target)


def _is_our_model(folder: Path) -> bool:
    config = folder / "config.json"
    architectures = json.loads(config.read_text(encoding="utf-8")).get("architectures") if config.is_file() else None
    return architectures in (["MemSumModel"], ["IssueAreaModel"])


def _refuse_secrets(staged: Path, folder: Path) -> None:
    """The last check on text that we did not write ourselves, such as an edited card."""
    # A one-level path such as /data is too likely to be ordinary text, unless more of a path follows it.
    places = [path for path in (folder.resolve(), Path.cwd(), Path.home()) if path.name]
    paths = "|".join(re.escape(str(path) if path.parent.name else f"{path}/") for path in places)
    secrets = {"a Hub token": r"\bhf_[A-Za-z0-9]{30,}", "a local path": rf"(?<![\w.])(?:{paths})"}
    for path in staged.rglob("*"):
        if path.suffix in _TEXT_SUFFIXES:
            content = path.read_text(encoding="utf-8", errors="replace")
            for kind, pattern in secrets.items():
                if re.search(pattern, content):
                    raise InputError(f"Nothing was uploaded: {folder / path.relative_to(staged)} contains {kind}.")


def _name_repo(card: Path, repo: str) -> None:
    if card.is_file():
        card.write_text(card.read_text(encoding="utf-8").replace(REPO_PLACEHOLDER, repo), encoding="utf-8")

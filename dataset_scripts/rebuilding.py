"""Puts a build in the place of an earlier one. The folder may hold the user's files too, so builds list their own."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

import yaml
from huggingface_hub import RepoCard

from modeling_memsum.errors import InputError

SKIPPED_FILE = "skipped.csv"
_CARD = "README.md"
_LIST = ".memsum-build.json"


def check_output(folder: Path) -> None:
    """Refuse, before any work, a folder where a build would overwrite something that no build wrote."""
    if folder.is_symlink() and not folder.exists():
        raise InputError(f"{folder} is a link that leads nowhere. Give a folder for the dataset.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give a folder for the dataset.")
    if not (written := _written(folder)) and any(folder.glob("[!.]*")):
        raise InputError(f"{folder} holds files that are not an earlier build. Give a new or empty folder.")
    _refuse_foreign(folder, [_CARD, SKIPPED_FILE], written)


def replace_build(folder: Path, draft: Path) -> None:
    written = _written(folder)
    new = {path.relative_to(draft).as_posix(): _digest(path) for path in draft.rglob("*") if path.is_file()}
    _refuse_foreign(folder, new, written)
    _save(folder, draft, written | set(new.items()))  # Should this stop halfway, both builds' files are ours.
    for name in new:
        (folder / name).parent.mkdir(exist_ok=True)
        (draft / name).replace(folder / name)
    for path in folder.glob("*/*-00000.parquet"):
        name = path.relative_to(folder).as_posix()
        if name not in new and (name, _digest(path)) in written:
            path.unlink()
    _save(folder, draft, new.items())


def _refuse_foreign(folder: Path, names: Iterable[str], written: set[tuple[str, str]]) -> None:
    for name in names:
        if (folder / name).exists() and (name, _digest(folder / name)) not in written:
            raise InputError(f"{folder / name} is not as a build wrote it. Move it, or give another folder.")


def _written(folder: Path) -> set[tuple[str, str]]:
    """Names and digests. A build that has no list is known by its card, which names its rows."""
    try:
        if (folder / _LIST).exists():
            return {(name, digest) for name, digest in json.loads((folder / _LIST).read_bytes())}
        if not (folder / _CARD).is_file() or "memsum_sources" not in (card := RepoCard.load(folder / _CARD).data):
            return set()
        rows = [files["path"].replace("*", "00000") for config in card["configs"] for files in config["data_files"]]
    except (KeyError, TypeError, ValueError, yaml.YAMLError):
        return set()
    return {(name, _digest(folder / name)) for name in (_CARD, SKIPPED_FILE, *rows) if (folder / name).is_file()}


def _save(folder: Path, draft: Path, written: Iterable[tuple[str, str]]) -> None:
    (draft / _LIST).write_text(json.dumps(sorted(written)), encoding="utf-8")
    (draft / _LIST).replace(folder / _LIST)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

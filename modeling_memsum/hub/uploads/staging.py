"""Gathers exactly the files that an upload may hold. Nothing else leaves the machine."""

import re
import shutil
from fnmatch import fnmatch
from pathlib import Path

from huggingface_hub import RepoCard

from ...errors import InputError

DATA_FILES = "*/*-*.parquet"


def stage(source: str | Path, staged: Path, repo_type: str) -> dict[str, Path]:
    """The files to upload, by their names on the Hub: those of a model or dataset folder, or all of a Space's.

    They are copied into the empty folder `staged`, but for a dataset's rows, which may outgrow the temporary disk.
    """
    rows = {}
    if repo_type == "space":
        shutil.copytree(source, staged, dirs_exist_ok=True)
    elif repo_type == "dataset":
        rows = _stage_dataset(Path(source), staged)
    else:
        _stage_model(source, staged)
    _refuse_secrets(staged, Path(source))
    return {path.relative_to(staged).as_posix(): path for path in staged.rglob("*") if path.is_file()} | rows


def _stage_model(source: str | Path, staged: Path) -> None:
    from ... import export  # Dataset scripts do not wait for torch.

    folder = Path(source) if Path(source).is_dir() else export.find_model(source)
    if export.portable_class(folder):
        export.export(staged, folder)
    else:
        export.copy_model_files(folder, staged)


def _stage_dataset(folder: Path, staged: Path) -> dict[str, Path]:
    """Only the rows that the card names: the folder may hold a backup too."""
    card = folder / "README.md"
    patterns = _data_patterns(card) if card.is_file() else []
    paths = {path.relative_to(folder).as_posix(): path for path in folder.glob(DATA_FILES)}
    if not (rows := {name: path for name, path in paths.items() if any(fnmatch(name, p) for p in patterns)}):
        raise InputError(f"{folder} holds neither a model nor a dataset, which is a README.md and Parquet files.")
    shutil.copyfile(card, staged / "README.md")
    return rows


def _data_patterns(card: Path) -> list[str]:
    try:
        return [
            files["path"] for config in RepoCard.load(card).data.get("configs", []) for files in config["data_files"]
        ]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{card} does not list each config's data_files as a split and a path.") from error


def _refuse_secrets(staged: Path, source: Path) -> None:
    """The last check on text that we did not write ourselves, such as an edited card."""
    # A one-level path such as /data is too likely to be ordinary text, unless more of a path follows it.
    places = [path for path in (source.resolve(), Path.cwd(), Path.home()) if path.name]
    paths = "|".join(re.escape(str(path) if path.parent.name else f"{path}/") for path in places)
    secrets = {"a Hub token": r"\bhf_[A-Za-z0-9]{30,}", "a local path": rf"(?<![\w.])(?:{paths})"}
    for path in staged.rglob("*"):
        if path.is_file() and path.suffix != ".safetensors":
            # Cards escape the underscores of a user's text.
            content = path.read_text(encoding="utf-8", errors="replace").replace("\\_", "_")
            for kind, pattern in secrets.items():
                if re.search(pattern, content):
                    raise InputError(f"Nothing was uploaded: {source / path.relative_to(staged)} contains {kind}.")

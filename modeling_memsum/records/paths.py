"""The files that the paths on a command line stand for."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import InputError


def existing(sources: Iterable[str | Path]) -> list[Path]:
    paths = [Path(source) for source in sources]
    if missing := [path for path in paths if not path.exists()]:
        raise InputError(f"{missing[0]}: no such file or folder.")
    return paths


def find_files(sources: Iterable[str | Path], suffixes: tuple[str, ...]) -> Iterator[Path]:
    """Each file that is named, and the files with one of the suffixes under each folder. Checks every path first."""
    for path in existing(sources):
        if path.is_dir():
            yield from (file for file in sorted(path.rglob("*")) if is_wanted(file.name, suffixes) and file.is_file())
        else:
            yield path


def is_wanted(name: str, suffixes: tuple[str, ...]) -> bool:
    return name.lower().endswith(suffixes) and not name.startswith("._")  # macOS adds a "._" twin to each file.

"""The files that the paths on a command line stand for."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from modeling_memsum.errors import InputError
from modeling_memsum.readers.containers import files_at

_ARCHIVES = (".zip", ".tar", ".tar.xz", ".tar.gz", ".tar.bz2", ".tgz")


def existing(sources: Iterable[str | Path]) -> list[Path]:
    paths = [Path(source) for source in sources]
    if missing := [path for path in paths if not path.exists()]:
        raise InputError(f"{missing[0]}: no such file or folder.")
    return paths


def find_files(sources: Iterable[str | Path], suffixes: tuple[str, ...]) -> Iterator[Path]:
    """Each file that is named, and the files with one of the suffixes under each folder. Checks every path first."""
    for path in existing(sources):
        if path.is_dir():
            yield from (file for file in sorted(path.rglob("*")) if _is_wanted(file.name, suffixes) and file.is_file())
        else:
            yield path


def read_files(sources: Iterable[str | Path], suffixes: tuple[str, ...]) -> Iterator[tuple[Path, bytes]]:
    """As `find_files`, with each file's content. An archive stands for its members, whose paths continue its own."""
    for path in find_files(sources, suffixes + _ARCHIVES):
        if not _is_wanted(path.name, _ARCHIVES):
            yield path, path.read_bytes()
            continue
        for file in files_at(path):
            try:
                if _is_wanted(Path(file.name).name, suffixes + _ARCHIVES):
                    data = file.read()
                    if file.name == str(path):
                        raise InputError("the archive is damaged; download it again")
                    yield Path(file.name), data
            except InputError as error:
                raise InputError(f"{file.name}: {error}") from None


def _is_wanted(name: str, suffixes: tuple[str, ...]) -> bool:
    return name.lower().endswith(suffixes) and not name.startswith("._")  # macOS adds a "._" twin to each file.

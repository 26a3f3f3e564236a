"""The files that the paths on a command line stand for."""

import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from lzma import LZMAError
from pathlib import Path
from zlib import error as ZlibError

from modeling_memsum.errors import InputError

_ARCHIVES = (".zip", ".tar", ".tar.xz", ".tar.gz", ".tar.bz2", ".tgz")


def find_files(sources: Iterable[str | Path], suffixes: tuple[str, ...]) -> Iterator[Path]:
    """Each file that is named, and the files with one of the suffixes under each folder. Checks every path first."""
    paths = [Path(source) for source in sources]
    if missing := [path for path in paths if not path.exists()]:
        raise InputError(f"{missing[0]}: no such file or folder.")
    for path in paths:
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
        try:
            yield from (_zip_members if path.suffix.lower() == ".zip" else _tar_members)(path, suffixes)
        except (tarfile.TarError, zipfile.BadZipFile, EOFError, LZMAError, ZlibError) as error:
            raise InputError(f"{path}: the archive is damaged ({error}). Download it again.") from error


def _tar_members(path: Path, suffixes: tuple[str, ...]) -> Iterator[tuple[Path, bytes]]:
    with tarfile.open(path) as archive:
        for member in archive:
            if (
                member.isfile()
                and _is_wanted(Path(member.name).name, suffixes)
                and (file := archive.extractfile(member))
            ):
                yield path / member.name, file.read()


def _zip_members(path: Path, suffixes: tuple[str, ...]) -> Iterator[tuple[Path, bytes]]:
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if _is_wanted(Path(name).name, suffixes):
                yield path / name, archive.read(name)


def _is_wanted(name: str, suffixes: tuple[str, ...]) -> bool:
    return name.lower().endswith(suffixes) and not name.startswith("._")  # macOS adds a "._" twin to each file.

"""The contents of the files, folders and archives on a command line."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from modeling_memsum.errors import InputError
from modeling_memsum.readers.containers import files_at
from modeling_memsum.records.paths import find_files, is_wanted

_ARCHIVES = (".zip", ".tar", ".tar.xz", ".tar.gz", ".tar.bz2", ".tgz")


def read_files(sources: Iterable[str | Path], suffixes: tuple[str, ...]) -> Iterator[tuple[Path, bytes]]:
    """As `find_files`, with each file's content. An archive stands for its members, whose paths continue its own."""
    for path in find_files(sources, suffixes + _ARCHIVES):
        if not is_wanted(path.name, _ARCHIVES):
            yield path, path.read_bytes()
            continue
        for file in files_at(path):
            try:
                if is_wanted(Path(file.name).name, suffixes + _ARCHIVES):
                    data = file.read()
                    if file.name == str(path):
                        raise InputError("the archive is damaged; download it again")
                    yield Path(file.name), data
            except InputError as error:
                raise InputError(f"{file.name}: {error}") from None

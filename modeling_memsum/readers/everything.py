"""Every case under a path."""

import os
from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError, NotAnOpinionError
from .containers import Found, files_at, walk
from .formats import cases_in_bytes
from .source import Source


def read_all(path: str | os.PathLike[str]) -> Iterator[tuple[str, Source | InputError]]:
    """Each case in a file, folder, zip, tar or e-mail, with a name such as `bundle.zip/download.rtf#2`.

    A file that cannot be read gives its InputError in place of a Source, and does not stop the others. One that was not
    named and is plainly no opinion, such as a web page's script, is passed over.
    """
    for found in walk(Path(path)):
        for file in [found] if isinstance(found, Found) else files_at(found):
            try:
                sources = cases_in_bytes(file.read(), file.name)
            except InputError as error:
                if file.name == str(Path(path)) or not isinstance(error, NotAnOpinionError):
                    yield file.name, error
            else:
                yield from zip(case_names(file.name, len(sources)), sources, strict=True)


def case_names(name: str, count: int) -> list[str]:
    return [name] if count == 1 else [f"{name}#{number}" for number in range(1, count + 1)]

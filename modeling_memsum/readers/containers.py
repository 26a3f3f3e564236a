"""Folders, archives and e-mail, as the files within them. Nothing is unpacked to disk, so a name is only a label."""

import io
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from ..errors import InputError
from .archives import NOT_A_FILE, Members, is_tar, members_of
from .limits import MAX_FILE_BYTES, MEGABYTE
from .streams import as_input_error, buffered, decompressed, whole

MAX_NESTING = 4
MAX_EXPANSION = 100
"""With all that is nested in it, a container may unpack to this many times its size, plus the largest file."""
_BYTES_A_MEMBER = 2_000
"""What even an empty member counts for."""

# Hidden files, Word's lock files, and what systems and datasets keep beside documents.
_CLUTTER = re.compile(r"\.|~\$|(?:thumbs\.db|desktop\.ini|__macosx|readme\.md)$", re.I)
# What a browser saves in `NAME_files/` beside `NAME.html`, but for a document that the page embeds.
_PAGE_RESOURCE = re.compile(r"(.*)_files[/\\](?!.*\.(?:pdf|docx|rtf)$)", re.I)


class Found(NamedTuple):
    name: str
    """A member's name continues its container's: `bundle.zip/a.pdf`."""
    content: io.BufferedReader | InputError
    """Decompressed, and open until the next file is asked for. Or why the file cannot be opened."""

    def open(self) -> io.BufferedReader:
        if isinstance(self.content, InputError):
            raise self.content
        return self.content

    def read(self) -> bytes:
        with as_input_error():
            return whole(self.open())


def walk(path: Path, above: tuple[Path, ...] = ()) -> Iterator[Path | Found]:
    """The file itself, or a folder's files in order of name. What cannot be listed comes with the reason."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path's raises for want of permission)
        is_file = not above or os.path.isfile(path)  # noqa: PTH113 (a pipe is read only if it is named)
        if not (above and _is_page_resource(str(path), os.path.isfile)):
            yield path if is_file else Found(str(path), InputError(NOT_A_FILE))
    elif path.resolve() not in above:  # Else a link back up the tree.
        try:
            names = sorted(entry.name for entry in path.iterdir() if not _CLUTTER.match(entry.name))
        except OSError as error:
            yield Found(str(path), InputError(str(error.strerror).lower()))
            return
        for name in names:
            yield from walk(path / name, (*above, path.resolve()))


def files_at(path: Path) -> Iterator[Found]:
    """The file itself, or those within it if it is a container."""
    try:
        with as_input_error(), path.open("rb") as file:
            yield from files_in(str(path), file)
    except InputError as error:
        yield Found(str(path), error)


def files_in(name: str, file: IO[bytes]) -> Iterator[Found]:
    """As `files_at`, for an open file or a pipe."""
    allowance = _Allowance()
    if isinstance(file, io.BufferedReader) and file.seekable():
        allowance.earn(os.fstat(file.fileno()).st_size)
        return _unpack(name, file, allowance, 0)
    return _unpack(name, buffered(file, allowance.earn), allowance, 0)


class _Allowance:
    def __init__(self) -> None:
        self.left = MAX_FILE_BYTES

    def earn(self, packed: int) -> None:
        self.left += MAX_EXPANSION * packed

    def spend(self, unpacked: int) -> None:
        self.left -= unpacked
        if self.left < 0:
            raise InputError(
                f"it unpacks to over {MAX_FILE_BYTES // MEGABYTE} MB and {MAX_EXPANSION} times its size; "
                "if you trust it, unpack it yourself"
            )


def _unpack(name: str, packed: io.BufferedReader, allowance: _Allowance, depth: int) -> Iterator[Found]:
    try:
        with as_input_error():
            file = decompressed(packed)
            # A compressed corpus that stands alone is streamed, at any size.
            if file is not packed and (depth or is_tar(name, file)):
                file = buffered(file, allowance.spend)
            members = members_of(name, file, allowance.spend)
            if isinstance(members, io.BufferedReader):
                yield Found(name, members)
                return
            if depth == MAX_NESTING:
                raise InputError(f"containers are nested over {MAX_NESTING} deep; unpack this one yourself")
            yield from _each(name, members, allowance, depth + 1)
    except InputError as error:
        yield Found(name, error)


def _each(container: str, members: Members, allowance: _Allowance, depth: int) -> Iterator[Found]:
    names: Counter[str] = Counter()
    for member, content in members:
        allowance.spend(_BYTES_A_MEMBER)
        parts = [part for part in re.split(r"[/\\]", member) if part not in ("", ".", "..")] or ["unnamed"]
        if any(map(_CLUTTER.match, parts)) or _is_page_resource("/".join(parts), names.__contains__):
            continue
        name = f"{container}/{_unique('/'.join(parts), names)}"
        if isinstance(content, InputError):
            yield Found(name, content)
        else:
            yield from _unpack(name, buffered(content), allowance, depth)
    if not names:
        raise InputError("there are no documents in it")


def _is_page_resource(name: str, exists: Callable[[str], bool]) -> bool:
    return (page := _PAGE_RESOURCE.match(name)) is not None and any(exists(page[1] + end) for end in (".html", ".htm"))


def _unique(name: str, taken: Counter[str]) -> str:
    """A second `a.pdf` is `a (2).pdf`."""
    taken[name] += 1
    suffix = PurePosixPath(name).suffix
    return name if taken[name] == 1 else _unique(f"{name.removesuffix(suffix)} ({taken[name]}){suffix}", taken)

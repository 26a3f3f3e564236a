"""Folders, archives and e-mail, as the files within them. Nothing is unpacked to disk, so a name is only a label."""

import io
import os
import re
import stat
import tarfile
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple, Self

from ..errors import InputError
from .limits import MAX_FILE_BYTES, MEGABYTE
from .streams import as_input_error, buffered, decompressed, seekable, whole

MAX_NESTING = 4
MAX_EXPANSION = 100
"""With all that is nested in it, a container may unpack to this many times its size, plus the largest file."""
_BYTES_A_MEMBER = 2_000
"""What even an empty member counts for."""

# Hidden files, Word's lock files, and what systems and datasets keep beside documents.
_CLUTTER = re.compile(r"\.|~\$|(?:thumbs\.db|desktop\.ini|__macosx|readme\.md)$", re.I)
# A zip with one of these is one document: Office, OpenDocument or EPUB, Pages.
_DOCUMENT_MARKS = {"[Content_Types].xml", "word/document.xml", "word/document2.xml", "mimetype", "Index/Document.iwa"}
_NOT_A_FILE = "this is a broken link or not an ordinary file"

_Members = Iterator[tuple[str, IO[bytes] | InputError]]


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
        yield path if is_file else Found(str(path), InputError(_NOT_A_FILE))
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
            if file is not packed and (depth or _is_tar(name, file)):
                file = buffered(file, allowance.spend)
            members = _members(name, file, allowance)
            if isinstance(members, io.BufferedReader):
                yield Found(name, members)
                return
            if depth == MAX_NESTING:
                raise InputError(f"containers are nested over {MAX_NESTING} deep; unpack this one yourself")
            yield from _each(name, members, allowance, depth + 1)
    except InputError as error:
        yield Found(name, error)


def _each(container: str, members: _Members, allowance: _Allowance, depth: int) -> Iterator[Found]:
    names: Counter[str] = Counter()
    for member, content in members:
        allowance.spend(_BYTES_A_MEMBER)
        parts = [part for part in re.split(r"[/\\]", member) if part not in ("", ".", "..")] or ["unnamed"]
        if any(map(_CLUTTER.match, parts)):
            continue
        name = f"{container}/{_unique('/'.join(parts), names)}"
        if isinstance(content, InputError):
            yield Found(name, content)
        else:
            yield from _unpack(name, buffered(content), allowance, depth)
    if not names:
        raise InputError("there are no documents in it")


def _unique(name: str, taken: Counter[str]) -> str:
    """A second `a.pdf` is `a (2).pdf`."""
    taken[name] += 1
    suffix = PurePosixPath(name).suffix
    return name if taken[name] == 1 else _unique(f"{name.removesuffix(suffix)} ({taken[name]}){suffix}", taken)


def _members(name: str, file: io.BufferedReader, allowance: _Allowance) -> _Members | io.BufferedReader:
    """Or the file, unread, if it is no container."""
    if _is_tar(name, file):
        return _tar_members(file)
    if file.peek().startswith((b"PK\x03\x04", b"PK\x05\x06")) and not name.lower().endswith(".docx"):
        data = seekable(file)
        archive = zipfile.ZipFile(data)
        if _DOCUMENT_MARKS.isdisjoint(archive.namelist()):
            return _zip_members(archive, allowance.spend)
        data.seek(0)
        return buffered(data)
    return file


def _is_tar(name: str, file: io.BufferedReader) -> bool:
    """The oldest kind of tar has no mark."""
    head = file.peek()
    return head[257:263] in (b"ustar\0", b"ustar ") or (
        b"\0" in head[:100] and bool(re.search(r"(?i)\.tar\b", name[-8:]))
    )


def _zip_members(archive: zipfile.ZipFile, spend: Callable[[int], None]) -> _Members:
    spend(sum(member.file_size for member in archive.infolist()))  # zipfile never gives more than the stated size.
    for member in sorted(archive.infolist(), key=lambda member: member.filename.split("/")):
        if member.filename.endswith(("/", "\\")):
            continue
        try:
            with as_input_error():
                _check_zip_member(member)
                file = archive.open(member)
        except InputError as error:
            yield member.filename, error
        else:
            with file:
                yield member.filename, file


def _check_zip_member(member: zipfile.ZipInfo) -> None:
    if member.flag_bits & 1:
        raise InputError("it is encrypted; unpack the archive with its password")
    if stat.S_ISLNK(member.external_attr >> 16):
        raise InputError(_NOT_A_FILE)
    # zipfile puts no bound on the memory that bzip2 or LZMA takes.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("it is compressed by an unusual method; unpack the archive yourself")


class _TarHeader(tarfile.TarInfo):
    """tarfile takes a damaged or missing header for the archive's end, and reads an extended one of any size."""

    @classmethod
    def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> Self:
        try:
            header = super().frombuf(buf, encoding, errors)
        except tarfile.HeaderError as error:
            if buf == bytes(tarfile.BLOCKSIZE):
                raise
            raise ValueError(error) from None
        if header.size < 0 or (header.size > MEGABYTE and header.type in b"xXgLK"):
            raise ValueError("invalid header")
        return header


def _tar_members(file: io.BufferedReader) -> _Members:
    with tarfile.open(fileobj=file, mode="r|", tarinfo=_TarHeader) as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined] # It would keep every header.
            if not member.isdir():
                content = archive.extractfile(member) if member.isfile() and not member.issparse() else None
                yield member.name, content or InputError(_NOT_A_FILE)
    while file.read(MEGABYTE):  # A compressed stream's checksum is at its end.
        pass

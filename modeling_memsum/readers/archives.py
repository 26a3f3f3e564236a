"""The members of a zip, a tar or an e-mail."""

import io
import re
import stat
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from email.message import EmailMessage
from typing import IO, Self

from ..errors import InputError
from .formats import cases_in_bytes
from .limits import MEGABYTE
from .mail import attachments, parse_mail
from .streams import as_input_error, buffered, seekable, whole

NOT_A_FILE = "this is a broken link or not an ordinary file"
# A zip with one of these is one document: Office, OpenDocument or EPUB, Pages.
_DOCUMENT_MARKS = {"[Content_Types].xml", "word/document.xml", "word/document2.xml", "mimetype", "Index/Document.iwa"}
_TAR_NAME = re.compile(r"\.(?:tar(?:\.(?:gz|xz|bz2))?|tgz)$", re.I)
_MAY_BE_MAIL = re.compile(rb"(?:\xef\xbb\xbf)?(?:From |[\w-]+:)")
_LONGEST_COVER_NOTE = 500
"""Words."""

Members = Iterator[tuple[str, IO[bytes] | InputError]]


def members_of(name: str, file: io.BufferedReader, spend: Callable[[int], None]) -> Members | io.BufferedReader:
    """Or the file from its start, if it is no container. `spend` is told what a zip unpacks to."""
    if is_tar(name, file):
        return _tar_members(file)
    if file.peek().startswith((b"PK\x03\x04", b"PK\x05\x06")) and not name.lower().endswith(".docx"):
        data = seekable(file)
        archive = zipfile.ZipFile(data)
        if _DOCUMENT_MARKS.isdisjoint(archive.namelist()):
            return _zip_members(archive, spend)
        data.seek(0)
        return buffered(data)
    if _MAY_BE_MAIL.match(file.peek()):
        content = whole(file)
        if (message := parse_mail(content, name)) and (attached := attachments(message)):
            return _mail_members(message, attached)
        return buffered(io.BytesIO(content))
    return file


def is_tar(name: str, file: io.BufferedReader) -> bool:
    """The oldest kind of tar has no mark."""
    head = file.peek()
    return head[257:263] in (b"ustar\0", b"ustar ") or (b"\0" in head[:100] and bool(_TAR_NAME.search(name)))


def _zip_members(archive: zipfile.ZipFile, spend: Callable[[int], None]) -> Members:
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
        raise InputError(NOT_A_FILE)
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


def _tar_members(file: io.BufferedReader) -> Members:
    with tarfile.open(fileobj=file, mode="r|", tarinfo=_TarHeader) as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined] # It would keep every header.
            if not member.isdir():
                content = archive.extractfile(member) if member.isfile() and not member.issparse() else None
                yield member.name, content or InputError(NOT_A_FILE)
    while file.read(MEGABYTE):  # A compressed stream's checksum is at its end.
        pass


def _mail_members(message: EmailMessage, attached: list[tuple[str, bytes]]) -> Members:
    if body := message.get_body(("html", "plain")):
        name, data = "body.html" if body.get_content_subtype() == "html" else "body.txt", body.get_payload(decode=True)
        if isinstance(data, bytes) and (body.get_filename(), data) not in attached and _is_opinion(data, name):
            attached = [(name, data), *attached]
    return ((name, io.BytesIO(data)) for name, data in attached)


def _is_opinion(body: bytes, name: str) -> bool:
    """It has a judge's byline, or is too long for a cover note."""
    try:
        source = cases_in_bytes(body, name)[0]
    except InputError:
        return False
    document = source.parse()
    has_byline = any(opinion.authors or opinion.kind != "opinion" for opinion in document.opinions)
    return document.is_decision and (has_byline or len(source.text.split()) > _LONGEST_COVER_NOTE)

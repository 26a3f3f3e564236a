"""Tells a file's format from its content, since courts and databases often misname theirs."""

import os
import re
from pathlib import Path, PurePath

from ..errors import InputError
from .case_json import read_json
from .decoding import decode
from .decoding import detect_encoding as detect_encoding
from .docx import read_docx
from .html import read_html
from .limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES, MEGABYTE, check_length
from .rtf import read_rtf
from .source import Source

_MARKUP = re.compile(
    r"\s*<(?:!doctype|!--|\?xml|(?:html|head|body|meta|title|div|section|article|opinion|p|pre|center|h[1-6])[\s>])",
    re.I,
)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_TOO_LARGE = f"the file is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB; split it"


def read(path: str | os.PathLike[str]) -> Source:
    """Read an opinion in any supported format. An InputError says what is wrong, without repeating the path."""
    return read_bytes(file_bytes(path), os.fspath(path))


def file_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > MAX_FILE_BYTES:
                raise InputError(_TOO_LARGE)
            return file.read(size or MAX_FILE_BYTES + 1)  # A pipe has no size.
    except OSError as error:
        raise InputError(str(error.strerror).lower()) from None


def read_bytes(data: bytes, name: str = "") -> Source:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(_TOO_LARGE)
    return checked(_read_binary(data) or read_text(_as_text(data), PurePath(name).suffix.lower()))


def checked(source: Source) -> Source:
    check_length(len(source.text))
    if not source.text or source.text.isspace():
        raise InputError("there is no text in it")
    return source


def _as_text(data: bytes) -> str:
    if len(data) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"the text and markup are over the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB; split the file"
        )
    text = decode(data)
    if "\0" in text[:10_000] or text.count("\ufffd", 0, 1000) > 100:
        raise InputError("this is not a PDF, HTML, Word, RTF, JSON or text file; save it as one (an image needs OCR)")
    return text


def _read_binary(data: bytes) -> Source | None:
    if re.search(rb"%PDF-\d", data[:1024]):
        from .pdf import read_pdf

        return read_pdf(data)
    if data.startswith(b"PK\x03\x04"):
        return read_docx(data)
    if data.startswith(b"{\\rtf") and re.search(rb"\\bin\d", data):
        return read_rtf(data.decode("latin-1"))  # Raw pictures are measured in bytes.
    if data.startswith(b"\xffWPC"):
        raise InputError("WordPerfect (.wpd) files cannot be read; open it in LibreOffice and save it as .docx or PDF")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError("the Word file is encrypted; open it with its password and save a copy without one")
        raise InputError("old Word (.doc) files cannot be read; open it in Word or LibreOffice and save it as .docx")
    return None


def read_text(text: str, suffix: str = "") -> Source:
    if not text.strip():
        return Source("")
    if re.match(r"\s*\{\\rtf", text):
        return read_rtf(text)
    if suffix in (".pdf", ".docx"):
        raise InputError(f"the file is damaged or not really a {suffix} file; download it again, or correct its name")
    if suffix in (".csv", ".tsv"):
        raise InputError("tables are not read; save it as JSON Lines or Parquet, with a row for each opinion")
    if suffix == ".json" or _JSON.match(text):
        return read_json(text)
    if suffix in (".html", ".htm", ".xhtml") or _MARKUP.match(text):
        return read_html(text)
    return Source(text)

"""Tells a file's format from its content, since courts and databases often misname theirs."""

import os
import re
from pathlib import Path, PurePath
from typing import Any

from ..errors import InputError
from .case_json import read_json, read_records
from .cases import only_case, separate_cases
from .decoding import decode
from .docx import read_docx
from .html import read_html
from .limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES, MEGABYTE, check_length, check_lines, check_pages
from .mail import attachments, bodies, parse_mail
from .markdown import read_markdown
from .not_opinions import refuse_if_not_opinion
from .rtf import read_rtf
from .source import Source
from .webarchive import webarchive_frames

_MARKUP = re.compile(
    r"\s*<(?:!doctype|!--|\?xml|(?:html|head|body|meta|title|div|section|article|casebody|opinion|p|pre|center|h[1-6])"
    r"[\s>])",
    re.I,
)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1a\ufffd]")
_IMAGES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*")
_TOO_LARGE = f"the file is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB; split it"


def read(path: str | os.PathLike[str]) -> Source:
    """Read one case from a file in any supported format.

    An InputError says what is wrong, without repeating the path. A file of several cases is refused: see `read_cases`.
    """
    return only_case(read_cases(path))


def read_bytes(data: bytes, name: str = "") -> Source:
    """Like `read`, for a file's content. `name` helps only where the content leaves the format in doubt."""
    return only_case(cases_in_bytes(data, name))


def read_cases(path: str | os.PathLike[str]) -> list[Source]:
    """Read each case in a file, such as a research service's download or a page of CourtListener's results."""
    return cases_in_bytes(file_bytes(path), os.fspath(path))


def cases_in_bytes(data: bytes, name: str = "") -> list[Source]:
    """Like `read_cases`, for a file's content."""
    if len(data) > MAX_FILE_BYTES:
        raise InputError(_TOO_LARGE)
    if frames := _frames(data, name):
        # A court's page may show the opinion in a frame.
        sources = [_read_embedded(content, frame) for frame, content in frames]
        return separate_cases(checked(max(sources, key=lambda source: len(source.text))))
    if source := _read_binary(data):
        return separate_cases(checked(source))
    return cases_in_text(_as_text(data), name)


def cases_in_text(text: str, name: str = "") -> list[Source]:
    """Like `read_cases`, for plain text, or for HTML, RTF or JSON in a string."""
    refuse_if_not_opinion(text, name)
    suffix = PurePath(name).suffix.lower()
    if text.strip() and (_JSON.match(text) or (suffix == ".json" and not _MARKUP.match(text))):
        return _with_text(read_json(text))
    return separate_cases(checked(_read_text(text, suffix)))


def cases_in_record(record: Any) -> list[Source]:
    """Like `read_cases`, for parsed JSON of the Caselaw Access Project or CourtListener."""
    return _with_text(read_records(record))


def file_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > MAX_FILE_BYTES:
                raise InputError(_TOO_LARGE)
            return file.read(size or MAX_FILE_BYTES + 1)  # A pipe has no size.
    except OSError as error:
        raise InputError(str(error.strerror).lower()) from None


def checked(source: Source) -> Source:
    check_length(len(source.text))
    check_pages(source.text.count("\f", 0, len(source.text.rstrip())) + 1)
    check_lines(len(source.text.splitlines()))
    if not source.text or source.text.isspace():
        raise InputError("there is no text in it")
    return source


def _with_text(cases: list[Source]) -> list[Source]:
    """A database may list a case whose text it lacks. That does not hold up the others."""
    kept = [checked(case) for case in cases if case.text.strip()]
    if not kept:
        raise InputError("there is no text in it")
    if empty := [case.title or f"case {number}" for number, case in enumerate(cases, 1) if not case.text.strip()]:
        kept[0].warnings.append(f"the file has no text for {'; '.join(empty)}")
    return kept


def _frames(data: bytes, name: str) -> list[tuple[str, bytes]]:
    """What an e-mail or a web archive shows."""
    if data.startswith(b"bplist00") or b"<key>WebMainResource</key>" in data[:1024]:
        return webarchive_frames(data)
    if (message := parse_mail(data, name)) is None:
        return []
    if attachments(message):
        raise InputError("this e-mail has attachments; `read_all` and the command line read each")
    return bodies(message) or [("", b"")]


def _read_embedded(data: bytes, name: str) -> Source:
    """A file within another. Word embeds web pages as MHTML."""
    if message := parse_mail(data):
        name, data = next(iter(bodies(message)), ("", b""))
    return _read_binary(data) or _read_text(_as_text(data), PurePath(name).suffix.lower())


def _read_binary(data: bytes) -> Source | None:
    if data.startswith(b"PK\x03\x04"):
        return read_docx(data, _read_embedded)
    if data[257:262] == b"ustar":
        raise InputError("this is a tar archive; `read_all` and the command line read each file in it")
    if re.search(rb"%PDF-\d", data[:1024]):
        from .pdf import read_pdf

        return read_pdf(data)
    if data.startswith(_IMAGES):
        from .images import read_image

        return read_image(data)
    if data.startswith(b"{\\rtf") and re.search(rb"\\bin\d", data):
        return read_rtf(data.decode("latin-1"))  # Raw pictures are measured in bytes.
    if data.startswith(b"\xffWPC"):
        raise InputError("WordPerfect (.wpd) files cannot be read; open it in LibreOffice and save it as .docx or PDF")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError("the Word file is encrypted; open it with its password and save a copy without one")
        raise InputError("old Word (.doc) files cannot be read; open it in Word or LibreOffice and save it as .docx")
    return None


def _as_text(data: bytes) -> str:
    if len(data) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"the text and markup are over the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB; split the file"
        )
    text = decode(data)
    if len(_NOT_TEXT.findall(text, 0, 2000)) > 2 + min(len(text), 2000) / 20:
        raise InputError("this is not a PDF, HTML, Word, RTF, JSON, text or image file; save it as one")
    return text.replace("\0", "")


def _read_text(text: str, suffix: str) -> Source:
    if not text.strip():
        return Source("")
    if re.match(r"\s*\{\\rtf", text):
        return read_rtf(text)
    if suffix in (".pdf", ".docx", ".eml", ".mht", ".mhtml", ".webarchive"):
        raise InputError(f"the file is damaged or not really a {suffix} file; download it again, or correct its name")
    if suffix in (".csv", ".tsv"):
        raise InputError("tables are not read; save it as JSON Lines or Parquet, with a row for each opinion")
    if suffix in (".md", ".markdown"):
        return read_markdown(text)
    if suffix in (".html", ".htm", ".xhtml") or _MARKUP.match(text):
        return read_html(text)
    return Source(text)

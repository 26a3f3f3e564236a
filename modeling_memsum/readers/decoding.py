"""Bytes to text."""

import re
from contextlib import suppress

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")
_NON_ASCII_RUN = re.compile(r"[^\0-\x7f]{2,}")
_PUNCTUATION = "§¶“”‘’–—…\xa0"


def decode(data: bytes) -> str:
    """Bytes as text, with every line end a line feed."""
    text = data.decode(detect_encoding(data) or "utf-8", "replace").replace("\r\n", "\n").replace("\r", "\n")
    return mend(text).rstrip("\0\x1a")


def mend(text: str) -> str:
    """Restores UTF-8 that was read as a one-byte encoding, by an earlier program or because of one stray byte."""
    return _NON_ASCII_RUN.sub(_mended, text)


def _mended(run: re.Match[str]) -> str:
    if not run[0].strip(_PUNCTUATION):
        return run[0]
    import ftfy  # Most files need neither it nor chardet, which take longer to import than a file takes to read.

    return ftfy.fix_encoding(run[0])


def detect_encoding(data: bytes) -> str | None:
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return "utf-8-sig" if data.decode().startswith("\ufeff") else "utf-8"
    import chardet

    return chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS)["encoding"]

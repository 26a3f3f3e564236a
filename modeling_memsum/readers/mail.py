"""An e-mail, as a file: its message and its attachments. MHTML has the same form."""

import copy
import email
import email.policy
import quopri
import re
from collections.abc import Iterator
from email.errors import CloseBoundaryNotFoundDefect, StartBoundaryNotFoundDefect
from email.message import EmailMessage
from typing import Any, cast

from ..errors import InputError

_HEADERS = re.compile(rb"(?:From [^\n]*\n)?(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*+)++\r?\n")
_MAIL_HEADER = re.compile(rb"^(?:MIME-Version|Message-ID|Received|Content-Type):", re.I | re.M)
_PADDING = re.compile(rb"(?<![ \t])[ \t]++(?=\r?\n)")
_CUT_SHORT = (StartBoundaryNotFoundDefect, CloseBoundaryNotFoundDefect)
_NOT_DOCUMENTS = re.compile(r"^(?:audio|video)/|vcard|calendar|signature|pgp-keys")
_TOO_DEEP = "the e-mail's parts are nested too deep; save its attachments yourself"
# The library parses a header in time that grows as the square of these, and nests a call for each parenthesis.
_LONGEST_HEADER, _MOST_DELIMITERS = 8_000, 150


def parse_mail(data: bytes, name: str = "") -> EmailMessage | None:
    """None for anything else, such as a memo that opens with "From:" and "To:"."""
    data = data.removeprefix(b"\xef\xbb\xbf")
    headers = _HEADERS.match(data, 0, 200_000)
    if headers and (name.lower().endswith(".eml") or _MAIL_HEADER.search(headers[0])):
        return _parsed(data)
    return None


def attachments(message: EmailMessage) -> list[tuple[str, bytes]]:
    """Each document's name and bytes. Logos, signatures and a page's own resources are left out."""
    return [
        (part.get_filename() or f"attachment-{number}", _content(part))
        for number, part in enumerate(_attached(message), 1)
    ]


def bodies(message: EmailMessage) -> list[tuple[str, bytes]]:
    """The message itself, or each frame of a saved page, under a name that tells its format."""
    pages = [part for part in message.walk() if part.get_content_type() == "text/html"]
    texts = [part for part in message.walk() if part.get_content_type() == "text/plain"]
    return [("body.html" if pages else "body.txt", _content(part)) for part in pages or texts]


class _Policy(email.policy.EmailPolicy):
    def header_fetch_parse(self, name: str, value: str) -> Any:
        """Only the headers that are used come here, so a long list of recipients does not."""
        if len(value) > _LONGEST_HEADER or sum(map(value.count, ';"(')) > _MOST_DELIMITERS:
            raise InputError(f"the e-mail's {name} header is damaged; save its attachments yourself")
        return super().header_fetch_parse(name, value.rstrip())  # The library would not know "base64 ".


def _parsed(data: bytes) -> EmailMessage:
    try:
        message = email.message_from_bytes(data, policy=_Policy(refold_source="none"))
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    if any(isinstance(defect, _CUT_SHORT) for defect in message.defects):
        raise InputError("the e-mail or web archive is damaged or cut short; save it again")
    return cast(EmailMessage, message)


def _attached(part: EmailMessage) -> Iterator[EmailMessage]:
    kind = part.get_content_type()
    if kind.startswith("multipart/"):
        if kind != "multipart/related":
            for child in part.iter_parts():
                yield from _attached(child)  # type: ignore[arg-type]
    elif kind.startswith("image/"):
        if part.is_attachment() and "Content-ID" not in part:
            yield part
    elif not _NOT_DOCUMENTS.search(kind) and (part.get_filename() or not kind.startswith("text/")):
        yield part


def _content(part: EmailMessage) -> bytes:
    if part.get_content_type() == "message/rfc822":
        try:
            return bytes(part.get_content())
        except RecursionError:
            raise InputError(_TOO_DEEP) from None
    if part.get("Content-Transfer-Encoding", "").lower() == "quoted-printable":
        # RFC 2045 drops the spaces that end a line. The library keeps them, and the "=" before them within a word.
        encoded = copy.copy(part)
        del encoded["Content-Transfer-Encoding"]
        return quopri.decodestring(_PADDING.sub(b"", _content(encoded)))
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""

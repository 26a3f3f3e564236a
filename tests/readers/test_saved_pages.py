import plistlib
import re
from email.message import EmailMessage

import pytest

from modeling_memsum.errors import InputError, NotAnOpinionError
from modeling_memsum.readers import read_bytes
from modeling_memsum.readers.mail import attachments, parse_mail
from tests.readers import fictional

PAGE = fictional.as_html()
FRAMESET = "<p>Opinions of the court<iframe src=cid:1></iframe>"


def mhtml(*frames, encoding="quoted-printable"):
    archive = EmailMessage()
    archive["MIME-Version"] = "1.0"
    for frame in frames:
        archive.add_related(frame, subtype="html", cte=encoding)
    archive.add_related("p { color: red }", subtype="css", filename="site.css")
    return bytes(archive)


def webarchive(first, *others, fmt=plistlib.FMT_BINARY):
    def archive(frame):
        return {"WebMainResource": {"WebResourceData": frame.encode(), "WebResourceMIMEType": "text/html"}}

    return plistlib.dumps(archive(first) | {"WebSubframeArchives": [archive(frame) for frame in others]}, fmt=fmt)


def mail(text):
    message = EmailMessage()
    message["From"] = "clerk@example.invalid"
    message.set_content(text, cte="quoted-printable")
    return message


@pytest.mark.parametrize("frames", [[PAGE], [FRAMESET, PAGE]], ids=["page", "frame"])
@pytest.mark.parametrize("save", [mhtml, webarchive, lambda *frames: webarchive(*frames, fmt=plistlib.FMT_XML)])
def test_a_web_archive_reads_as_its_page(save, frames):
    assert read_bytes(save(*frames)) == read_bytes(PAGE.encode())


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("encoding", ["quoted-printable", "base64"])
def test_spaces_at_the_ends_of_an_archives_lines_are_ignored(encoding, line_end):
    padded = re.sub(rb"(?<=\S)\n", b" \t\n", mhtml(PAGE, encoding=encoding)).replace(b"\n", line_end)
    assert read_bytes(padded).text == read_bytes(PAGE.encode()).text


@pytest.mark.parametrize("save", [mhtml, webarchive])
def test_a_web_archive_that_is_cut_short_is_refused(save):
    with pytest.raises(InputError, match="damaged"):
        read_bytes(save(PAGE)[:900])


def test_a_message_is_read_without_its_headers_and_logo():
    message = mail(fictional.TEXT)
    message.add_attachment(b"GIF89a", maintype="image", subtype="gif", filename="logo.gif", cid="<logo>")
    assert read_bytes(bytes(message)).text == fictional.TEXT


def test_a_covering_message_is_never_read_in_place_of_its_attachment():
    message = mail("Please find the opinion attached.")
    message.add_attachment(b"Reversed.", maintype="application", subtype="octet-stream", filename="opinion.txt")
    message.add_attachment(mail("Forwarded."))
    document, forwarded = attachments(parse_mail(bytes(message)))
    assert document == ("opinion.txt", b"Reversed.") and read_bytes(forwarded[1]).text == "Forwarded.\n"
    with pytest.raises(InputError, match="has attachments"):
        read_bytes(bytes(message))


def test_a_memorandum_is_no_mail():
    memo = "To: The Clerk\nFrom: Chambers\n\nThe motion is denied."
    assert read_bytes(memo.encode()).text == memo


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("page_files/site.js.download", "var court = 1;"),
        ("page_files/SITE.CSS", "p { color: red }"),
        ("a.html", '<html><head><meta name="generator" content="memsum"></head><p>Reversed.'),
        ("a.html", "<header><p>Overview, in the court’s own words</p>\n</header><p>Reversed."),
        ("a.md", "# Ash v. Elm\n\n**Disposition.** Reversed.\n\n## Majority opinion: Orlen\n\n- It is so.\n"),
        ("a.txt", "Ash v. Elm\na.pdf\n\nDisposition\n  Reversed.\n\nMajority opinion: Orlen\n  p. 2   It is so.\n"),
        ("a.json", '{"summary_text": "It is so.", "disposition": null, "opinions": []}'),
    ],
)
def test_scripts_and_our_own_reports_are_not_opinions(name, text):
    with pytest.raises(NotAnOpinionError):
        read_bytes(text.encode(), name)


def test_mail_nested_without_end_is_refused():
    part = "MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b{0}\n\n--b{0}\n"
    with pytest.raises(InputError, match="nested too deep"):
        read_bytes("".join(map(part.format, range(3000))).encode())


def test_mail_forwarded_without_end_is_refused():
    with pytest.raises(InputError, match="nested too deep"):
        read_bytes(b"Content-Type: message/rfc822\n\n" * 400)


@pytest.mark.parametrize("header", ["Content-Type: text/plain", "Content-Disposition: inline"])
@pytest.mark.parametrize("junk", [";", "(", '"', " a"])
def test_an_endless_mail_header_is_refused(header, junk):
    with pytest.raises(InputError, match="header is damaged"):
        read_bytes(f"MIME-Version: 1.0\n{header}{junk * 5000}\n\nWe affirm.".encode())


def test_mail_may_have_any_number_of_recipients():
    recipients = '"A Reader" <reader@example.com>,\n ' * 1000
    assert read_bytes(f"MIME-Version: 1.0\nTo: {recipients}x@example.com\n\nWe affirm.".encode()).text == "We affirm."

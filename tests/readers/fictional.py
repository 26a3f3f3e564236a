"""One fictional opinion, and a writer for each format that it is read from."""

import html
import io
import re
import zipfile

import docx

CALL = "[1]"
PARAGRAPHS = [
    "HARBOR CAFÉ, INC. v. TOWN OF WEXLEY",
    "JUSTICE ORLEN delivered the opinion of the Court.",
    "Harbor Café has served meals on the town pier for thirty years. In March the town revoked its permit without a "
    "hearing, relying on §12 of the Harbor Code. The café sued, and the trial court dismissed the complaint.",
    "The question is whether a permit that renews each year is property. The town calls it “a mere privilege”—one that "
    f"it may withdraw at will.{CALL} We disagree, because the Code allows revocation only for cause.",
    "A holder who may lose a permit only for cause has a legitimate claim to keep it. We hold that the town’s failure "
    "to give notice & a hearing denied the café due process of law.",
    "The judgment of the Court of Appeals is reversed.",
    "JUSTICE TAMSIN, dissenting.",
    "The pier belongs to the town, which may decide who trades upon it. Nothing in the Code promises that any permit "
    "will be renewed. I would leave the matter to the voters of Wexley.",
]
NOTE = "The town abandoned its other arguments on appeal."
TEXT = "\n\n".join([*PARAGRAPHS, f"{CALL} {NOTE}"]) + "\n"
PROSE = [paragraph.replace(CALL, "") for paragraph in PARAGRAPHS]


def as_html():
    body = "\n".join(f"<p>{html.escape(p)}</p>".replace(CALL, '<sup><a href="#fn1">1</a></sup>') for p in PARAGRAPHS)
    return f'<!DOCTYPE html>\n<html><body>\n{body}\n<div class="footnote" id="fn1">1 {NOTE}</div>\n</body></html>\n'


def rtf_escape(text):
    units = memoryview(re.sub(r"[\\{}]", r"\\\g<0>", text).encode("utf-16")[2:]).cast("h")
    return "".join(chr(unit) if 0 <= unit < 128 else f"\\u{unit}?" for unit in units)


def as_rtf():
    note = r"{\super\chftn}{\footnote\pard\plain{\super\chftn} " + NOTE + "}"
    body = "".join(f"\\pard {rtf_escape(p)}\\par\n".replace(CALL, note) for p in PARAGRAPHS)
    return "{\\rtf1\\ansi\\ansicpg1252{\\fonttbl{\\f0 Times New Roman;}}\n" + body + "}"


def as_docx():
    document = docx.Document()
    for text in PARAGRAPHS:
        before, call, after = text.partition(CALL)
        paragraph = document.add_paragraph(before)
        if call:
            paragraph.add_run("1").font.superscript = True
            paragraph.add_run(after)
    file = io.BytesIO()
    document.save(file)
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("word/footnotes.xml", word_xml(f"<w:footnote><w:p>{run(NOTE)}</w:p></w:footnote>"))
    return file.getvalue()


def run(text, formatting=""):
    return f"<w:r><w:rPr>{formatting}</w:rPr><w:t>{html.escape(text)}</w:t></w:r>"


def word_xml(body):
    return f'<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">{body}</w:document>'


def zipped(content, name="word/document.xml"):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def word_file(body, others):
    file = io.BytesIO(zipped(word_xml(body)))
    with zipfile.ZipFile(file, "a") as archive:
        for name, content in others.items():
            archive.writestr(f"word/{name}", content)
    return file.getvalue()

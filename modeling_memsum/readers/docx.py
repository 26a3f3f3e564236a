"""Word's .docx: the text as it reads with tracked changes accepted, then its notes as asides."""

import io
import zipfile
import zlib

from lxml import etree

from ..errors import InputError
from .builder import SourceBuilder
from .limits import MAX_UNPACKED_BYTES, MEGABYTE, check_tags
from .source import Source

_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# Formatting, tracked deletions, and the second copy of a drawing that Word keeps for older programs.
_SKIPPED = {"pPr", "rPr", "del", "moveFrom", "Fallback"}
_OFF = ("0", "false", "off")


def read_docx(data: bytes) -> Source:
    body, *notes = _unpack(data)
    builder = SourceBuilder()
    _write(body, builder)
    start = builder.length
    for part in notes:
        _write(part, builder)
    builder.set_aside(start)
    builder.label("footnote", start)
    return builder.build()


def _unpack(data: bytes) -> list[etree._Element]:
    """The main part, then the footnotes and endnotes."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            # Word for the web calls the main part document2.xml.
            main = [name for name in ("word/document.xml", "word/document2.xml") if name in names][:1]
            if not main:
                raise InputError("this is a zip archive but no Word document; unpack it, or save it as .docx or PDF")
            wanted = main + [name for name in ("word/footnotes.xml", "word/endnotes.xml") if name in names]
            sizes = [archive.getinfo(name).file_size for name in wanted]
            if sum(sizes) > MAX_UNPACKED_BYTES:
                raise InputError(f"the text unpacks to over {MAX_UNPACKED_BYTES // MEGABYTE} MB; split the document")
            # Reading by size, since the archive's word for it may be false.
            parts = [archive.open(name).read(size) for name, size in zip(wanted, sizes, strict=True)]
        check_tags(sum(part.count(b"<") for part in parts))
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return [etree.fromstring(part, parser) for part in parts]
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, EOFError, OSError, RuntimeError, ValueError):
        raise InputError("the Word file is damaged; download it again, or open it in Word and save a copy") from None


def _write(parent: etree._Element, builder: SourceBuilder) -> None:
    for element in parent.iterchildren(etree.Element):
        name = element.tag.rpartition("}")[2]
        if name == "t":
            builder.write(element.text or "")
        elif name == "r":
            _write_run(element, builder)
        elif name == "p":
            _write_paragraph(element, builder)
        elif name in _CHARACTERS:
            builder.write(_CHARACTERS[name])
        elif name in ("br", "cr"):
            builder.end_line()
        elif name not in _SKIPPED:
            _write(element, builder)


def _write_paragraph(paragraph: etree._Element, builder: SourceBuilder) -> None:
    # A text box is anchored in mid-sentence, but is read after its paragraph.
    boxes = [box for box in paragraph.iter("{*}txbxContent") if next(box.iterancestors("{*}p")) is paragraph]
    boxes_seen = [box for box in boxes if next(box.iterancestors("{*}Fallback", "{*}del"), None) is None]
    for box in boxes:
        box.getparent().remove(box)
    _write(paragraph, builder)
    if paragraph.find("{*}pPr/{*}rPr/{*}del") is None:
        builder.end_paragraph()
    for box in boxes_seen:
        _write(box, builder)


def _write_run(run: etree._Element, builder: SourceBuilder) -> None:
    formatting = {
        str(setting.tag).rpartition("}")[2]: next(iter(setting.values()), "") for setting in run.iterfind("{*}rPr/*")
    }
    if formatting.get("vanish", "0") not in _OFF:
        return
    start = builder.length
    _write(run, builder)
    if formatting.get("vertAlign") == "superscript" or formatting.get("rStyle", "").endswith("noteReference"):
        builder.mark_raised(start)

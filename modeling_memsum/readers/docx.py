"""Word's .docx: the text as it reads with tracked changes accepted, each note after the paragraph that calls it."""

import io
import posixpath
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator

from lxml import etree

from ..errors import InputError
from .builder import RAISED, SourceBuilder
from .limits import MAX_UNPACKED_BYTES, MEGABYTE, check_tags
from .source import Source
from .symbols import as_drawn, field_symbol, symbol
from .word_numbering import Numbering
from .word_styles import BODY_LEVEL, paragraph_role
from .word_xml import Element, attributes_of, name_of, value_of

Settings = dict[str, dict[str, str]]
"""Each formatting element's attributes, by its name."""

_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# Formatting, tracked deletions, and the second copy of a drawing that Word keeps for older programs.
_SKIPPED = {"pPr", "rPr", "del", "moveFrom", "Fallback"}
_RUN_ROLES = {"i": "italic", "strike": "struck", "dstrike": "struck"}
_OFF = ("0", "false", "off")
_DAMAGE = (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, EOFError, KeyError, OSError, RuntimeError, ValueError)


def read_docx(data: bytes, read_embedded: Callable[[bytes, str], Source]) -> Source:
    """`read_embedded` reads a file that Word keeps whole inside the document, such as a pasted web page."""
    try:
        return _Reader(data, read_embedded, Counter()).read()
    except InputError:
        raise
    except _DAMAGE:
        raise InputError("the Word file is damaged; download it again, or open it in Word and save a copy") from None


class _Reader:
    def __init__(self, data: bytes, read_embedded: Callable[[bytes, str], Source], spent: Counter[str]) -> None:
        self.archive, self.read_embedded = zipfile.ZipFile(io.BytesIO(data)), read_embedded
        self.spent = spent
        """Bytes and tags, which embedded documents count against the same limits."""
        names = self.archive.namelist()
        # Word for the web calls the main part document2.xml.
        main = next((name for name in ("document.xml", "document2.xml") if f"word/{name}" in names), None)
        if main is None:
            raise InputError("this is a zip archive but no Word document; use `read_all`, unpack it, or save it as PDF")
        self.body = self.xml(main)
        self.targets = {link.get("Id"): link.get("Target", "") for link in self.xml(f"_rels/{main}.rels")}
        self.styles = {attributes_of(style).get("styleId"): style for style in self.xml("styles.xml").iter("{*}style")}
        self.style_settings: dict[tuple[str, str], Settings] = {}
        self.notes = {
            (kind, attributes_of(note).get("id", str(index))): note
            for kind in ("footnote", "endnote")
            for index, note in enumerate(self.xml(f"{kind}s.xml").iter("{*}" + kind))
        }
        self.restarts_notes = any(attributes_of(e).get("val") == "eachSect" for e in self.body.iter("{*}numRestart"))
        self.numbering = Numbering(self.xml("numbering.xml"))
        self.calls: Counter[str] = Counter()
        self.called: list[tuple[Element, str | None]] = []
        self.instruction = ""
        self.shows_result = True
        self.builder = SourceBuilder()

    def unpack(self, path: str) -> bytes:
        size = self.archive.getinfo(path).file_size
        self.spent["bytes"] += size
        if self.spent["bytes"] > MAX_UNPACKED_BYTES:
            raise InputError(f"the text unpacks to over {MAX_UNPACKED_BYTES // MEGABYTE} MB; split the document")
        data = self.archive.open(path).read(size)  # By size, since the archive's word for it may be false.
        self.spent["tags"] += data.count(b"<")
        check_tags(self.spent["tags"])
        return data

    def xml(self, name: str) -> Element:
        if f"word/{name}" not in self.archive.NameToInfo:
            return etree.Element("absent")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return etree.fromstring(self.unpack(f"word/{name}"), parser)

    def read(self) -> Source:
        self.write(self.body)
        self.called += [(note, None) for note in self.notes.values()]  # Those that nothing calls.
        self.write_notes()
        return self.builder.build()

    def write(self, parent: Element, font: str = "") -> None:
        for element in parent.iterchildren(etree.Element):
            match name := name_of(element):
                case "t":
                    self.builder.write(as_drawn(element.text or "", font) if self.shows_result else "")
                case "r":
                    self.write_run(element)
                case "p":
                    self.write_paragraph(element)
                case "tbl":
                    start = self.builder.length
                    self.write(element)
                    self.builder.mark_table(start)
                case "br" | "cr":
                    self.builder.end_line()
                case "sym":
                    sign = attributes_of(element)
                    self.builder.write(symbol(sign.get("font", font), int(sign.get("char", "20"), 16)))
                case "instrText":
                    self.instruction = (self.instruction + (element.text or ""))[:200]
                case "fldChar":
                    self.step_field(attributes_of(element).get("fldCharType"), font)
                case "fldSimple" if sign_shown := field_symbol(attributes_of(element).get("instr", ""), font):
                    self.builder.write(sign_shown)
                case "footnoteReference" | "endnoteReference":
                    self.call(name.removesuffix("Reference"), attributes_of(element))
                case "altChunk":
                    self.embed(self.targets[attributes_of(element)["id"]])
                case _ if name in _CHARACTERS:
                    self.builder.write(_CHARACTERS[name])
                case _ if name not in _SKIPPED:
                    self.write(element, font)

    def write_paragraph(self, paragraph: Element) -> None:
        # A text box is anchored in mid-sentence, but is read after its paragraph.
        boxes = [box for box in paragraph.iter("{*}txbxContent") if next(box.iterancestors("{*}p")) is paragraph]
        boxes_seen = [box for box in boxes if next(box.iterancestors("{*}Fallback", "{*}del"), None) is None]
        for box in boxes:
            box.getparent().remove(box)
        start, settings = self.builder.length, self.settings(paragraph, "pPr", "pStyle")
        if (list_id := _number(settings, "numId", "val")) and paragraph.find("{*}pPr/{*}rPr/{*}del") is None:
            self.builder.write(self.numbering.next_label(str(list_id), _number(settings, "ilvl", "val")) + " ")
        self.write(paragraph)
        self.shows_result = True
        if role := _role(settings):
            self.builder.mark(role, start)
        if paragraph.find("{*}pPr/{*}rPr/{*}del") is None:
            self.builder.end_paragraph()
            self.write_notes()
        for box in boxes_seen:
            self.write(box)
        if self.restarts_notes and "sectPr" in settings:
            self.calls.clear()

    def write_run(self, run: Element) -> None:
        settings = self.settings(run, "rPr", "rStyle")
        values = {name: attributes.get("val", "") for name, attributes in settings.items()}
        if values.get("vanish", "0") not in _OFF:
            return
        start = self.builder.length
        self.write(run, settings.get("rFonts", {}).get("ascii", ""))
        for role in {role for name, role in _RUN_ROLES.items() if values.get(name, "0") not in _OFF}:
            self.builder.mark(role, start)
        if values.get("vertAlign") == "superscript" or values.get("rStyle", "").endswith("noteReference"):
            self.builder.mark(RAISED, start)

    def settings(self, element: Element, group: str, style_setting: str) -> Settings:
        """The element's own formatting, over that of its style."""
        own = _settings(element, group)
        if not (style_id := own.get(style_setting, {}).get("val")):
            return own
        if (key := (style_id, group)) not in self.style_settings:
            self.style_settings[key] = {"name": {"val": style_id}}
            for style in reversed(list(self.lineage(style_id))):
                self.style_settings[key] |= _settings(style, group) | {"name": attributes_of(style.find("{*}name"))}
        return self.style_settings[key] | own

    def lineage(self, style_id: str | None) -> Iterator[Element]:
        for _ in range(10):  # Styles may be based on each other in a ring.
            if style_id and (style := self.styles.get(style_id)) is not None:
                yield style
                style_id = value_of(style, "basedOn")

    def step_field(self, step: str | None, font: str) -> None:
        """A field is its instruction, then the result that Word last showed, which a symbol seldom has."""
        sign = field_symbol(self.instruction, font)
        self.builder.write(sign)
        self.instruction, self.shows_result = "", not (sign and step == "separate")

    def call(self, kind: str, reference: dict[str, str]) -> None:
        """Word stores no numbers: it counts the calls."""
        label = None
        if reference.get("customMarkFollows", "0") in _OFF:
            self.calls[kind] += 1
            self.builder.write_part("call", label := str(self.calls[kind]))
        if (note := self.notes.pop((kind, reference.get("id", "")), None)) is not None:
            self.called.append((note, label))

    def write_notes(self) -> None:
        called, self.called = self.called, []
        for note, label in called:
            start = self.builder.length
            self.builder.write(f"{label} " if label else "")
            self.write(note)
            self.builder.mark("footnote", start, label=label)

    def embed(self, target: str) -> None:
        data = self.unpack(posixpath.normpath(posixpath.join("/word", target)).lstrip("/"))
        if data.startswith(b"PK\x03\x04"):
            self.builder.append(_Reader(data, self.read_embedded, self.spent).read())
        else:
            self.builder.append(self.read_embedded(data, target))


def _role(settings: Settings) -> str | None:
    return paragraph_role(
        settings.get("name", {}).get("val", ""),
        outline_level=_number(settings, "outlineLvl", "val", default=BODY_LEVEL),
        indents=(_number(settings, "ind", "left", "start"), _number(settings, "ind", "right", "end")),
        is_listed=bool(_number(settings, "numId", "val")),
    )


def _number(settings: Settings, setting: str, *names: str, default: int = 0) -> int:
    value = next((settings[setting][name] for name in names if name in settings.get(setting, {})), "")
    return int(value) if re.fullmatch(r"-?\d+", value) else default


def _settings(element: Element, group: str) -> Settings:
    found = element.find("{*}" + group)
    settings = () if found is None else (*found.iterchildren(etree.Element), *found.iterfind("{*}numPr/*"))
    return {name_of(setting): attributes_of(setting) for setting in settings}

"""Rich Text Format, with each note after the paragraph that calls it.

striprtf supplies the tables. Its converter would print link addresses inside sentences, glue footnote calls to
words, and drop the notes.
"""

import codecs
import re
from copy import copy
from dataclasses import dataclass, field

from striprtf.striprtf import charset_map, destinations, specialchars

from ..errors import InputError
from .builder import RAISED, SourceBuilder
from .limits import MAX_DEPTH, check_tags
from .source import Source
from .symbols import as_drawn, field_symbol, is_symbol_font
from .word_styles import BODY_LEVEL, paragraph_role

_TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<bytes>(?:\\'[0-9a-fA-F]{2})+)|\\(?P<symbol>.)"
    r"|(?P<brace>[{}])|(?P<text>[^\\{}]+)",
    re.S,
)
_PARAGRAPH_ENDS = {"par", "sect", "cell", "nestcell", "row", "\n", "\r"}
_CHARACTERS = specialchars | {"-": "", "_": "-", "page": " "}
_READ = {"field", "fldinst", "fldrslt", "footnote", "fonttbl", "result", "ud", "upr"}
_SKIPPED = (destinations | {"colortbl"}) - _READ
_RUN_ROLES = {"i": "italic", "strike": "struck", "striked": "struck", "super": RAISED, "up": RAISED}
_PARAGRAPH_FORMATS = {"li", "ri", "outlinelevel", "ls", "intbl"}


@dataclass(slots=True)
class _Flow:
    """The body, or one note."""

    builder: SourceBuilder = field(default_factory=SourceBuilder)
    label: str | None = None
    paragraph_start: int = 0
    table_start: int | None = None


@dataclass(slots=True)
class _Group:
    flow: _Flow
    font: int | None = None
    fallback_length: int = 1
    """How many characters after a Unicode one stand in for it in older programs."""
    skipped: bool = False
    hidden: bool = False
    destination: str | None = None
    """Where text goes instead of the page: "fonttbl", "fldinst", or "upr" for the older copy of Unicode text."""
    roles: frozenset[str] = frozenset()
    paragraph: dict[str, int] = field(default_factory=dict)


def read_rtf(rtf: str) -> Source:
    check_tags(sum(map(rtf.count, "\\{}")))
    return _Reader().read(rtf)


class _Reader:
    def __init__(self) -> None:
        self.body = _Flow()
        self.notes: list[_Flow] = []
        self.groups = [_Group(self.body)]
        self.encoding = "cp1252"
        self.default_font = 0
        self.font_encodings: dict[int, str] = {}
        self.font_names: dict[int, str] = {}
        self.instruction = ""
        self.calls, self.restarts_notes = 0, False
        self.label: str | None = None
        """Of the call that still awaits its note."""
        self.is_optional = False
        """After `\\*`, which skips its group unless the next word is known."""
        self.fallback_left = 0
        self.utf16 = codecs.getincrementaldecoder("utf-16-le")("replace")

    @property
    def font(self) -> int:
        return self.default_font if self.groups[-1].font is None else self.groups[-1].font

    @property
    def font_name(self) -> str:
        return self.font_names.get(self.font, "").partition(";")[0].strip()

    def read(self, rtf: str) -> Source:
        position = rtf.index("{") + 1
        while self.groups:
            token = _TOKEN.match(rtf, position)
            if token is None or len(self.groups) > MAX_DEPTH:
                raise InputError("the RTF file is damaged or cut short; download or save it again")
            position = token.end()
            if token["word"] == "bin":
                position += max(0, int(token["number"] or 0))
            else:
                self.take(token)
        if _TOKEN.search(rtf[position:].strip("}\0\x1a \t\r\n")):
            raise InputError("the RTF file is damaged: text follows its end; open it in Word and save a copy")
        return self.body.builder.build()

    def take(self, token: re.Match[str]) -> None:
        if token["brace"] == "{":
            self.groups.append(copy(self.groups[-1]))
        elif token["brace"]:
            self.close(self.groups.pop())
        elif token["text"]:
            text = token["text"].replace("\r", "").replace("\n", "")
            self.write(text[self.skip_fallback(len(text)) :], in_font=True)
        elif token["bytes"]:
            data = bytes.fromhex(token["bytes"].replace("\\'", ""))
            encoding = "latin-1" if is_symbol_font(self.font_name) else self.font_encodings.get(self.font)
            self.write(data[self.skip_fallback(len(data)) :].decode(encoding or self.encoding, "replace"), in_font=True)
        elif word := token["word"] or token["symbol"]:
            self.fallback_left = 0
            self.obey(word, int(token["number"] or 1))

    def close(self, group: _Group) -> None:
        self.fallback_left = 0
        if not self.groups:
            self.end_paragraph(group)
            self.end_table(self.body)
        elif group.destination == "fldinst" != self.groups[-1].destination:
            self.write(field_symbol(self.instruction, self.font_name))

    def obey(self, word: str, number: int) -> None:
        group = self.groups[-1]
        is_optional, self.is_optional = self.is_optional, word == "*"
        if group.skipped or word in _SKIPPED or (is_optional and word not in _READ):
            group.skipped = True
        elif word == "u":
            character = self.utf16.decode((number % 0x10000).to_bytes(2, "little"))
            self.write(character, in_font="\uf000" <= character <= "\uf0ff")
            self.fallback_left = group.fallback_length
        elif word in _PARAGRAPH_ENDS or word == "line":
            if not (group.hidden or group.destination):
                group.flow.builder.end_line() if word == "line" else self.end_paragraph(group)
            if word == "sect" and self.restarts_notes:
                self.calls = 0
        elif word == "chftn":
            self.call(group)
        elif word in _CHARACTERS:
            self.write(_CHARACTERS[word])
        elif word in _READ:
            self.enter(group, word)
        else:
            self.format(group, word, number)

    def enter(self, group: _Group, destination: str) -> None:
        match destination:
            case "fonttbl" | "upr":
                group.destination = destination
            case "ud" if group.destination == "upr":
                group.destination = None
            case "fldinst" if not group.destination:
                group.destination, self.instruction = destination, ""
            case "fldrslt":
                group.skipped = bool(field_symbol(self.instruction, self.font_name))
            case "field" if not group.destination:
                self.instruction = ""
            case "footnote":
                group.flow, group.roles, group.paragraph = _Flow(label=self.label), frozenset(), {}
                self.notes.append(group.flow)
                self.label = None

    def format(self, group: _Group, word: str, number: int) -> None:
        match word:
            case "f":
                group.font = number
            case "deff":
                self.default_font = number
            case "uc":
                group.fallback_length = max(0, number)
            case "v" | "deleted":
                group.hidden = number != 0
            case "nosupersub" | "sub":
                group.roles -= {RAISED}
            case "plain":
                group.roles, group.hidden, group.font = frozenset(), False, None
            case "pard":
                group.paragraph = {}
            case "ftnrestart":
                self.restarts_notes = True
            case "mac":
                self.encoding = "mac_roman"
            case "ansicpg":
                self.encoding = _known(f"cp{number}", self.encoding)
            case "fcharset" if number in charset_map and number not in (1, 2):  # The default and symbol sets.
                self.font_encodings[self.font] = _known(charset_map[number], self.encoding)
            case _ if role := _RUN_ROLES.get(word):
                group.roles = group.roles | {role} if number else group.roles - {role}
            case _ if word in _PARAGRAPH_FORMATS:
                group.paragraph = group.paragraph | {word: number}

    def call(self, group: _Group) -> None:
        """RTF stores no numbers: the same word stands for one in the text and at the head of its note."""
        if group.flow is not self.body:
            group.flow.builder.write(f"{group.flow.label} " if group.flow.label else "")
        elif not (group.hidden or group.destination):
            self.calls += 1
            self.label = str(self.calls)
            group.flow.builder.write_part("call", self.label)

    def end_paragraph(self, group: _Group) -> None:
        flow, form = group.flow, group.paragraph
        indents = (form.get("li", 0), form.get("ri", 0))
        if role := paragraph_role("", form.get("outlinelevel", BODY_LEVEL), indents, "ls" in form):
            flow.builder.mark(role, flow.paragraph_start)
        if "intbl" in form and flow.table_start is None:
            flow.table_start = flow.paragraph_start
        flow.builder.end_paragraph()
        if flow is self.body:
            for note in self.notes:
                flow.builder.append(note.builder.build(), "footnote", label=note.label)
            self.notes.clear()
        flow.paragraph_start = flow.builder.length

    def end_table(self, flow: _Flow) -> None:
        if flow.table_start is not None:
            flow.builder.mark_table(flow.table_start)
            flow.table_start = None

    def skip_fallback(self, available: int) -> int:
        skipped = min(available, self.fallback_left)
        self.fallback_left -= skipped
        return skipped

    def write(self, text: str, in_font: bool = False) -> None:
        group = self.groups[-1]
        if group.skipped or group.hidden or not text:
            return
        if group.destination == "fonttbl":
            self.font_names[self.font] = (self.font_names.get(self.font, "") + text)[:100]
        elif group.destination == "fldinst":
            self.instruction = (self.instruction + text)[:200]
        elif not group.destination:
            if "intbl" not in group.paragraph:
                self.end_table(group.flow)
            start = group.flow.builder.length
            group.flow.builder.write(as_drawn(text, self.font_name) if in_font else text)
            for role in group.roles:
                group.flow.builder.mark(role, start)


def _known(encoding: str, default: str) -> str:
    try:
        return codecs.lookup(encoding).name
    except LookupError:
        return default

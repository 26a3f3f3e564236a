"""Rich Text Format.

striprtf supplies the tables. Its converter would print link addresses inside sentences, glue footnote calls to
words, and drop the notes.
"""

import codecs
import re
from dataclasses import dataclass, replace

from striprtf.striprtf import charset_map, destinations, specialchars

from ..errors import InputError
from .builder import SourceBuilder
from .limits import MAX_DEPTH, check_tags
from .source import Source

_TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<bytes>(?:\\'[0-9a-fA-F]{2})+)|\\(?P<symbol>.)"
    r"|(?P<brace>[{}])|(?P<text>[^\\{}]+)",
    re.S,
)
_PARAGRAPH_ENDS = {"par", "sect", "cell", "nestcell", "row", "\n", "\r"}
_CHARACTERS = specialchars | {"-": "", "_": "-", "page": " "}
_SKIPPED = (destinations - {"field", "fldrslt", "footnote", "result"}) | {"*", "fonttbl", "colortbl"}


@dataclass(slots=True)
class _Group:
    builder: SourceBuilder
    font: int = 0
    fallback_length: int = 1
    """How many characters after a Unicode one stand in for it in older programs."""
    skipped: bool = False
    hidden: bool = False
    raised: bool = False


def read_rtf(rtf: str) -> Source:
    check_tags(sum(map(rtf.count, "\\{}")))
    return _Reader().read(rtf)


class _Reader:
    def __init__(self) -> None:
        self.body, self.notes = SourceBuilder(), SourceBuilder()
        self.groups = [_Group(self.body)]
        self.encoding = "cp1252"
        self.font_encodings: dict[int, str] = {}
        self.fallback_left = 0
        self.utf16 = codecs.getincrementaldecoder("utf-16-le")("replace")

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
        self.body.append_aside(self.notes.build(), "footnote")
        return self.body.build()

    def take(self, token: re.Match[str]) -> None:
        if token["brace"] == "{":
            self.groups.append(replace(self.groups[-1]))
        elif token["brace"]:
            self.groups.pop()
            self.fallback_left = 0
        elif token["text"]:
            text = token["text"].replace("\r", "").replace("\n", "")
            self.write(text[self.skip_fallback(len(text)) :])
        elif token["bytes"]:
            data = bytes.fromhex(token["bytes"].replace("\\'", ""))
            encoding = self.font_encodings.get(self.groups[-1].font, self.encoding)
            self.write(data[self.skip_fallback(len(data)) :].decode(encoding, "replace"))
        elif word := token["word"] or token["symbol"]:
            self.fallback_left = 0
            self.obey(word, int(token["number"] or 1))

    def obey(self, word: str, number: int) -> None:
        group = self.groups[-1]
        if word == "u":
            self.write(self.utf16.decode((number % 0x10000).to_bytes(2, "little")))
            self.fallback_left = group.fallback_length
        elif word in _PARAGRAPH_ENDS or word == "line":
            if not (group.skipped or group.hidden):
                group.builder.end_line() if word == "line" else group.builder.end_paragraph()
        elif word in _CHARACTERS:
            self.write(_CHARACTERS[word])
        elif word in _SKIPPED:
            group.skipped = True
        elif word == "footnote":
            group.builder, group.skipped, group.raised = self.notes, False, False
            self.notes.end_paragraph()
        else:
            self.format(group, word, number)

    def format(self, group: _Group, word: str, number: int) -> None:
        match word:
            case "f":
                group.font = number
            case "uc":
                group.fallback_length = max(0, number)
            case "v" | "deleted":
                group.hidden = number != 0
            case "super" | "up":
                group.raised = number != 0
            case "nosupersub" | "sub":
                group.raised = False
            case "plain":
                group.raised = group.hidden = False
            case "mac":
                self.encoding = "mac_roman"
            case "ansicpg":
                self.encoding = _known(f"cp{number}", self.encoding)
            case "fcharset" if number in charset_map:
                self.font_encodings[group.font] = _known(charset_map[number], self.encoding)

    def skip_fallback(self, available: int) -> int:
        skipped = min(available, self.fallback_left)
        self.fallback_left -= skipped
        return skipped

    def write(self, text: str) -> None:
        group = self.groups[-1]
        if not (group.skipped or group.hidden):
            start = group.builder.length
            group.builder.write(text)
            if group.raised and text:
                group.builder.mark_raised(start)


def _known(encoding: str, default: str) -> str:
    try:
        return codecs.lookup(encoding).name
    except LookupError:
        return default

"""Reads text as the lines that it was laid out in."""

from dataclasses import dataclass

PAGE_BREAK = "\f"
PARAGRAPH_BREAK = "\u2029"
WIDEST_WRAP = 135
"""A longer line was not wrapped to fit a page."""

_MANY = 99


@dataclass(slots=True)
class Line:
    text: str
    start: int
    indent: int
    blanks_before: int
    opens_page: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def read_lines(text: str) -> list[Line]:
    """The lines that hold text, stripped."""
    lines, position, blanks, opens_page = [], 0, 0, False
    for raw in text.splitlines(keepends=True):
        if content := raw.strip():
            indent = raw.index(content[0])
            lines.append(Line(content, position + indent, indent, blanks, opens_page))
            blanks, opens_page = 0, False
        elif raw[-1] != PAGE_BREAK:
            blanks += 1
        if raw[-1] == PAGE_BREAK:
            opens_page = True
        elif raw[-1] == PARAGRAPH_BREAK:
            blanks, opens_page = _MANY, False
        position += len(raw)
    return lines


def line_opening(text: str, position: int) -> bool:
    """True if nothing but an indent precedes the position on its line."""
    before = text[max(0, position - 120) : position].rstrip(" \t\xa0")
    return not before or before[-1] in "\r\n\f\u2029"

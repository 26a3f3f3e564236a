"""Finds where paragraphs start in wrapped, double-spaced or paragraph-a-line text."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from .headings import ends_sentence, is_numeral

_WIDEST_WRAP = 135
_SHORT = 0.8
_NEVER_ENDS = re.compile(r"(?:,|\b(?:v\.|of|the|and|in|to|a))\Z")


class Line(NamedTuple):
    text: str
    start: int
    indent: int
    blanks_before: int


def find_paragraph_starts(text: str) -> list[int]:
    """Errs towards too many: a sentence that plainly runs on is joined across paragraphs later."""
    lines = read_lines(text)
    # A line that breaks off in mid-sentence shows the width of the wrapping and the spacing of the lines.
    wrapped = [
        (len(line.text), after.blanks_before)
        for line, after in pairwise(lines)
        if after.text[0].islower() and 25 < len(line.text) < _WIDEST_WRAP
    ]
    if sum(length for length, _ in wrapped) * 6 <= sum(len(line.text) for line in lines):
        return [line.start for line in lines[1:]]
    width = sorted(length for length, _ in wrapped)[len(wrapped) * 2 // 3]
    spacing = Counter(blanks for _, blanks in wrapped).most_common(1)[0][0]
    return [
        after.start
        for line, after in pairwise(lines)
        if after.blanks_before > spacing or (not after.text[0].islower() and _ends_paragraph(line, after, width))
    ]


def read_lines(text: str) -> list[Line]:
    """The lines that hold text."""
    lines, position, blanks = [], 0, 0
    for raw in text.splitlines(keepends=True):
        if content := raw.strip():
            indent = raw.index(content[0])
            lines.append(Line(content, position + indent, indent, blanks))
            blanks = 0
        elif raw[-1] != "\f":
            blanks += 1
        position += len(raw)
    return lines


def _ends_paragraph(line: Line, after: Line, width: int) -> bool:
    if len(line.text) + len(after.text.partition(" ")[0]) < _SHORT * width:
        return not _NEVER_ENDS.search(line.text[-5:])
    return ends_sentence(line.text) and (
        after.indent > line.indent + 1 or len(line.text) > 2 * _WIDEST_WRAP or is_numeral(after.text)
    )

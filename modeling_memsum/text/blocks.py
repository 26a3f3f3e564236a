"""Block quotations, lists and tables, as far as plain text shows them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..document import Part
from .lines import WIDEST_WRAP, Line

_FIGURE = r"[-–($]{0,2}\d[\d,.]*%?\)?"
_ROW = re.compile(
    rf"(?:\S+ +){{0,8}}?(?:{_FIGURE}(?<![,.]) +){{2,}}{_FIGURE}(?<![,.])"  # Base level 1977 $2,593 40%
    rf"|\S.{{0,60}}(?:\t| {{3}}|\.{{4}}) *\$ ?{_FIGURE}"  # Costs .... $932.43
)
_ITEM = re.compile(r"\(?(\d{1,2}|[a-z])[.)] +\S")
_BLOCK_INDENT = 4
_MOST_LABELS = 3


def is_row(line: str) -> bool:
    """True for a table's line of figures."""
    return line[-1] in "0123456789%)" and len(line) < WIDEST_WRAP and _ROW.fullmatch(line) is not None


def find_blocks(lines: Sequence[Line], starts: Sequence[int]) -> Iterator[Part]:
    """`starts` are those of the paragraphs."""
    openings = set(starts)
    firsts = [index for index, line in enumerate(lines) if not index or line.start in openings]
    paragraphs = [lines[first:stop] for first, stop in pairwise([*firsts, len(lines)])]
    yield from _quotations(paragraphs)
    yield from _items(paragraphs)
    yield from _tables(lines)


def _tables(lines: Sequence[Line]) -> Iterator[Part]:
    """Rows of figures, with the few short lines between them that label them."""
    tables: list[list[int]] = []
    for index in (index for index, line in enumerate(lines) if is_row(line.text)):
        between = lines[tables[-1][-1] + 1 : min(index, tables[-1][-1] + _MOST_LABELS + 2)] if tables else []
        if not tables or len(between) > _MOST_LABELS or any(len(line.text) > 30 for line in between):
            tables.append([])
        tables[-1].append(index)
    return (Part("table", lines[rows[0]].start, lines[rows[-1]].end) for rows in tables if len(rows) > 1)


def _quotations(paragraphs: Sequence[Sequence[Line]]) -> Iterator[Part]:
    """What follows a colon, for as long as it is indented or each paragraph opens a quotation mark."""
    start, margin, is_open = None, 0, False
    for before, lines in pairwise([*paragraphs, []]):
        if start is None:
            if before[-1].text[-1] != ":" or not before[-1].text[-2:].islower():
                continue
            margin, is_open = min(line.indent for line in before[-3:]), True
        is_indented = len(lines) > (start is None) and all(line.indent >= margin + _BLOCK_INDENT for line in lines)
        if is_indented or (is_open and lines and lines[0].text[0] in '"“'):
            start = lines[0].start if start is None else start
            is_open = not is_indented and sum(map("".join(line.text for line in lines).count, '"“”')) % 2 == 1
        elif start is not None:
            yield Part("quotation", start, before[-1].end)
            start = None


def _items(paragraphs: Sequence[Sequence[Line]]) -> Iterator[Part]:
    """Paragraphs that count on from a neighbour."""
    counts = [
        (int(match[1]) if match[1].isdigit() else ord(match[1])) if (match := _ITEM.match(lines[0].text)) else -1
        for lines in paragraphs
    ]
    for lines, before, count, after in zip(paragraphs, [-1, *counts], counts, [*counts[1:], -1], strict=False):
        if count > 0 and (before == count - 1 or after == count + 1):
            yield Part("item", lines[0].start, lines[-1].end)

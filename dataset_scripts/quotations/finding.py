"""What a case quotes, and which cited pages stand near each quotation."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from modeling_memsum.document import Span

from .citations import Page, find_citations
from .paraphrases import Terms, citing_clauses
from .runs import RUN, Runs, runs_of

_MARK = re.compile('["“”\n]')
_UNMARKED_BLOCK = re.compile(r':\s([A-Z\[][^\n"“”]{80,})$', re.M)
"""A block quotation, which a colon leads in."""
_NEAR = 400
"""Characters on either side of a quotation."""


@dataclass(slots=True)
class Quoting:
    runs: Runs
    """Of the quotations."""
    cited: dict[Page, set[int]]
    """Every cited page, with the quotations that stand near a citation of it."""
    clauses: dict[Page, set[Terms]]
    """What the case says where it cites each page."""


def find_quoting(text: str) -> Quoting:
    """`text` has one paragraph a line."""
    spans = [(start, end) for start, end in quoted_spans(text) if text.count(" ", start, end) >= RUN - 1]
    citations = list(find_citations(text))
    offsets = [citation.offset for citation in citations]
    cited: dict[Page, set[int]] = {citation.page: set() for citation in citations}
    for quotation, (start, end) in enumerate(spans):
        for citation in citations[bisect_left(offsets, start - _NEAR) : bisect_left(offsets, end + _NEAR)]:
            cited[citation.page].add(quotation)
    return Quoting(runs_of([text[start:end] for start, end in spans]), cited, citing_clauses(text, citations))


def quoted_spans(text: str) -> Iterator[Span]:
    """The stretches that follow an opening mark or lead to a closing one, so a stray mark spoils only its own."""
    marks = [-1, *(mark.start() for mark in _MARK.finditer(text)), len(text)]
    sides = [_side(text, mark) for mark in marks]
    for (start, end), (left, right) in zip(pairwise(marks), pairwise(sides), strict=True):
        if left == "“" or right == "”":
            yield start + 1, end
    yield from (block.span(1) for block in _UNMARKED_BLOCK.finditer(text))


def _side(text: str, offset: int) -> str:
    mark = text[offset : offset + 1]
    if mark != '"':
        return mark
    before, after = text[offset - 1 : offset], text[offset + 1 : offset + 2]
    return "“" if before in " \n([" or after.isalpha() or after == "[" else "”"

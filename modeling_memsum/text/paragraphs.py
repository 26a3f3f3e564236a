"""Finds where paragraphs start in wrapped, double-spaced or paragraph-a-line text."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from .blocks import is_row
from .boundaries import opens_sentence
from .headings import ends_sentence, is_numbered, is_numeral, is_title, leads_in, runs_on
from .lines import WIDEST_WRAP, Line

_SHORT = 0.8
_NEVER_ENDS = re.compile(r"(?:,|\b(?:v\.|of|the|and|in|to|a))\Z")


def find_paragraph_starts(lines: Sequence[Line]) -> list[int]:
    """Errs towards too many: a sentence that plainly runs on is joined across paragraphs later."""
    # A line that breaks off in mid-sentence shows the width of the wrapping and the spacing of the lines.
    wrapped = [
        (len(line.text), after.blanks_before)
        for line, after in pairwise(lines)
        if after.text[0].islower() and 25 < len(line.text) < WIDEST_WRAP and not after.opens_page
    ]
    pairs = [(line, after) for line, after in pairwise(lines) if not (after.opens_page and _runs_over(line, after))]
    if sum(length for length, _ in wrapped) * 6 <= sum(len(line.text) for line in lines):
        return [after.start for _, after in pairs]
    width = sorted(length for length, _ in wrapped)[len(wrapped) * 2 // 3]
    spacing = Counter(blanks for _, blanks in wrapped).most_common(1)[0][0]
    return [
        after.start
        for line, after in pairs
        if (after.blanks_before > spacing and not after.opens_page)
        or (is_row(line.text) and not runs_on(after.text))
        or ((not runs_on(after.text) or len(after.text) == 1) and _ends_paragraph(line, after, width))
    ]


def _runs_over(line: Line, after: Line) -> bool:
    """True if a sentence goes on from the last line of one page to the first of the next."""
    if after.text[0].islower():
        return True
    is_heading = is_numeral(line.text) or is_numeral(after.text) or line.text.isupper() or after.text[:3].isupper()
    return not is_heading and not ends_sentence(line.text) and not is_title(line.text) and line.text[-1] != ":"


def _ends_paragraph(line: Line, after: Line, width: int) -> bool:
    if len(after.text) == 1 and after.text.islower():
        return ends_sentence(line.text) or is_numeral(line.text)
    if len(line.text) + len(after.text.partition(" ")[0]) < _SHORT * width:
        return len(line.text) == 1 or not _NEVER_ENDS.search(line.text[-5:])
    if is_numbered(line.text) and line.text[-1].isalnum() and not leads_in(line.text):
        return opens_sentence(after.text.partition(" ")[0]) or after.indent > line.indent + 1
    return ends_sentence(line.text) and (
        after.indent > line.indent + 1
        or len(line.text) > 2 * WIDEST_WRAP
        or is_numeral(after.text)
        or (after.text[0].islower())
        or (
            len(after.text) < _SHORT * width
            and after.text[0].isalpha()
            and (after.text[-1].isalpha() or after.text[:3].isupper())
            and is_title(after.text)
        )
    )

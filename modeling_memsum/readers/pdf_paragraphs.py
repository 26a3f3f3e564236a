"""Finds a PDF's paragraphs, by indents, gaps and short lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..text.blocks import is_row
from ..text.boundaries import opens_sentence
from ..text.headings import ends_sentence, is_byline, is_numbered, is_numeral, is_title, leads_in, runs_on
from .pdf_layout import Measures
from .pdf_lines import PdfLine

_MARK = re.compile(r"[•▪●\uf0b7\uf0a7]|[\[{]?¶ ?\d+[\]}.]? +[“\"]?[A-Z]|\{\d+\} ")
_CAPTION = re.compile(r"^[A-Z ]*\bCOURT\b[A-Z ]*$|^No\. \d[\w–-]+$")
_ABBREVIATED = re.compile(r" (?:[A-Z][a-z]{0,3}|al|pp?|n)\.$")


def find_paragraphs(lines: Sequence[PdfLine], measures: Measures) -> Iterator[Sequence[PdfLine]]:
    """The lines of each paragraph, from page to page."""
    padded = [None, *lines, None, None]
    first, label = 0, None
    for index, line in enumerate(lines):
        before, _, following, after = padded[index : index + 4]
        if index - first in (0, 5):
            label = line if index == first and is_numbered(line.text) else None
        if following is None or _ends(line, following, before, after, label, measures):
            yield lines[first : index + 1]
            first = index + 1


def find_quotations(paragraphs: Sequence[Sequence[PdfLine]], measures: Measures) -> Iterator[tuple[PdfLine, PdfLine]]:
    """The first and last line of each run of indented paragraphs that is led in to, or narrow on both sides."""
    wide = [line for lines in paragraphs for line in lines[1:] if line.right - line.left > 0.95 * measures.width]
    # Facing pages and columns have margins of their own.
    counts = Counter(round(line.left) for line in wide)
    margins = [left for left, count in counts.most_common(4) if 8 * count > len(wide)]
    first = None
    for before, lines in pairwise([*paragraphs, []]):
        is_indented = bool(lines) and all(
            measures.size / 2 < min((line.left - left for left in margins if line.left > left - 3), default=0)
            for line in lines
        )
        if is_indented and _reads_as_quoted(before, lines, measures, continues=first is not None):
            first = first or lines[0]
        elif first:
            yield first, before[-1]
            first = None


def _reads_as_quoted(before: Sequence[PdfLine], lines: Sequence[PdfLine], measures: Measures, continues: bool) -> bool:
    text = " ".join(line.text for line in lines)
    if text[0] in '“"' and (continues or len(lines) > 1):
        return True
    if is_title(text) and not (continues and text[0] in ".…("):
        return False
    is_led_in = _unraised(before[-1]).endswith((":", ",", "—")) and not is_title(before[-1].text)
    if len(lines) == 1:
        # Alone, it may be an ordinary paragraph with its first line's indent.
        return (is_led_in and not is_numbered(text)) or (
            continues and not is_numbered(text) and not _is_closed(before[-1])
        )
    is_narrow = (
        max(line.right for line in lines) - min(line.left for line in lines) < measures.width - 3 * measures.size
    )
    return is_led_in or (
        _is_closed(lines[-1]) and (continues or (is_narrow and len(lines) > 2 and not is_numbered(text)))
    )


def _ends(
    line: PdfLine,
    following: PdfLine,
    before: PdfLine | None,
    after: PdfLine | None,
    label: PdfLine | None,
    measures: Measures,
) -> bool:
    """`label` is the paragraph's first line, if that is numbered as a heading would be."""
    closed, em, drop = _is_closed(line), following.size, line.y - following.y
    if _opens_anew(line, following, closed):
        return True
    is_centred_numeral = is_numeral(following.text) and (is_numeral(line.text) or following.left > line.left + 2 * em)
    if runs_on(following.text) and not is_centred_numeral and not following.text.startswith("v."):
        return closed and measures.is_short(line)
    if is_centred_numeral or abs(line.size - em) > 0.25 * em or drop > 1.3 * measures.leading * em / measures.size:
        return closed or drop > 0 or is_centred_numeral or measures.is_short(line)
    is_indented = after is not None and after.y < following.y and after.left < following.left - em / 2
    ends_block = measures.is_short(following) or (_is_closed(following) and following.left < line.left + em / 2)
    if is_indented and (closed or not ends_block):
        return True
    # A line can also open with the page that a citation gives, as in "Tr. of Oral Arg.\n6. Not much".
    is_cited = following.text[0].isdigit() and _ABBREVIATED.search(line.text[-8:]) and not measures.is_short(line)
    if (
        closed
        and not is_cited
        and (is_numbered(following.text) or (measures.is_short(following) and following.text[-1].isalpha()))
    ):
        return True
    if label and not closed and drop > 0:
        # A heading's later lines hang to the right of its number.
        if is_numbered(following.text) or (
            is_title(line.text) and opens_sentence(following.text.partition(" ")[0]) and not is_title(following.text)
        ):
            return True
        if following.left > label.left + em / 2 and not _is_closed(following):
            return False
    if measures.is_short(line) or (closed and drop > 0 and following.left > line.left + em / 2):
        return True
    edge = max(following.right if drop > 0 else 0, before.right if before and before.y > line.y else 0)
    # The next word would have fitted on the line.
    has_room = edge - line.right > em * (1 + 0.6 * len(following.text.partition(" ")[0]))
    is_spaced = before is not None and drop > 1.4 * (before.y - line.y) > 0
    if closed:
        return has_room or is_spaced
    return has_room and (
        is_spaced
        or (label is not None and following.text[0].isupper())
        or (line.text.isupper() and not following.text.isupper())
    )


def _opens_anew(line: PdfLine, following: PdfLine, closed: bool) -> bool:
    """True where the words show it, whatever the spacing: a table's row, a paragraph's mark, a caption or a byline."""
    if is_row(line.text) and not runs_on(following.text):
        return True
    if mark := _MARK.match(following.text):
        return closed or following.left < line.left - following.size or mark[0][0] != "¶"
    if line.y - following.y > 2 * line.size and (_CAPTION.match(line.text) or _CAPTION.match(following.text)):
        return is_title(line.text) and is_title(following.text) and not leads_in(line.text)
    return closed and is_byline(following.text)


def _unraised(line: PdfLine) -> str:
    return line.text[: line.raised[-1][0]] if line.raised and line.raised[-1][1] == len(line.text) else line.text


def _is_closed(line: PdfLine) -> bool:
    return ends_sentence(text := _unraised(line)) or text.endswith(":")

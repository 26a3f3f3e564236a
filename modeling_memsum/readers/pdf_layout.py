"""A PDF's pages: the measures of their text, its order, and the furniture around it."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ..text.headings import ends_sentence, is_numeral, is_title
from ..text.running_heads import (
    could_be_head,
    is_margin_note,
    is_page_mark,
    left_hand_head,
    names_case,
    numbers_in,
    without_numbers,
)
from .pdf_lines import PdfLine, absorbs, usual_angle

SMALLER = 0.94
"""Type below this share of another size is a smaller type."""

_DEEPEST_MARGIN = 4
_DEEPEST_CAPTION = 8
_COURT = re.compile(r"(?i)\bcourt\b")
_CAPTIONED = re.compile(r"^(?:Case )?Nos?\. ?\S+$|^(?:[^\d]+ )?(?:vs?\.|versus)(?: [^\d]+)?$")
_LONGEST_STAMP = 45
_STAMPED = re.compile(r"F ?I ?L ?E ?D|RECEIVED|ENTERED|\bClerk\b")


@dataclass(slots=True)
class Page:
    body: list[PdfLine]
    rules: list[float] = field(default_factory=list)
    """The heights of drawn lines that could set footnotes apart."""
    furniture: list[PdfLine] = field(default_factory=list)
    notes: list[PdfLine] = field(default_factory=list)
    carried_label: str | None = None
    """Of the note that the page before left off in."""

    def take(self, lines: Sequence[PdfLine]) -> list[PdfLine]:
        taken = set(lines)
        self.body = [line for line in self.body if line not in taken]
        return list(lines)


@dataclass(slots=True)
class Measures:
    """Of the document's ordinary text."""

    size: float
    width: float
    leading: float

    def is_short(self, line: PdfLine) -> bool:
        """Too short to have been wrapped, even in a block quotation."""
        return line.right - line.left < 0.6 * self.width

    @classmethod
    def of(cls, pages: Sequence[Page]) -> "Measures":
        lines = [line for page in pages for line in page.body if len(line.text) > 25]
        if not lines:
            return cls(12, 400, 14)
        # Footnotes can outnumber the text, so lines count by their width.
        sizes: defaultdict[float, float] = defaultdict(float)
        for exact, uses in Counter([line.size for line in lines]).items():
            sizes[round(exact, 1)] += uses * exact**2
        size = max(sizes, key=sizes.__getitem__)
        widths = sorted(line.right - line.left for line in lines)
        steps = Counter(
            round(a.y - b.y) for a, b in pairwise(lines) if a.y - b.y > size / 2 and abs(a.size - size) < 0.5
        )
        # Where quotations are single-spaced and the text is not, the wider spacing is the one to allow.
        common = [step for step, count in steps.items() if 3 * count > max(steps.values()) and count > 3]
        return cls(
            size, widths[len(widths) * 4 // 5], max(common, default=max(steps, key=steps.__getitem__, default=2 * size))
        )


def set_furniture_apart(pages: Sequence[Page], measures: Measures) -> None:
    for page in pages:
        angle = usual_angle(page.body)
        page.furniture = page.take([line for line in page.body if line.angle != angle or is_page_mark(line.text)])
    marks = Counter(
        text for page in pages for text in {line.text for line in page.body if line.size > 1.7 * measures.size}
    )
    margins = [list(_margins(page)) for page in pages]
    places = [{(without_numbers(line.text), round(line.y / 4)) for edge in edges for line in edge} for edges in margins]
    for number, (page, edges) in enumerate(zip(pages, margins, strict=True)):
        nearby = [places[other] for other in range(max(0, number - 2), min(len(pages), number + 3)) if other != number]
        found = {line for line in page.body if marks[line.text] > max(1, len(pages) / 2)}
        top = edges[0][:_DEEPEST_MARGIN]
        found.update(top[: left_hand_head([line.text for line in top])])
        for edge in edges:
            for depth, line in enumerate(edge[:_DEEPEST_MARGIN]):
                if line in found:
                    continue
                gap = abs(line.y - edge[depth + 1].y) if depth + 1 < len(edge) else math.inf
                if not _is_furniture(line, gap, nearby, measures, may_be_caption=not number or depth > 0):
                    break
                found.add(line)
        if any(_opens_caption(line, page, found) for line in found):
            found = {
                line for line in found if is_margin_note(line.text) or is_page_mark(line.text) or line.y < top[-1].y
            }
        page.furniture += page.take([line for line in page.body if line in found])


def _opens_caption(line: PdfLine, page: Page, heads: set[PdfLine]) -> bool:
    """A file of short cases has the court's name atop page after page, above the parties."""
    if not _COURT.search(line.text) or is_margin_note(line.text) or is_page_mark(line.text) or numbers_in(line.text):
        return False
    below = sorted((other for other in page.body if other.y < line.y), key=lambda other: -other.y)[:_DEEPEST_CAPTION]
    return any(_CAPTIONED.search(other.text) and is_title(other.text) for other in below if other not in heads)


def _margins(page: Page) -> Iterator[list[PdfLine]]:
    """The lines nearest the top and the bottom, from the outside in."""
    lines = sorted(page.body, key=lambda line: line.y)
    yield lines[: -_DEEPEST_MARGIN - 2 : -1]
    yield lines[: _DEEPEST_MARGIN + 1]


def _is_furniture(
    line: PdfLine, gap: float, nearby: list[set[tuple[str, int]]], measures: Measures, may_be_caption: bool
) -> bool:
    if line.size > 1.2 * measures.size or line.raised:
        return False
    key, height = without_numbers(line.text), round(line.y / 4)
    repeats = sum(any((key, height + step) in places for step in (-1, 0, 1)) for places in nearby)
    stands_apart = gap > 1.2 * measures.leading
    if is_margin_note(line.text) and (repeats or line.text[-1] != "." or not line.text[0].isdigit()):
        return bool(repeats or stands_apart or line.size < SMALLER * measures.size) and not (
            may_be_caption and key.isalpha() and not repeats
        )
    if is_numeral(line.text) or not any(map(str.isalpha, key)):
        return repeats > 1
    if could_be_head(line.text):
        return bool(repeats) or (stands_apart and not may_be_caption and names_case(line.text))
    return (
        repeats > (1 if ends_sentence(line.text) or not stands_apart else 0)
        and line.text[0].isalnum()
        and not line.text.startswith(("Id.", "Ibid", "See"))
    )


def put_in_order(page: Page) -> None:
    """A page of prose in one column is read from the top, whatever order it was drawn in. Others keep theirs."""
    if all(above.y > line.y for above, line in pairwise(page.body)):
        return
    stamp = page.take(_clerks_stamp(page.body))
    span = max(line.right for line in page.body) - min(line.left for line in page.body)
    heights = sorted(line.y for line in page.body)
    is_one_column = all(above - below > 6 for below, above in pairwise(heights))
    wide = sum(line.right - line.left > 0.7 * span for line in page.body)
    if 2 * wide > len(page.body) or (is_one_column and wide > 1):
        lines, page.body = sorted(page.body, key=lambda line: (-round(line.y / 3), line.left)), []
        for line in lines:
            if not (page.body and absorbs(page.body[-1], line)):
                page.body.append(line)
    page.body[:0] = stamp


def _clerks_stamp(lines: Sequence[PdfLine]) -> list[PdfLine]:
    """A box of a few words that is drawn last, but stands higher."""
    last = max((index for index, line in enumerate(lines) if len(line.text) > _LONGEST_STAMP), default=len(lines) - 1)
    box = [line for line in lines[last + 1 :] if line.y > lines[last].y + line.size]
    return box if len(box) < 12 and any(_STAMPED.search(line.text) for line in box) else []

"""Sorts a PDF's lines into text, footnotes and furniture, and finds the paragraphs."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ..headings import ends_sentence, is_numeral
from ..running_heads import could_be_head, is_margin_note, is_page_mark, names_case, without_numbers
from .pdf_lines import PdfLine, absorbs, usual_angle

_RULE = re.compile(r"[—_‗–-]{5,}")
_LABEL = re.compile(r"(\d{1,3}|[*†‡]+)")
_PLAIN_LABEL = re.compile(r"(?:\d+|\*+)(?:$|[./]? ?[A-Z“\"(\[])")
_DEEPEST_MARGIN = 4
_SMALLER = 0.94
_SHORT = 0.6


@dataclass(slots=True)
class Page:
    body: list[PdfLine]
    rules: list[float] = field(default_factory=list)
    """The heights of drawn lines that could set footnotes apart."""
    furniture: list[PdfLine] = field(default_factory=list)
    notes: list[PdfLine] = field(default_factory=list)

    def take(self, lines: Sequence[PdfLine]) -> list[PdfLine]:
        taken = {id(line) for line in lines}
        self.body = [line for line in self.body if id(line) not in taken]
        return list(lines)


@dataclass(slots=True)
class Measures:
    """Of the document's ordinary text."""

    size: float
    width: float
    leading: float

    @classmethod
    def of(cls, pages: Sequence[Page]) -> "Measures":
        lines = [line for page in pages for line in page.body if len(line.text) > 25]
        if not lines:
            return cls(12, 400, 14)
        # Footnotes can outnumber the text, so lines count by their width.
        sizes: defaultdict[float, float] = defaultdict(float)
        for line in lines:
            sizes[round(line.size, 1)] += line.size**2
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


def set_furniture_apart(pages: Sequence[Page]) -> None:
    measures = Measures.of(pages)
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
        found = {id(line): line for line in page.body if marks[line.text] > max(1, len(pages) / 2)}
        for edge in edges:
            for depth, line in enumerate(edge[:_DEEPEST_MARGIN]):
                gap = abs(line.y - edge[depth + 1].y) if depth + 1 < len(edge) else math.inf
                if not _is_furniture(line, gap, nearby, measures, may_be_caption=not number or depth > 1):
                    break
                found[id(line)] = line
        page.furniture += page.take(list(found.values()))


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
    if is_margin_note(line.text):
        return bool(repeats or stands_apart or line.size < _SMALLER * measures.size) and not (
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
    span = max(line.right for line in page.body) - min(line.left for line in page.body)
    if 2 * sum(line.right - line.left > 0.7 * span for line in page.body) > len(page.body):
        lines, page.body = sorted(page.body, key=lambda line: (-round(line.y / 3), line.left)), []
        for line in lines:
            if not (page.body and absorbs(page.body[-1], line)):
                page.body.append(line)


def set_notes_apart(pages: Sequence[Page]) -> None:
    measures = Measures.of(pages)
    previous: list[PdfLine] = []
    for page in pages:
        lines = sorted(page.body, key=lambda line: -line.y)
        first = _first_note(lines, page.rules)
        if previous:
            first = _carried_note(lines, first, page.rules, previous[-1], measures)
        if 0 < first < len(lines) and _RULE.fullmatch(lines[first - 1].text):
            first -= 1
        top = lines[first].y if first < len(lines) else -math.inf
        page.notes = previous = page.take([line for line in page.body if line.y <= top])


def _first_note(lines: Sequence[PdfLine], rules: list[float]) -> int:
    """The index of the first line that bears a note's label, or the number of lines."""
    calls: set[str] = set()
    for index, line in enumerate(lines):
        if index and _opens_note(line, lines[index - 1], calls, rules):
            return index
        calls.update(line.text[start:end] for start, end in line.raised)
    return len(lines)


def _carried_note(lines: Sequence[PdfLine], first: int, rules: list[float], last: PdfLine, measures: Measures) -> int:
    """The index of the line on which the previous page's note goes on, or else `first`."""
    is_unfinished = not ends_sentence(last.text)
    margin = min((line.left for line in lines if len(line.text) > 25), default=0)
    widest_step = 0.0
    for index in range(min(first, len(lines) - 1), 0, -1):
        above, line = lines[index - 1], lines[index]
        if (
            index < first
            and abs(line.size - last.size) > 0.3
            and line.right - line.left > _SHORT * measures.width
            and not line.text[:2].isupper()
        ):
            break
        is_centred = _RULE.fullmatch(above.text) and above.left > margin + 3 * line.size
        if _is_ruled_off(line, above, rules) and not is_centred:
            is_tighter = widest_step < 0.8 * measures.leading and first - index > 1
            is_note = is_unfinished or is_tighter or line.size < _SMALLER * measures.size or first < len(lines)
            return index if is_note else first
        if index < first and is_unfinished and (_is_smaller(line, above) or _breaks_off(above, line)):
            return index
        if index < first:
            widest_step = max(widest_step, above.y - line.y) if not ends_sentence(above.text) else widest_step
    return first


def _opens_note(line: PdfLine, above: PdfLine, calls: set[str], rules: list[float]) -> bool:
    label = _LABEL.match(line.text)
    if not label:
        return False
    is_set_apart = _is_smaller(line, above) or _is_ruled_off(line, above, rules)
    if line.raised and line.raised[0][0] == 0:
        return is_set_apart or label[1] in calls or above.y - line.y > 1.7 * line.size
    # A label on the baseline could as well number a heading.
    is_called = label[1] in calls or label[1] == "*"
    return is_set_apart and is_called and _PLAIN_LABEL.match(line.text) is not None


def _is_ruled_off(line: PdfLine, above: PdfLine, rules: list[float]) -> bool:
    if _RULE.fullmatch(above.text):
        return above.left < line.left + 3 * line.size
    return any(line.y + line.size / 2 < rule < above.y - above.size / 2 for rule in rules)


def _is_smaller(line: PdfLine, above: PdfLine | None) -> bool:
    return above is not None and line.size < _SMALLER * above.size


def _breaks_off(above: PdfLine, line: PdfLine) -> bool:
    return above.y - line.y > 2.6 * line.size and line.text[0].islower()


def starts_paragraph(
    earlier: PdfLine | None, before: PdfLine, line: PdfLine, after: PdfLine | None, measures: Measures
) -> bool:
    """The four lines follow one another in the text, though not always on one page."""
    text = (
        before.text[: before.raised[-1][0]]
        if before.raised and before.raised[-1][1] == len(before.text)
        else before.text
    )
    closed = ends_sentence(text) or text.endswith(":")
    is_short = before.right - before.left < _SHORT * measures.width
    if (
        line.text[0].islower()
        and not line.text.startswith("v.")
        and not (closed and is_short)
        and not re.match(r"[a-z]{1,3}[.)] ", line.text)
    ):
        return False
    if (
        is_short
        or is_numeral(line.text)
        and line.right - line.left < 4 * line.size
        and line.left > before.left + line.size
    ):
        return True
    drop, em = before.y - line.y, line.size
    if drop > 1.3 * measures.leading * em / measures.size or abs(before.size - em) > 0.25 * em:
        return closed or drop > 0 or line.text.isupper()
    # At the top of a page or column, only the line below shows where the margin is.
    indent = line.left - (before if drop > 0 or after is None else after).left
    if indent > em / 2 and (closed or (after is not None and after.left < line.left - em / 2 and drop > 0)):
        return True
    edge = max(line.right if drop > 0 else 0, earlier.right if earlier and earlier.y > before.y else 0)
    # The next word would have fitted on the line.
    has_room = edge - before.right > em * (1 + 0.6 * len(line.text.partition(" ")[0]))
    is_spaced = earlier is not None and drop > 1.4 * (earlier.y - before.y) > 0
    return (
        (closed and (has_room or is_spaced))
        or (has_room and is_spaced)
        or (text.isupper() and not line.text.isupper() and (has_room or indent > em / 2))
    )

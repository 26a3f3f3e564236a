"""Finds the footnotes on a PDF's pages, by their labels, their type and the rule above them."""

import re
from collections.abc import Sequence
from itertools import takewhile

from ..text.calls import find_call
from ..text.headings import ends_sentence, is_title, opens_separate_opinion
from .pdf_layout import SMALLER, Measures, Page
from .pdf_lines import PdfLine

_ENDNOTES = re.compile(r"(?i:(?:foot|end)?notes):?")
_RULE = re.compile(r"[—_‗–-]{5,}")
_LABEL = re.compile(r"(\d{1,3}|[*†‡]+)")
_NOTE_OPENING = re.compile(r"\d+ ?[A-Z“](?![A-Za-z]{0,4}\.)")
_PLAIN_LABEL = re.compile(r"(?:\d+|\*+)(?:$|[./]? ?[A-Z“\"(\[])")


def set_notes_apart(pages: Sequence[Page], measures: Measures) -> None:
    notes: list[PdfLine] = []
    label = None
    for page in pages:
        page.carried_label = label
        for lines in _columns(page, measures):
            first = _first_note(lines, page.rules)
            if notes:
                first = _carried_note(lines, first, page.rules, notes[-1], measures)
            if 0 < first < len(lines) and _RULE.fullmatch(lines[first - 1].text):
                first -= 1
            notes = list(takewhile(lambda line: not opens_separate_opinion(line.text), lines[first:]))
            page.notes += page.take(notes)
            if notes and _RULE.fullmatch(notes[0].text):
                page.notes.remove(notes[0])
                page.furniture.append(notes[0])
        for label, _ in split_notes(page):
            _raise_call(page.body, label)


def _raise_call(lines: Sequence[PdfLine], label: str | None) -> None:
    """A star needs no raising in print, so it takes its note to show that it is a call."""
    if (
        label
        and not label.isdigit()
        and not any(line.text[slice(*span)] == label for line in lines for span in line.raised)
    ):
        for line in lines:
            if label in line.text and (call := find_call(line.text, 0, len(line.text), label)):
                line.raised = sorted([*line.raised, (call.end - len(label), call.end)])
                return


def split_notes(page: Page) -> list[tuple[str | None, list[PdfLine]]]:
    """Each note's label and lines."""
    called = {line.text[start:end] for line in page.body for start, end in line.raised}
    notes: list[tuple[str | None, list[PdfLine]]] = [(page.carried_label, [])]
    for line in page.notes:
        if label := _LABEL.match(line.text):
            following = str(int(last) + 1) if (last := notes[-1][0]) and last.isdecimal() else None
            is_raised = line.raised and line.raised[0][0] == 0
            if is_raised or (
                _PLAIN_LABEL.match(line.text)
                and (label[1] in called or label[1] == following or not label[1].isdigit())
            ):
                called.discard(label[1])
                notes.append((line.text[: line.raised[0][1]] if is_raised else label[1], []))
        notes[-1][1].append(line)
    return [note for note in notes if note[1]]


def _columns(page: Page, measures: Measures) -> list[list[PdfLine]]:
    """The page's one or two columns, each from the top."""
    lines = sorted(page.body, key=lambda line: -line.y)
    middle = min((line.left for line in lines), default=0) + measures.width
    right = [line for line in lines if line.left > middle]
    if sum(not measures.is_short(line) for line in right) < 3:
        return [lines]
    return [[line for line in lines if line.left <= middle], right]


def _first_note(lines: Sequence[PdfLine], rules: list[float]) -> int:
    """The index of the first line that bears a note's label, or the number of lines."""
    calls: set[str] = set()
    for index, line in enumerate(lines):
        if _ENDNOTES.fullmatch(line.text):
            break  # the heading tells the parser where they start, and a byline where they end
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
            and not measures.is_short(line)
            and not line.text[:2].isupper()
        ):
            break
        is_centred = _RULE.fullmatch(above.text) and above.left > margin + 3 * line.size
        if _is_ruled_off(line, above, rules) and not is_centred:
            is_tighter = widest_step < 0.8 * measures.leading and first - index > 1
            breaks_off = not ends_sentence(above.text) and not measures.is_short(above) and not above.raised
            is_note = (
                is_unfinished or is_tighter or breaks_off or line.size < SMALLER * measures.size or first < len(lines)
            )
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
    is_set_apart |= (
        above.y - line.y > 1.7 * line.size and bool(_NOTE_OPENING.match(line.text)) and not is_title(line.text)
    )
    is_called = label[1] in calls or label[1] == "*"
    return is_set_apart and is_called and _PLAIN_LABEL.match(line.text) is not None


def _is_ruled_off(line: PdfLine, above: PdfLine, rules: list[float]) -> bool:
    if _RULE.fullmatch(above.text):
        return above.left < line.left + 3 * line.size
    return any(line.y + line.size / 2 < rule < above.y - above.size / 2 for rule in rules)


def _is_smaller(line: PdfLine, above: PdfLine | None) -> bool:
    return above is not None and line.size < SMALLER * above.size


def _breaks_off(above: PdfLine, line: PdfLine) -> bool:
    return above.y - line.y > 2.6 * line.size and line.text[0].islower()

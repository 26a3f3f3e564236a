"""Footnotes in plain text, where no type size gives them away. It takes two signs to set a line aside as one."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median, mode

from ..document import Part
from .calls import find_call
from .headings import ends_sentence, is_byline, is_title, opens_separate_opinion
from .lines import WIDEST_WRAP, Line

_LABEL = re.compile(
    r"(?:—{6}\s*)?(\d{1,3}(?=$|\s*(?!U\. ?S\.|C\. ?F\. ?R\.|Stat\.|[A-Z][a-z]{0,4}\. ?\d)[A-Z“\"\[(§]"
    r"| \d+ [A-Z])|(?:\*{1,3}|†)(?=$|\s*[A-Z][^*]*$))"
)
_RUN_IN_LABEL = re.compile(r"(?<=[.”)] )(?=\d{1,3} ?[A-Z][a-z]*[ ,] ?[A-Za-z]|\d{1,3}[A-Z])")
_STAR_NOTE = re.compile(r"\* ?(?:Briefs? of|Together with|The syllabus|This (?:disposition|order)|(?:The )?Hon)")
_CONTINUED = re.compile(r"(?i)\d* ?\((?:[.… ]+|(?:foot)?note \d* ?)?cont(?:inued|'d)?[^.)]{0,30}\)")
_PRINTERS_RULE = re.compile(r"—{6}(?:$|\s*[^—\s])")
_RULE = re.compile(r"[—_]{5,}")
_LONGEST_PAGE = 8000
_LONGEST_LOOSE_NOTE = 12


def find_footnotes(text: str, lines: Sequence[Line], has_feeds: bool) -> Iterator[Part]:
    """Notes, and their calls. A note that runs over a page is two parts with one label."""
    last: Part | None = None
    expected, is_carried = 1, False
    pages = list(_pages(lines))
    has_rules = "——————" in text and sum(_printers_rule(page) < len(page) for page in pages) > 1
    lengths = [page[-1].end - page[0].start for page in pages]
    for page, length in zip(pages, lengths, strict=True):
        start = page[0].start
        # Where only their numbers show the pages, the first may be two, since a first page often bears none.
        is_paged = length < _LONGEST_PAGE and (
            page[0].opens_page or (len(pages) > 1 and length < 1.15 * median(lengths)) or has_feeds
        )
        foot = _printers_rule(page) if is_paged else len(page)
        page = [*page[:foot], *(piece for line in page[foot:] for piece in _split_at_labels(line))]
        notes: dict[int, str | None] = {}
        since = start
        for index, label in _labels(page):
            if has_rules and index < foot and label.isdigit():
                continue
            call = find_call(text, max(since, page[index].start - _LONGEST_PAGE), page[min(foot, index) - 1].end, label)
            is_next = not label.isdigit() or label == "1" or 0 <= int(label) - expected < 3
            if not _opens_note(page, index, label, foot if is_paged else None, bool(call), is_next):
                continue
            if call:
                since = call.end if label.isdigit() else since
                yield call
            expected = int(label) + 1 if label.isdigit() else expected
            below = page[index + 1 + (page[index].text == label) :]
            if is_paged and not any(_resumes_text(line.text) for line in below):
                foot, notes[index] = min(foot, index), label
            else:
                yield Part("footnote", page[index - 1].end, _end_of_note(page, index), label)
        if last and is_carried and is_paged:
            foot = _carried_note(page, foot, is_unfinished=not ends_sentence(text[last.end - 16 : last.end]))
        if 1 < foot < len(page) and _RULE.fullmatch(page[foot - 1].text):
            foot -= 1
        if is_carried := foot < len(page):
            notes.setdefault(foot, last.label if last else None)
            for part in _parts_at_foot(page, notes):
                last = part if part.role == "footnote" else last
                yield part


def _opens_note(page: Sequence[Line], index: int, label: str, foot: int | None, is_called: bool, is_next: bool) -> bool:
    """`foot` is the line where the notes are known to start, or None if the page's end is not known."""
    if _STAR_NOTE.match(page[index].text):
        return True
    if foot is not None and index >= foot:
        return is_called + is_next + (index <= foot + 1 or ends_sentence(page[index - 1].text)) > 1
    if foot is not None and is_called:
        return is_next or _is_set_off(page, index, label)
    return is_next and _is_set_off(page, index, label) and (is_called or _interrupts(page, index, label))


def _parts_at_foot(page: Sequence[Line], notes: dict[int, str | None]) -> Iterator[Part]:
    for index, stop in pairwise([*sorted(notes), len(page)]):
        span = page[index - 1].end, page[stop - 1].end
        is_rule = stop == index + 1 and _RULE.fullmatch(page[index].text)
        yield Part("furniture", *span) if is_rule else Part("footnote", *span, notes[index])


def _pages(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """A page of nothing but notes goes with the one before."""
    starts = [
        index
        for index, line in enumerate(lines)
        if not index or (line.opens_page and not _PRINTERS_RULE.match(line.text))
    ]
    return (lines[start:end] for start, end in pairwise([*starts, len(lines)]))


def _split_at_labels(line: Line) -> Iterator[Line]:
    """A PDF viewer can run a note on from the one before."""
    start = line.start
    for piece in _RUN_IN_LABEL.split(line.text):
        yield Line(piece.rstrip(), start, line.indent, line.blanks_before, opens_page=False)
        start += len(piece)


def _labels(page: Sequence[Line]) -> list[tuple[int, str]]:
    """A heading or a call can bear the same number as a note below it, so the last line with each label counts."""
    labels = {match[1]: index for index, line in enumerate(page) if index and (match := _LABEL.match(line.text))}
    return sorted(
        (index, label) for label, index in labels.items() if index + 1 < len(page) or page[index].text != label
    )


def _interrupts(page: Sequence[Line], index: int, label: str) -> bool:
    """True for a label alone on its line, between a sentence that breaks off and more prose."""
    line, before = page[index], page[index - 1].text
    is_prose = min(len(before), len(page[index + 1].text)) > 40 if line.text == label else False
    return is_prose and line.blanks_before > 1 and before[-1].islower() and not is_title(before)


def _is_set_off(page: Sequence[Line], index: int, label: str) -> bool:
    """By a space or a rule above it, or by a label stuck to the note's first word."""
    before, line = page[index - 1], page[index]
    is_stuck = line.text[len(label) :][:2].istitle() and line.text[len(label)].isalpha()
    return is_stuck or _stands_apart(before, line) or _RULE.fullmatch(before.text) is not None


def _stands_apart(before: Line, line: Line) -> bool:
    return line.blanks_before > min(before.blanks_before, 1) or max(len(before.text), len(line.text)) > WIDEST_WRAP


def _resumes_text(line: str) -> bool:
    """True for a line that no note below the prose would hold."""
    is_paragraph = len(line) > 2 * WIDEST_WRAP and not _LABEL.match(line)
    opens_opinion = is_byline(line) or opens_separate_opinion(line) or "MR. JUSTICE" in line[:40]
    return is_paragraph or line.startswith(("¶", "{¶", "[¶")) or opens_opinion


def _printers_rule(page: Sequence[Line]) -> int:
    for index in range(1, len(page)):
        line = page[index]
        if (
            _PRINTERS_RULE.match(line.text)
            and line.indent <= min(near.indent for near in page[index - 1 : index + 2]) + 2
        ):
            return index
    return len(page)


def _carried_note(page: Sequence[Line], foot: int, is_unfinished: bool) -> int:
    """The line on which the last page's note goes on, or else `foot`. The lowest that can be is taken."""
    if foot < len(page) and _PRINTERS_RULE.match(page[foot].text):
        return foot
    spacing = mode(line.blanks_before for line in page[:foot])
    for index in range(foot - 1, 0, -1):
        before, line = page[index - 1], page[index]
        if _resumes_text(line.text):
            break
        if _CONTINUED.match(line.text):
            return index - (index > 1 and before.text.isdigit())
        below = page[index + 1].blanks_before if index + 1 < foot else 0
        is_apart = line.blanks_before > max(spacing, before.blanks_before, below) or len(line.text) > WIDEST_WRAP
        if is_unfinished and (_RULE.fullmatch(line.text) or (line.text[0].islower() and is_apart)):
            return index
        # Double-spaced prose breaks off in mid-sentence, above a wider gap and single-spaced lines.
        breaks_off = min(len(before.text), len(line.text)) > 50 and before.text[-1].islower()
        if is_apart and spacing and not below and breaks_off and not is_title(before.text):
            return index
    return foot


def _end_of_note(page: Sequence[Line], index: int) -> int:
    """With no page end to go by, a note is taken to close with its first line that closes a sentence."""
    lines = page[index : index + _LONGEST_LOOSE_NOTE]
    return next((line.end for line in lines if ends_sentence(line.text)), page[index].end)

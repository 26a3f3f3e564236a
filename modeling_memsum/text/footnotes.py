"""Footnotes in plain text, where no type size gives them away. It takes two signs to set a line aside as one."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..document import Part
from .calls import find_call
from .headings import ends_sentence, opens_separate_opinion
from .lines import WIDEST_WRAP, Line

_LABEL = re.compile(
    r"(?:—{6}\s*)?(\d{1,3}(?=$|\s*(?!U\. ?S\.|C\. ?F\. ?R\.|Stat\.|[A-Z][a-z]{0,4}\. ?\d)[A-Z“\"\[(§]"
    r"| \d+ [A-Z])|(?:\*{1,3}|†)(?=$|\s*[A-Z][^*]*$))"
)
_RUN_IN_LABEL = re.compile(r"(?<=[.”)] )(?=\d{1,3} ?[A-Z][a-z]*[ ,] ?[A-Za-z]|\d{1,3}[A-Z])")
_STAR_NOTE = re.compile(r"\* ?(?:Briefs? of|Together with|The syllabus|This (?:disposition|order)|(?:The )?Hon)")
_PRINTERS_RULE = re.compile(r"—{6}(?:$|\s*[^—\s])")
_RULE = re.compile(r"[—_]{5,}")
_LONGEST_PAGE = 8000
_LONGEST_LOOSE_NOTE = 12


def find_footnotes(text: str, lines: Sequence[Line]) -> Iterator[Part]:
    """Notes, and their calls. A note that runs over a page is two parts with one label."""
    last: Part | None = None
    expected, is_carried = 1, False
    for page in _pages(lines):
        start, end = page[0].start, page[-1].end
        is_paged = (page[0].opens_page or "\f" in text[end : end + 200]) and end - start < _LONGEST_PAGE
        foot = _printers_rule(page) if is_paged else len(page)
        page = [*page[:foot], *(piece for line in page[foot:] for piece in _split_at_labels(line))]
        notes: dict[int, str | None] = {}
        since = start
        for index, label in _labels(page):
            call = find_call(text, max(since, page[index].start - _LONGEST_PAGE), page[min(foot, index) - 1].end, label)
            is_next = not label.isdigit() or int(label) in (1, expected) or 0 < int(label) - expected < 3 < expected
            signs = [call, is_next, index >= foot or _is_set_off(page, index, label)]
            if not (all(signs) or (is_paged and _is_note(page, index, label, foot, *map(bool, signs)))):
                continue
            if call:
                since = call.end if label.isdigit() else since
                yield call
            expected = int(label) + 1 if label.isdigit() else expected
            if is_paged and not any(_resumes_text(line.text) for line in page[index:]):
                foot, notes[index] = min(foot, index), label
            else:
                yield Part("footnote", page[index - 1].end, _end_of_note(page, index), label)
        if last and is_carried and is_paged:
            foot = _carried_note(page, foot, is_unfinished=not ends_sentence(text[last.end - 16 : last.end]))
        if 1 < foot < len(page) and _RULE.fullmatch(page[foot - 1].text):
            foot -= 1
        if is_carried := foot < len(page):
            notes.setdefault(foot, last.label if last else None)
            for index, stop in pairwise([*sorted(notes), len(page)]):
                span = page[index - 1].end, page[stop - 1].end
                if stop == index + 1 and _RULE.fullmatch(page[index].text):
                    yield Part("furniture", *span)
                else:
                    yield (last := Part("footnote", *span, notes[index]))


def _pages(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    starts = [index for index, line in enumerate(lines) if line.opens_page or not index]
    return (lines[start:end] for start, end in pairwise([*starts, len(lines)]))


def _split_at_labels(line: Line) -> Iterator[Line]:
    """A PDF viewer can run a note on from the one before."""
    start = line.start
    for piece in _RUN_IN_LABEL.split(line.text):
        yield line._replace(text=piece.rstrip(), start=start)
        start += len(piece)


def _labels(page: Sequence[Line]) -> list[tuple[int, str]]:
    """A heading or a call can bear the same number as a note below it, so the last line with each label counts."""
    labels = {match[1]: index for index, line in enumerate(page) if index and (match := _LABEL.match(line.text))}
    return sorted(
        (index, label) for label, index in labels.items() if index + 1 < len(page) or page[index].text != label
    )


def _is_note(
    page: Sequence[Line], index: int, label: str, foot: int, is_called: bool, is_next: bool, is_set_off: bool
) -> bool:
    """For a label that lacks one of the three signs."""
    if index >= foot:
        return is_called + is_next + (index <= foot + 1 or ends_sentence(page[index - 1].text)) > 1
    if not is_called:
        stands_alone = (
            page[index].text == label and page[index].blanks_before > 1 and not ends_sentence(page[index - 1].text)
        )
        return (is_next and stands_alone and len(page[index + 1].text) > 40) or bool(_STAR_NOTE.match(page[index].text))
    return is_set_off or (is_next and page[index].text != label and page[index].text[len(label)] != "[")


def _is_set_off(page: Sequence[Line], index: int, label: str) -> bool:
    """By a space or a rule above it, or by a label stuck to the note's first word."""
    before, line = page[index - 1], page[index]
    is_stuck = line.text[len(label) :][:2].istitle() and line.text[len(label)].isalpha()
    return is_stuck or _stands_apart(before, line) or _RULE.fullmatch(before.text) is not None


def _stands_apart(before: Line, line: Line) -> bool:
    return line.blanks_before > min(before.blanks_before, 1) or max(len(before.text), len(line.text)) > WIDEST_WRAP


def _resumes_text(line: str) -> bool:
    return line.startswith(("¶", "{¶", "[¶")) or opens_separate_opinion(line)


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
    for index in range(foot - 1, 0, -1):
        before, line = page[index - 1], page[index]
        breaks_off = (
            line.blanks_before > 1 + before.blanks_before and len(before.text) > 50 and before.text[-1].islower()
        )
        if _resumes_text(line.text):
            break
        if (breaks_off and not line.text[0].isdigit() and len(line.text) > 50 and before.blanks_before) or (
            is_unfinished and (_RULE.fullmatch(line.text) or (line.text[0].islower() and _stands_apart(before, line)))
        ):
            return index
    return foot


def _end_of_note(page: Sequence[Line], index: int) -> int:
    """With no page end to go by, a note is taken to close with its first line that closes a sentence."""
    lines = page[index : index + _LONGEST_LOOSE_NOTE]
    return next((line.end for line in lines if ends_sentence(line.text)), page[index].end)

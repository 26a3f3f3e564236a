"""Footnotes and their calls in plain text, where no type size gives them away."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .boundaries import is_abbreviation
from .document import Span
from .headings import ends_sentence
from .lines import WIDEST_WRAP, Line, read_lines

_STUCK_NUMBER = re.compile(r"[1-9](?<=[a-z.,;:?!”\"’')\]].)\d{0,2}(?=[\s,;:)”\"—]|\.\s|\Z)")
_BEFORE_NUMBER = re.compile(r"((?:[.,;:?!”\"’')\]] ?(?=[”’\"'.,]))*[.,;:?!”\"’')\]]?)(\w*)")
_YEAR = re.compile(r"(?:1[789]|20)\d\d")
_STUCK_STAR = re.compile(r"\*(?:(?<=[a-z][.,]\*)|(?<=[.,][”\"]\*))(?=\s(?! ?\*))|\*(?<=[a-z]\. \*)(?=[ \t]*[\r\n])")
_ANY_LABEL = re.compile(r"\n[ \t]*[\d*]")
_LABEL = re.compile(r"(\d{1,3})(?:$|\.?\s*(?=[A-Z“\"\[(§])(?!U\. ?S\.|C\. ?F\. ?R\.|Stat\.))")
_STAR_LABEL = re.compile(r"\* ?(?:Briefs? of|Together with|The syllabus|This (?:disposition|order)|(?:The )?Hon)")
_RULE = re.compile(r"[—_]{5,}")
_LONGEST_PAGE = 8000


def find_stuck_calls(text: str) -> Iterator[Span]:
    """Calls that lost their superscript, as in "was denied.3 The"."""
    last = 0
    for match in _STUCK_NUMBER.finditer(text):
        if _is_call(text, match.start(), match.end(), is_next=int(match[0]) == last + 1):
            last = int(match[0])
            yield match.span()
    yield from (match.span() for match in _STUCK_STAR.finditer(text))


def _is_call(text: str, start: int, end: int, is_next: bool) -> bool:
    before = _BEFORE_NUMBER.match(text[max(0, start - 24) : start][::-1])
    marks, word = (before[1][::-1], before[2][::-1]) if before else ("", "")
    if not word:
        return len(marks) > 1 and marks[0] in ".,)]"
    if not marks:
        return is_next and len(word) > 3 and word[1:].isalpha() and word[1:].islower()
    if marks in (")", "]", "'", "’", '"'):
        return is_next and len(word) > 2 and word.isalpha()
    if len(marks) > 1:
        return not marks.endswith(".,")
    if word[-1].isdigit():
        is_year = _YEAR.fullmatch(word) and "§" not in text[max(0, start - 9) : start]
        return bool(is_next and is_year and text[end : end + 1].isspace())
    return len(word) > 1 and (marks != "." or not is_abbreviation(word))


def find_footnotes(text: str) -> Iterator[Span]:
    """Notes at the foot of a page, with any calls that stand apart from their words."""
    if not _ANY_LABEL.search(text) and "———" not in text:
        return
    expected, unfinished = 1, False
    for page in _pages(read_lines(text)):
        calls = {
            text[page[0].start + s : page[0].start + e] for s, e in find_stuck_calls(text[page[0].start : page[-1].end])
        }
        is_paged = page[-1].end - page[0].start < _LONGEST_PAGE and (
            page[0].opens_page or text.find("\f", page[-1].end) >= 0
        )
        foot = _carried_note(page) if unfinished else len(page)
        for index, line in enumerate(page[1:], 1):
            label = _LABEL.match(line.text)
            if label and label[1] in calls:
                calls.remove(label[1])
            elif (
                label and is_paged and int(label[1]) == expected and (call := _loose_call(text, page, index, expected))
            ):
                yield call
            elif not _STAR_LABEL.match(line.text):
                continue
            expected = int(label[1]) + 1 if label else expected
            if is_paged and not any(later.text.startswith(("¶", "{¶", "[¶")) for later in page[index:]):
                foot = min(foot, index)
            else:
                yield page[index - 1].end, _end_of_note(page, index)
        if foot < len(page) and _RULE.fullmatch(page[foot - 1].text):
            foot = max(1, foot - 1)
        if foot < len(page):
            yield page[foot - 1].end, page[-1].end
        unfinished = foot < len(page) and not ends_sentence(page[-1].text)


def _pages(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    starts = [index for index, line in enumerate(lines) if line.opens_page or not index]
    return (lines[start:end] for start, end in pairwise([*starts, len(lines)]))


def _loose_call(text: str, page: Sequence[Line], index: int, number: int) -> Span | None:
    """A call with a space before it. Until a first note is found, it must at least follow a sentence."""
    if not _stands_apart(page[index - 1], page[index]):
        return None
    after = r"[a-z)][.,;”\"]*" if number > 1 else r"[a-z)”\"][.,][”\"]?"
    match = re.compile(rf"{after}( {number})(?=[ \t]*[\r\n]| [A-Za-z][a-z]*[ ,])").search(
        text, page[0].start, page[index - 1].end + 1
    )
    return match.span(1) if match else None


def _stands_apart(before: Line, line: Line) -> bool:
    return line.blanks_before > before.blanks_before or len(before.text) > WIDEST_WRAP or len(line.text) > WIDEST_WRAP


def _carried_note(page: Sequence[Line]) -> int:
    """Where the rest of the last page's note begins: under a rule, or where the text visibly breaks off."""
    for index in range(1, len(page)):
        before, line = page[index - 1], page[index]
        if _RULE.fullmatch(line.text) or (line.text[0].islower() and _stands_apart(before, line)):
            return index
    return len(page)


def _end_of_note(page: Sequence[Line], index: int) -> int:
    """With no page end to go by, a note is taken to close with its first line that closes a sentence."""
    return next((line.end for line in page[index : index + 12] if ends_sentence(line.text)), page[index].end)

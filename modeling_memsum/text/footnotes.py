"""Footnotes and their calls in plain text, where no type size gives them away."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..document import Part, Span
from .boundaries import is_abbreviation
from .headings import ends_sentence, opens_separate_opinion, word_set
from .lines import WIDEST_WRAP, Line, read_lines

_STUCK_NUMBER = re.compile(r"[1-9](?<=[a-z.,;:?!”\"’')\]].)\d{0,2}(?=[\s,;:)”\"—]|\.\s|\Z)")
_BEFORE_NUMBER = re.compile(r"((?:[.,;:?!”\"’')\]] ?(?=[”’\"'.,]))*[.,;:?!”\"’')\]]?)(\w*)")
_NEW_SENTENCE = re.compile(r" +(?:The|We|This|That|In|It|But|Th[eo]se) [a-z]")
_BETWEEN_SENTENCES = re.compile(rf"\.(?:(?<=[a-z]{{4}}\.)|(?<=\)\.)|[”\"])( \d\d?){_NEW_SENTENCE.pattern}")
_REPORTER = re.compile(r" [A-Z][a-z]{0,4}\.")
_OFTEN_LAST = word_set("al Co Corp etc Ibid ibid Inc seq")
_YEAR = re.compile(r"(?:\d,|\b(?:[Ii]n|of|since|until|[A-Z][a-z]*(?:ary|ber)))\s(?:1[789]|20)\d\d\.$")
_NO_LOWER_CASE = re.compile(r"\s+(?:[A-Z“\"]|\Z)")
_STUCK_STAR = re.compile(
    r"\*(?:(?<=[a-z)\d][.,]\*)|(?<=[.,][”\"]\*))(?=\s(?! ?\*)|\Z)|\*(?<=[a-z]\. \*)(?=[ \t]*[\r\n])"
)
_STUCK_TO = re.compile(r"(?:[a-z)]|\S[.,;”\"])$")
_SET_OFF_FROM = re.compile(r"(?:[a-z]{2}|[)”\"])[.,][”\"]? $")
_ANY_LABEL = re.compile(r"\n[ \t]*[\d*—]")
_LABEL = re.compile(
    r"(\d{1,3}(?=$|\s*(?!U\. ?S\.|C\. ?F\. ?R\.|Stat\.)[A-Z“\"\[(§])"
    r"|\*(?= ?(?:Briefs? of|Together with|The syllabus|This (?:disposition|order)|(?:The )?Hon|(?:Retired )?Judge of)))"
)
_PRINTERS_RULE = re.compile(r"—{6}(?:$|\s+[^—\s])")
_RULE = re.compile(r"[—_]{5,}")
_LONGEST_PAGE = 8000


def find_stuck_calls(text: str) -> Iterator[Part]:
    """Calls that lost their superscript, as in "was denied.3 The"."""
    last = 0
    for match in _STUCK_NUMBER.finditer(text):
        if _is_call(text, match.start(), match.end(), is_next=int(match[0]) == last + 1):
            last = int(match[0])
            yield Part("call", *match.span(), match[0])
    yield from (Part("call", *match.span(1), match[1].strip()) for match in _BETWEEN_SENTENCES.finditer(text))
    yield from (Part("call", *match.span(), "*") for match in _STUCK_STAR.finditer(text))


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
        # As likely a decimal or a section such as 1946.1, unless a sentence plainly ends here.
        ends_in_year = _YEAR.search(text, max(0, start - 24), start) and _NO_LOWER_CASE.match(text, end)
        return is_next and marks == "." and bool(ends_in_year or _NEW_SENTENCE.match(text, end))
    if marks == "," and not is_next and _REPORTER.match(text, end):
        return False
    return len(word) > 1 and (marks != "." or word in _OFTEN_LAST or not is_abbreviation(word))


def find_footnotes(text: str) -> Iterator[Part]:
    """Notes at the foot of a page, with those of their calls that only the note gives away."""
    if not _ANY_LABEL.search(text):
        return
    calls = sorted((call.start, call.end) for call in find_stuck_calls(text))
    expected, is_unfinished = 1, False
    for page in _pages(read_lines(text)):
        start, end = page[0].start, page[-1].end
        called = {text[slice(*call)] for call in calls[bisect_left(calls, (start,)) : bisect_left(calls, (end,))]}
        is_paged = (page[0].opens_page or "\f" in text[end : end + 200]) and end - start < _LONGEST_PAGE
        foot = _top_of_notes(page, is_unfinished) if is_paged else len(page)
        # A heading can bear the same number as a note below it, so the last line with each label counts.
        labels = {match[1]: index for index, line in enumerate(page) if index and (match := _LABEL.match(line.text))}
        for label, index in sorted(labels.items(), key=lambda item: item[1]):
            if label not in called and label != "*":
                is_next = label == "1" or 0 <= int(label) - expected <= 2 * (expected > 1)
                if not (is_paged and is_next and (call := _faint_call(text, page, foot, index, label))):
                    continue
                yield Part("call", *call, label)
            expected = expected if label == "*" else int(label) + 1
            if is_paged and label != "*" and not any(_resumes_text(line.text) for line in page[index:]):
                foot = min(foot, index)
            else:
                yield Part("footnote", page[index - 1].end, _end_of_note(page, index), label)
        if foot > 1 and _RULE.fullmatch(page[foot - 1].text):
            foot -= 1
        if foot < len(page):
            yield Part("footnote", page[foot - 1].end, end)
        is_unfinished = foot < len(page) and not ends_sentence(page[-1].text)


def _resumes_text(line: str) -> bool:
    return line.startswith(("¶", "{¶", "[¶")) or opens_separate_opinion(line)


def _pages(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    starts = [index for index, line in enumerate(lines) if line.opens_page or not index]
    return (lines[start:end] for start, end in pairwise([*starts, len(lines)]))


def _faint_call(text: str, page: Sequence[Line], foot: int, index: int, label: str) -> Span | None:
    """A call for the label on line `index`: one stuck to another number, or set off by a space."""
    is_stuck_label = page[index].text[len(label) :][:1].isalpha()
    if index < foot and not is_stuck_label and not _stands_apart(page[index - 1], page[index]):
        return None
    number = re.compile(rf"{label}(?=[ \t]*[\r\n]| [A-Za-z“][a-z]*[ ,.])")
    for match in number.finditer(text, page[0].start, page[min(foot, index) - 1].end + 1):
        before = text[max(0, match.start() - 5) : match.start()]
        runs_on = text[match.end() + 1 : match.end() + 2].islower()
        if _STUCK_TO.search(before) and not (runs_on and before[-2:-1].isdigit()):
            return match.span()
        if _SET_OFF_FROM.search(before) and not runs_on:
            return match.start() - 1, match.end()
    return None


def _stands_apart(before: Line, line: Line) -> bool:
    return line.blanks_before > before.blanks_before or len(before.text) > WIDEST_WRAP or len(line.text) > WIDEST_WRAP


def _top_of_notes(page: Sequence[Line], is_unfinished: bool) -> int:
    """The line after which a page is plainly notes: a printer's rule, or where the last page's note goes on."""
    for index in range(1, len(page) - 1):
        if (
            _PRINTERS_RULE.match(page[index].text)
            and page[index].indent <= min(page[index - 1].indent, page[index + 1].indent) + 2
        ):
            return index
    for index in range(1, len(page) if is_unfinished else 0):
        before, line = page[index - 1], page[index]
        if _RULE.fullmatch(line.text) or (line.text[0].islower() and _stands_apart(before, line)):
            return index
    return len(page)


def _end_of_note(page: Sequence[Line], index: int) -> int:
    """With no page end to go by, a note is taken to close with its first line that closes a sentence."""
    return next((line.end for line in page[index : index + 12] if ends_sentence(line.text)), page[index].end)

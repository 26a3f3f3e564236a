"""Footnote calls that lost their superscript, as in "was denied.3 The"."""

import re
from collections.abc import Iterator, Sequence

from ..document import Part
from .boundaries import is_abbreviation
from .headings import is_numeral, word_set
from .lines import WIDEST_WRAP, Line

_STUCK_NUMBER = re.compile(r"[1-9](?<=[a-z.,;:?!”\"’')\]].)(?<![\s(\[][’'].)\d{0,2}(?=[\s,;:)”\"—]|\.\s|\Z)")
# Read backwards from the number: the punctuation, then the word.
_BEFORE_NUMBER = re.compile(r"((?:[.,;:?!”\"’')\]] ?(?=[”’\"'.,)\]]))*[.,;:?!”\"’')\]]?)(\w*)")
_NEW_SENTENCE = re.compile(r" +(?:The|We|This|That|In|It|But|Th[eo]se) [a-z]")
_BETWEEN_SENTENCES = re.compile(rf"\.(?:(?<=[a-z]{{4}}\.)|(?<=\)\.)|[”\"])( \d\d?){_NEW_SENTENCE.pattern}")
_REPORTER = re.compile(r" [A-Z][a-z]{0,4}\.| U\. ?S\b")
_ENDNOTE = re.compile(r"(\d{1,3}|\*) ?\.? +\S")
_OFTEN_LAST = word_set("al Co Corp etc Ibid ibid Inc seq")
_YEAR = re.compile(r"(?:\d,|\b(?:[Ii]n|of|since|until|[A-Z][a-z]*(?:ary|ber)))\s(?:1[789]|20)\d\d\.$")
_NO_LOWER_CASE = re.compile(r"\s+[A-Z“\"]|\s*\Z")
_STUCK_STAR = re.compile(
    r"\*(?:(?<=[a-z)\d][.,]\*)|(?<=[.,][”\"]\*))(?=\s(?! ?\*)|\Z)|\*(?<=[a-z]\. \*)(?=[ \t]*[\r\n])"
)
# What may stand before a call and after it, from the surest sign to the faintest.
_SIGNS = [
    (re.compile(rf"(?:{before})\Z"), re.compile(after))
    for before, after in (
        (r"[a-z)\]]{2}[.,;:?!]?|[.,;:?!)\]] ?[”\"’']|[A-Z]{2}[.,:]", r"[\s,;:)”\"—]|\.\s|\Z"),  # denied.3
        (r"[^\s,.][.,;]|[a-z”\")\]]", r"[ \t]*[\r\n]| +[A-Z“\"(]|\Z"),  # at 7.3 The
        (r"(?:[a-z]{2}|[)”\"\d])[.,][”\"]? ", r"[ \t]*[\r\n]| +[A-Z“][a-z]*[ ,]|\Z"),  # denied. 3 The
        (r"[\dA-Z][,;]|\b(?:1[789]|20)\d\d|[a-z]{3}[,;] ", r"\s+[a-z(]"),  # in 19653 in
        (r"(?:\n| {30})[ \t]*", r"[ \t]*[\r\n]"),  # on a line of its own
    )
]
_STAR_SIGN = re.compile(r"[^\s*] ?\Z"), re.compile(r"(?! ?\*)[\s,;:.)]|\Z")


def find_stuck_calls(text: str) -> Iterator[Part]:
    """The calls that are plain without their notes."""
    last = 0
    for match in _STUCK_NUMBER.finditer(text):
        if _is_call(text, match.start(), match.end(), is_next=int(match[0]) == last + 1):
            last = int(match[0])
            yield Part("call", *match.span(), match[0])
    yield from (Part("call", *match.span(1), match[1].strip()) for match in _BETWEEN_SENTENCES.finditer(text))
    if "*" in text:
        yield from (Part("call", *match.span(), "*") for match in _STUCK_STAR.finditer(text))


def find_lone_calls(lines: Sequence[Line]) -> list[Part]:
    """Where each paragraph is a line, a call may have a line to itself. Its note comes later."""
    lone = [
        (before, line, after)
        for before, line, after in zip(lines, lines[1:], lines[2:], strict=False)
        if len(line.text) < 4 and (line.text.isdecimal() or line.text == "*") and not is_numeral(before.text)
    ]
    if not lone or 2 * sum(len(line.text) for line in lines if len(line.text) > WIDEST_WRAP) < lines[-1].end:
        return []
    notes = {match[1]: line.start for line in lines if (match := _ENDNOTE.match(line.text))}
    calls = [
        Part("call", before.end, after.start if after.text[0] in ".,;:)”" else line.end, line.text)
        for before, line, after in lone
        if notes.get(line.text, 0) > line.start
    ]
    # Page numbers meet a note's number only by chance.
    return calls if 2 * len(calls) > len(lone) else []


def find_call(text: str, start: int, end: int, label: str) -> Part | None:
    """The likeliest call to a note, within a stretch that should have one."""
    places = [match.span() for match in re.compile(rf"{re.escape(label)}(?![\d*])").finditer(text, start, end)]
    for before, after in _SIGNS if label.isdigit() else [_STAR_SIGN]:
        for first, last in places:
            if before.search(text, max(0, first - 40), first) and after.match(text, last, end):
                space = len(gap := text[max(start, first - 120) : first]) - len(gap.rstrip())
                return Part("call", first - space, last, label)
    return None


def _is_call(text: str, start: int, end: int, is_next: bool) -> bool:
    before = _BEFORE_NUMBER.match(text[max(0, start - 24) : start][::-1])
    marks, word = (before[1][::-1], before[2][::-1]) if before else ("", "")
    if marks[-1:] == "," and not is_next and _REPORTER.match(text, end):
        return False
    if not word:
        return len(marks) > 1 and marks[0] in ".,)]"
    if not marks:
        return is_next and len(word) > 3 and word[1:].isalpha() and word[1:].islower()
    if marks in (")", "]", "'", "’", '"'):
        return is_next and len(word) > 2 and word.isalpha()
    if marks in (").", "].", "),", ");"):
        return is_next or (marks[1] == "." and _NO_LOWER_CASE.match(text, end) is not None)
    if len(marks) > 1:
        return not marks.endswith(".,")
    if word[-1].isdigit():
        # As likely a decimal or a section such as 1946.1, unless a sentence plainly ends here.
        ends_in_year = _YEAR.search(text, max(0, start - 24), start) and _NO_LOWER_CASE.match(text, end)
        return is_next and marks == "." and bool(ends_in_year or _NEW_SENTENCE.match(text, end))
    return len(word) > 1 and (marks != "." or word in _OFTEN_LAST or not is_abbreviation(word))

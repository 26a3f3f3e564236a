"""Rejoins words broken at a line's end. The document's own spelling says which hyphens are real."""

import re
from collections.abc import Iterator

from ..document import Span
from .headings import word_set

# Where lines were joined with spaces, the break shows as "Respond- ents".
_BREAK = re.compile(
    r"-(?:[ \t]*[\r\n\f]\s*|(?<=[a-z]-) (?=[a-z])(?!(?:and|or|to|nor|but|as|through|versus)\b))(?=(\w+))"
)
_SOFT_HYPHEN = re.compile(r"\xad\s*")
_DASH_BREAKS = [re.compile(rf"{dash}(?<=\S.)([ \t]*[\r\n\f][ \t]*\n?)(?=\w|“[^(])") for dash in "—–"]
_SPACED_WORD = re.compile(r" [A-Z] [A-Z](?: [A-Z]){2,}(?![\w.])")
_SPACED_VOWELS = [re.compile(f"{vowel}(?<= .) [A-Z]\\b") for vowel in "OE"]  # far quicker to look for
_LAST_WORD = re.compile(r"[\w-]*")
_PUNCTUATION = ".,;:!?()[]\"'“”‘’"
_COMPOUND_HEADS = word_set(
    "cross eight eighty fifty first five forty four full half ill long nine ninety quasi second self seven seventy "
    "six sixty ten third thirty three twenty two well"
)
_PREFIXES = word_set(
    "a an any as at be by com con de dis ex for fore here how in mean mis more no non not off on or other out over "
    "per pre pro re some sub there to un under up what when where who with"
)
_HYPHENATED_PREFIXES = word_set("anti co mid multi non post pre semi")
_SUFFIXES = word_set(
    "ability able age ally ance ant ate ed er ful hood ing ion ions less ly ment ness ship teen teenth"
)


def find_line_hyphens(text: str) -> Iterator[Span]:
    yield from (match.span() for match in _SOFT_HYPHEN.finditer(text))
    for pattern in _DASH_BREAKS:
        yield from (match.span(1) for match in pattern.finditer(text) if match[1].count("\n") < 2)
    breaks = [(match, _word_before(text, match.start()), match[1]) for match in _BREAK.finditer(text)]
    breaks = [
        (match, head, tail)
        for match, head, tail in breaks
        if head[:1] != "-" and head[-1:].isalnum() and (match[0].count("\n") < 2 or not tail.istitle())
    ]
    if not breaks:
        return
    unbroken = _unbroken_words(text, [match for match, _, _ in breaks])
    verdicts = [_is_broken_word(head, tail, unbroken) for _, head, tail in breaks]
    # Word processors and plain wrapping break only at real hyphens, and typesetters mostly elsewhere.
    typeset = any(verdicts) or any(_is_suffix(tail) for _, _, tail in breaks) or len(breaks) < 3
    for (match, head, tail), broken in zip(breaks, verdicts, strict=True):
        if broken is None:
            broken = not _looks_compound(head.lower(), tail.lower(), unbroken, typeset)
        if broken:
            yield match.span()
        elif (
            tail not in ("and", "or") or "-" in head or text.startswith("-", match.end(1))
        ):  # "pre- and post-trial" keeps its space
            yield match.start() + 1, match.end()


def find_letter_spaces(text: str) -> Iterator[Span]:
    """The spaces in "O P I N I O N"."""
    if not any(vowel.search(text) for vowel in _SPACED_VOWELS):
        return
    for match in _SPACED_WORD.finditer(text):
        start, end = match.span()
        has_first = text[start - 1 : start].isupper() and not text[max(0, start - 2) : start - 1].strip()
        if sum(map(text[start - has_first : end].count, "AEIOU")) > 1 and "B C" not in match[0]:
            yield from ((space, space + 1) for space in range(start + 2 * (not has_first), end, 2))


def _word_before(text: str, position: int) -> str:
    match = _LAST_WORD.match(text[max(0, position - 40) : position][::-1])
    return match[0][::-1] if match else ""


def _unbroken_words(text: str, breaks: list[re.Match[str]]) -> set[str]:
    tokens: set[str] = set()
    start = 0
    for match in breaks:
        # With its hyphen, a first half does not count as a word.
        tokens.update(text[start : match.start() + 1].split())
        start = match.end(1)
    tokens.update(text[start:].split())
    return {token.lower().strip(_PUNCTUATION) for token in tokens}


def _is_broken_word(head: str, tail: str, words: set[str]) -> bool | None:
    """None where the document gives no evidence."""
    if not (head[-1].isalpha() and tail[0].isalpha()) or (tail[0].isupper() and not (head + tail).isupper()):
        return False
    if f"{head}-{tail}".lower() in words:
        return False
    joined = (head + tail).lower()
    return True if {joined, joined + "s", joined.removesuffix("s")} & words else None


def _is_suffix(tail: str) -> bool:
    return tail in _SUFFIXES or tail.startswith(("tion", "sion"))


def _looks_compound(head: str, tail: str, words: set[str], typeset: bool) -> bool:
    last = head.rpartition("-")[2]
    if _is_suffix(tail):
        return False
    if last in _COMPOUND_HEADS or tail == "called" or (len(last) > 5 and last.endswith("ly") and len(tail) > 3):
        return True
    if not typeset:
        return (
            last in _HYPHENATED_PREFIXES or (last in words and last not in _PREFIXES) or tail in words or len(last) == 1
        )
    if "-" in head:
        return last in words
    return last not in _PREFIXES and len(tail) > 2 and last in words and tail in words

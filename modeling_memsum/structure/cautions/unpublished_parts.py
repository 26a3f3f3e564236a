"""Finds the parts of an opinion that its court has left out of publication."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...document import Caution, Opinion, Span
from .page_places import paragraphs_of

_MENTIONS = re.compile("ubli(?:cation|shed)"), re.compile("UBLI(?:CATION|SHED)"), re.compile("foregoing")
_REACH = 300
_WORDS = r"(?:[^.]|\.(?! [A-Z][a-z]| [(\[*\d]|$)){0,250}"
_EXCEPTED = re.compile(
    r"(?:(?i:(?:this|the) opinion (?:is|be|shall be)) (?:\w+ ){0,3}|Certified for (?:partial )?)publi\w+,? "
    r"(?:in the Official Reports,? )?(?:with the exception of|except(?:ing| for| as to)?|excluding)"
    rf" (?P<parts>{_WORDS})\.?"
)
_NOT_CERTIFIED = re.compile(
    r"(?P<parts>(?:[Pp]art|[Ss]ection)s? (?:[^.]|\.(?! [A-Z][a-z])){1,80}?) of this opinion (?:is|are) not"
    r" (?:\w+ ){0,2}publi\w+\.?"
)
_REMAINDER = re.compile(r"only the foregoing portion of this opinion will be (?:printed|published)[^.]{0,200}\.?")
_BRACKETED = re.compile(
    r"[^.]{0,80}(?:from publication|not (?:to be )?published)[^.]{0,80}double brackets[^.]{0,80}\.?"
)
_STAMP = re.compile(
    r"CERTIFIED FOR PARTIAL PUBLICATION|Certified for Partial Publication|PUBLISHED IN PART"
    r"|[Tt]his opinion is certified for partial publication"
)
_LABEL = r"(?:[IVX]{1,5}|[A-H]|\d{1,2}|[a-h])"
_REFERENCE = re.compile(rf"(?<![\w.(])(?!a )({_LABEL}(?:[.-]?\(?{_LABEL}\)?)*)(?!\w)\.?( ?[-–] ?| through | to )?")
_HEADING = re.compile(rf"(?:(?:Part|PART) )?\(?({_LABEL})(?:[.)]+(?= |$)|$|(?<=[IVX]{{2}}) )")
_SECTION = re.compile(rf"(?:{_LABEL}\.? )?(?:LEGAL |Legal )?(?i:(discussion|analysis)|disposition|conclusions?)\W*$")
_ROMAN = [tens + ones for tens in ("", "X") for ones in ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")]
_LONGEST_HEADING = 400


class Heading(NamedTuple):
    start: int
    style: str
    """`I`, `A`, `1` or `a`; `discussion`, or `end` for what follows that."""
    number: int = 0


def find_unpublished_parts(text: str, lead: Opinion) -> Iterator[Caution]:
    mentions = sorted(match.start() for mention in _MENTIONS for match in mention.finditer(text))
    passages = [(at, " ".join(text[max(0, at - _REACH) : at + _REACH].split())) for at in mentions]
    end = lead.sentences[-1].end or 0
    for at, passage in passages:
        if notice := _EXCEPTED.search(passage) or _NOT_CERTIFIED.search(passage):
            yield Caution(
                "unpublished", notice[0][0].upper() + notice[0][1:], *_spans_of(notice["parts"], _headings(lead), end)
            )
        elif notice := _REMAINDER.search(passage):
            yield Caution("unpublished", notice[0], ((text.find("foregoing", max(0, at - _REACH)), end),), True)
        elif "brackets" in passage and (notice := _BRACKETED.search(passage)):
            spans = tuple(match.span() for match in re.finditer(r"\[\[(?:[^\[\]]|\[(?!\[)|\](?!\]))*+\]\]", text))
            yield Caution("unpublished", notice[0].strip(), spans or None, bool(spans))
        if notice:
            return
    if stamp := next(filter(None, (_STAMP.search(passage) for _, passage in passages)), None):
        yield Caution("unpublished", stamp[0])


def _headings(opinion: Opinion) -> list[Heading]:
    headings = []
    for paragraph in paragraphs_of(opinion.sentences):
        words, start = " ".join(sentence.text for sentence in paragraph), paragraph[0].start or 0
        is_short = len(words) < _LONGEST_HEADING or not paragraph[0].selectable
        label = _HEADING.match(words) if is_short else None
        if label:
            headings.append(Heading(start, *_read(label[1])))
        if (section := _SECTION.match(words)) and (not label or label[1] in _ROMAN or words.isupper()):
            headings.append(Heading(start, "discussion" if section[1] else "end"))
    return headings


def _read(label: str) -> tuple[str, int]:
    if label in _ROMAN:
        return "I", _ROMAN.index(label)
    if label.isdecimal():
        return "1", int(label)
    return "A" if label.isupper() else "a", ord(label[0].lower()) - ord("a") + 1


def _spans_of(parts: str, headings: list[Heading], end: int) -> tuple[tuple[Span, ...] | None, bool]:
    """Of such as "parts II.B, III and V through VII of the Discussion", and whether all are sure."""
    discussion = next((heading.start for heading in headings if heading.style == "discussion"), 0)
    is_named = re.search(r"(?i)discussion|analysis", parts)
    spans: list[Span] = []
    path: list[tuple[str, int]] = []
    is_exact, runs_on = not re.search(r"(?i)fact|background|introduction|history", parts), False
    for reference, dash in _REFERENCE.findall(re.sub(r"(?<=[IVX])[-–](?=[IVX])|(?<=\d)[-–](?=\d)", " to ", parts)):
        steps = [_read(label) for label in re.findall(_LABEL, reference)]
        styles = [style for style, _ in path]
        path = path[: styles.index(steps[0][0]) if steps[0][0] in styles else 0] + steps  # "II.A and B"
        span = _find(path, headings, discussion, end) or (None if is_named else _find(path, headings, 0, end))
        if span:
            spans.append((spans.pop()[0], span[1]) if runs_on else span)
        is_exact, runs_on = is_exact and bool(span), bool(dash and span)
    return tuple(spans) or None, is_exact and bool(spans)


def _find(path: Sequence[tuple[str, int]], headings: list[Heading], start: int, end: int) -> Span | None:
    for style, number in path:
        within = [heading for heading in headings if start <= heading.start < end]
        found = next((heading for heading in within if heading[1:] == (style, number)), None)
        if not found:
            return None
        start = found.start
        later = (heading for heading in within if heading.start > start)
        end = next((h.start for h in later if h.style == "end" or (h.style == style and h.number > number)), end)
    return start, end

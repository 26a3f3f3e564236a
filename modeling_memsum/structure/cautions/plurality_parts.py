"""Finds the parts of a lead opinion that no majority joined, from its byline or the syllabus's vote line."""

import re
from collections.abc import Iterator, Sequence

from ...document import Caution, Opinion, Part, Span
from ...text.prose import Prose
from .part_places import Heading, outline_of, spans_of

_COURTS = r"(?i:opinion (?:of|for) (?:the|a unanimous) court)"
_LIST = r"(?:[Pp]art|[Ss]ection)s? (?:(?:[IVXA-H\d]+|(?<=[-–.(])[a-h]|and|through|[Pp]arts?)\b|[-–—,;.( ]|\)(?=\())++"
_FOR_COURT, _PARTS = re.compile(_COURTS), re.compile(_LIST)
_EXCEPTED = re.compile(rf"{_COURTS},? \(?(?:except|(?:with respect|as) to all (?:but|except))((?:(?!which|join).)*)")
_ANOTHER = re.compile(
    rf"(?:,|and|with) (?:delivered |filed )?an? (?:\w+ )?(?!{_COURTS})opinion,? "
    rf"(?:with respect to |as to |in |(?:in which [^()]*)?\()({_LIST})"
)
_ONLY = re.compile(rf"{_COURTS},? (?:with respect to |as to |\()({_LIST})|({_LIST})of which (?:is|are) the {_COURTS}")
_STAR_PAGE = re.compile(r"\[\*?\d+\] ")
_LONGEST_BYLINE = 1500


def find_plurality_parts(prose: Prose, parts: Sequence[Part], lead: Opinion) -> Iterator[Caution]:
    """An opinion that is a plurality's throughout says so by its kind."""
    start, end = lead.sentences[0].start or 0, lead.sentences[-1].end or 0
    if lead.kind == "plurality":
        return
    own, *earlier = [_words(p, prose) for p in parts if p.role == "byline" and p.start < start][:-3:-1] or [""]
    for byline in filter(_FOR_COURT.search, (own, *earlier)):
        excepted = _EXCEPTED.search(byline)
        named = _PARTS.findall(excepted[1]) if excepted else _ANOTHER.findall(byline)
        if named or excepted:
            is_footnote = not named and "note" in byline
            spans, is_exact = ((), True) if is_footnote else spans_of(", ".join(named), outline_of(lead), end)
            yield Caution("plurality", byline, spans, is_exact)
            return
    if joined := ", ".join(before or after for before, after in _ONLY.findall(own)):
        outline = outline_of(lead)
        spans, is_exact = spans_of(joined, outline, end)
        if not spans or not is_exact:
            yield Caution("plurality", own)
        elif rest := tuple(_other_parts(spans, outline, end)):
            yield Caution("plurality", own, rest, True)


def _words(byline: Part, prose: Prose) -> str:
    start, end = prose.positions([byline.start, byline.end])
    return _STAR_PAGE.sub("", " ".join(prose.text[start:end][:_LONGEST_BYLINE].split()))


def _other_parts(joined: Sequence[Span], outline: list[Heading], end: int) -> Iterator[Span]:
    """What leads into the first part, or into a first subpart that was joined, is the court's."""
    reached = next((heading.start for heading in outline if heading.number), end)
    opens: dict[int, int] = {}
    for index, heading in enumerate(outline):
        is_first_subpart = index and heading.number == 1 and heading.style != "I"
        opens[heading.start] = opens[outline[index - 1].start] if is_first_subpart else heading.start
    for start, stop in sorted((opens[start], stop) for start, stop in joined):
        if reached < start:
            yield reached, start
        reached = max(reached, stop)
    last = next((heading.start for heading in outline if heading.style == "end" and heading.start >= reached), end)
    if reached < last:
        yield reached, last

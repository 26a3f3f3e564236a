"""Finds the parts of an opinion that its court has left out of publication."""

import re
from collections.abc import Iterator

from ...document import Caution, Opinion
from .part_places import outline_of, spans_of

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


def find_unpublished_parts(text: str, lead: Opinion) -> Iterator[Caution]:
    mentions = sorted(match.start() for mention in _MENTIONS for match in mention.finditer(text))
    passages = [(at, " ".join(text[max(0, at - _REACH) : at + _REACH].split())) for at in mentions]
    end = lead.sentences[-1].end or 0
    for at, passage in passages:
        if notice := _EXCEPTED.search(passage) or _NOT_CERTIFIED.search(passage):
            yield Caution(
                "unpublished", notice[0][0].upper() + notice[0][1:], *spans_of(notice["parts"], outline_of(lead), end)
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

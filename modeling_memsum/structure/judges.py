"""How courts name their judges: "MR. JUSTICE ROE", "Ada B. Roe, Circuit Judge", "ROE and DOE, JJ."."""

import re

CHIEF_JUSTICE = "The Chief Justice"

_RANK = (
    r"(?i:(?:acting|administrative|appellate|associate|bankruptcy|chief|circuit|district|immigration|law|magistrate"
    r"|presiding|retired|senior|special|trial|u\. ?s\.|united states|veterans|vice)[ -])"
)
OFFICE = rf"{_RANK}{{0,4}}(?i:justices?|judges?|chancellor)\b(?i: pro tem(?:pore|\.)?)?"
_INITIALS = r"(?:(?:Acting|ACTING) )?(?:[ACPSV]\.? ?){0,2}JJ?\b(?:\.(?:[A-Z]\.){0,3}|(?![\w'’]))"
_WORD = (
    r"(?!(?i:justices?|judges?|and|mr|the|with|chief|circuit|hon|honorable|before|present|by|opinion|trial|district"
    r"|concurring|dissenting|delivered|announced|filed|acting|presiding|senior|united|associate|magistrate|see"
    r"|decided)\b)"
    r"[A-Z][^\W\d_]++(?:['’-][^\W\d_]+)*+|[OD]['’][^\W\d_]++"
)
NAME = rf"(?:[A-Z]\. ?){{0,2}}(?:{_WORD})(?: (?:[A-Z]\. ){{0,2}}(?:{_WORD})){{0,3}}(?:,? (?:Jr|JR|Sr|SR)\.|,? III?\b)?"
_MISTER = r"(?:(?i:m[rps]|mrs)[.,]? ?)"
_TITLED = rf"(?:{_MISTER}?(?:{OFFICE}\.? ){{1,2}}{NAME}(?:, {OFFICE}(?! [A-Z]))?|(?i:(?:the|mr\.) chief justice))"
_AND = r"(?:,? (?:and|AND|&)|,) "
_SURNAMED = rf"{NAME}(?:{_AND}{NAME}){{0,8}}(?:,? {OFFICE}|(?:,|(?<=[A-Z]{{2}})) {_INITIALS})"
JUDGES = rf"(?:{_TITLED}(?:{_AND}(?:{_TITLED}|{NAME})){{0,8}}|{_SURNAMED}(?:{_AND}{_SURNAMED}){{0,4}})"

_SEPARATE_BYLINE = re.compile(
    rf"{JUDGES}(?:, with whom\b|(?:, (?i:concurring|dissenting)[a-z ]*| \((?:concurring|dissenting)[a-z ]*\))[.:]$)"
)
_AUTHOR = re.compile(rf"{_MISTER}|(?i:the )?{OFFICE}|(?<=[, ]){_INITIALS}(?![ .]*(?!AND)[A-Z][A-Za-z])|\b({NAME})")


def opens_separate_opinion(line: str) -> bool:
    """Such a line ends a page's notes: a printed web page has them after each opinion, wherever that falls."""
    return _SEPARATE_BYLINE.match(line) is not None


def authors_of(judges: str) -> list[str]:
    return [_proper(match[1]) for match in _AUTHOR.finditer(judges) if match[1]] or [CHIEF_JUSTICE]


def _proper(name: str) -> str:
    if sum(map(str.islower, name)) > 2 or name[-1].islower():
        return name
    name = re.sub(r"\bMc([a-z])", lambda match: "Mc" + match[1].upper(), name.title())
    return re.sub(r"\bIii?$", lambda match: match[0].upper(), name)

"""How courts name their judges: "MR. JUSTICE ROE", "Ada B. Roe, Circuit Judge", "ROE and DOE, JJ."."""

import re

from .formulas import NOT_A_NAME, OFFICE, OFFICE_SUFFIX, RANK

CHIEF_JUSTICE = "The Chief Justice"

TITLE = rf"(?:{RANK}[ -]){{0,4}}{OFFICE}\b(?:,? {OFFICE_SUFFIX})?"
# "J.", "Acting P. J.", "Ch. J.", "U.S.D.J.", "J.A.D.", "V.C."
_INITIALS = (
    r"(?:(?i:acting|associate|senior) )?(?:(?:Ch\. ?|[ABCDMOPSUV]\. ?){0,3}[CEP]?JJ?\b(?:\.(?:A\.D\.|[ACEPST]\.){0,3}"
    r"|(?![\w'’]))"
    rf"|V\. ?C\.|Ch\.|C\.(?! ?[A-Z]))(?:,? {OFFICE_SUFFIX})?"
)
_WORD = (
    rf"(?=[A-Zdv])(?!{NOT_A_NAME}\b)(?:S[Tt]\. |d[aeiu] ?|v[ao]n )?[A-ZÁÉÓ](?:['’]|(?=\w))[^\W\d_]++(?:-[^\W\d_]+)*+"
)
NAME = rf"(?:[A-Z]\. ?){{0,2}}{_WORD}(?: (?:[A-Z]\.? ){{0,2}}{_WORD}){{0,3}}(?:,? (?i:jr|sr)\.|,? (?:III?|IV)\b)?"
_MISTER = r"(?i:(?:m[rps]|mrs|messrs)[.,]? ?)"
_TITLED = rf"(?:{_MISTER}?(?:{TITLE}\.? ){{1,2}}{NAME}(?:, {TITLE}(?! [A-Z]))?|(?i:(?:the|mr\.) chief justice))"
_AND = r"(?:,? (?:and|AND|&)|,) "
_SURNAMED = (
    rf"{NAME}(?:{_AND}{NAME}){{0,8}}(?: \([A-Z][\w. ]{{1,15}}\))?(?: ?,? {TITLE}| ?, ?{_INITIALS}"
    rf"|(?<=[A-Z]{{2}}) {_INITIALS}(?!\.? ?[A-Z]{{2}}|\.))"
)
JUDGES = rf"(?:{_TITLED}(?:{_AND}(?:{_TITLED}|{NAME})){{0,8}}|{_SURNAMED}(?:{_AND}{_SURNAMED}){{0,8}})"

_NAMED = re.compile(
    rf"(?P<chief>(?i:(?:the|mr\.) chief justice)(?! (?!AND)[A-Z]))|{_MISTER}|{TITLE}|\(.*?\)"
    rf"|(?<=[, ]){_INITIALS}(?![ .]*(?!AND)[A-Z][A-Za-z])|\b(?P<name>{NAME})"
)


def names_in(judges: str) -> tuple[str, ...]:
    found = (match for match in _NAMED.finditer(judges) if match.lastgroup)
    return tuple(CHIEF_JUSTICE if match["chief"] else _proper(match["name"]) for match in found)


def surnames(names: tuple[str, ...]) -> set[str]:
    return {re.sub(r",? (?:[JS]r\.|I+)$", "", name).split()[-1].lower() for name in names}


def _proper(name: str) -> str:
    name = re.sub(r"[^\W\d_]{2,}", lambda word: word[0].title() if word[0].isupper() else word[0], name)
    name = re.sub(r"\b(Mc|Mac(?=[A-Z])|[DL][ae](?=[A-Z]))([^\W\d_]+)", lambda word: word[1] + word[2].title(), name)
    return re.sub(r"\bI(?:ii?|v)$", lambda numeral: numeral[0].upper(), name)

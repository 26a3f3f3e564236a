"""How courts name their judges: "MR. JUSTICE ROE", "Ada B. Roe, Circuit Judge", "ROE and DOE, JJ."."""

import re

from .formulas import NOT_A_NAME, OFFICE, OFFICE_SUFFIX, RANK

CHIEF_JUSTICE = "The Chief Justice"

TITLE = rf"(?:{RANK}[ -]){{0,4}}{OFFICE}\b(?:,? {OFFICE_SUFFIX})?"
# "J.", "Acting P. J.", "Ch. J.", "U.S.D.J.", "J.A.D.", "V.C."
_INITIALS = (
    r"(?:(?i:acting|associate|senior|district|sp\.) )?(?:(?:Ch\. ?"
    r"|[ABCDMOPSUV]\. ?){0,3}[CEP]?JJ?\b(?:\.(?:A\.D\.|[ACEPST]\.){0,3}(?![A-Z]\.)"
    r"|(?![\w'’]))"
    rf"|V\. ?C\.|(?<=[A-Z]{{2}}, )Ch?\.(?! ?[A-Z]\.))(?:,? {OFFICE_SUFFIX})?"
)
_WORD = (
    rf"(?=[A-Zdv])(?!{NOT_A_NAME}\b)(?:S[Tt]\. |W[Mm]\. |d[aeiu] ?|v[ao]n )?[A-ZÁÉÓ](?:['’]"
    rf"|(?=\w))[^\W\d_]++(?:-[^\W\d_]+)*+(?! \d+,)"
)
NAME = rf"(?! )(?:(?:(?<=\w) )?(?:[A-Z](?:\. ?| )){{0,2}}{_WORD}){{1,4}}(?:,? (?i:jr|sr)\.|,? (?:III?|IV)\b)?"
_MISTER = r"(?i:(?:m[rps]|mrs|messrs)[.,]? ?|m[bek]\. )"  # with what scans make of it
_AND = r"(?:(?<=[\w.])(?:,? (?:and|AND|&)|,) |(?<!\w))"
_TITLED = rf"{_MISTER}?(?:{TITLE}\.? ){{0,2}}{NAME}(?:, {TITLE}(?! [A-Z]))?|(?i:(?:the|mr\.) chief justice)"
_OFFICE_AFTER = (
    rf"(?: ?, | (?={RANK})){TITLE}(?!(?<=Justice|JUSTICE|, Judge) (?!{NOT_A_NAME})[A-Z])| ?, ?{_INITIALS}"
    rf"|(?<=[A-Z]{{2}}) {_INITIALS}(?!\.? ?[A-Z]{{2}}|\.)|(?<=[A-Z]{{2}}) Ju(?:dge|stice)(?=[.:])"
    rf"|\.? (?:Judge|Justice|J\.)(?=,? \(?(?:dissent|concurr)ing)"
)
# "ROE (Ada), J.", and Florida's "ROE, ADA B., Associate Judge"
_GIVEN = r" \([A-Z][\w. ]{1,15}\)|(?<=[A-Z]{2}), (?!J[Rr])[A-Z][\w. ]{1,20}(?=, (?:Associate|Senior) Judge\b)"
_SURNAMED = rf"(?:{_AND}{NAME}){{1,9}}?(?:{_GIVEN})?(?:{_OFFICE_AFTER})"
JUDGES = rf"(?=\w)(?:(?={_MISTER}?{TITLE}|(?i:the chief))(?:{_AND}(?:{_TITLED})){{1,9}}|(?:{_SURNAMED}){{1,9}}+)"
_NAMED = re.compile(
    rf"(?P<chief>(?i:(?:the|mr\.) chief justice)(?! (?!AND)[A-Z]))|{_MISTER}|{TITLE}|\(.*?\)|{_GIVEN}"
    rf"|(?<=[, ]){_INITIALS}(?![ .]*(?!AND)[A-Z][A-Za-z])|\b(?P<name>{NAME})"
)


def names_in(judges: str) -> tuple[str, ...]:
    found = (match for match in _NAMED.finditer(judges) if match.lastgroup)
    return tuple(CHIEF_JUSTICE if match["chief"] else _proper(match["name"]) for match in found)


def surnames(names: tuple[str, ...]) -> set[str]:
    return {re.sub(r",? (?:[JS]r\.|I+)$", "", name).split()[-1].lower() for name in names if name != CHIEF_JUSTICE}


def _proper(name: str) -> str:
    name = re.sub(r"[^\W\d_]{2,}", lambda word: word[0].title() if word[0].isupper() else word[0], name)
    name = re.sub(r"\b(Mc|Mac(?=[A-Z])|[DL][ae](?=[A-Z]))([^\W\d_]+)", lambda word: word[1] + word[2].title(), name)
    return re.sub(r"\bI(?:ii?|v)$", lambda numeral: numeral[0].upper(), name)

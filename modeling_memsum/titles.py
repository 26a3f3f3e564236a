"""Reads the name of the case from its caption."""

import re

from .headings import is_title

_VERSUS = re.compile(r"(?:^|(?<=[ ,a-z]))(?:vs?\.|VS?\.(?= [A-Z]{2})|v(?= [A-Z]|$)|-?against-?$|versus$)")
_ONE_PARTY = re.compile(r"(?i:in re|in the matter of|matter of|ex parte):? \S")
_ROLE = re.compile(
    r",? ?\b(?i:(?:cross-)?(?:plaintiff|defendant|appell(?:ant|ee)|respondent|petitioner|claimant)s?)\b.*"
    r"|,? \(?(?:\d+ U\. ?S\.|\d{4} \w\w|(?:Case |Docket |State File |Civil Action )?Nos?\.|ON WRIT|on writ|CERTIORARI|certiorari).*| ?[):§|](?: .*|$)"
)
_HEADER = re.compile(r"^(?:U\.S\. Supreme Court ?|::\w+:: *|\[Cite as )")
_LONGEST = 200


def find_title(caption: str) -> str | None:
    """`caption` is the clean prose that precedes the first opinion."""
    lines = [_HEADER.sub("", line) for line in caption[:4000].split("\n")[:80]]
    for index, line in enumerate(lines):
        if versus := _VERSUS.search(line):
            before = [line[: versus.start()], *lines[max(0, index - 3) : index][::-1]]
            first, second = _party(before), _party([line[versus.end() :], *lines[index + 1 : index + 4]])
            if first and second:
                return f"{first} v. {second}"
        elif _ONE_PARTY.match(line) and (name := _party([line])):
            return name
    return None


def _party(lines: list[str]) -> str | None:
    """The first of the lines that holds a name, and not only a party's role."""
    for line in lines:
        name = _ROLE.sub("", line[: 2 * _LONGEST]).strip(" ,;:")
        if re.search(r"[A-Z]", name) and not re.match(r"(?:Case |Docket )?Nos?\. |[A-Z]?\d[\d-]{4}", name):
            if len(name) > _LONGEST // 2 or not is_title(name):
                name = name.partition(",")[0]
            return name if is_title(name) and len(name) <= _LONGEST // 2 else None
    return None

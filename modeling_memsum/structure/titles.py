"""Reads the name of the case from its caption."""

import re
from collections.abc import Sequence

from ..text.headings import is_title

_VERSUS = re.compile(r"(?:^|(?<=[ ,a-z]))(?:vs?\.|VS?\.(?= [A-Z]{2})|v(?= [A-Z]|$)|^-?against-?$|^versus$)")
_ONE_PARTY = re.compile(r"(?i:in re|in the matter of|matter of|ex parte):? \S")
_AFTER_NAME = re.compile(
    r"(?:^|,? )(?i:(?:cross-)?(?:plaintiff|defendant|appell(?:ant|ee)|respondent|petitioner|claimant)s?)\b.*"
    r"|(?:^|,? )\(?(?:\d+ U\. ?S\.|\d{4}[ -]\w\w|(?:Case |Docket |State File |Civil Action )?Nos?\."
    r"|(?i:on writ|certiorari)).*"
    r"|(?:^| )[):§|](?: .*|$)|;.*|, \d+$|,(?: as| in (?:his|her|its|their)| individual).*"
)
_DOCKET = re.compile(r" \d+[–-]\d+ (?=v\.)")
_HEADER = re.compile(r"^(?:U\.S\. Supreme Court ?|::\w+:: *|\[Cite as )")
_NOT_A_NAME = re.compile(r"\b(?:DISTRICT(?! ATT)|DIVISION|CIRCUIT|COURT|STATE OF|TERM|PUBLICATION)\b|\d|^\W*$")
_LONGEST = 120
_MOST_LINES = 5


def find_title(caption: str) -> str | None:
    """`caption` is the clean prose that precedes the first opinion."""
    lines = [_HEADER.sub("", _DOCKET.sub(" ", line))[: 4 * _LONGEST] for line in caption[:4000].split("\n")]
    for index, line in enumerate(lines):
        if versus := _VERSUS.search(line):
            before = [line[: versus.start()], *lines[max(0, index - _MOST_LINES) : index][::-1]]
            after = [line[versus.end() :], *lines[index + 1 : index + _MOST_LINES]]
            if (first := _first_party(before)) and (second := _second_party(after)):
                return f"{first} v. {second}"
        elif _ONE_PARTY.match(line) and (name := _second_party([line])):
            return name
    return None


def _first_party(lines: Sequence[str]) -> str | None:
    """The lines run upwards from the "v."."""
    parts: list[str] = []
    for line in lines:
        if parts and (
            not (line + parts[-1][:4]).isupper() or _NOT_A_NAME.search(line) or _name_in(line) != line.rstrip(",")
        ):
            break
        if parts or _name_in(line):
            parts.insert(0, line if parts else _name_in(line))
    return _shortened(" ".join(parts))


def _second_party(lines: Sequence[str]) -> str | None:
    parts: list[str] = []
    for line in lines:
        name = _name_in(line)
        if parts and not (
            name[:4].isupper() and parts[0].isupper() and not re.match(r"ON |APPEAL|ORDER|OPINION", name)
        ):
            break
        if name:
            parts.append(name)
            if name != line.strip() or name.endswith("AL."):
                break
    return _shortened(" ".join(parts))


def _name_in(line: str) -> str:
    return _AFTER_NAME.sub("", line.strip()).strip(" ,:")


def _shortened(name: str) -> str | None:
    if len(name) > _LONGEST or not is_title(name):
        name = name.partition(",")[0]
    return name if 0 < len(name) <= _LONGEST and is_title(name) and ": " not in name else None

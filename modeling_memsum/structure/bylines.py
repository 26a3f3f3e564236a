"""The lines that open an opinion: "JUSTICE ROE, dissenting." or "SMITH, Circuit Judge:"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from ..document import Kind
from .judges import JUDGES, authors_of

# The rest of a byline is names, numbers and these words. Any other word makes it a sentence about a judge.
_ROLE_WORD = (
    "a|above|affirmance|agrees?|all|also|an|and|announced|applications?|are|as|banc|below|but|by|cases?|cause"
    "|certiorari|concur(?:s|red|ring)?|court(?:['’]s)?|decision|delivered|denial|direction|dismissal|dissenting"
    "|dubitante|en|except|execution|filed?|first|following|footnotes?|for|from|fully|further|grant(?:ing)?|in"
    "|injuncti(?:on|ve)|is|it|join(?:s|ed|ing)?|judgments?|last|leave|majority|motion|of|on|only|opinion|order"
    "|otherwise|paragraph|part(?:s|ly)?|petitions?|reconsideration|rehearing|relief|remainder|remand|respect(?:ing)?"
    "|results?|reversal|separate(?:ly)?|specially|stay|subdivision|the|thereof|to|unanimous|vacate|which|whole|whom"
    "|with|writ"
)
_ABBREVIATION = (
    r"(?:Nos?|M[Rr]|Jr|JR|(?:[A-Z]\. ?)?[A-Z]|JJ|v)\.(?=,| (?![A-Z][a-z]+ [a-z]|I [a-z]|A [a-z]))"
    r"|(?<!Part )(?<!and )[A-Z]\.(?= [A-Z])|post, p\. ?\d+"
)
_TAIL = rf"(?:[,;]? \(?(?:(?i:{_ROLE_WORD})\b(?!['’])|{_ABBREVIATION}|[A-Z\d][\w'’–-]*+)\)?){{0,120}}+"
_JOINED = r"[,.]? \(?(?i:by direction|with whom|whom|with who|joined by|in which|announced by)\b"
_VOTE = r"(?i:(?:specially |while |also |partially |statement )?(?:concurring|dissenting|respecting|dubitante))"
_DELIVERS = (
    r"(?:after [^.:]{5,60}[,)] )?(?i:(?:delivered|announced|authored|wrote|delivering) (?:the |an |this ){0,2}"
    r"(?:following |dissenting |concurring |unanimous |majority )?(?:opinion|judgments?|decision)"
    r"|(?:writing )?for the (?:court|majority)|(?:majority )?opinion of the court)"
)
# The old Reports vary the formula freely, but always name the Justice in capitals.
_LOOSELY = (
    r"(?<=[A-Z]{2})(?: | ?, | \()(?:[a-z][^.:]{0,80} )?(?:[a-z]{3,}ed|gave|read) (?:the )+"
    r"(?i:opinion o[fr] (?:the|this) court)(?:(?!conclud|, said)[^.:]){0,80}(?=[.:]\W{0,2}$)"
)
_DESCRIPTION = (
    r"(?i:(?:(?:separate|memorandum|majority|supplemental|partial|concurring|dissenting|and|in part,?) )*"
    r"(?:opinion|memorandum|dissent|concurrence|statement)(?: (?:concurring|dissenting|in part|and))*"
    r"(?: (?:of|for) the court)?)"
)
_LABEL = (
    rf"(?:(?:Judgment of the Court,? and )?{_DESCRIPTION}(?:,? by direction of the [Cc]ourt)?[,.]?"
    r"(?i: filed| delivered| written)? (?i:of|by):? |Memorandum opinion,? by direction of the [Cc]ourt[.:] |Per "
    r"|After [a-z ]{10,60}, |The opinion of the [Cc]ourt was delivered by:? )"
)
_SIGNED = re.compile(
    rf"(?P<label>{_LABEL})?(?P<judges>{JUDGES})"
    rf"(?P<role>{_LOOSELY}|(?:{_JOINED}|[,.:]?(?: ?[—–-])? ?\(?(?:{_VOTE}|{_DELIVERS})\)?){_TAIL})?"
)
_UNSIGNED = re.compile(
    rf"(?P<court>PER CURIAM|Per [Cc]uriam|BY THE COURT|By the Court|THE COURT)(?:,? {_VOTE}{_TAIL})?|{_DESCRIPTION}"
)
_CLOSE = re.compile(
    r"(?:[.:]|(?<=\.)):?(?: ?[*†]+)?(?: ?(?:—|--|–)|:? (?:FILED|DECIDED).*|(?=\s|\Z))"
    r"|\*?(?: (?:FILED|DECIDED).*)?(?=\n|\Z)| ?(?:—|--)"
)
_CUE = re.compile(r"J(?:USTICE|ustice|UDGE|udge|J?\b)|(?:PER C|Per [Cc]|B[Yy] (?:THE|the) C|THE C|CHANC|Chanc)")
_DESCRIBED = re.compile(
    r"(?=[A-Z])(?i:separate|partial|concurr|dissent|opinion|majority|the opinion of|memorandum|after)"
)
# Where line breaks were lost, only capitals tell a byline from a sentence about a judge.
_RUN_IN = re.compile(
    r"\. (?<![A-Z]\. )(?<!M[Rr]\. )(?=(?:M[Rr]\. )?(?:CHIEF |Chief )?J(?:USTICE|ustice) (?:[A-Z]{2}|Mc[A-Z]|O')"
    r"|PER CURIAM\.)"
)
_BREAKS_OFF = re.compile(
    r"^(?!.*(?:certiorari|\bfor\b.{0,40}(?:appell|respond|petition))).*[a-z]\. [A-Z].* (?:[a-z]+,?|\()$"
)
_ENDS_ROLE = re.compile(r"(?i:ing|court|part|judgment|result|\))$")
_ENDS_IN_NAME = re.compile(r" (?!Court)[A-Z][a-z]+$")
_LINE_UP = re.compile(r"J\.,? |joined|concurred|with respect to")
_FOR_THE_COURT = re.compile(
    r"(?:opinion (?:of|for) (?:the|a unanimous)|for the|direction of the) court"
    r"|for the majority|majority opinion"
)
_WROTE = re.compile(r"(?:deliver|wrote|authored|announced)\w* (?:the )?(?:op|judg|decis|unan)")
_CITES = re.compile(r"\d U\. ?S\.|\bsupra\b")
_LONGEST = 900

Form = Literal["firm", "notice", "name"]


@dataclass(slots=True)
class Byline:
    start: int
    end: int
    kind: Kind
    authors: list[str]
    form: Form = "firm"
    """A notice may stand well ahead of the opinion, as a line-up of votes does. A bare name may be a signature."""


def find_bylines(text: str, start: int, end: int) -> Iterator[Byline]:
    """Every line in clean prose that reads as a byline, whether or not an opinion follows it."""
    openings = [start, *(match.end() for match in re.compile("\n").finditer(text, start, end))]
    run_in = {match.end() for match in _RUN_IN.finditer(text, start, end)}
    reached = start
    for position in sorted([*openings, *run_in]):
        byline = _read_byline(text, position, end) if position >= reached else None
        if byline and not (
            position in run_in and byline.form == "name" and "Circuit" not in text[position : byline.end]
        ):
            reached = byline.end
            yield byline


def _read_byline(text: str, start: int, end: int) -> Byline | None:
    if not (_CUE.search(text, start, start + 80) or _DESCRIBED.match(text, start)):
        return None
    before = text[max(0, start - 200) : start].removesuffix("\n").rpartition("\n")[2]
    if not text[start : start + 2].isupper() and _BREAKS_OFF.search(before):
        return None
    lines = text[start : min(end, start + _LONGEST)]
    # A byline can be broken over lines, but the lines that follow one can also look like more of it.
    for words in (lines.partition("\n")[0], lines.replace("\n", " ")):
        byline = _read_signed(words, lines) or _read_unsigned(words, lines)
        if not byline or (byline.form == "name" and "\n" in lines[: byline.end]):
            continue
        if words[byline.end - 1] in ".:—–-" or not lines[byline.end + 1 : byline.end + 2].islower():
            return replace(byline, start=start, end=start + byline.end)
    return None


def _read_signed(words: str, lines: str) -> Byline | None:
    match = _SIGNED.match(words)
    if not match or not (close := _CLOSE.match(lines, match.end())):
        return None
    role = f"{match['label'] or ''} {match['role'] or ''}".strip()
    authors, shares_line = authors_of(match["judges"]), lines[close.end() : close.end() + 1] == " "
    if not role:
        is_panel = len(authors) > 1 and not match[0].startswith(("MR", "JUSTICE"))
        is_set_off = "," in match[0] or (match[0].isupper() and close[0][:1] == ":") or close[0][-1:] in ("—", "–", "-")
        return (
            None if is_panel or (shares_line and not is_set_off) else Byline(0, close.end(), "opinion", authors, "name")
        )
    if _is_sentence(role, match, close[0], shares_line):
        return None
    kind = _kind_of(role.lower())
    is_running_head = not close[0] and "J.," in match[0]
    is_line_up = kind in ("majority", "plurality") and _LINE_UP.search(match[0])
    return Byline(
        0, close.end(), kind, authors, "notice" if match["label"] or is_running_head or is_line_up else "firm"
    )


def _is_sentence(role: str, match: re.Match[str], close: str, shares_line: bool) -> bool:
    """True for the start of a sentence or citation, such as "Justice Roe, dissenting in St. Alder, wrote"."""
    if role.count("(") != role.count(")") or _CITES.search(role) or (close[:1] == ":" and " v. " in role):
        return True
    if not match["role"]:
        return role.startswith("After")
    if shares_line:
        return _ENDS_IN_NAME.search(role) is not None
    return not (close or match["label"] or _ENDS_ROLE.search(role))


def _read_unsigned(words: str, lines: str) -> Byline | None:
    match = _UNSIGNED.match(words)
    if not match or not (close := _CLOSE.match(lines, match.end())):
        return None
    stands_alone = lines[close.end() : close.end() + 1] in ("\n", "")
    if not match["court"]:
        kind = _kind_of(match[0].lower())
        return Byline(0, close.end(), kind, [], "notice") if stands_alone and kind != "opinion" else None
    if match["court"].upper() == "PER CURIAM":
        return Byline(0, close.end(), "per-curiam", [], "firm" if close[0] else "notice")
    # A transcript also has "THE COURT:", with the judge's words on the same line.
    return Byline(0, close.end(), "per-curiam", [], "name") if stands_alone or match["court"] != "THE COURT" else None


def kind_of_vote(concurs: bool, dissents: bool) -> Kind:
    if concurs:
        return "concurrence-dissent" if dissents else "concurrence"
    return "dissent" if dissents else "opinion"


def _kind_of(role: str) -> Kind:
    if _FOR_THE_COURT.search(role) and not re.search("concurring|dissenting", role.partition(" court")[0]):
        return "majority"
    if "announced the judgment" in role or role.startswith("judgment of the court"):
        return "plurality"
    if (kind := kind_of_vote("concurring" in role or "concurrence" in role, "dissent" in role)) != "opinion":
        return kind
    if role.startswith("statement of") or "respecting" in role:
        return "statement"
    return "majority" if _WROTE.search(role) else "opinion"

"""The lines that open an opinion: "JUSTICE ROE, dissenting." or "SMITH, Circuit Judge:"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .document import Kind
from .judges import JUDGES, authors_of

_ROLE_WORDS = (
    "a above all also an and are announced application applications as banc below but by case cases cause certiorari "
    "concur concurred concurring concurs court court's court’s decision delivered denial direction dismissal"
    " dissenting "
    "dubitante en except execution file filed first following footnote footnotes for from further grant granting in "
    "injunction injunctive is it join joined joining joins judgment judgments last leave majority motion of on only "
    "opinion order otherwise paragraph part partly parts petition petitions reconsideration rehearing relief "
    "remainder remand respect respecting result results reversal separate separately specially stay subdivision the "
    "thereof to unanimous vacate which whole whom with writ agree agrees affirmance fully"
)
_TAIL = (
    rf"(?:[,;]? \(?(?:(?i:{'|'.join(_ROLE_WORDS.split())})\b(?!['’])|(?:Nos?|M[Rr]|Jr|JR|(?:[A-Z]\. ?)?[A-Z]|JJ"
    r"|v)\.(?=,| (?![A-Z][a-z]+ [a-z]|I [a-z]|A [a-z]))"
    r"|(?<!Part )(?<!and )[A-Z]\.(?= [A-Z])|post, p\. ?\d+|[A-Z\d][\w'’–-]*+|court['’]s)\)?){0,120}+"
)
_JOINED = r"[,.]? \(?(?i:by direction|with whom|whom|with who|joined by|in which|announced by)\b"
_VOTE = r"(?i:(?:specially |while |also |partially |statement )?(?:concurring|dissenting|respecting|dubitante))"
_DELIVERS = (
    r"(?:after [^.:]{5,60}[,)] )?(?i:(?:delivered|announced|authored|wrote|delivering) (?:the |an |this ){0,2}"
    r"(?:following |dissenting |concurring |unanimous |majority )?(?:opinion|judgments?|decision)"
    r"|(?:writing )?for the (?:court|majority)|(?:majority )?opinion of the court)"
)
# The old Reports vary the formula freely, but always name the Justice in capitals.
_LOOSELY = r"(?<=[A-Z]{2})(?: | ?, | \()(?:[a-z][^.:]{0,80} )?(?:[a-z]{3,}ed|gave|read) (?:the )+(?i:opinion o[fr] (?:the|this) court)(?:(?!conclud|, said)[^.:]){0,80}(?=[.:]\W{0,2}$)"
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
    run_in = [match.end() for match in _RUN_IN.finditer(text, start, end)]
    reached = start
    for position in sorted(openings + run_in):
        if position >= reached and (byline := _read_byline(text, position, end)):
            if (
                text[position - 1 : position] != " "
                or byline.form != "name"
                or "Circuit" in text[position : byline.end]
            ):
                reached = byline.end
                yield byline


def _read_byline(text: str, start: int, end: int) -> Byline | None:
    if not (_CUE.search(text, start, start + 80) or _DESCRIBED.match(text, start)):
        return None
    if not text[start : start + 2].isupper() and _BREAKS_OFF.search(
        text[max(0, start - 200) : start].removesuffix("\n").rpartition("\n")[2]
    ):
        return None
    lines = text[start : min(end, start + _LONGEST)]
    # A byline can be broken over lines, but the lines that follow one can also look like more of it.
    for words in dict.fromkeys([lines.partition("\n")[0], lines.replace("\n", " ")]):
        byline = _read_signed(words, lines) or _read_unsigned(words, lines)
        if byline and (words[byline.end - 1] in ".:—–-" or not lines[byline.end + 1 : byline.end + 2].islower()):
            if byline.form != "name" or "\n" not in lines[: byline.end]:
                byline.start, byline.end = start, start + byline.end
                return byline
    return None


def _read_signed(words: str, lines: str) -> Byline | None:
    match = _SIGNED.match(words)
    close = match and _CLOSE.match(lines, match.end())
    if not match or not close:
        return None
    role = f"{match['label'] or ''} {match['role'] or ''}".strip()
    if role.count("(") != role.count(")") or _CITES.search(role) or (close[0][:1] == ":" and " v. " in role):
        return None
    if (
        role
        and not close[0]
        and not match["label"]
        and not re.search(r"(?i)(?:ing|court|part|judgment|result|\))$", role)
    ):
        return None
    if not role and lines[close.end() : close.end() + 1] == " " and not _is_run_in_name(match[0], close[0]):
        return None
    if match["role"] and lines[close.end() : close.end() + 1] == " " and re.search(r" (?!Court)[A-Z][a-z]+$", role):
        return None  # "Justice Roe, dissenting in St. Alder, wrote"
    if role.startswith("After") and not match["role"]:
        return None
    authors = authors_of(match["judges"])
    if not role and len(authors) > 1 and not match[0].startswith(("MR", "JUSTICE")):
        return None  # the panel
    kind = kind_of(role.lower())
    is_head = role and not close[0] and re.search(r"J\.,", match[0])
    is_notice = (
        match["label"]
        or is_head
        or (kind in ("majority", "plurality") and re.search(r"J\.,? |joined|concurred|with respect to", match[0]))
    )
    return Byline(0, close.end(), kind, authors, "notice" if is_notice else "firm" if role else "name")


def _is_run_in_name(name: str, close: str) -> bool:
    """True for "ROE, J. The plaintiff", and false for a sentence that happens to open with a judge."""
    return "," in name or (name.isupper() and close[:1] == ":") or close[-1:] in ("—", "–", "-")


def _read_unsigned(words: str, lines: str) -> Byline | None:
    match = _UNSIGNED.match(words)
    close = match and _CLOSE.match(lines, match.end())
    if not match or not close:
        return None
    stands_alone = lines[close.end() : close.end() + 1] in ("\n", "")
    if match["court"]:
        if match["court"].upper() == "PER CURIAM":
            return Byline(0, close.end(), "per-curiam", [], "firm" if close[0] else "notice")
        # A transcript also has "THE COURT:", with the judge's words on the same line.
        return Byline(0, close.end(), "per-curiam", [], "name") if stands_alone or "C" not in match[0][4:5] else None
    kind = kind_of(match[0].lower())
    return Byline(0, close.end(), kind, [], "notice") if stands_alone and kind != "opinion" else None


def kind_of(role: str) -> Kind:
    if re.search(
        r"opinion (?:of|for) (?:the|a unanimous) court|for the (?:court|majority)|majority opinion"
        r"|direction of the court",
        role,
    ):
        if not re.search(r"concurring|dissenting", role.partition(" court")[0]):
            return "majority"
    if "announced the judgment" in role or role.startswith("judgment of the court"):
        return "plurality"
    concurs, dissents = re.search(r"concurr(?:ing|ence)", role), re.search(r"dissent", role)
    if concurs or dissents:
        return "concurrence-dissent" if concurs and dissents else "concurrence" if concurs else "dissent"
    if role.startswith("statement of") or "respecting" in role:
        return "statement"
    return (
        "majority"
        if re.search(r"(?:deliver|wrote|authored|announced)\w* (?:the )?(?:op|judg|decis|unan)", role)
        else "opinion"
    )

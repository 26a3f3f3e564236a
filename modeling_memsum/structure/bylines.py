"""Reads a line that says who wrote or voted: "ROE, Circuit Judge, with whom DOE, J., joins, dissenting:"."""

import re
from typing import Literal, NamedTuple

from ..document import Kind
from .formulas import (
    AFTERTHOUGHT,
    GIVES_REASONS,
    JOINS,
    PAPER,
    PAPER_QUALITY,
    VOTES,
    WRITES_APART,
    WRITES_FOR_COURT,
)
from .judges import JUDGES, NAME, names_in

SEPARATE: tuple[Kind, ...] = ("concurrence", "dissent", "concurrence-dissent", "statement")


class Byline(NamedTuple):
    """
    | form | example | it may also be |
    |---|---|---|
    | stated | a source's own tag | |
    | firm | JUSTICE ROE, dissenting. | a vote, if no prose follows |
    | notice | Opinion by Judge Roe | well ahead of the opinion, or a running head |
    | signed | ROE, Circuit Judge: | a signature |
    | name | Ada Roe, Judge | a signature, or the trial judge |
    | title | DISSENTING OPINION | a heading |
    | promise | ROE, J., dissents and assigns reasons. | a vote |
    | vote | ROE, J., concurs. | |
    """

    form: Literal["stated", "firm", "notice", "signed", "name", "title", "promise", "vote"]
    kind: Kind = "opinion"
    authors: tuple[str, ...] = ()
    joined_by: tuple[str, ...] = ()
    stance: str | None = None
    length: int = 0


_PAPER = rf"(?:{PAPER_QUALITY},? )*{PAPER}(?:,? (?:{PAPER_QUALITY}|{PAPER}))*"
_TITLE = re.compile(
    rf"(?:{_PAPER}(?P<subject> (?i:on|granting|denying|modifying|certifying|amending|re)\b.*)?"
    rf"|(?i:(?:up)?on) (?:\S+ ){{0,6}}{AFTERTHOUGHT}(?i: en banc| denied| granted)?)[\W\d]*"
)
_AFTERTHOUGHT = re.compile(AFTERTHOUGHT)
_LEAD_IN = (
    rf"{_PAPER}[,.*]?(?: (?i:filed|delivered|written))? (?i:by|of|per):? |(?i:the opinion .{{0,20}}was delivered by):? "
    r"|(?i:by(?: the court[,.:])?:?|per) |After [a-z ]{10,60}, |All concur,? except "
)
_WHO = re.compile(
    rf"(?P<lead>{_LEAD_IN})??(?:(?P<court>(?i:per curiam|by the court(?!, ))|^THE COURT)|(?P<judges>{JUDGES}))"
    rf"|(?P<by>{_PAPER} (?i:by): )?(?P<name>{NAME})(?(by)$|(?=,? \(?(?:concurring|dissenting)[a-z ]*\)?:))"
)
# A full stop closes the line unless it belongs to an initial or an abbreviation.
_CLOSE = re.compile(
    r"(?:(?:(?<!\b[A-Z])(?<!\b[vp])(?<!\b(?:No|M[Rr]|J[RrJ]|S[Tt]|Ch|pp))(?<!Nos)|(?<=Part [A-Z])|(?<=and [IVX]))\."
    r"(?=[\s*†—–-]|,?$)(?! concurring| dissenting)|(?:(?<=, J)|(?<=JJ))\.(?= [A-Z][a-z ])|:(?! after)"
    r"|(?= ?(?:—|--| [–-] ))|$)"
)
_TRIMMINGS = re.compile(r"[*†]*(?:\.,?)?:?(?: ?[*†]+)?(?: ?(?:—|--|[–-](?!\d)))?(?: (?:FILED|DECIDED)\b.{0,30}$)?")
_DEED = re.compile(
    rf"\W*(?:(?:{JOINS}|(?i:after|by direction))\b.*?\W"
    rf"|(?:(?!concur|dissent|agree|file)[a-z]+,? |[A-Z]+LY ){{0,3}}?)\(?"
    rf"(?P<stance>(?i:\w+ly )?(?:(?P<apart>{WRITES_APART})|(?P<leads>{WRITES_FOR_COURT}))\b.*)"
)
_VOTE = re.compile(rf"\W*(?:[\w.’']+[,;*]* ){{0,3}}?{VOTES}\b")
_ASIDE = re.compile(rf"[\W\d]*(?:(?:{JOINS}|announced by|by direction)\b.*|(?i:filed:? )?[A-Z]\w+\.? \d+, \d{{4}})?\W*")
_JOINS = re.compile(rf"[,.]? \(?\b{JOINS} (?=[A-Z]|the Chief|concur)")
_JUDGES = re.compile(JUDGES)
# A line that goes on like this is a sentence about a judge.
_NARRATES = re.compile(
    r" v\. |\d U\. ?S\.|\bsupra\b|\bthat\b(?! part| portion)"
    r"|\b(?:he|she|said|says|wrote(?! the)|thought|conclud\w+|finding)\b"
    r"|[,)] (?!joined|concurred|announced|delivered)(?:[a-z]+ed|would|took|made|held|found|has|was|argues|states)\b"
)
_ANNOUNCES = re.compile(r"\b(?:joined|concurred)\b(?! by)|with respect to|JJ\.")
_LOOKS_LIKE_BYLINE = re.compile(
    r"(?=[^\d]*$)(?=.{0,50}(?:\bJJ?\.|(?i:judge|justice)))[^(]*, \(?(?:\w+ ){0,2}(?i:dissenting|concurring)\b[^,]*[.:]$"
)
_WE = re.compile(r"\b(?:[Ww]e|[Oo]ur) [a-z]")


def read_title(line: str) -> Byline | None:
    """A heading that names the paper, such as "MEMORANDUM OPINION", "D I S S E N T" or "On Rehearing"."""
    if line[1:4:2] == "  " or " O P I N" in line:
        line = re.sub(r"(?<=ING)(?=OPIN)", " ", re.sub(r"(?<=\b\w) (?=\w\b)", "", line))
    if not line[0].isupper() or not (title := _TITLE.fullmatch(line)):
        return None
    is_order = _AFTERTHOUGHT.search(line) or re.match(r"(?i:(?:en banc )?order\b(?! and))", line)
    kind = kind_of(line[: title.start("subject")] if title["subject"] else line)
    return Byline("title", "order" if is_order and kind not in SEPARATE else kind, length=len(line))


def read_byline(line: str) -> Byline | None:
    """The byline or vote that opens the line. The opinion's first words may follow it."""
    if not (who := _WHO.match(line)) or line.startswith(("'", "’"), who.end()):
        return None
    is_closed = who[0].endswith(".") and not re.match(r"[,;]| ?\(| [a-z]", line[who.end() : who.end() + 2])
    close = who.end() if is_closed else next(_CLOSE.finditer(line, who.end())).start()
    rest, lead = line[who.end() : close], who["lead"] or who["by"] or ""
    length = next(_TRIMMINGS.finditer(line, close)).end()
    authors = names_in(who["judges"] or who["name"] or "")
    joins = _JOINS.search(rest)
    joined = tuple(name for each in _JUDGES.findall(rest, joins.end()) for name in names_in(each)) if joins else ()
    if (deed := _DEED.match(rest)) and not _NARRATES.search(rest) and rest.count("(") == rest.count(")"):
        stance = _JOINS.split(deed["stance"])[0].strip(" ,*").removesuffix(")").rstrip(".")
        stance = (stance.lower() if stance.isupper() else stance[0].lower() + stance[1:]) if deed["apart"] else None
        form = "notice" if (lead[:1] in "OD" and lead) or (deed["leads"] and _ANNOUNCES.search(rest)) else "firm"
        kind = "per-curiam" if who["court"] else kind_of(stance or f"{lead} {deed['stance']}")
        return Byline(form, kind, authors, joined, stance, length)
    if _ASIDE.fullmatch(rest) and not _NARRATES.search(rest):
        if who["court"]:
            # A transcript also has "THE COURT:", with the judge's words on the same line.
            is_speech = "COURT" in who[0] and line[close : close + 2] == ": " and not lead
            form = "firm" if "curiam" in who[0].lower() and length > close else "name"
            return None if is_speech else Byline(form, "per-curiam", length=length)
        if lead and not lead.lower().startswith("by"):
            return Byline("notice", kind_of(lead), authors, joined, None, length)
        if length == len(line) or "," in who[0] or who[0][-3:].isupper() or line[close] != ".":
            is_panel = len(authors) > 1 and not who[0].startswith(("MR", "JUSTICE"))
            form = "vote" if is_panel else "firm" if joins else "signed" if line[length - 1] in ".:—–-" else "name"
            return Byline(form, "opinion", authors, joined, None, length)
    elif who["judges"] and _VOTE.match(rest) and (len(line) < 700 or line[close:][:1] == ":") and not _WE.search(line):
        kind = kind_of(rest)
        promises = (
            kind in SEPARATE and re.search(GIVES_REASONS, rest) and not re.search(r"without|opinion of|;|would", rest)
        )
        return Byline("promise" if promises else "vote", kind, authors, joined, None, length)
    elif re.fullmatch(r"[^a-z]+, .* Judge", who[0]) and re.match(r" [A-Z]", rest):
        return Byline("signed", "opinion", authors, length=who.end())
    return None


def looks_like_byline(line: str) -> bool:
    return len(line) < 160 and "ing" in line.lower() and _LOOKS_LIKE_BYLINE.match(line) is not None


def merged(bylines: list[Byline]) -> Byline:
    """What several lines say of one opinion, as a title and a name do. The first has the last word."""
    kinds = [byline.kind for byline in bylines if byline.kind != "opinion"]
    return bylines[0]._replace(
        kind=min(kinds, key=lambda kind: (kind not in SEPARATE, kind != "order"), default="opinion"),
        authors=next((byline.authors for byline in bylines if byline.authors), ()),
        joined_by=next((byline.joined_by for byline in bylines if byline.joined_by), ()),
        stance=next((byline.stance for byline in bylines if byline.stance), None),
    )


def kind_of_vote(concurs: bool, dissents: bool) -> Kind:
    if concurs:
        return "concurrence-dissent" if dissents else "concurrence"
    return "dissent" if dissents else "opinion"


def kind_of(words: str) -> Kind:
    words = re.sub(r"concur\w* (?:in|with) (?:the |this )?(?=dissent)", "", words.lower())
    if re.search(r"announce\w (?:the )?judgment|^judgment of the court|plurality", words):
        return "majority" if "opinion of the court" in words else "plurality"
    words = _JOINS.split(words)[0].partition(" in which")[0]
    if (kind := kind_of_vote("concur" in words or "views" in words, "dissent" in words)) != "opinion":
        return kind
    if re.search(r"^statement|respecting|dubitante", words):
        return "statement"
    return (
        "majority"
        if re.search(rf"majority|direction of the court|{WRITES_FOR_COURT}", words) and "following" not in words
        else "opinion"
    )

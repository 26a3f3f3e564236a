"""Reads a line that says who wrote or voted: "ROE, Circuit Judge, with whom DOE, J., joins, dissenting:"."""

import re
from typing import NamedTuple

from ..document import Kind
from .formulas import AFTERTHOUGHT, JOINING, JOINS, PAPER, PROMISES, VOTES, WRITES_APART, WRITES_FOR_COURT
from .judges import JUDGES, NAME, names_in

SEPARATE: tuple[Kind, ...] = ("concurrence", "dissent", "concurrence-dissent", "statement")


WEIGHTS = {
    "stated": 5,  # by the source's own tag
    "firm": 4,  # "JUSTICE ROE, dissenting."
    "signed": 4,  # "ROE, Circuit Judge:", unless it is a signature
    "notice": 2,  # "Opinion by Judge Roe", which may stand well ahead, or be a running head
    "name": 2,  # "Ada Roe, Judge", who may be the trial judge
    "title": 2,  # "DISSENTING OPINION"
    "promise": 2,  # "ROE, J., dissents and assigns reasons."
    "vote": 0,  # "ROE, J., concurs."
}
"""The forms of a byline, and how surely each opens an opinion."""


class Byline(NamedTuple):
    form: str
    kind: Kind = "opinion"
    authors: tuple[str, ...] = ()
    joined_by: tuple[str, ...] = ()
    stance: str | None = None
    length: int = 0


_TITLE = re.compile(
    rf"(?:{PAPER}(?P<subject> (?i:on|granting|denying|modifying|certifying|amending|re)\b(?!.* at \d).*)?"
    rf"|(?i:(?:up)?on) (?:\S+ ){{0,6}}{AFTERTHOUGHT}(?i: en banc| denied| granted)?"
    r"|(?i:concurring in part(?:,| and) dissenting in part))[\W\d]*"
)
_LEAD_IN = (
    rf"{PAPER}[,.*]?(?: (?i:filed|delivered|written))? (?i:by|of|per):? |(?i:the opinion .{{0,20}}was delivered by):? "
    r"|(?i:by(?: the court[,.:])?:?|per) |After [a-z ]{10,60}, |All concur,? except "
)
_WHO = re.compile(
    rf"(?P<lead>{_LEAD_IN})??(?:(?P<court>(?i:per curiam|by the court(?!, ))|^THE COURT)|(?P<judges>{JUDGES}))"
    rf"|(?P<by>{PAPER} (?i:by): )?(?P<name>{NAME})(?(by)$|(?=,? \(?(?:concurring|dissenting)[a-z ]*\)?:))"
)
# A full stop closes the line unless it belongs to an initial or an abbreviation.
_CLOSE = re.compile(
    r"(?:(?:(?<!\b[A-Z])(?<!\b[vp])(?<!\b(?:No|M[Rr]|J[RrJ]|S[Tt]|Ch|pp))(?<!Nos)|(?<=Part [A-Z])|(?<=and [IVX]))\."
    r"(?=[\s*†—–-]|,?$)(?! [a-z])|(?:(?<=, J)|(?<=JJ))\.(?= [A-Z][a-z ])|:(?! after)"
    r"|(?= ?(?:—|--| [–-] )(?!\()| FILED| DECIDED|(?<=\)) [A-Z][a-z ]|; (?:Concur|Dissent|Partial))|$)"
)
_TRIMMINGS = re.compile(
    r"[*†]*(?:\.,?)?[:;]?(?: ?[*†]+)?(?: ?(?:—|--|[–-](?!\d)))?"
    r"(?: (?:FILED|DECIDED)\b.{0,30}$| ?(?:Affirm|Revers|Dismiss)ing[\w ]{0,40}\.$)?"
)
_DEED = re.compile(
    rf"\W*(?:(?:{JOINS}|(?i:after|having|by direction))\b.*?\W"
    rf"|(?i:(?:\w+ly|while|also|joins|writing|speaking|statement),? ){{0,3}}?)\(?"
    rf"(?P<stance>(?i:\w+ly )?(?:(?P<apart>{WRITES_APART})|(?P<leads>{WRITES_FOR_COURT}))\b.*)"
)
_VOTE = re.compile(rf"\W*(?:[\w.’']+[,;*]* ){{0,3}}?{VOTES}\b")
_ASIDE = re.compile(
    rf"\W*?(?:\([a-z ]+\)|(?:{JOINS}|announced by|by direction)(?:[A-Z][a-z]+|[^a-z]|\b{JOINING}\b)*+"
    r"|\d*|(?i:filed:? )?[A-Z]\w+\.? \d+, \d{4})\W*"
)
_JOINS = re.compile(rf"[,.]? \(?\b{JOINS} (?=[A-Z]|the Chief|concur)")
_JUDGES, _PROMISES = re.compile(JUDGES), re.compile(PROMISES)
# A line that goes on like this is a sentence about a judge.
_NARRATES = re.compile(
    r"^(?!.* in Nos?\. ).* v\. |\d U\. ?S\.|\bsupra\b|\bthat\b(?! part| portion)"
    r"|\b(?:he|she|said|says|wrote(?! the)|thought|conclud\w+|finding)\b"
    r"|, (?!join|concur|announced|delivered|\w+ the opinion)[a-z]+ed\b"
)
_GOES_ON = re.compile(
    rf"[,)] (?!{JOINS}|in |and |but |as |except|together|post|p\.|an? |join|concur|dissent|\w+ly [cd])[a-z]"
)
_ANNOUNCES = re.compile(r"J\.,.*\b(?:joined|concurred)\b(?! by)|with respect to|JJ\.")
_LOOKS_LIKE_BYLINE = re.compile(
    r"(?!.*(?:APPENDIX|Appendix|opinion\)|\d\d| v\. |J\., \w+ing[^()]*\)))(?=.{0,50}(?:\bJJ?\.|(?i:judge|justice)))"
    r".*[,(] ?(?:\w+ ){0,2}(?i:dissenting|concurring)\b[^,]*[.:]$"
)
_STAYS_OPEN = re.compile(
    r"[.:]?[ —–-]*(?=\((?i:diss|conc|spec)|(?i:dissenting|concurring)[.:])|(?=[,;]|[ —]?\(| [a-z])"
)
_WE = re.compile(r"\b(?:[Ww]e|[Oo]ur|and I) [a-z]")


def read_title(line: str) -> Byline | None:
    """A heading that names the paper, such as "MEMORANDUM OPINION", "D I S S E N T" or "On Rehearing"."""
    if not line[0].isupper() or not (title := _TITLE.fullmatch(line)):
        return None
    is_order = re.search(AFTERTHOUGHT, line) or re.match(r"(?i:(?:en banc )?order\b(?! and))", line)
    kind = kind_of(line[: title.start("subject")] if title["subject"] else line)
    kind = "opinion" if kind == "statement" else kind  # a statement of the case
    return Byline("title", "order" if is_order and kind not in SEPARATE else kind, length=len(line))


def read_byline(line: str) -> Byline | None:
    """The byline or vote that opens the line. The opinion's first words may follow it."""
    if not (who := _WHO.match(line)) or re.match(r"\)|['’][s ]", line[who.end() : who.end() + 2]):
        return None
    more = _STAYS_OPEN.match(line, who.end())
    is_closed = who[0].endswith(".") and not more
    close = who.end() if is_closed else next(_CLOSE.finditer(line, (more or who).end())).start()
    rest, lead = line[who.end() : close], who["lead"] or who["by"] or ""
    length = next(_TRIMMINGS.finditer(line, close)).end()
    joiners = _JUDGES.findall(rest, joins.end()) if (joins := _JOINS.search(rest)) else []
    authors, joined = names_in(who["judges"] or who["name"] or ""), sum(map(names_in, joiners), ())
    byline, narrates = Byline("firm", "opinion", authors, joined, None, length), _NARRATES.search(rest)
    is_formal = "," in who[0] or who[0][-3:].isupper()
    deed = None if narrates or rest.count("(") != rest.count(")") else _DEED.match(rest)
    if deed and not _GOES_ON.search(deed["stance"]):
        stance = _JOINS.split(deed["stance"])[0].strip(" ,*").removesuffix(")").rstrip(".") if deed["apart"] else ""
        stance = stance.lower() if stance[:1].isupper() else stance
        form = (
            "notice" if lead.startswith(("O", "D")) or (deed["leads"] and _ANNOUNCES.search(line, 0, close)) else "firm"
        )
        return byline._replace(form=form, kind=kind_of(stance or f"{lead} {deed['stance']}"), stance=stance or None)
    if narrates or not _ASIDE.fullmatch(rest):
        if _VOTE.match(rest) and authors and (len(line) < 700 or line[close:][:1] == ":") and not _WE.search(line):
            # "Judge Roe filed a dissent" is how an opinion tells of the court below.
            promises = is_formal and kind_of(rest) in SEPARATE and (_PROMISES.match(rest) or line[length - 1] == ":")
            return byline._replace(form="promise" if promises else "vote", kind=kind_of(rest))
        is_unclosed = re.match(r"[^a-z]+, .* Judge$", who[0]) and re.match(r" [A-Z]", rest)
        return Byline("signed", authors=authors, length=who.end()) if is_unclosed else None
    if who["court"]:
        # A transcript also has "THE COURT:", with the judge's words on the same line.
        is_speech = "COURT" in who[0] and line.startswith(": ", close)
        form = "name" if "curiam" not in who[0].lower() else "firm" if length > close else "notice"
        return None if is_speech else Byline(form, "per-curiam", length=length)
    if lead and not lead.lower().startswith("by"):
        return byline._replace(form="notice", kind=kind_of(f"{lead} {rest}"))
    runs_on = re.match(r"\W*[a-z]{2}", line[length:]) and line[length - 1] != ":"
    if length < len(line) and (runs_on or not (is_formal or line[close] == ":")):
        return None  # a sentence about "Judge Roe."
    if len(authors) > 1 and not who[0].startswith(("MR", "JUSTICE")):
        return byline._replace(form="vote")
    # "Roe, J. Doe" may also be two authors of a book.
    is_set_off = line[:length].rstrip("*† ")[-1] in ".:—–-" and not (
        length < len(line) and re.search(r"[a-z], J\.$", line[:length])
    )
    return byline if joined else byline._replace(form="signed" if is_set_off else "name")


def read_doubtful(line: str) -> Byline | None:
    """A line that looks like a separate opinion's byline, though its judge cannot be read, counts as a title."""
    return Byline("title", kind_of(line)) if "ing" in line.lower() and _LOOKS_LIKE_BYLINE.match(line) else None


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
    words = words.partition(" in which")[0]
    if (kind := kind_of_vote("concur" in words or "views" in words, "dissent" in words)) != "opinion":
        return kind
    if re.search(r"^statement|respecting|dubitante", words):
        return "statement"
    return "majority" if re.search(rf"majority|direction of the court|{WRITES_FOR_COURT}", words) else "opinion"

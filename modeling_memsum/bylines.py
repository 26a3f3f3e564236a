"""The lines that open an opinion: "JUSTICE ROE, dissenting." or "SMITH, Circuit Judge:"."""

import re
from dataclasses import dataclass

from .document import Kind

_RANK = r"(?i:(?:acting|associate|chief|circuit|district|magistrate|presiding|senior|vice|special|trial|u\.s\.) )"
_OFFICE = rf"{_RANK}{{0,3}}(?i:justices?|judges?|chancellor)\b"
_INITIALS = r"(?:Acting )?(?:[ACPSV]\. ?){0,2}JJ?\b\.?(?:A\.D\.)?"
_WORD = r"(?!(?i:justices?|judges?|and|mr|the|with|chief|circuit)\b|[CP]?\.? ?JJ?\.[,:])[A-Z][^\W\d_]*(?:['’-][^\W\d_]+)*"
_NAME = rf"(?:[A-Z]\. ?){{0,2}}{_WORD}(?: (?:[A-Z]\. )?(?!(?i:deliv|dissent|concur)){_WORD}){{0,2}}(?:,? (?:Jr|JR|Sr|SR)\.|, III)?"
_TITLED = rf"(?:(?:(?i:mr|ms|mrs)[.,]? ?)?{_OFFICE}\.? {_NAME}|(?i:the chief justice))"
_JUDGES = (
    rf"(?:{_TITLED}(?:(?:,? and|,) (?:{_TITLED}|{_NAME}))*"
    rf"|{_NAME}(?:(?:,? and|,) {_NAME}){{0,4}}, ?(?:{_OFFICE}|{_INITIALS}))"
)
_JOINED = r"(?:,? \(?(?:with whom|whom|with who|joined by|in which)\b(?:[^.:]|(?<=\b[A-Z])\.|(?<=M[Rr])\.|(?<=JJ)\.){0,500}?)"
_VOTE_WORD = (
    r"(?:(?i:concurring|dissenting|specially|separately|in|part|and|the|judgments?|results?|from|denial|of|to|as|"
    r"certiorari|rehearing|en|banc|grant|petitions?|for|writ|applications?|stay|a|opinion|only|order|dismissal|but|"
    r"court|court's|court’s|parts|except|with|whom|joins?|joining|also|injunctive|relief|vacate|execution|"
    r"dubitante|partly|respecting|statement|motion|leave|file|on)\b|Nos?\. ?[\d–-]+|[\d–-]+|[IVX]+(?:[–-][A-Z\d])*\b"
    rf"|{_TITLED})"
)
_VOTE = rf"(?:(?i:specially |while |also )?(?i:concurring|dissenting|respecting)(?:,? {_VOTE_WORD}){{0,40}})"
_DELIVERS = (
    r"(?:after [^.:]{5,60}, )?(?i:delivered|announced|authored|delivering) the (?:following )?"
    r"(?i:opinion|judgments?|dissenting|concurring|decision)"
    r"(?:[^.:]|(?<=\b[A-Z])\.|(?<=M[Rr])\.){0,700}"
)
_CLOSE = r"(?:\)?[.:]\)?[*†]?(?: \*(?=\n))?(?: ?(?:—|--))?(?=\s|(?<=[—-])|\Z)|\)?\*?(?=\n|\Z))"
_BYLINE = re.compile(
    "(?:"
    rf"(?P<court>PER CURIAM|Per [Cc]uriam|BY THE COURT|By the Court|THE COURT(?=[.:]\*?[\n—]))(?:,? {_VOTE})?"
    r"|(?P<label>(?i:(?:separate |memorandum |(?:concurring |dissenting |and |in part )+)?"
    r"(?:statement|opinion|memorandum|dissent|concurrence)(?: of the court)?(?: by direction of the court)?[,.]? "
    r"(?:of|by):? )|Per )?"
    rf"(?P<judges>{_JUDGES})(?P<joined>{_JOINED})??(?:[,.]? ?\(?(?P<role>{_VOTE}|{_DELIVERS}))?"
    rf"){_CLOSE}".replace(" ", r"\s").replace(r"\s?", r"\s?")
)
_CUE = re.compile(r"(?i:justice|judge|chancellor|curiam|the court[.:]|by the court)|J\b")
_AUTHOR = re.compile(rf"(?:(?i:mr|ms|mrs)[.,]? ?)?(?:(?i:the )?{_OFFICE}\.?|{_INITIALS}(?![ .]*[A-Z]{{2}}))|({_NAME})")


@dataclass(slots=True)
class Byline:
    start: int
    end: int
    kind: Kind
    authors: list[str]
    is_bare: bool = False
    """Only a name, which may as well be a signature."""


def read_byline(text: str, start: int) -> Byline | None:
    """The byline that opens the paragraph at `start`, if there is one."""
    opening = text[start : start + 70]
    if not ("J" in opening or opening[:3].upper() in ("PER", "BY ", "THE")) or not _CUE.search(opening):
        return None
    match = _BYLINE.match(text, start, start + 1200)
    if not match:
        return None
    if match["court"]:
        return Byline(start, match.end(), "per-curiam", [])
    role = " ".join(f"{match['label'] or ''} {match['role'] or ''}".lower().split())
    bare = not role and not match["joined"]
    if bare and not (text[match.end() : match.end() + 1] in ("\n", "") or match[0][-1] in ":—-" or "," in match[0]):
        return None
    if ", in which" in role and re.search(r"JJ?\.", match["judges"]):
        return None  # the Reporter's line-up of votes
    return Byline(start, match.end(), kind_of(role), authors_of(match["judges"]), bare)


def kind_of(role: str) -> Kind:
    if role.startswith(("delivered", "announced", "after", "authored", "delivering")):
        if "opinion of the court" in role or "opinion for" in role:
            return "majority"
        if "announced" in role:
            return "plurality"
    concurs, dissents = "concur" in role, "dissent" in role
    if concurs or dissents:
        return "concurrence-dissent" if concurs and dissents else "concurrence" if concurs else "dissent"
    if "statement of" in role or "respecting" in role:
        return "statement"
    return "majority" if "deliver" in role or "of the court" in role else "opinion"


def authors_of(judges: str) -> list[str]:
    names = [match[1] for match in _AUTHOR.finditer(" ".join(judges.split())) if match[1]]
    return [_proper(name) for name in names] or ["The Chief Justice"]


def _proper(name: str) -> str:
    if sum(map(str.islower, name)) > 2:
        return name
    return re.sub(r"\bMc([a-z])", lambda match: "Mc" + match[1].upper(), name.title())

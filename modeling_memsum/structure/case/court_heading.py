"""Finds the court that speaks, as against the court below and any court that is a party."""

import re
from collections.abc import Iterator, Sequence

from .caption_cells import BELOW, ROLE, Cell
from .court_names import STATE, abbreviate, court_ids, plain_name, state_in
from .court_tables import STATES

SEAT = re.compile(
    rf"(?i)(?:(?:in and )?for|of|at|sitting)\b|(?:(?:the )?(?:state|commonwealth) of )?(?:{STATE})\.?$"
    r"|(?:[\w.]+,? ){0,4}(?:circuit|district|dist|division|department|county|appeals?|claims|litigation|review)\b"
    rf"|(?:[nsewmc]\. ?)?d\. (?:{STATE})"
)
"""A line that goes on to say where a court sits."""

_LEADING_WORDS = f"""
    {" ".join(STATES)} in the before of for and on at state states united u s commonwealth territory supreme judicial
    superior district circuit appellate appeals appeal intermediate criminal civil special division department general
    bankruptcy tax claims customs family probate surrogates chancery county city municipal juvenile justice land high
    business orphans territorial army navy marine corps air force coast guard temporary emergency foreign intelligence
    surveillance workers compensation bureau patent trademark trial merit systems protection armed services commerce
    st louis springfield first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth
"""
_MAY_LEAD = frozenset(_LEADING_WORDS.split())
_BENCH = re.compile(r"\b(?:court|board|panel|appellate (?:division|term)|commission of appeals|(?<=^ohio )appeals)\b")
_NOT_A_HEADING = re.compile(
    rf"\b(?:{ROLE}|(?<!division )vs?\b(?! i)|from|certiorari|error to|judges?\b|justices?\b(?! court)|clerk|rules?\b"
    r"|reporter|hon\b|^trial court|^the court\b(?! of)|^appeal |court (?:case |cause )?nos?\b)"
)
_SOVEREIGN = re.compile(
    rf"(?i)(?:(?:the )?(?:state|commonwealth) of )?(?:{STATE})(?: bureau.*)?"
    r"|united states(?: army| air force| coast guard| navy.*)?"
)
_APPELLATE = re.compile(r"supreme|appe")
_HOME_STATE = re.compile(rf"(?:county|parish|state of|commonwealth of|published by|people of) ({STATE})\b")
_OWN_MARKS = [
    (re.compile(pattern), court)
    for pattern, court in (
        (r"\d+ (?:U\.S\.|S\. ?Ct\.) \d+$", "U.S."),
        (r"(?:\d+ )?T\.C\. ", "T.C."),
        (r"\d+ B\.T\.A\. ", "B.T.A."),
        (r"\d+ I\.? ?& ?N\.? Dec\. ", "B.I.A."),
        (r"Citation Nr: \d+", "B.V.A."),
        (r"SJC-\d+$", "Mass."),
        (r"\d\d-P-\d+$", "Mass. App. Ct."),
        (r"Superior Court, \w+, SS", "Mass. Super. Ct."),
        (r"(?:\[.*)?(?:First|Second|Third|Fourth|Fifth|Sixth) Dist\.", "Cal. Ct. App."),
        (r"\[(?:L\. ?A|S\. ?F|Sac)\. No|(?:\[.*)?In Bank\.", "Cal."),
        (r"Appellate Department, Superior Court", "Cal. App. Dep't Super. Ct."),
        (r"Docket Nos?\. .*Agenda \d", "Ill."),
        (r"A\d\dA\d{4}\b", "Ga. Ct. App."),
        (r"S\d\d[A-Z]\d{4}\b", "Ga."),
        (r"N[Oo]\. (?:COA\d\d-|\d{3,4}[SD]C)\d", "N.C. Ct. App."),
        (r"SLIP OPINION NO\. \d+-OHIO", "Ohio"),
    )
]
_NEUTRAL = re.compile(r"\d{4} ([A-Z]{2}) (App |APP )?(?:\(\w+\) )?\d[\w-]*")
_ABBREVIATION = re.compile(
    r"(?:(?:\d+[a-z]+|[A-Z][A-Za-z'’-]{0,6}\.|\w+['’]\w+|Alaska|Idaho|Iowa|Ohio|Utah|Guam|Trade) ?){1,9}"
)
_LONGEST_HEADING = 160


def find_court(cells: Sequence[Cell], citation: str | None, year: int | None) -> str | None:
    """A filing stamp may name the court in part before its heading does, and Maryland prints the trial court first."""
    trial = bench = None
    for heading in _headings(cells):
        level = _APPELLATE.search(heading)
        if bench and (not level or level[0] != bench):
            break
        court = abbreviate(heading, None, year)
        if court and (level or "county" not in heading):
            return court
        court = court or abbreviate(heading, _home_state(cells, citation), year)
        if level and court:
            return court
        trial, bench = (None, level[0]) if level else (trial or court, None)
    return trial or _by_own_marks(citation or "", cells)


def names_court(line: str) -> bool:
    lower = line.lower()
    if len(line) > _LONGEST_HEADING or not _BENCH.search(lower):
        return False
    plain = plain_name(lower)
    bench = _BENCH.search(plain)
    if not bench or _NOT_A_HEADING.search(plain):
        return False
    return _MAY_LEAD.issuperset(re.sub(r"\w+ county|\d+(?:st|nd|rd|d|th)", "", plain[: bench.start()]).split())


def stated_court(court: str, year: int | None) -> str | None:
    """From CourtListener's id or address for it, its name, or an abbreviation already made."""
    key = court.rstrip("/").rpartition("/")[2]
    if re.fullmatch(r"[a-z0-9]+", key):
        return court_ids().get(key)
    return abbreviate(court[: 2 * _LONGEST_HEADING], None, year) or (court if _ABBREVIATION.fullmatch(court) else None)


def _headings(cells: Sequence[Cell]) -> Iterator[str]:
    """Each court's name, made plain, with the lines above and below that complete it."""
    for index, cell in enumerate(cells):
        if not names_court(cell.text) or (index and _introduces_another(cells[index - 1].text, cell)):
            continue
        lines = [above.text for above in cells[max(index - 1, 0) : index] if _SOVEREIGN.fullmatch(above.text)]
        lines.append(cell.text)
        for below in [below.text for below in cells[index + 1 : index + 8] if cell.beside or not below.beside][:4]:
            if len(below) > _LONGEST_HEADING or BELOW.search(below) or _NOT_A_HEADING.search(below.lower()):
                break
            if SEAT.match(below) or lines[-1].lower().endswith((" of", " the", " for")):
                lines.append(below)
            elif not below.lower().startswith(("no", "fil")):
                break
        yield plain_name(" ".join(lines))


def _introduces_another(above: str, cell: Cell) -> bool:
    """Whether the court in `cell` is a party, or the one appealed from."""
    above = above.lower()
    if above.rstrip(".") in ("v", "vs", "versus"):
        return True
    runs_on = above.endswith((" the", " from", " to", " of", ":")) or not (above.endswith(".") or cell.after_blank)
    return runs_on and bool(BELOW.search(above))


def _home_state(cells: Sequence[Cell], citation: str | None) -> str | None:
    """A state's court is reported in its own reports, and hears cases from its own counties and in its own name."""
    if citation:
        if re.search(r"N\.?Y|A\.?D\.?\d|App\. Div|Misc", citation):
            return "N.Y."
        reporter = citation.partition(" ")[2]
        if state := next((state for state, _ in STATES.values() if reporter.startswith(f"{state} ")), None):
            return state
    states = set(_HOME_STATE.findall(plain_name(" ".join(cell.text[:200] for cell in cells[:40]))))
    return state_in(states.pop()) if len(states) == 1 else None


def _by_own_marks(citation: str, cells: Sequence[Cell]) -> str | None:
    """Some forms of citation and of docket number belong to one court alone."""
    if neutral := _NEUTRAL.fullmatch(citation):
        name = next((name for name, (_, postal) in STATES.items() if postal == neutral[1].lower()), None)
        return name and abbreviate(f"{'court of appeals' if neutral[2] else 'supreme court'} of {name}")
    marks = [citation, *(cell.text for cell in cells[:4])]
    return next((court for pattern, court in _OWN_MARKS for mark in marks if pattern.match(mark)), None)

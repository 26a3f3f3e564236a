"""Turns a court's name, or CourtListener's id for it, into the abbreviation that a citation gives."""

import re
from functools import cache, lru_cache

from .court_tables import CIRCUITS, EXCEPTIONS, IRREGULAR_IDS, NATIONAL, STATE_KINDS, STATES

STATE = "|".join(STATES)
_STATE = re.compile(rf"\b({STATE})\b(?! (?:county|parish)|(?<=kansas) city)")
_NATIONAL = [(re.compile(pattern), abbreviation) for pattern, abbreviation, _ in NATIONAL]
_STATE_KINDS = [(re.compile(pattern), suffix) for pattern, suffix, _ in STATE_KINDS]
_FEDERAL = re.compile(r"united states|\bu s\b|circuit court of appeals")
_FEDERAL_BY_SEAT = re.compile(rf"court (?:\w )?d |(?:ern|middle|central|court|the) district of (?:{STATE})")
_NO_LOCAL_DISTRICT_COURT = ("D.C.", "V.I.", "Guam", "N. Mar. I.", "C.Z.")
_ONLY_IN_NEW_YORK = re.compile(
    r"app.* (?:first|second|third|fourth) (?:judicial )?dep|^supreme court .*county(?: \w+ \d+ \d+)?$|surrogate"
)
_NUMBERED = dict(enumerate(list(CIRCUITS.values())[:11], 1))
_CIRCUITS = CIRCUITS | {str(number): circuit for number, circuit in _NUMBERED.items()} | {"d c": "D.C."}
_CIRCUIT = re.compile(rf"\b({'|'.join(CIRCUITS)}|\d\d?(?=st|nd|rd|d|th)|d c)\w* cir")
_DISTRICT = re.compile(r"\b(?:([nsewmc])(?:(?:orth|outh|ast|est)ern|iddle|entral) dist|(?:([nsewmc]) )?d(?= ))")
_KENTUCKY_SUPREME_COURT = 1976
_DISTRICT_OF_COLUMBIA_COURTS = 1942


@lru_cache(1024)
def abbreviate(name: str, state: str | None = None, year: int | None = None) -> str | None:
    """`state` serves where the name has none. `year` tells apart two courts that have had the same name."""
    name = plain_name(name)
    for pattern, abbreviation in _NATIONAL:
        if pattern.search(name):
            return abbreviation
    named = state_in(name)
    if federal := _federal(name, named):
        return federal
    if _FEDERAL.search(name) and named != "V.I.":
        return None
    if not named and _ONLY_IN_NEW_YORK.search(name):
        named = "N.Y."
    elif not named and re.match(r"(?:in the )?\w+(?:th|first|second|third) court of appeals", name):
        named = "Tex."
    return _of_state(name, named or state, year)


def plain_name(name: str) -> str:
    name = re.sub(r"hawai\W?i|hawaiʻi", "hawaii", name.lower())
    return " ".join(re.findall(r"[a-z0-9]+", name.replace("'", "").replace("’", "")))


def state_in(plain: str) -> str | None:
    match = _STATE.search(plain)
    return STATES[match[1]][0] if match else None


@cache
def court_ids() -> dict[str, str]:
    """CourtListener composes its ids much as citations are composed."""
    ids: dict[str, str] = {}
    for state, postal in STATES.values():
        for side in ("", *"nsewmc"):
            district = _district(side, state)
            ids |= {f"{postal}{side}d": district, f"{postal}{side}b": f"Bankr. {district}"}
    for state, _ in STATES.values():
        stem = re.sub(r"\W", "", state).lower()
        ids |= {stem: state, f"{stem}d": _district("", state)}
        ids |= {stem + end: _composed(state, suffix) for _, suffix, ends in STATE_KINDS for end in ends.split()}
    for number, circuit in _NUMBERED.items():
        ids |= {f"ca{number}": f"{circuit} Cir.", f"bap{number}": f"B.A.P. {circuit} Cir."}
    return ids | {key: abbreviation for _, abbreviation, key in NATIONAL if key} | IRREGULAR_IDS


def _federal(name: str, state: str | None) -> str | None:
    is_federal = bool(_FEDERAL.search(name))
    if match := _CIRCUIT.search(name):
        circuit = _CIRCUITS.get(match[1])
        if circuit and "appellate panel" in name:
            return f"B.A.P. {circuit} Cir."
        # Louisiana's courts of appeal, in the singular, also sit in circuits.
        if circuit and "court of appeals" in name and (is_federal or state in (None, "D.C.")):
            return f"{circuit} Cir."
    if state == "D.C." and is_federal and "court of appeals" in name:
        return "D.C. Cir."
    district = _DISTRICT.search(name)
    if district and not state:
        state = _abbreviated_state(name[district.end() :])
    if not state:
        return None
    court = _district((district[1] or district[2] or "") if district else "", state)
    if "bankruptcy court" in name:
        return f"Bankr. {court}"
    is_federal = is_federal or state in _NO_LOCAL_DISTRICT_COURT or bool(_FEDERAL_BY_SEAT.search(name))
    if is_federal and "district court" in name and "appeal" not in name:
        return court
    return f"C.C.{court}" if is_federal and re.search(r"circuit court(?! of app)", name) else None


def _abbreviated_state(plain: str) -> str | None:
    """As in "S.D.N.Y." or "E.D. Pa., Erie Division"."""
    plain = re.sub(r"^\w*(?: of)?", "", plain)
    return next((state for state, _ in STATES.values() if f"{plain} ".startswith(f" {plain_name(state)} ")), None)


def _district(side: str, state: str) -> str:
    """Single capitals close up: "S.D.N.Y.", but "S.D. Cal."."""
    return f"{side.upper()}{'.' * len(side)}D.{'' if re.fullmatch(r'(?:[A-Z][.])+', state) else ' '}{state}"


def _of_state(name: str, state: str | None, year: int | None) -> str | None:
    suffix = next((suffix for pattern, suffix in _STATE_KINDS if pattern.search(name)), None)
    if state is None or suffix is None:
        return None
    match state, suffix:
        case "N.Y.", "" if "supreme" in name:
            return "N.Y. Sup. Ct."
        case "Md.", "Ct. App.":
            return "Md. App. Ct." if "appellate court" in name else "Md."
        case "Ky.", "Ct. App." if year and year < _KENTUCKY_SUPREME_COURT:
            return "Ky."
        case "D.C.", "Ct. App." if year and year < _DISTRICT_OF_COLUMBIA_COURTS:
            return "D.C. Cir."
    return _composed(state, suffix)


def _composed(state: str, suffix: str) -> str:
    court = f"{state} {suffix}".rstrip()
    return EXCEPTIONS.get(court, court)

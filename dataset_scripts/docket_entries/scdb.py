"""The Supreme Court Database's codes and records, and the docket numbers that lead to them."""

import re
from dataclasses import dataclass

from modeling_memsum.errors import InputError
from modeling_memsum.records.tables import Cells, read_table

# Each in the order of its codes, which start at 1.
ISSUE_AREAS = [
    "Criminal Procedure",
    "Civil Rights",
    "First Amendment",
    "Due Process",
    "Privacy",
    "Attorneys",
    "Unions",
    "Economic Activity",
    "Judicial Power",
    "Federalism",
    "Interstate Relations",
    "Federal Taxation",
    "Miscellaneous",
    "Private Action",
]
DIRECTIONS = ["Conservative", "Liberal", "Unspecifiable"]
DECISION_TYPES = {
    "1": "Opinion of the Court",
    "2": "Per Curiam Not Argued",
    "4": "Decree",
    "5": "Equally Divided Vote",
    "6": "Per Curiam Argued",
    "7": "Judgment of the Court",
    "8": "Seriatim",
}
# Table 2 of Bleiweiss (2022).
FIVE_CLASSES = ["Criminal Procedure", "Civil Rights", "Economic Activity", "Judicial Power", "Other"]

_CODEBOOK = {
    "issueArea": {str(code): name for code, name in enumerate(ISSUE_AREAS, 1)},
    "decisionDirection": {str(code): name for code, name in enumerate(DIRECTIONS, 1)},
    "decisionType": DECISION_TYPES,
}


@dataclass(frozen=True)
class Decision:
    case_id: str
    dockets: list[str]
    """Several where cases were consolidated."""
    citation: str
    term: int
    name: str
    issue_area: str | None
    issue: str | None
    """The code of one of about 280 finer issues."""
    direction: str | None
    decision_type: str | None


def read_scdb(source: str) -> dict[str, Decision]:
    """The decisions of a case-centred SCDB file, by case id. The file organised by docket names every docket."""
    decisions: dict[str, Decision] = {}
    for row in read_table(source, ["caseId", "docket", "usCite", "term", "caseName", "issue", *_CODEBOOK]):
        decision = decisions.setdefault(row["caseId"], _decision(row))
        if docket := normalize_docket(row["docket"]):
            decision.dockets.append(docket)
    return decisions


def five_class(issue_area: str) -> str:
    if issue_area == "First Amendment":
        return "Judicial Power"
    return issue_area if issue_area in FIVE_CLASSES else "Other"


def normalize_docket(docket: str) -> str:
    """One spelling: `No. 00–949` is `00-949`; `No. 128, Original` and `22O128` are `128 ORIG`. Empty if no number."""
    text = re.sub(r"^\s*(?:DOCKET\s*)?(?:NOS?\b\.?|NO(?=\d)|#)?", "", docket.upper())
    text = re.sub(r"(?<=\d)\.0+$", "", text)  # As a spreadsheet saves a number.
    text = re.sub(r"[\u2010-\u2015\u2212]", "-", re.sub(r"[\s.,]", "", text))
    if original := re.fullmatch(r"(?:22O(\d+)|(\d+)-?ORIG(?:INAL)?|ORIG(?:INAL)?(?:NO)?(\d+))", text):
        return f"{int(original[1] or original[2] or original[3])} ORIG"
    if miscellaneous := re.fullmatch(r"(\d+)M(?:ISC)?", text):
        return f"{miscellaneous[1]} M"
    return re.sub(r"(?<=\d-)0+(?=\d)", "", text) if re.search(r"\d", text) else ""


def read_term(row: Cells) -> int:
    if not (year := re.fullmatch(r"(?:OT\s*)?(\d{4})(?:\.0+)?", row["term"], re.IGNORECASE)):
        raise InputError(f"{row.place}: the term {row['term']!r} is not a year such as 2000.")
    return int(year[1])


def _decision(row: Cells) -> Decision:
    return Decision(
        case_id=row["caseId"],
        dockets=[],
        citation=row["usCite"],
        term=read_term(row),
        name=row["caseName"],
        issue_area=_decode(row, "issueArea"),
        issue=_code(row, "issue") or None,
        direction=_decode(row, "decisionDirection"),
        decision_type=_decode(row, "decisionType"),
    )


def _code(row: Cells, column: str) -> str:
    """pandas saves a column with gaps as 8.0, and R writes a gap as NA."""
    return re.sub(r"\.0+$|^(?:NA|nan)$", "", row[column])


def _decode(row: Cells, column: str) -> str | None:
    code = _code(row, column)
    if code and code not in _CODEBOOK[column]:
        raise InputError(f"{row.place}: {code!r} in column {column!r} is not a code of the SCDB codebook.")
    return _CODEBOOK[column].get(code)

"""The U.S. Reports text files of github.com/elindstr/Supreme-Court-Database, as cases."""

import re
import statistics
from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from modeling_memsum.document import Span
from modeling_memsum.readers.decoding import decode
from modeling_memsum.records.skipped import Skipped

from .files import read_files
from .ids import UNLISTED
from .splits import Split, canonical_key, split_of

FIRST_SLIP_VOLUME = 540
"""From here on a file is one opinion, copied from the slip opinion, with no syllabus."""

_HEADER = re.compile(r"\s*::\w+::(?s:.{0,2000}?)^::opinion::.*\n?", re.MULTILINE)
_FIELD = re.compile(r"^::(\w+)::(.*)$", re.MULTILINE)
_CITATION = re.compile(r"(\d+) U\.S\. \d+")
_DOCKET = re.compile(r"\bN[Oo][Ss]?\.\s+(\d+[-–A]\d+)")
_FOR_THE_COURT = re.compile(r"delivered\s+the\s+opinion|announced\s+the\s+judgment|Per\s+Curiam", re.IGNORECASE)


@dataclass(slots=True)
class CaseFile:
    name: str
    text: str
    """Without the `::key::` lines."""
    opinion_type: str = ""
    """The source's word ("Opinion", "Dissent", ...). Empty where the file is a whole case or a per curiam."""
    author: str = ""
    asides: list[Span] = field(default_factory=list)


@dataclass(slots=True)
class Case:
    id: str
    """The citation ("467 U.S. 837"), or the docket number where the source has none."""
    name: str
    year: int | None
    scdb_id: str | None
    aliases: list[str] = field(default_factory=list)
    """Its other names: a case that first came out as a slip opinion has both a docket number and a citation."""
    files: list[CaseFile] = field(default_factory=list)
    """The first holds the lead opinion, where the source has it."""

    @property
    def split(self) -> Split:
        return split_of(self.id, *self.aliases)

    @property
    def volume(self) -> int | None:
        return int(citation[1]) if (citation := _CITATION.fullmatch(self.id)) else None

    @property
    def has_lead(self) -> bool:
        return _is_lead(self.files[0])


def read_cases(
    sources: Iterable[str | Path], skipped: Skipped | None = None, only: Container[str] | None = None
) -> list[Case]:
    """Each source is a tar archive, a text file, or a folder that holds either (such as a checkout)."""
    skipped = Skipped() if skipped is None else skipped
    cases: dict[str, Case] = {}
    for path, data in read_files(sources, (".txt",)):
        name, (fields, text) = path.name, _split_header(data)
        if not fields.get("decision_cite"):
            skipped.add(name, "files with no ::decision_cite:: line")
            continue
        file = CaseFile(name, text, fields.get("opinion_type", ""), fields.get("opinion_author", ""))
        described = _describe(fields, text)
        if only is not None and described.id not in only:
            skipped.add(name, UNLISTED)
            continue
        case = cases.setdefault(described.id, described)
        if any((file.opinion_type, file.author) == (other.opinion_type, other.author) for other in case.files):
            skipped.add(name, "files that repeat an opinion already read")
            continue
        case.files.append(file)
        case.files.sort(key=_precedence)
        case.aliases = sorted({*case.aliases, *described.aliases})
        case.scdb_id = case.scdb_id or described.scdb_id
    _correct_years(cases.values())
    return sorted(cases.values(), key=_order)


def _split_header(data: bytes) -> tuple[dict[str, str], str]:
    text = decode(data)
    header = _HEADER.match(text)
    if not header:
        return {}, text
    fields = {key: value.strip() for key, value in _FIELD.findall(header[0])}
    return fields, text[header.end() :]


def _describe(fields: dict[str, str], text: str) -> Case:
    cite = fields["decision_cite"]
    year = re.search(r"\((\d{4})\)", cite) or re.fullmatch(r"(\d{4})", fields.get("decision_year", ""))
    scdb_id = fields.get("SCDB_caseID", "0")
    case = Case(
        id=canonical_key(cite),
        name=fields.get("decision_name", ""),
        year=int(year[1]) if year else None,
        scdb_id=None if scdb_id in ("0", "") else scdb_id,
    )
    if (case.volume or FIRST_SLIP_VOLUME) >= FIRST_SLIP_VOLUME and (docket := _DOCKET.search(text, 0, 3000)):
        case.aliases = [key for key in [canonical_key(docket[1])] if key != case.id]
    return case


def _is_lead(file: CaseFile) -> bool:
    return file.opinion_type in ("", "Opinion")


def _precedence(file: CaseFile) -> tuple[bool, bool, int]:
    """The source also calls some concurrences "Opinion", so the opening words break the tie, then the length."""
    return not _is_lead(file), not _FOR_THE_COURT.search(file.text, 0, 4000), -len(file.text)


def _correct_years(cases: Iterable[Case]) -> None:
    """A volume holds one term, so a year far from its neighbours' is a typo."""
    volumes = defaultdict(list)
    for case in cases:
        if case.volume and case.year:
            volumes[case.volume].append((case, case.year))
    for dated in volumes.values():
        usual = statistics.median_low(year for _, year in dated)
        for case, year in dated:
            case.year = year if abs(year - usual) <= 1 else usual


def _order(case: Case) -> tuple[int, list[int]]:
    """By volume and page; cases known only by docket come last, by year."""
    return case.volume or case.year or 0, [int(number) for number in re.findall(r"\d+", case.id)]

"""The Court's own PDFs, which have the syllabi that the text files of recent terms lack."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from modeling_memsum import readers
from modeling_memsum.errors import InputError
from modeling_memsum.records.paths import find_files
from modeling_memsum.records.skipped import Skipped

from .docket_entries.scdb import Decision
from .splits import canonical_key
from .us_reports import FIRST_SLIP_VOLUME, Case, CaseFile

_DOCKET = re.compile(r"\bNos?\.\s+(\d\d[-–A]\d+)")
_DECIDED = re.compile(r"Decided\s+\w+\s+\d+,\s+(\d{4})")


def with_slip_opinions(cases: list[Case], sources: Iterable[Path], skipped: Skipped) -> Iterator[Case]:
    """The cases, where a PDF with a syllabus takes the place of its case's text files, then the cases new here."""
    by_name = {name: case for case in cases for name in (case.id, *case.aliases)}
    yield from cases
    for path in find_files(sources, (".pdf",)):
        try:
            source = readers.read(path)
        except InputError as error:
            skipped.add(f"{path.name} ({error})", "PDFs that cannot be read")
            continue
        docket, decided = _DOCKET.search(source.text, 0, 5000), _DECIDED.search(source.text, 0, 5000)
        if not (docket and decided and "Syllabus" in source.text[:5000]):
            skipped.add(path.name, "PDFs with no docket number, date or syllabus")
            continue
        key = canonical_key(docket[1])
        if key not in by_name:
            by_name[key] = Case(key, source.title or "", int(decided[1]), None)
            yield by_name[key]
        by_name[key].files = [CaseFile(path.name, source.text, asides=source.asides)]


def add_citations(cases: Iterable[Case], decisions: dict[str, Decision]) -> None:
    """Give each case that is known by its docket number the citation that it has since received."""
    by_docket = {
        (docket, year): decision
        for decision in decisions.values()
        for docket in decision.dockets
        for year in (decision.term, decision.term + 1)
    }
    for case in cases:
        if (case.volume or FIRST_SLIP_VOLUME) < FIRST_SLIP_VOLUME:
            continue
        if decision := decisions.get(case.scdb_id or "") or by_docket.get((case.id, case.year or 0)):
            case.scdb_id, case.name = decision.case_id, case.name or decision.name
            if not case.volume and re.fullmatch(r"\d+ U\.S\. \d+", decision.citation):
                case.aliases.append(decision.citation)

"""Build the opinion corpus from the U.S. Reports: each opinion with its syllabus and its quoted sentences."""

import argparse
import re
from collections.abc import Collection
from pathlib import Path

from modeling_memsum.document import Kind, Opinion
from modeling_memsum.records.skipped import Skipped, UnusableError
from modeling_memsum.structure.parsing import parse_document

from . import command, ids, scanned_volumes
from .corpus import write_corpus
from .docket_entries.scdb import read_scdb
from .labelling import NO_SUMMARY, CaseFacts, LabelledCase, label_case, notes_of
from .slip_opinions import add_citations, with_slip_opinions
from .syllabus import VOTES, read_syllabus
from .us_reports import FIRST_SLIP_VOLUME, Case, CaseFile, read_cases
from .writing import Counts

CARD = {
    "name": "Supreme Court opinions with syllabi and key passages",
    "description": "Opinions of the Supreme Court of the United States, in sentences, with two kinds of reference for "
    "extractive summarization: the syllabus by the Reporter of Decisions, and the sentences that later cases quote. "
    "`default` has each case's lead opinion, and `separate-opinions` its concurrences and dissents.",
    "recipe": "`python -m dataset_scripts.opinions` cleans and splits the text with the code that the summarizer uses. "
    'A case\'s bucket is `int(sha256("split:467 U.S. 837"), 16) % 100`, from its citation, or its docket number where '
    "it has none: 0 to 9 are test, 10 to 13 validation and the rest train. A case with both names takes the more "
    "held-out side, and the landmark cases of Bauer et al. (2023) are test.",
    "limitations": [
        "Volumes 502 to 539 were scanned: they have misread letters, and some footnotes remain in the text.",
        "From volume 540 on, only the cases that came as a PDF have a syllabus.",
        "Recent and obscure cases have few quoters, so an empty `quoted` does not mean that no sentence matters.",
    ],
}

_KINDS: dict[str, Kind] = {"Opinion": "majority", "Concurrence": "concurrence", "Dissent": "dissent"}
_SLIP_CAPTION = re.compile(r"\[\w+\.?\s+\d{1,2},\s+\d{4}\s*\]|Decided\s+\w+\s+\d{1,2},\s+\d{4}")
_SYLLABUS_HEADING = re.compile(r"^\s*Syllabus\s*$", re.M)
_SYLLABUS_ONLY = re.compile(rf"Held: .*|{VOTES}.*|.* argued the cause for .*")
_AFTER_STATEMENT = re.compile(r"[Aa]fter (?:making the \w+ statement|stating the (?:case|facts))")
"""In early volumes a statement of the facts follows the syllabus, often with nothing to mark where it starts."""
_MOST_WORDS_BEFORE_STATEMENT = 600
_FEWEST_SYLLABUS_WORDS = 20
_LONGEST_SYLLABUS_SHARE = 0.75


def label(case: Case) -> LabelledCase:
    syllabus, opinions, notes = _read_file(case, case.files[0])
    lead = opinions.pop(0) if opinions and case.has_lead else None
    for file in case.files[1:]:
        _, more_opinions, more_notes = _read_file(case, file)
        opinions, notes = opinions + more_opinions, notes + more_notes
    if lead and _holds_syllabus(case.files[0], lead):
        lead = None
    if not (lead or opinions):
        raise UnusableError("cases with no opinion that can be told from the syllabus")
    fault = "lead opinions that are missing or run into the syllabus"
    if lead:
        fault = _syllabus_fault(syllabus, lead, case.files[0])
    facts = CaseFacts(case.id, case.split, case.name, case.year, [case.id, *case.aliases], case.scdb_id)
    labelled = label_case(facts, [lead, *opinions], () if fault else syllabus, notes)
    labelled.omissions = [fault] if fault else []
    return labelled


def _read_file(case: Case, file: CaseFile) -> tuple[list[str], list[Opinion], list[str]]:
    """Its syllabus, opinions and footnotes."""
    head, text, notes = scanned_volumes.Mended("", file.text, [])
    if case.volume in scanned_volumes.VOLUMES and f"Page {case.volume} U" not in text:
        head, text, notes = scanned_volumes.mend(text)
    elif (case.volume or FIRST_SLIP_VOLUME) >= FIRST_SLIP_VOLUME and not file.asides:
        text = text[caption.end() :] if (caption := _SLIP_CAPTION.search(text, 0, 4000)) else text
    document = parse_document(text, file.asides)
    opinions = [opinion for opinion in document.opinions if opinion.sentences]
    if opinions and opinions[0].kind == "opinion":
        opinions[0].kind = _KINDS.get(file.opinion_type, "opinion")
    if document.syllabus and not head:
        start, end = document.syllabus
        heading = None if file.asides else _SYLLABUS_HEADING.search(text, 0, start)
        syllabus = read_syllabus(text, (heading.end() if heading else start, end), file.asides)
    else:
        syllabus = read_syllabus(head, (0, len(head)))
    return syllabus, opinions, [*notes, *notes_of(text, file.asides, opinions)]


def _holds_syllabus(file: CaseFile, lead: Opinion) -> bool:
    """With no byline to show where the syllabus ends, the "opinion" may start inside it."""
    if any(_SYLLABUS_ONLY.fullmatch(sentence.text) for sentence in lead.sentences[:40]):
        return True
    return not lead.authors and lead.kind != "per-curiam" and bool(_SYLLABUS_HEADING.search(file.text, 0, 3000))


def _syllabus_fault(syllabus: list[str], lead: Opinion, file: CaseFile) -> str:
    words = sum(len(sentence.split()) for sentence in syllabus)
    if words < _FEWEST_SYLLABUS_WORDS:
        return NO_SUMMARY
    if words > _LONGEST_SYLLABUS_SHARE * sum(len(sentence.text.split()) for sentence in lead.sentences):
        return "syllabi nearly as long as their opinion (the opinion is kept)"
    if words > _MOST_WORDS_BEFORE_STATEMENT and _AFTER_STATEMENT.search(file.text, 0, lead.sentences[0].start or 0):
        return "syllabi that run into the statement of the case (the opinion is kept)"
    return ""


def _listed(cases: list[Case], only: Collection[str], skipped: Skipped) -> list[Case]:
    found = {case.id for case in cases}
    for name in (name for name in only if name not in found):
        skipped.add(name, ids.MISSING)
    for case in (case for case in cases if case.id not in only):
        skipped.add(case.files[0].name, ids.UNLISTED)
    return [case for case in cases if case.id in only]


def build(arguments: argparse.Namespace, skipped: Skipped) -> Counts:
    decisions = read_scdb(arguments.scdb) if arguments.scdb else {}
    only = dict.fromkeys(ids.read_ids(arguments.only)) if arguments.only else None
    cases = list(with_slip_opinions(read_cases(arguments.sources, skipped, only), arguments.slip_opinions, skipped))
    if only is not None:
        cases = _listed(cases, only, skipped)
    add_citations(cases, decisions)
    card = CARD | {"sources": ["us-reports", "scdb"] if decisions else ["us-reports"]}
    return write_corpus(arguments.output, [(case.id, case) for case in cases], label, card, skipped)


def main(argv: list[str] | None = None) -> None:
    parser = command.make_parser(__doc__)
    parser.add_argument("sources", nargs="+", type=Path, help="U.S. Reports text files, or folders or archives of them")
    parser.add_argument("--slip-opinions", nargs="+", type=Path, default=[], metavar="PATH", help="the Court's PDFs")
    parser.add_argument("--scdb", metavar="CSV", help="the Supreme Court Database, to map docket numbers to citations")
    parser.add_argument("--only", type=Path, metavar="FILE", help="take these citations or docket numbers, one a line")
    command.run(build, parser.parse_args(argv))


if __name__ == "__main__":
    main()

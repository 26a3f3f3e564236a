"""Build a summarization dataset from Caselaw Access Project volumes, with their headnotes as references."""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path

from modeling_memsum.readers.case_json import read_case
from modeling_memsum.readers.decoding import decode
from modeling_memsum.readers.html import read_html
from modeling_memsum.records.skipped import Skipped, UnusableError

from . import command
from .corpus import write_corpus
from .files import read_files
from .headnotes import tagged_headnotes
from .labelling import CaseFacts, LabelledCase, label_source, year_of
from .splits import Split, filing_name, split_of
from .writing import Counts

CARD = {
    "name": "Caselaw Access Project opinions with headnotes",
    "description": "Opinions in sentences, with the reporter's headnotes and the sentences that later cases quote.",
    "sources": ["caselaw-access-project"],
    "recipe": "`python -m dataset_scripts.caselaw_access_project` reads each case's HTML, where the headnotes are "
    "tagged. They are the reference, less their topic lines, and no head matter is in the text. A case's split comes "
    "from a hash of its citation.",
    "limitations": ["The text was scanned, and has misread letters.", "Many volumes have their headnotes redacted."],
}

CaseFiles = dict[str, bytes]
"""By suffix: the JSON has a case's citations, and only the HTML tells headnotes from other head matter."""


def read_volumes(sources: Iterable[Path]) -> Iterator[tuple[str, tuple[str, CaseFiles]]]:
    """Holds one volume in memory, to pair `json/0001-01.json` or `cases/0001-01.json` with `html/0001-01.html`."""
    files = (file for file in read_files(sources, (".json", ".html")) if not file[0].name.endswith("Metadata.json"))
    for volume, members in groupby(files, key=lambda file: _volume_of(file[0])):
        cases: dict[str, CaseFiles] = defaultdict(dict)
        for path, data in members:
            cases[path.stem][path.suffix.lower()] = data
        names = {stem: f"{volume.resolve().name}/{stem}" for stem in sorted(cases)}
        yield from ((name, (name, cases[stem])) for stem, name in names.items())


def _volume_of(path: Path) -> Path:
    return path.parent.parent if path.parent.name.lower() in ("json", "cases", "html") else path.parent


def label(case: tuple[str, CaseFiles], split: Split | None = None) -> LabelledCase:
    name, files = case
    try:
        record = json.loads(decode(files.get(".json", b"{}")))
        citations = [citation["cite"] for citation in record.get("citations", [])]
    except (ValueError, AttributeError, KeyError, TypeError) as error:
        raise UnusableError("files that are not the JSON of a case") from error
    source = read_html(decode(files[".html"])) if ".html" in files else read_case(record)
    case_id = filing_name(citations, name)
    facts = CaseFacts(
        case_id,
        split or split_of(case_id),
        name=record.get("name_abbreviation") or source.title or "",
        year=year_of(record.get("decision_date") or ""),
        citations=citations,
        key=record.get("id"),
    )
    return label_source(facts, source, tagged_headnotes(source))


def build(arguments: argparse.Namespace, skipped: Skipped) -> Counts:
    cases = read_volumes(arguments.sources)
    return write_corpus(arguments.output, cases, partial(label, split=arguments.split), CARD, skipped)


def main(argv: list[str] | None = None) -> None:
    parser = command.make_parser(__doc__, with_split=True)
    parser.add_argument("sources", nargs="+", type=Path, help="volumes as archives or folders, or a folder of them")
    command.run(build, parser.parse_args(argv))


if __name__ == "__main__":
    main()

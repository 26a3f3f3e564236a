"""Build a summarization dataset from CourtListener's bulk CSV files or API JSON, with syllabi or headnotes."""

import argparse
import json
import re
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby
from pathlib import Path

from modeling_memsum.readers.case_json import read_case
from modeling_memsum.readers.html import read_html
from modeling_memsum.records import Row
from modeling_memsum.records.paths import find_files
from modeling_memsum.records.skipped import Skipped, UnusableError

from . import command
from .corpus import write_corpus
from .courtlistener_files import SUFFIXES, Table, read_files
from .headnotes import headnote_sentences, tagged_headnotes
from .labelling import CaseFacts, LabelledCase, label_source, year_of
from .progress import show_progress
from .splits import Split, filing_name, split_of
from .writing import Counts

CARD = {
    "name": "CourtListener opinions with syllabi and headnotes",
    "description": "Opinions in sentences, with their syllabus or headnotes and the sentences that later cases quote.",
    "sources": ["courtlistener"],
    "recipe": "`python -m dataset_scripts.courtlistener` joins each cluster to its opinions and citations. The "
    "reference is its `syllabus`, or else its `headnotes`, and a copy printed above the opinion is removed. A case's "
    "split comes from a hash of its citation, or of its cluster's id.",
    "limitations": [
        "Some courts' syllabi are lists of topics rather than prose.",
        "It includes the cases that CourtListener hides from search engines (`blocked`) for the parties' privacy.",
    ],
}

Cluster = dict[Table, list[Row]]


def read_clusters(sources: Iterable[Path], skipped: Skipped) -> Iterator[tuple[str, Cluster]]:
    """The files come in no order and outgrow any memory, so they are joined in a temporary database."""
    with closing(sqlite3.connect("")) as database:
        database.execute(
            "CREATE TABLE records (cluster TEXT, kind TEXT, id TEXT, record BLOB, UNIQUE (cluster, kind, id))"
        )
        records = read_files(find_files(sources, SUFFIXES), skipped)
        for table, record in show_progress(records, "Reading files"):
            packed = zlib.compress(json.dumps(record).encode(), level=1)
            row = (_cluster_id(table, record), table, str(record.get("id")), packed)
            database.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", row)
        joined = database.execute("SELECT cluster, kind, record FROM records ORDER BY cluster, kind, id")
        for cluster_id, rows in groupby(joined, key=lambda row: row[0]):
            cluster: Cluster = {"clusters": [], "opinions": [], "citations": []}
            for _, table, packed in rows:
                cluster[table].append(json.loads(zlib.decompress(packed)))
            yield f"cluster {cluster_id}", cluster


def _cluster_id(table: Table, record: Row) -> str:
    link = re.search(r"/clusters/(\d+)", str(record.get("cluster")))
    number = record.get("id" if table == "clusters" else "cluster_id") or (link and link[1])
    return str(number or f"of opinion {record.get('id')}").removesuffix(".0")  # As pandas saves a column with gaps.


def label(cluster: Cluster, split: Split | None = None) -> LabelledCase:
    if not (opinions := cluster["opinions"]):
        raise UnusableError("clusters whose opinions are in none of the files")
    head = cluster["clusters"][0] if cluster["clusters"] else {}
    source = read_case({"opinions": _with_versions(opinions)})
    cited_as = [*cluster["citations"], *(head.get("citations") or [])]
    citations = [f"{cite['volume']} {cite['reporter']} {cite['page']}" for cite in cited_as if isinstance(cite, dict)]
    case_id = filing_name(citations, f"cluster {_cluster_id('opinions', opinions[0])}")
    facts = CaseFacts(
        case_id,
        split or split_of(case_id),
        name=head.get("case_name") or "",
        year=year_of(head.get("date_filed") or ""),
        citations=citations,
        scdb_id=head.get("scdb_id") or None,
    )
    summary = _sentences(head.get("syllabus")) or _sentences(head.get("headnotes")) or tagged_headnotes(source)
    return label_source(facts, source, summary, may_print_it=True)


def _with_versions(opinions: list[Row]) -> list[Row]:
    """Gives bulk rows the `main_version` that the export omits, as CourtListener's `merge_opinion_versions` sets it:
    of a cluster's opinions that were downloaded from one address, the latest supersedes the rest.
    """

    def origin(opinion: Row) -> tuple[str, str]:
        return opinion["type"], (opinion.get("download_url") or "").partition("://")[2] or str(opinion["id"])

    by_age = sorted(opinions, key=lambda opinion: opinion.get("date_created") or "")
    latest = {origin(opinion): opinion["id"] for opinion in by_age}
    return [
        opinion
        if "main_version" in opinion or "main_version_id" in opinion or latest[origin(opinion)] == opinion["id"]
        else {**opinion, "main_version": latest[origin(opinion)]}
        for opinion in opinions
    ]


def _sentences(field: str | None) -> list[str]:
    """The field is plain text for a scraped case, and markup for a scanned one."""
    if not field or not re.search(r"</\w+>", field):
        return headnote_sentences(field or "")
    return tagged_headnotes(read_html(f"<headnotes>{field}</headnotes>"))


def build(arguments: argparse.Namespace, skipped: Skipped) -> Counts:
    clusters = read_clusters(arguments.sources, skipped)
    return write_corpus(arguments.output, clusters, partial(label, split=arguments.split), CARD, skipped)


def main(argv: list[str] | None = None) -> None:
    parser = command.make_parser(__doc__, with_split=True)
    parser.add_argument(
        "sources", nargs="+", type=Path, help="opinion-clusters, opinions and citations CSVs, or JSON, or their folders"
    )
    command.run(build, parser.parse_args(argv))


if __name__ == "__main__":
    main()

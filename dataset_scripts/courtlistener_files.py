"""The clusters, opinions and citations in CourtListener's bulk CSV files and in its API's JSON."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, permutations
from pathlib import Path
from typing import Any, Literal

from modeling_memsum.errors import InputError
from modeling_memsum.readers.case_json import TEXT_FIELDS as TEXT_FIELDS
from modeling_memsum.records import Row
from modeling_memsum.records.columns import column_key
from modeling_memsum.records.files import open_bytes, read_records
from modeling_memsum.records.skipped import Skipped
from modeling_memsum.records.tables import stream_table

Table = Literal["clusters", "opinions", "citations"]
Pages = dict[str, list[str]]
"""The places of the pages of results that link to a `next` one, and to a `previous` one."""

SUFFIXES = (".csv", ".csv.bz2", ".json", ".jsonl")

_MARKS: dict[Table, set[str]] = {
    "clusters": {"id", "case_name", "syllabus"},
    "opinions": {"id", "type", "plain_text"},
    "citations": {"cluster_id", "volume", "reporter", "page"},
}
_FACTS = ("date_filed", "headnotes", "ordering_key", "scdb_id", "author_str", "per_curiam")
_VERSIONS = ("main_version_id", "download_url", "date_created")
_COLUMNS = {column_key(name): name for name in chain(*_MARKS.values(), TEXT_FIELDS, _FACTS, _VERSIONS)}
# The export is PostgreSQL's COPY with every value quoted. Its options have changed over the years: a quote inside a
# value is now \" (ESCAPE '\'), and was doubled before; for a time the quote was a backtick.
_BACKTICKS = re.compile(rb"\A[^\n]*\n`")
_DOUBLED = re.compile(rb'"(?<![,\n"\\]")"')
_ESCAPED = re.compile(rb'\\"[^",\r\n]')
_DIALECT_SEARCH_BYTES = 1 << 24


def read_files(paths: Iterable[Path], skipped: Skipped) -> Iterator[tuple[Table, Row]]:
    pages: Pages = {"next": [], "previous": []}
    for path in paths:
        yield from _read_file(path, skipped, pages)
    # The links are opaque, but a whole run of pages has as many one way as the other.
    for link, opposite in permutations(pages):
        for place in pages[link][len(pages[opposite]) :]:
            skipped.add(place, f"pages of results whose `{link}` page is in none of the files")


def _read_file(path: Path, skipped: Skipped, pages: Pages) -> Iterator[tuple[Table, Row]]:
    is_csv = ".csv" in path.name.lower()
    for place, record in _csv_records(path, skipped) if is_csv else _json_records(path, skipped, pages):
        if table := _table_of(record):
            yield table, record
        elif is_csv:
            skipped.add(path.name, "files that hold no clusters, opinions or citations")
            return
        else:
            skipped.add(place, "records that are not a cluster or an opinion")


def _table_of(record: Any) -> Table | None:
    return next((table for table, keys in _MARKS.items() if isinstance(record, dict) and keys <= record.keys()), None)


def _csv_records(path: Path, skipped: Skipped) -> Iterator[tuple[str, Row]]:
    with open_bytes(str(path)) as file:
        dialect = _dialect(file.read(_DIALECT_SEARCH_BYTES))
    for row in stream_table(str(path), ["id"], skipped.add, **dialect):
        yield row.place, {_COLUMNS[key]: value for key, value in row.by_key.items() if key in _COLUMNS}


def _dialect(head: bytes) -> dict[str, Any]:
    if _BACKTICKS.match(head):
        return {"quotechar": "`"}
    if _DOUBLED.search(head) and not _ESCAPED.search(head):
        return {}
    return {"escapechar": "\\"}


def _json_records(path: Path, skipped: Skipped, pages: Pages) -> Iterator[tuple[str, Any]]:
    try:
        with open_bytes(path) as file:
            for unit, number, value in read_records(file, path.name):
                place = f"{path.name}, {unit} {number}"
                if isinstance(value, InputError):
                    skipped.add(place, "records that are not valid JSON")
                else:
                    yield from ((place, record) for record in _unwrapped(value, place, pages))
    except InputError:
        skipped.add(path.name, "files that are not valid JSON, or are cut short")


def _unwrapped(value: Any, place: str, pages: Pages) -> Iterator[Any]:
    """The objects in a list, a page of results, or a cluster that was saved together with its opinions."""
    if isinstance(value, list):
        yield from (record for item in value for record in _unwrapped(item, place, pages))
        return
    keys = ("results", "cluster", "opinions", "sub_opinions") if isinstance(value, dict) else ()
    nested = [value[key] for key in keys if isinstance(value.get(key), list | dict)]
    if _table_of(value) or not nested:
        yield value
    for link in pages:
        if nested and value.get(link):
            pages[link].append(place)
    records = _unwrapped(nested, place, pages)
    yield from (record for record in records if not isinstance(record, str))  # A string is only a link.

"""Opinions with their references, from a benchmark file or a dataset."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..records import Row
from ..records.files import Record, open_bytes, read_records
from ..records.hub_datasets import read_splits
from .briefs import SENTENCE_COLUMNS, is_labelled


def load_rows(data: str | Path, split: str = "test", limit: int | None = None) -> list[Row]:
    """The first `limit` rows, each with `sentences`, `syllabus` and `quoted`. Either reference may be empty.

    Rows of the briefs dataset have its labels instead.

    `data` is a JSON Lines or Parquet file, a folder of JSON Lines files named by split, a dataset folder or a Hub id.
    A dataset also has the split "all".
    """
    rows = read_rows(data, split, limit)
    if not any(row["syllabus"] or row["quoted"] or is_labelled(row) for row in rows):
        raise InputError(f"{data} has no row with a `syllabus`, `quoted` sentences or a `holding` to score against.")
    return rows


def read_rows(data: str | Path, split: str, limit: int | None = None) -> list[Row]:
    """As `load_rows`, but the rows need no reference."""
    if limit is not None and limit < 1:
        raise InputError(f"The limit must be at least 1, not {limit}.")
    path = Path(data)
    names = [f"{split}.jsonl{packing}" for packing in (".xz", ".gz", ".bz2", "")]
    files = [file for file in (path, *(path / name for name in names)) if file.is_file()]
    if not path.exists() and (path.is_absolute() or len(path.parts) != 2 or ".json" in path.name):
        raise InputError(f"{data}: no such file or folder.")
    if files:
        records = _read_file(files[0])
    else:
        records = chain(*read_splits(str(data), split=None if split == "all" else split).values())
    return [_checked(row, f"{data}, {unit} {number}") for unit, number, row in islice(records, limit)]


def _read_file(path: Path) -> Iterator[Record]:
    with open_bytes(path) as file:
        yield from read_records(file, path.name, ["sentences"])


def _checked(row: Any, place: str) -> Row:
    if isinstance(row, InputError):
        raise InputError(f"{place} is {row}.")
    if not isinstance(row, dict) or not _is_list_of(str, row.get("sentences")) or not "".join(row["sentences"]).strip():
        raise InputError(
            f"{place} needs `sentences`, the opinion as a list of strings. "
            "`python -m dataset_scripts.pairs` makes such rows from texts and summaries."
        )
    row = row | {"syllabus": row.get("syllabus") or [], "quoted": row.get("quoted") or []}
    if not _is_list_of(str, row["syllabus"]):
        raise InputError(f"{place}: `syllabus` must be a list of sentences.")
    if not _is_list_of(list, row["quoted"]) or not all(
        _is_list_of(int, pair) and len(pair) == 2 and 0 <= pair[0] < len(row["sentences"]) for pair in row["quoted"]
    ):
        raise InputError(f"{place}: `quoted` must be a list of [sentence index, count] pairs.")
    # A corpus with references may use these common words for columns of its own.
    if is_labelled(row) or (isinstance(row.get("holding"), list) and not (row["syllabus"] or row["quoted"])):
        row |= {column: row.get(column) or [] for column in SENTENCE_COLUMNS}
        for column in SENTENCE_COLUMNS:
            if not _is_list_of(int, row[column]) or not all(0 <= i < len(row["sentences"]) for i in row[column]):
                raise InputError(f"{place}: `{column}` must be a list of sentence indices, from 0.")
    return row


def _is_list_of(kind: type, value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)

"""Opinions with their references, from a benchmark file or a dataset."""

import json
import lzma
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import InputError
from ..records import Row


def load_rows(data: str | Path, split: str = "test", limit: int | None = None) -> list[Row]:
    """The first `limit` rows, each with `sentences`, `syllabus` and `quoted`. Either reference may be empty.

    `data` is a .jsonl, .jsonl.xz or .parquet file, a folder of JSON Lines files named by split, a dataset folder or a
    Hub id. A dataset also has the split "all".
    """
    if limit is not None and limit < 1:
        raise InputError(f"The limit must be at least 1, not {limit}.")
    path = Path(data)
    files = [file for file in (path, path / f"{split}.jsonl.xz", path / f"{split}.jsonl") if file.is_file()]
    if not path.exists() and (path.is_absolute() or len(path.parts) != 2 or ".json" in path.name):
        raise InputError(f"{data}: no such file or folder.")
    source = _read_file(files[0]) if files else _read_dataset(str(data), split)
    rows = [_checked(row, f"{data}, row {number}") for number, row in enumerate(islice(source, limit), 1)]
    if not any(row["syllabus"] or row["quoted"] for row in rows):
        raise InputError(f"{data} has no row with a `syllabus` or `quoted` sentences to score against.")
    return rows


def _read_file(path: Path) -> Iterator[Any]:
    return _read_parquet(path) if path.suffix.lower() == ".parquet" else _read_lines(path)


def _read_parquet(path: Path) -> Iterator[Any]:
    try:
        for batch in pq.ParquetFile(path).iter_batches(batch_size=256):
            yield from batch.to_pylist()
    except (OSError, pa.ArrowException) as error:
        raise InputError(f"Cannot read {path} as Parquet: {error}") from None


def _read_lines(path: Path) -> Iterator[Any]:
    try:
        with (lzma.open if path.suffix.lower() == ".xz" else open)(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    yield from [json.loads(line)] if line.strip() else []
                except json.JSONDecodeError as error:
                    raise InputError(f"{path}, line {number} is not JSON: {error.msg}.") from None
    except (OSError, EOFError, UnicodeDecodeError, lzma.LZMAError) as error:
        raise InputError(f"Cannot read {path} as JSON Lines in UTF-8: {error}") from None


def _read_dataset(name: str, split: str) -> Iterator[Any]:
    try:
        from datasets import load_dataset  # Slow to import, and a file does not need it.
    except ImportError as error:
        raise InputError("Reading a dataset needs `datasets`: install the extra, memsum[evaluate].") from error

    try:
        splits = load_dataset(name, streaming=True)
        if split in (*splits, "all"):
            yield from chain(*splits.values()) if split == "all" else splits[split]
            return
    except Exception as error:  # The library's errors for a missing or malformed dataset share no base class.
        raise InputError(f"Cannot load the dataset {name}: {' '.join(str(error).split())}") from error
    raise InputError(f"{name} has no split {split!r}, only {', '.join(splits)}.")


def _checked(row: Any, place: str) -> Row:
    if not isinstance(row, dict) or not _is_list_of(str, row.get("sentences")) or not "".join(row["sentences"]).strip():
        raise InputError(f"{place} needs `sentences`, the opinion as a list of strings.")
    row = row | {"syllabus": row.get("syllabus") or [], "quoted": row.get("quoted") or []}
    if not _is_list_of(str, row["syllabus"]):
        raise InputError(f"{place}: `syllabus` must be a list of sentences.")
    if not _is_list_of(list, row["quoted"]) or not all(
        _is_list_of(int, pair) and len(pair) == 2 and 0 <= pair[0] < len(row["sentences"]) for pair in row["quoted"]
    ):
        raise InputError(f"{place}: `quoted` must be a list of [sentence index, count] pairs.")
    return row


def _is_list_of(kind: type, value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)

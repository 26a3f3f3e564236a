"""Rows of a CSV, JSON, JSON Lines or Parquet file, as people save them. Only a JSON array is held in memory."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from lzma import LZMAError
from pathlib import PurePath
from typing import IO, Any

import fsspec
import pyarrow as pa
import pyarrow.parquet as pq

from modeling_memsum.errors import InputError
from modeling_memsum.readers.formats import detect_encoding

from .skipped import Skipped

Columns = Sequence[str | tuple[str, ...]]
"""A tuple stands for any one of its names."""

_LONGEST_CELL = 2**31 - 1
_OTHER_NAMES = {"docketnumber": "docket", "docketno": "docket", "opinionsummary": "summary"}
_HEADER_SEARCH_LINES = 20
_BLOCK = 1 << 20
_JSON_LINES = re.compile(r'\s*\{\s*"')
_JSON_ARRAY = re.compile(r"\s*\[\s*[{\]]")


@dataclass(frozen=True)
class Row:
    place: str
    """The file and row, for messages."""
    cells: dict[str, Any]
    """By `column_key`."""

    @classmethod
    def of(cls, place: str, record: Mapping[str, Any]) -> "Row":
        return cls(place, {column_key(name): value for name, value in record.items()})

    def __getitem__(self, column: str) -> str:
        return _as_text(self.value(column))

    def value(self, *names: str) -> Any:
        """Of the first of these columns that the row has, as the file typed it."""
        return next((self.cells[key] for key in map(column_key, names) if key in self.cells), None)


def column_key(name: str) -> str:
    """`Docket Number`, `docket_number` and `docket` are one column."""
    key = re.sub(r"[\W_]", "", name.lower())
    return _OTHER_NAMES.get(key, key)


def read_table(source: str, required: Columns) -> list[Row]:
    """The rows of a path or URL, each of which has the required columns."""
    if rows := list(stream_table(source, required)):
        return rows
    raise InputError(f"{source} has no rows.")


def stream_table(source: str, required: Columns, skipped: Skipped | None = None, **dialect: Any) -> Iterator[Row]:
    """A malformed row is named in `skipped`, or raises an `InputError` if there is none. `dialect` is `csv`'s."""
    csv.field_size_limit(_LONGEST_CELL)
    for row in _rows(source, required, dialect):
        if isinstance(row, Row):
            yield row
        elif skipped is None:
            raise InputError(f"{row[0]}: {row[1]}.")
        else:
            skipped.add(*row)


def check_columns(source: str, names: Iterable[str], required: Columns) -> None:
    names = list(names)
    if missing := _missing(names, required):
        raise InputError(f"{source} has no column {missing[0]}. It has: {', '.join(map(repr, names))[:300]}.")


@contextmanager
def open_bytes(source: str) -> Iterator[IO[bytes]]:
    """A path or URL, unpacked as it is read if its name ends in .gz, .bz2 or .xz."""
    with ExitStack() as stack:
        try:
            file = stack.enter_context(fsspec.open(source, "rb", compression="infer", expand=False))
        except Exception as error:  # Each of fsspec's protocols raises its own errors.
            raise InputError(f"Cannot read {source} ({type(error).__name__}). Check the path or URL.") from error
        try:
            yield file
        except UnicodeError as error:
            raise InputError(f"{source} is not text in one encoding. Save it in UTF-8.") from error
        except (OSError, EOFError, LZMAError, pa.ArrowException) as error:
            raise InputError(f"{source} is damaged or cut short ({error}).") from error


_Fault = tuple[str, str]
"""A row's place, and what is wrong with it."""


def _rows(source: str, required: Columns, dialect: dict[str, Any]) -> Iterator[Row | _Fault]:
    with open_bytes(source) as file:
        first = file.read(_BLOCK)
        if first.startswith(b"PAR1"):
            yield from _parquet_rows(pq.ParquetFile(file), source, required)
            return
        if first.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise InputError(f"{source} is a workbook or an archive. Save the table as CSV.")
        # Only a block with more than ASCII in it tells one encoding from another.
        blocks = chain([first], iter(lambda: file.read(_BLOCK), b""))
        encoding = detect_encoding(next((block for block in blocks if not block.isascii()), first))
    with open_bytes(source) as file:
        lines = io.TextIOWrapper(file, encoding or "utf-8", newline="")
        head = [line.lstrip("\ufeff") for line in islice(lines, _HEADER_SEARCH_LINES)]
        if _JSON_ARRAY.match("".join(head)):
            yield from _json_rows(_array_entries("".join([*head, *lines]), source), required)
        elif _JSON_LINES.match("".join(head)) or ".jsonl" in PurePath(source).name.lower():
            yield from _json_rows(_line_entries(chain(head, lines), source), required)
        else:
            yield from _csv_rows(head, lines, source, required, dialect)


def _parquet_rows(file: pq.ParquetFile, source: str, required: Columns) -> Iterator[Row]:
    check_columns(source, file.schema_arrow.names, required)
    records = (record for batch in file.iter_batches(batch_size=64) for record in batch.to_pylist())
    return (Row.of(_place(source, "row", number), record) for number, record in enumerate(records, 1))


def _array_entries(text: str, source: str) -> Iterator[tuple[str, Any]]:
    try:
        return ((_place(source, "entry", number), record) for number, record in enumerate(json.loads(text), 1))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source} is not valid JSON: {error}.") from error


def _line_entries(lines: Iterable[str], source: str) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(lines, 1):
        if line.strip() == "{":
            raise InputError(f"{source} has an object over several lines. Put one on each line, or all in a [list].")
        try:
            yield from [(_place(source, "line", number), json.loads(line))] if line.strip(" \t\r\n\x1a") else []
        except (ValueError, RecursionError):
            yield _place(source, "line", number), None


def _json_rows(entries: Iterable[tuple[str, Any]], required: Columns) -> Iterator[Row | _Fault]:
    """A row may lack a column, but a file in which every row does was misunderstood."""
    lacking, any_whole = None, False
    for place, record in entries:
        if not isinstance(record, dict):
            yield place, "not a valid JSON object"
        elif missing := _missing(record, required):
            lacking = lacking or (place, record)
            yield place, f"no column {missing[0]}"
        else:
            any_whole = True
            yield Row.of(place, record)
    if lacking and not any_whole:
        check_columns(*lacking, required)


def _csv_rows(
    head: list[str], rest: Iterable[str], source: str, required: Columns, dialect: dict[str, Any]
) -> Iterator[Row | _Fault]:
    delimiter, number, header = _find_header(head, source, required)
    reader = csv.reader(chain(head[number:], rest), delimiter=delimiter, skipinitialspace=True, strict=True, **dialect)
    try:
        for cells in reader:
            number += 1
            cells = [cell.strip("\x1a").strip() for cell in cells]
            if any(cells[len(header) :]):
                yield _place(source, "row", number), "more cells than the header; put its text in quotes"
            elif any(cells) and [column_key(cell[:99]) for cell in cells] != header:
                yield Row(_place(source, "row", number), dict(zip(header, cells, strict=False)))
    except csv.Error as error:
        raise InputError(f"{source}, row {number + 1} has unbalanced quotes: {error}.") from error


def _find_header(head: list[str], source: str, required: Columns) -> tuple[str, int, list[str]]:
    """The separator, number and keys of the first line that names the required columns. A title may stand above."""
    if not "".join(head).strip():
        raise InputError(f"{source} has no rows.")
    candidates = [
        (delimiter, number, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []))
        for number, line in enumerate(head, 1)
        for delimiter in ",;\t|"
    ]
    delimiter, number, names = min(candidates, key=lambda found: (len(_missing(found[2], required)), len(found[2]) < 2))
    check_columns(source, names, required)
    keys = [column_key(name) for name in names]
    for name in chain.from_iterable(map(_alternatives, required)):
        if keys.count(column_key(name)) > 1:
            raise InputError(f"{source} has more than one column {name!r}. Keep one.")
    return delimiter, number, keys


def _place(source: str, unit: str, number: int) -> str:
    """Without the folder, since the list of skipped rows travels with the dataset."""
    return f"{PurePath(source).name}, {unit} {number}"


def _missing(names: Iterable[str], required: Columns) -> list[str]:
    keys = set(map(column_key, names))
    absent = [wanted for wanted in map(_alternatives, required) if keys.isdisjoint(map(column_key, wanted))]
    return [" or ".join(map(repr, wanted)) for wanted in absent]


def _alternatives(column: str | tuple[str, ...]) -> tuple[str, ...]:
    return (column,) if isinstance(column, str) else column


def _as_text(value: object) -> str:
    if isinstance(value, list):  # A summary in sentences.
        return " ".join(map(_as_text, value))
    return "" if value is None else str(value).strip()

"""The records of a JSON Lines, JSON, CSV or Parquet file, as people save them. Only a JSON array is held in memory.

An InputError says what is wrong without repeating the file's name, as a reader of documents does.
"""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from ..readers.decoding import decode, detect_encoding
from ..readers.limits import MAX_FILE_BYTES, MEGABYTE
from ..readers.streams import as_input_error, buffered, decompressed, seekable
from .columns import Columns, column_key, find_header

_LONGEST_CELL = 2**31 - 1
_HEADER_SEARCH_LINES = 20
_MARKS = b"\xef\xbb\xbf\x1a \t\n"  # With the byte-order mark, and the end mark of DOS.
_FENCE = "```"  # Closes a table that was copied from Markdown.
_JSON_ARRAY = re.compile(rb"\[\s*[{\]]")
_JSON_OBJECT = re.compile(rb'\{\s*"')
_JSON_NAME = re.compile(r"\.(?:jsonl?|ndjson)(?:\.\w+)?$", re.I)


class Record(NamedTuple):
    unit: str
    """What `number` counts, from 1: a line, row or entry."""
    number: int
    value: Any
    """What the file holds there, or an InputError that says why it cannot be read."""


@contextmanager
def open_bytes(source: str | Path) -> Iterator[io.BufferedReader]:
    """A path or URL, decompressed as it is read. An InputError raised meanwhile is given the source's name."""
    try:
        with ExitStack() as stack:
            with as_input_error():
                file = decompressed(stack.enter_context(_open(str(source))))
            yield file
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


@contextmanager
def _open(source: str) -> Iterator[io.BufferedReader]:
    if "://" not in source:
        with Path(source).open("rb") as file:
            yield file
        return
    import fsspec

    try:
        remote = fsspec.open(source, "rb", expand=False).open()
    except Exception as error:  # Each protocol raises its own errors.
        raise InputError(f"it cannot be opened ({type(error).__name__}); check the URL") from None
    with io.BufferedReader(remote) if remote.seekable() else buffered(remote) as file:
        yield file


def read_records(file: io.BufferedReader, name: str, required: Columns = (), **dialect: Any) -> Iterator[Record]:
    """An InputError ends the records if the rest of the file cannot be read.

    A CSV file's header is the first line that names the `required` columns. `dialect` is `csv`'s.
    """
    with as_input_error():
        if file.peek().startswith(b"PAR1") or name.lower().endswith(".parquet"):
            yield from _parquet_records(file)
            return
        if file.peek().startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise InputError("this is a workbook or an archive. Save the table as CSV")
        lines = _lines(file)
        head = list(islice(lines, _HEADER_SEARCH_LINES))
        start, lines = b"".join(head).lstrip(_MARKS), chain(head, lines)
        if _JSON_ARRAY.match(start):
            yield from _array_records(b"".join(lines))
        elif _JSON_OBJECT.match(start) or _JSON_NAME.search(name):
            yield from _line_records(lines, name)
        else:
            yield from _csv_records(_decoded(lines), required, dialect)


def _parquet_records(file: io.BufferedReader) -> Iterator[Record]:
    from pyarrow.parquet import ParquetFile

    batches = ParquetFile(seekable(file), buffer_size=MEGABYTE, pre_buffer=False).iter_batches(32, use_threads=False)
    rows = (row for batch in batches for row in batch.to_pylist())
    return (Record("row", number, row) for number, row in enumerate(rows, 1))


def _lines(file: io.BufferedReader) -> Iterator[bytes]:
    """Not yet decoded, since the first are often plain ASCII. Only UTF-16 and UTF-32 must be, to find their ends."""
    encoding = detect_encoding(file.peek()[:4096]) or ""
    is_wide = encoding.lower().startswith(("utf-16", "utf-32"))
    text = io.TextIOWrapper(buffered(file), encoding if is_wide else "latin-1", "replace")
    for number in count(1):
        if not (line := text.readline(MAX_FILE_BYTES + 1)):
            return
        if len(line) > MAX_FILE_BYTES:
            raise InputError(f"line {number} is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB; remove it")
        yield line.encode("utf-8" if is_wide else "latin-1").removeprefix(b"\xef\xbb\xbf")


def _decoded(lines: Iterable[bytes]) -> Iterator[str]:
    """Many lines at a time, since one of a table's is too short to show its encoding."""
    block = bytearray()
    for line in chain(lines, [b""]):
        block += line
        if len(block) > MEGABYTE or not line:
            yield from io.StringIO(decode(bytes(block)))
            block.clear()


def _json(data: bytes) -> Any:
    try:
        with suppress(UnicodeDecodeError):  # Several times quicker for UTF-8, and every shard reads every row.
            return json.loads(data.strip(b"\x1a\n"), strict=False)
        return json.loads(decode(data), strict=False)
    except (ValueError, RecursionError) as error:
        return InputError(f"not valid JSON ({error})")


def _array_records(data: bytes) -> Iterator[Record]:
    if isinstance(entries := _json(data), InputError):
        raise entries
    return (Record("entry", number, entry) for number, entry in enumerate(entries, 1))


def _line_records(lines: Iterator[bytes], name: str) -> Iterator[Record]:
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip(_MARKS))
    for index, (number, line) in enumerate(filled):
        value = _json(line)
        if not index and isinstance(value, InputError) and (line.strip() == b"{" or name.lower().endswith(".json")):
            value = _json(line + b"".join(lines))  # One object, over several lines.
            if isinstance(value, InputError):
                raise InputError(f"line {number} is {value}; put one object on each line, or all in a [list]")
        yield Record("line", number, value)


def _csv_records(lines: Iterator[str], required: Columns, dialect: dict[str, Any]) -> Iterator[Record]:
    csv.field_size_limit(_LONGEST_CELL)
    head = list(islice(lines, _HEADER_SEARCH_LINES))
    if not "".join(head).strip():
        raise InputError("it has no rows")
    delimiter, number, header = find_header(head, required)
    keys = [column_key(name) for name in header]
    reader = csv.reader(chain(head[number:], lines), delimiter=delimiter, skipinitialspace=True, strict=True, **dialect)
    try:
        for cells in reader:
            number += 1
            cells = [cell.strip("\x1a").strip() for cell in cells]
            if any(cells[len(header) :]):
                yield Record("row", number, InputError("more cells than the header; put its text in quotes"))
            elif cells != [_FENCE] and any(cells) and [column_key(cell[:99]) for cell in cells] != keys:
                yield Record("row", number, dict(zip(header, cells + [""] * len(header), strict=False)))
    except csv.Error as error:
        raise InputError(f"row {number + 1} has unbalanced quotes ({error})") from None

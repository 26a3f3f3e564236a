"""Corpora as streams of rows: JSON Lines, Parquet and Hub datasets."""

import bz2
import gzip
import io
import json
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..readers.formats import decode, detect_encoding
from ..readers.limits import MAX_FILE_BYTES, MEGABYTE

HUB = "hf://datasets/"
_JSON_LINES = re.compile(r"\.(?:jsonl|ndjson)(?:\.(?:gz|xz|bz2))?$", re.I)
_BLANK = "\xef\xbb\xbf\ufeff\x1a \t\n"  # With byte-order marks and the end mark of DOS.
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}

Rows = Iterator[tuple[str, Callable[[], Any]]]
"""Each row's name, and a function that gives the row: a process leaves the rows of other shards unparsed."""


def is_corpus(path: Path) -> bool:
    return _is_parquet(path) or _JSON_LINES.search(path.name) is not None


def _is_parquet(path: Path) -> bool:
    return path.suffix.lower() == ".parquet"


def file_rows(path: Path) -> Rows:
    """An InputError ends the rows if the rest of the file cannot be read."""
    try:
        yield from _parquet_rows(path) if _is_parquet(path) else _json_lines(path)
    except InputError:
        raise
    except (OSError, EOFError, ValueError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or f"the file is damaged or cut short ({error}); download it again"
        raise InputError(cause) from None


def _json_lines(path: Path) -> Rows:
    with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as file:
        encoding = detect_encoding(file.peek(4096)[:4096]) or ""
        # Lines of a one-byte encoding are decoded each by itself, since the first ones are often plain ASCII.
        is_wide = encoding.lower().startswith(("utf-16", "utf-32"))
        lines = io.TextIOWrapper(file, encoding if is_wide else "latin-1", "replace")
        for number, line in enumerate(iter(partial(lines.readline, MAX_FILE_BYTES + 1), ""), 1):
            if len(line) > MAX_FILE_BYTES:
                raise InputError(f"line {number} is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB; remove it")
            if number == 1 and line.lstrip(_BLANK).startswith("["):
                raise InputError("this is one JSON array; write one object on each line instead")
            if line.strip(_BLANK):
                yield f"{path}:{number}", partial(_parse, line.encode("utf-8" if is_wide else "latin-1"))


def _parse(line: bytes) -> Any:
    try:
        return json.loads(decode(line), strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the line is not valid JSON ({error})") from None


def _parquet_rows(path: Path) -> Rows:
    from pyarrow.parquet import ParquetFile

    numbers = count(1)
    with ParquetFile(path, buffer_size=MEGABYTE, pre_buffer=False) as file:
        for batch in file.iter_batches(32, use_threads=False):
            for record in batch.to_pylist():
                yield f"{path}:{next(numbers)}", record.copy


def hub_rows(address: str, config: str | None, split: str | None) -> Rows:
    from datasets import load_dataset

    try:
        loaded = load_dataset(address.removeprefix(HUB), config, split=split, streaming=True)
        for name, rows in ({split: loaded} if split else loaded).items():
            for number, record in enumerate(rows.decode(False) if rows.features else rows, 1):
                yield f"{address}:{name}:{number}", record.copy
    except Exception as error:  # The library's failures have no base class.
        raise InputError(f"cannot read {address}: {error}") from error

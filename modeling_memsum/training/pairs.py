"""Reads documents and their summaries from CSV, JSON Lines, Parquet or a Hub dataset, however people lay them out."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..records import Split
from ..records.columns import Columns
from ..records.hub_datasets import read_splits
from ..records.paths import find_files
from ..records.skipped import UnusableError
from ..records.tables import Cells, Skip, as_table, stream_table
from ..text.sentences import split_sentences

TEXT_COLUMNS = ("sentences", "text", "document", "opinion", "article")
SUMMARY_COLUMNS = ("summary", "syllabus", "headnotes", "abstract", "highlights")
UNKNOWN_SPLIT = "rows whose split is not train, validation or test"

TABLES = tuple(
    kind + packing for kind in (".csv", ".tsv", ".json", ".jsonl", ".parquet") for packing in ("", ".gz", ".bz2", ".xz")
)
_SPLIT_NAMES: dict[str, Split] = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("validation", "valid", "val", "dev"), "validation"),
    **dict.fromkeys(("test", "testing"), "test"),
}
_STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
_PRINTED_LIST = re.compile(rf"\[(?:\s*+(?:{_STRING})\s*+,?)*+\s*\]", re.S)


def read_parts(source: str, columns: Columns, config: str | None, skip: Skip) -> Iterator[tuple[str, Iterable[Cells]]]:
    """Each file or Hub split, by name, with its rows."""
    if "://" in source:
        yield Path(source).name, stream_table(source, columns, skip)
    elif Path(source).exists() or source.lower().endswith(TABLES) or not re.fullmatch(r"\w[\w.-]*/[\w.-]+", source):
        for path in find_files([source], TABLES):
            yield path.name, stream_table(str(path), columns, skip)
    else:
        for name, records in read_splits(source, config).items():
            yield name, as_table(records, f"{source}, {name}", columns, skip)


def named_split(name: str) -> Split | None:
    """As in "val.jsonl" or "us_test_data.csv"."""
    return next((_SPLIT_NAMES[word] for word in re.findall("[a-z]+", name.lower()) if word in _SPLIT_NAMES), None)


def is_held_out(number: int) -> bool:
    """Every tenth training row, counted from 0. The second is the first, so that even a few rows have one."""
    return number % 10 == 1


def as_summary(value: Any) -> list[str]:
    summary = as_words(value, "summary")
    return [sentence.text for sentence in split_sentences(summary)] if isinstance(summary, str) else summary


def as_words(value: Any, column: str, keep_blanks: bool = False) -> str | list[str]:
    """A string or a list of sentences. In a CSV cell, a list is as JSON, Python or NumPy printed it."""
    if isinstance(value, str) and _PRINTED_LIST.fullmatch(value):
        try:
            value = [ast.literal_eval(string) for string in re.findall(_STRING, value, re.S)]
        except (SyntaxError, ValueError):
            return value
    if value is None or isinstance(value, str):
        return _whole_characters(value or "").replace("\r\n", "\n").replace("\r", "\n").strip()
    if isinstance(value, list) and all(isinstance(sentence, str) for sentence in value):
        return [" ".join(_whole_characters(sentence).split()) for sentence in value if keep_blanks or sentence.strip()]
    raise UnusableError(f"rows whose {column} is neither a string nor a list of strings")


def _whole_characters(text: str) -> str:
    """Read as Python, a JSON escape leaves a character such as an emoji in two halves."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

"""Build a summarization dataset from your own documents and summaries: CSV, JSON Lines, Parquet or a Hub dataset."""

import argparse
import ast
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from modeling_memsum.hub.cards.sources import SOURCES
from modeling_memsum.document import Opinion
from modeling_memsum.readers import Source
from modeling_memsum.records.columns import Columns
from modeling_memsum.records.hub_datasets import read_splits
from modeling_memsum.records.tables import Cells, as_table, stream_table
from modeling_memsum.text.sentences import as_sentences, split_sentences

from . import command
from .corpus import write_corpus
from .files import find_files
from .labelling import CaseFacts, LabelledCase, label_case, label_source, year_of
from .skipped import Skipped, UnusableError
from .splits import Split
from .writing import Counts

TEXT_COLUMNS = ("sentences", "text", "document", "opinion", "article")
SUMMARY_COLUMNS = ("summary", "syllabus", "headnotes", "abstract", "highlights")
CARD = {
    "name": "Documents and their summaries",
    "description": "Documents in sentences, each with a reference summary, for extractive summarization.",
    "sources": ["user"],
    "recipe": "`python -m dataset_scripts.pairs` cleans and splits each text with the code that the summarizer uses, "
    "and takes a list of sentences as it is. The splits are the source's. Where it has no validation split, every "
    "tenth training row is held out.",
}

_TABLES = tuple(
    kind + packing for kind in (".csv", ".tsv", ".json", ".jsonl", ".parquet") for packing in ("", ".gz", ".bz2", ".xz")
)
_SPLIT_NAMES: dict[str, Split] = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("validation", "valid", "val", "dev"), "validation"),
    **dict.fromkeys(("test", "testing"), "test"),
}
_STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
_PRINTED_LIST = re.compile(rf"\[(?:\s*+(?:{_STRING})\s*+,?)*+\s*\]", re.S)


@dataclass(slots=True)
class Pair:
    facts: CaseFacts
    text: Any
    summary: Any


def write_pairs(
    folder: str | Path,
    sources: Sequence[str | Path],
    *,
    text_column: str | None = None,
    summary_column: str | None = None,
    config: str | None = None,
    split: Split | None = None,
    skipped: Skipped | None = None,
    card: Mapping[str, Any] = CARD,
    read_text: Callable[[str], list[Opinion]] | None = None,
) -> Counts:
    """Write a dataset folder from files, folders or Hub ids. `read_text` is for documents that are not opinions."""
    skipped = Skipped() if skipped is None else skipped
    columns = [
        (text_column,) if text_column else TEXT_COLUMNS,
        (summary_column,) if summary_column else SUMMARY_COLUMNS,
    ]
    parts = [part for source in sources for part in _parts(str(source), columns, config, skipped)]
    pairs = _pairs(parts, columns, split, skipped)
    return write_corpus(Path(folder), pairs, partial(_label, read_text=read_text), card, skipped)


def _parts(
    source: str, columns: Columns, config: str | None, skipped: Skipped
) -> Iterator[tuple[str, Iterable[Cells]]]:
    """Each file or Hub split, by name, with its rows."""
    if "://" in source:
        yield Path(source).name, stream_table(source, columns, skipped.add)
    elif Path(source).exists() or source.lower().endswith(_TABLES) or not re.fullmatch(r"\w[\w.-]*/[\w.-]+", source):
        for path in find_files([source], _TABLES):
            yield path.name, stream_table(str(path), columns, skipped.add)
    else:
        for name, records in read_splits(source, config).items():
            yield name, as_table(records, f"{source}, {name}", columns, skipped.add)


def _pairs(
    parts: list[tuple[str, Iterable[Cells]]], columns: Sequence[tuple[str, ...]], forced: Split | None, skipped: Skipped
) -> Iterator[tuple[str, Pair]]:
    has_validation = any(_named_split(name) == "validation" for name, _ in parts)
    numbers, training_numbers = count(1), count()
    for name, rows in parts:
        for row in rows:
            split = forced or _named_split(row["split"] or name)
            if row["split"] and not split:
                skipped.add(row.place, "rows whose split is not train, validation or test")
                continue
            if split in (None, "train") and not (forced or row["split"] or has_validation):
                split = "validation" if next(training_numbers) % 10 == 1 else "train"
            citations = row["citation"] or row["citations"] or row["id"]
            facts = CaseFacts(
                id=row["id"] or row["bill_id"] or row["citation"] or str(next(numbers)),
                split=split or "train",
                name=row["name"] or row["title"] or row["case_name"],
                year=year_of(row["year"] or row["date"]),
                citations=[citations],
            )
            yield row.place, Pair(facts, *(row.value(*names) for names in columns))


def _named_split(name: str) -> Split | None:
    """As in "val.jsonl" or "us_test_data.csv"."""
    return next((_SPLIT_NAMES[word] for word in re.findall("[a-z]+", name.lower()) if word in _SPLIT_NAMES), None)


def _label(pair: Pair, read_text: Callable[[str], list[Opinion]] | None) -> LabelledCase:
    text, summary = _words(pair.text, "text"), _words(pair.summary, "summary")
    if not text:
        raise UnusableError("rows with no text")
    if not summary and not any(pair.facts.citations):
        raise UnusableError("rows with no summary")
    if isinstance(summary, str):
        summary = [sentence.text for sentence in split_sentences(summary)]
    if isinstance(text, list):
        return label_case(pair.facts, [Opinion(as_sentences(text))], summary)
    if read_text:
        return label_case(pair.facts, read_text(text), summary)
    return label_source(pair.facts, Source(text), summary)


def _words(value: Any, column: str) -> str | list[str]:
    """A string or a list of sentences. In a CSV cell, a list is as JSON, Python or NumPy printed it."""
    if isinstance(value, str) and _PRINTED_LIST.fullmatch(value):
        try:
            value = [ast.literal_eval(string) for string in re.findall(_STRING, value, re.S)]
        except (SyntaxError, ValueError):
            return value
    if value is None or isinstance(value, str):
        return _whole_characters(value or "").replace("\r\n", "\n").replace("\r", "\n").strip()
    if isinstance(value, list) and all(isinstance(sentence, str) for sentence in value):
        return [" ".join(_whole_characters(sentence).split()) for sentence in value if sentence.strip()]
    raise UnusableError(f"rows whose {column} is neither a string nor a list of strings")


def _whole_characters(text: str) -> str:
    """Read as Python, a JSON escape leaves a character such as an emoji in two halves."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def build(arguments: argparse.Namespace, skipped: Skipped) -> Counts:
    options = {name: getattr(arguments, name) for name in ("text_column", "summary_column", "config", "split")}
    card = CARD | {"sources": [arguments.credit], "name": arguments.name}
    return write_pairs(arguments.output, arguments.sources, skipped=skipped, card=card, **options)


def main(argv: list[str] | None = None) -> None:
    parser = command.make_parser(__doc__, with_split=True)
    parser.add_argument(
        "sources", nargs="+", help="files, folders, URLs or Hub ids; train, val or test in a name is its split"
    )
    parser.add_argument("--text-column", metavar="NAME", help=f"by default the first of: {', '.join(TEXT_COLUMNS)}")
    parser.add_argument(
        "--summary-column", metavar="NAME", help=f"by default the first of: {', '.join(SUMMARY_COLUMNS)}"
    )
    parser.add_argument("--config", metavar="NAME", help="the config of a Hub dataset")
    parser.add_argument("--name", default=CARD["name"], help="the title of the card")
    parser.add_argument("--credit", choices=SOURCES, default="user", help="the public source to credit on the card")
    command.run(build, parser.parse_args(argv))


if __name__ == "__main__":
    main()

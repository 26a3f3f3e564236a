"""Build a summarization dataset from your own documents and summaries: CSV, JSON Lines, Parquet or a Hub dataset."""

import argparse
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from modeling_memsum.document import Opinion
from modeling_memsum.hub.cards.sources import SOURCES
from modeling_memsum.readers import Source
from modeling_memsum.records.skipped import Skipped, UnusableError
from modeling_memsum.records.tables import Cells
from modeling_memsum.text.sentences import as_sentences
from modeling_memsum.training.pairs import (
    SUMMARY_COLUMNS,
    TEXT_COLUMNS,
    UNKNOWN_SPLIT,
    as_summary,
    as_words,
    is_held_out,
    named_split,
    read_parts,
)

from . import command
from .corpus import write_corpus
from .labelling import CaseFacts, LabelledCase, label_case, label_source, year_of
from .splits import Split
from .writing import Counts

CARD = {
    "name": "Documents and their summaries",
    "description": "Documents in sentences, each with a reference summary, for extractive summarization.",
    "sources": ["user"],
    "recipe": "`python -m dataset_scripts.pairs` cleans and splits each text with the code that the summarizer uses, "
    "and takes a list of sentences as it is. The splits are the source's. Where it has no validation split, every "
    "tenth training row is held out.",
}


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
    parts = [part for source in sources for part in read_parts(str(source), columns, config, skipped.add)]
    pairs = _pairs(parts, columns, split, skipped)
    return write_corpus(Path(folder), pairs, partial(_label, read_text=read_text), card, skipped)


def _pairs(
    parts: list[tuple[str, Iterable[Cells]]], columns: Sequence[tuple[str, ...]], forced: Split | None, skipped: Skipped
) -> Iterator[tuple[str, Pair]]:
    has_validation = any(named_split(name) == "validation" for name, _ in parts)
    numbers, training_numbers = count(1), count()
    for name, rows in parts:
        for row in rows:
            split = forced or named_split(row["split"] or name)
            if row["split"] and not split:
                skipped.add(row.place, UNKNOWN_SPLIT)
                continue
            if split in (None, "train") and not (forced or row["split"] or has_validation):
                split = "validation" if is_held_out(next(training_numbers)) else "train"
            citations = row["citation"] or row["citations"] or row["id"]
            facts = CaseFacts(
                id=row["id"] or row["bill_id"] or row["citation"] or str(next(numbers)),
                split=split or "train",
                name=row["name"] or row["title"] or row["case_name"],
                year=year_of(row["year"] or row["date"]),
                citations=[citations],
            )
            yield row.place, Pair(facts, *(row.value(*names) for names in columns))


def _label(pair: Pair, read_text: Callable[[str], list[Opinion]] | None) -> LabelledCase:
    text, summary = as_words(pair.text, "text"), as_summary(pair.summary)
    if not text:
        raise UnusableError("rows with no text")
    if not summary and not any(pair.facts.citations):
        raise UnusableError("rows with no summary")
    if isinstance(text, list):
        return label_case(pair.facts, [Opinion(as_sentences(text))], summary)
    if read_text:
        return label_case(pair.facts, read_text(text), summary)
    return label_source(pair.facts, Source(text), summary)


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

"""The rows that a recipe names."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from accelerate import PartialState

from ..errors import InputError
from ..evaluation.briefs import SENTENCE_COLUMNS
from ..records import Row
from ..records.skipped import Skipped, UnusableError
from ..text.escaping import printable
from .pairs import SUMMARY_COLUMNS, TABLES, TEXT_COLUMNS, UNKNOWN_SPLIT, named_split, read_parts
from .ranks import select
from .recipe import SummarizerRecipe
from .rows import LABELS, hold_out, is_corpus, training_row, training_rows


class Data(NamedTuple):
    train: Sequence[Row]
    validation: Sequence[Row]
    test: Sequence[Row]


def load_data(recipe: SummarizerRecipe) -> Data:
    """Of several configs, only the first has its validation and test splits used."""
    parts = [_read(recipe, recipe.data, config) for config in recipe.configs] or [_read(recipe, recipe.data, None)]
    if not (train := _joined([part["train"] for part in parts if part.get("train")])):
        raise InputError(f"{recipe.data} has no training row with anything to learn from.")
    held_out = {
        split: _read_split(recipe, source, split) if source else parts[0].get(split, [])
        for split, source in (("validation", recipe.validation_data), ("test", recipe.test_data))
    }
    if not held_out["validation"]:
        train, held_out["validation"] = hold_out(train)
    return Data(select(train, range(min(recipe.limit or len(train), len(train)))), **held_out)


def _read_split(recipe: SummarizerRecipe, source: str, split: str) -> Sequence[Row]:
    """A source with a single split is taken whole, whatever its name."""
    splits = _read(recipe, source, None)
    if rows := next(iter(splits.values())) if len(splits) == 1 else splits.get(split):
        return rows
    raise InputError(f"{source} has no {split} row with anything to score against.")


def _read(recipe: SummarizerRecipe, source: str, config: str | None) -> dict[str, Sequence[Row]]:
    if _has_our_schema(source, config):
        from datasets import load_dataset

        return {split: training_rows(rows) for split, rows in load_dataset(source, config).items()}
    texts = (recipe.text_column,) if recipe.text_column else TEXT_COLUMNS
    summaries = (recipe.summary_column,) if recipe.summary_column else SUMMARY_COLUMNS
    labels = summaries if recipe.summary_column else (*summaries, *LABELS[1:], *SENTENCE_COLUMNS)
    splits: dict[str, list[Row]] = defaultdict(list)
    skipped = Skipped()
    for name, rows in read_parts(source, [texts, labels], config, skipped.add):
        for row in rows:
            try:
                if not (split := named_split(row["split"] or name)) and row["split"]:
                    raise UnusableError(UNKNOWN_SPLIT)
                made = training_row(row, texts, summaries)
                splits[split or "train"].append(made)
            except UnusableError as error:
                skipped.add(row.place, str(error))
    for line in skipped.summary() if PartialState().is_main_process else ():
        print(f"Skipped {printable(line)}", file=sys.stderr)
    return dict(splits)


def _has_our_schema(source: str, config: str | None) -> bool:
    is_tables = Path(source).exists() and not Path(source, "README.md").exists()
    if is_tables or "://" in source or source.lower().endswith(TABLES):
        return False
    from datasets import load_dataset  # Slow to import, and a file does not need it.

    try:
        splits = load_dataset(source, config, streaming=True).column_names.values()
    except (OSError, ValueError):  # The reader of pairs will name the cause.
        return False
    return all(map(is_corpus, splits))


def _joined(parts: list[Sequence[Row]]) -> Sequence[Row]:
    if parts and not any(isinstance(part, list) for part in parts):
        from datasets import concatenate_datasets

        return concatenate_datasets(parts)
    return [row for part in parts for row in part]

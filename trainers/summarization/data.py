"""The rows that a run trains and validates on."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from datasets import Dataset, DatasetDict, concatenate_datasets, load_dataset

from dataset_scripts.pairs import write_pairs
from dataset_scripts.skipped import Skipped
from modeling_memsum.errors import InputError
from modeling_memsum.evaluation.rows import load_rows
from modeling_memsum.records import Row
from modeling_memsum.training.collator import search_episodes
from trainers.summarization.recipe import SummarizerRecipe

_LABELS = ["syllabus", "quoted", "cited"]
_COLUMNS = ["sentences", "paragraph_starts", *_LABELS]


def load_data(recipe: SummarizerRecipe) -> tuple[Dataset, list[Row]]:
    """Training rows with their oracle episodes, which `datasets` caches on disk, and validation rows."""
    parts = [_open(recipe, config) for config in recipe.configs] or [_open(recipe, None)]
    train = _labelled(parts, "train")
    if not train:
        raise InputError(f"{recipe.data} has no training row with a summary or quoted sentences.")
    train = train.take(min(recipe.limit or len(train), len(train))).map(search_episodes, desc="Searching episodes")
    if recipe.validation_data:
        return train, load_rows(recipe.validation_data, "validation")
    return train, list(_labelled(parts[:1], "validation") or [])


def _open(recipe: SummarizerRecipe, config: str | None) -> DatasetDict:
    if _has_our_schema(recipe.data, config):
        return load_dataset(recipe.data, config)
    with TemporaryDirectory() as temporary:
        folder, skipped = Path(temporary) / "pairs", Skipped()
        columns: dict[str, Any] = {"text_column": recipe.text_column, "summary_column": recipe.summary_column}
        write_pairs(folder, [recipe.data], config=config, skipped=skipped, **columns)
        for line in skipped.summary():
            print(f"Skipped {line}", file=sys.stderr)
        return load_dataset(str(folder))


def _has_our_schema(data: str, config: str | None) -> bool:
    if Path(data).is_file() or Path(data).suffix in (".csv", ".json", ".jsonl", ".parquet"):
        return False
    try:
        return all(
            set(_COLUMNS) <= set(names or ())
            for names in load_dataset(data, config, streaming=True).column_names.values()
        )
    except (OSError, ValueError):  # The reader of pairs will name the cause.
        return False


def _labelled(parts: list[DatasetDict], split: str) -> Dataset | None:
    if not (found := [part[split] for part in parts if split in part]):
        return None
    rows = concatenate_datasets(found).select_columns(_COLUMNS)
    return rows.filter(lambda *labels: any(labels), input_columns=_LABELS, desc="Finding labels")

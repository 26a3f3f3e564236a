"""The rows that a run trains and validates on."""

from datasets import Dataset, concatenate_datasets, load_dataset

from modeling_memsum.collator import search_episodes
from modeling_memsum.errors import InputError
from modeling_memsum.evaluation.rows import Row, load_rows
from trainers.summarization.recipe import SummarizerRecipe

_COLUMNS = ["sentences", "paragraph_starts", "syllabus", "quoted"]


def load_data(recipe: SummarizerRecipe) -> tuple[Dataset, list[Row]]:
    """Training rows with their oracle episodes, which `datasets` caches on disk, and validation rows."""
    parts = [load_dataset(recipe.data, config) for config in recipe.configs or [None]]
    train = concatenate_datasets([part["train"].select_columns(_COLUMNS) for part in parts])
    train = train.filter(_has_reference, input_columns=["syllabus", "quoted"], desc="Finding references")
    if not len(train):
        raise InputError(f"{recipe.data} has no training row with a summary or quoted sentences.")
    train = train.take(min(recipe.limit or len(train), len(train))).map(search_episodes, desc="Searching episodes")
    return train, load_rows(recipe.validation_data or recipe.data, "validation")


def _has_reference(syllabus: list, quoted: list) -> bool:
    return bool(syllabus or quoted)

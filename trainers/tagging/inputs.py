"""The opinions and the checkpoint that a recipe names."""

import random
from collections.abc import Sequence
from typing import Any, TypeVar

import torch
from transformers import AutoTokenizer

from modeling_memsum.errors import InputError
from modeling_memsum.evaluation.figures import has_key_passages
from modeling_memsum.records import Row
from trainers.tagging.recipe import TaggerRecipe

Item = TypeVar("Item")


def sample(items: Sequence[Item], count: int | None, seed: int) -> list[Item]:
    return random.Random(seed).sample(items, min(count or len(items), len(items)))


def labelled(rows: Sequence[Row], count: int | None, seed: int) -> list[Row]:
    return sample([row for row in rows if row["syllabus"] or has_key_passages(row)], count, seed)


def load_checkpoint(auto_class: Any, recipe: TaggerRecipe) -> tuple[Any, Any]:
    """The recipe's pretrained model and its tokenizer."""
    try:
        model = auto_class.from_pretrained(recipe.encoder, dtype=torch.float32)
        tokenizer = AutoTokenizer.from_pretrained(recipe.encoder)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot load {recipe.encoder}: {str(error).splitlines()[0]}") from error
    check_window("window", recipe.window, model.config, "encoder")
    return model, tokenizer


def check_window(setting: str, size: int, config: Any, part: str) -> None:
    names = (f"max_{part}_position_embeddings", "max_position_embeddings")
    positions = next((getattr(config, name) for name in names if hasattr(config, name)), size)
    # RoBERTa and its descendants count positions from after the padding token's id.
    if "roberta" in config.model_type or config.model_type in ("longformer", "mpnet", "camembert"):
        positions -= config.pad_token_id + 1
    if size > positions:
        raise InputError(f"{setting} is {size}, but this {part} reads at most {positions} tokens.")

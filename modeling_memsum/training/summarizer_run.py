"""A summarizer's run: all of `memsum train`, and the last stage of training one from scratch."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from accelerate import Accelerator

from ..hub.cards.sources import sources_of
from ..summarizer.modeling_memsum import MemSumModel
from ..summarizer.tokenization_memsum import MemSumTokenizer
from . import runs
from .arguments import MemSumTrainingArguments
from .base_model import load_base
from .data import Data, load_data
from .recipe import SummarizerRecipe
from .trainer import MemSumTrainer


def fine_tune(recipe: SummarizerRecipe) -> None:
    accelerator = runs.start(recipe)
    model, tokenizer = load_base(recipe.base_model or "shipped", recipe.model)
    train_and_save(accelerator, recipe, model, tokenizer, load_data(recipe))


def train_and_save(
    accelerator: Accelerator, recipe: SummarizerRecipe, model: MemSumModel, tokenizer: MemSumTokenizer, data: Data
) -> None:
    rates: dict[str, Any] = {"embedding_rate": recipe.embedding_rate, "briefer_rate": recipe.briefer_rate}
    trainer = MemSumTrainer(
        model,
        runs.stage_arguments(
            accelerator, recipe, eval_strategy="epoch", adam_beta2=MemSumTrainingArguments.adam_beta2, **rates
        ),
        train_dataset=data.train,
        eval_dataset=data.validation,
        processing_class=tokenizer,
    )
    runs.train_stage(trainer, recipe)
    if data.test:
        trainer.evaluate(data.test, metric_key_prefix="test")
    if accelerator.is_main_process:
        _describe(trainer, recipe)
        with runs.saving(recipe):
            trainer.save_model(recipe.output)
    runs.finish(accelerator, recipe)


def _describe(trainer: MemSumTrainer, recipe: SummarizerRecipe) -> None:
    others = {"validation": recipe.validation_data, "test": recipe.test_data}
    trainer.split_names = {split: Path(data).name for split, data in others.items() if data}
    trainer.record = replace(
        trainer.record,
        dataset=Path(recipe.data).name,
        sources=sources_of(recipe.data),
        recipe=asdict(recipe),
        **{name: getattr(recipe, name) for name in ("name", "base_model", "license")},
    ).note_origins(recipe.data)

"""Trains a summarizer: `accelerate launch -m trainers.summarizer --recipe FILE.yaml --data DATA --output DIR`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset

from modeling_memsum.hub.cards.record import Metric, TrainingRecord
from modeling_memsum.hub.cards.model_card import write_model_card
from modeling_memsum.hub.cards.sources import sources_of
from modeling_memsum.errors import InputError
from modeling_memsum.evaluation.figures import HEADINGS
from modeling_memsum.summarizer.modeling_memsum import MemSumModel
from modeling_memsum.summarizer.pipeline_summarization import SummarizationPipeline
from modeling_memsum.training.collator import MemSumCollator
from trainers import loop
from trainers.recipe import run
from trainers.summarization.data import load_data
from trainers.summarization.initial import initial_model
from trainers.summarization.recipe import SummarizerRecipe
from trainers.summarization.validation import mean_loss, validate

Figures = dict[str, float]


def train(recipe: SummarizerRecipe) -> MemSumModel:
    accelerator = loop.start(recipe)
    with accelerator.main_process_first():
        rows, validation = load_data(recipe)
    model, tokenizer = initial_model(recipe, map(" ".join, rows["sentences"]))
    pipeline = SummarizationPipeline(model, tokenizer, device=accelerator.device)
    collator = MemSumCollator(tokenizer)

    def run_stage(stage: str, examples: Dataset, epochs: int, measure: Callable[[], Figures]) -> Figures:
        """Returns the last epoch's figures, or none if an earlier run had finished the stage."""
        results: Figures = {}

        def report(epoch: int) -> None:
            nonlocal results
            if accelerator.is_main_process and (results := measure()):
                figures = (f"{HEADINGS.get(name, name)} {value:.4g}" for name, value in results.items())
                print("validation:", ", ".join(figures), flush=True)

        loop.optimize(
            accelerator,
            replace(recipe, epochs=epochs),
            model,
            [sum(map(len, sentences)) for sentences in examples["sentences"]],
            lambda indices: collator([examples[index] for index in indices]),
            optimizer=_optimizer(model, recipe),
            after_epoch=report,
            stage=stage,
        )
        return results

    if recipe.coverage_epochs:
        summarized = rows.filter(bool, input_columns="syllabus", desc="Finding summaries")
        with _coverage_alone(model):
            run_stage("coverage", summarized, recipe.coverage_epochs, lambda: mean_loss(model, collator, validation))
    results = run_stage("extraction", rows, recipe.epochs, lambda: validate(pipeline, validation))
    if accelerator.is_main_process:
        results = results or validate(pipeline, validation)
        with loop.saving(recipe):
            model.save_pretrained(recipe.output)
            tokenizer.save_pretrained(recipe.output)
            _write_card(recipe, results, {"train": len(rows), "validation": len(validation)})
    loop.finish(accelerator, recipe)
    return model


@contextmanager
def _coverage_alone(model: MemSumModel) -> Iterator[None]:
    """Coverage wants more epochs than key passages can bear, and without roll-outs each takes half the time."""
    if not model.config.coverage_loss_weight:
        raise InputError("coverage_epochs needs the compact network, with a coverage_loss_weight above 0.")
    weights = {name: getattr(model.config, name) for name in ("episode_loss_weight", "roll_out_loss_weight")}
    model.config.update(dict.fromkeys(weights, 0.0))
    yield
    model.config.update(weights)


def _optimizer(model: MemSumModel, recipe: SummarizerRecipe) -> torch.optim.Optimizer:
    embeddings = model.get_input_embeddings().weight
    groups: list[dict[str, Any]] = [
        {"params": [weight for weight in model.parameters() if weight is not embeddings]},
        {"params": [embeddings], "lr": recipe.learning_rate * recipe.embedding_rate},
    ]
    return torch.optim.AdamW(groups, recipe.learning_rate, (0.9, 0.99), weight_decay=recipe.weight_decay, fused=True)


def _write_card(recipe: SummarizerRecipe, results: Figures, examples: dict[str, int]) -> None:
    validated_on = Path(recipe.validation_data or recipe.data).name
    TrainingRecord(
        name=recipe.name,
        task="extractive-summarization",
        dataset=Path(recipe.data).name,
        sources=sources_of(recipe.data),
        recipe=asdict(recipe),
        metrics=[Metric(HEADINGS[name], round(value, 1), dataset=validated_on) for name, value in results.items()],
        examples=examples,
        base_model=recipe.base_model,
    ).save(recipe.output)
    write_model_card(recipe.output)


if __name__ == "__main__":
    run(SummarizerRecipe, train)

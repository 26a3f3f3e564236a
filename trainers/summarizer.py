"""Trains a summarizer: `accelerate launch -m trainers.summarizer --recipe FILE.yaml --data DATA --output DIR`."""

from dataclasses import asdict
from pathlib import Path

import torch

from model_cards.record import Metric, TrainingRecord
from model_cards.rendering import write_model_card
from model_cards.sources import sources_of
from modeling_memsum.collator import MemSumCollator
from modeling_memsum.evaluation.figures import HEADINGS
from modeling_memsum.modeling_memsum import MemSumModel
from modeling_memsum.pipeline_summarization import SummarizationPipeline
from trainers import loop
from trainers.recipe import run
from trainers.summarization.data import load_data
from trainers.summarization.initial import initial_model
from trainers.summarization.recipe import SummarizerRecipe
from trainers.summarization.validation import validate


def train(recipe: SummarizerRecipe) -> MemSumModel:
    accelerator = loop.start(recipe)
    with accelerator.main_process_first():
        rows, validation = load_data(recipe)
    model, tokenizer = initial_model(recipe, map(" ".join, rows["sentences"]))
    pipeline = SummarizationPipeline(model, tokenizer, device=accelerator.device)
    collator = MemSumCollator(tokenizer)

    def report(epoch: int) -> None:
        if validation and epoch < recipe.epochs and accelerator.is_main_process:
            _print_figures(validate(pipeline, validation))

    loop.optimize(
        accelerator,
        recipe,
        model,
        [sum(map(len, sentences)) for sentences in rows["sentences"]],
        lambda indices: collator([rows[index] for index in indices]),
        optimizer=_optimizer(model, recipe),
        after_epoch=report,
    )
    if accelerator.is_main_process:
        _print_figures(results := validate(pipeline, validation))
        model.save_pretrained(recipe.output)
        tokenizer.save_pretrained(recipe.output)
        _write_card(recipe, results, {"train": len(rows), "validation": len(validation)})
    loop.finish(accelerator, recipe)
    return model


def _optimizer(model: MemSumModel, recipe: SummarizerRecipe) -> torch.optim.Optimizer:
    embeddings = model.get_input_embeddings().weight
    groups = [
        {"params": [weight for weight in model.parameters() if weight is not embeddings]},
        {"params": [embeddings], "lr": recipe.learning_rate * recipe.embedding_rate},
    ]
    return torch.optim.AdamW(groups, recipe.learning_rate, (0.9, 0.99), weight_decay=recipe.weight_decay, fused=True)


def _print_figures(results: dict[str, float]) -> None:
    if results:
        print("validation:", ", ".join(f"{HEADINGS[name]} {value:.2f}" for name, value in results.items()), flush=True)


def _write_card(recipe: SummarizerRecipe, results: dict[str, float], examples: dict[str, int]) -> None:
    TrainingRecord(
        name=recipe.name,
        task="extractive-summarization",
        dataset=Path(recipe.data).name,
        sources=sources_of(recipe.data),
        recipe=asdict(recipe),
        metrics=[Metric(HEADINGS[name], round(value, 1)) for name, value in results.items()],
        examples=examples,
        base_model=recipe.base_model,
    ).save(recipe.output)
    write_model_card(recipe.output)


if __name__ == "__main__":
    run(SummarizerRecipe, train)

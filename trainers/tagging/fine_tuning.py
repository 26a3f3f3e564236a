"""Binary token classification: the oracle's sentences are the overview, and the quoted ones the key passages."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import set_seed

from modeling_memsum.evaluation.figures import HEADINGS, has_key_passages
from modeling_memsum.evaluation.systems import greedy_extract
from modeling_memsum.hub.cards.model_card import write_model_card
from modeling_memsum.hub.cards.record import Metric, TrainingRecord
from modeling_memsum.hub.cards.sources import sources_of
from modeling_memsum.records import Row
from modeling_memsum.token_tagger.modeling import UNLABELLED, TokenTaggerModel
from modeling_memsum.token_tagger.pipeline import TokenTaggerPipeline
from modeling_memsum.token_tagger.windows import cut_into_windows, encoder_inputs, pad
from modeling_memsum.training import runs
from trainers.tagging.calibration import calibrate
from trainers.tagging.inputs import labelled, sample
from trainers.tagging.recipe import TaggerRecipe

_TASK = "extractive-summarization"


def fine_tune(
    accelerator: Accelerator,
    recipe: TaggerRecipe,
    pretrained: Any,
    tokenizer: Any,
    train: Sequence[Row],
    validation: Sequence[Row],
) -> None:
    """Trains a tagger on the pretrained encoder, and saves it with its record and card."""
    set_seed(recipe.seed)
    model = TokenTaggerModel.from_encoder(pretrained, recipe.window)
    train = labelled(train, recipe.max_opinions, recipe.seed)
    validation = labelled(validation, recipe.validation_opinions, recipe.seed)
    examples = [example for row in train for example in _examples(tokenizer, row, recipe.window)]
    examples = sample(examples, recipe.max_windows, recipe.seed)

    def collate(indices: list[int]) -> dict[str, Any]:
        input_ids, labels = zip(*(examples[index] for index in indices), strict=True)
        return encoder_inputs(tokenizer, input_ids) | {"labels": pad(labels, UNLABELLED)}

    runs.optimize(accelerator, recipe, model, [len(input_ids) for input_ids, _ in examples], collate)
    if accelerator.is_main_process:
        if recipe.mixed_precision == "bf16":
            model.to(torch.bfloat16)  # Hardware that trains fast in this precision also summarizes fast in it.
        measured = calibrate(TokenTaggerPipeline(model, tokenizer, task=_TASK, device=accelerator.device), validation)
        print("validation: " + ", ".join(f"{HEADINGS[name]} {value:.1f}" for name, value in measured.items()))
        with runs.saving(recipe):
            model.save_pretrained(recipe.output)
            tokenizer.save_pretrained(recipe.output)
            TrainingRecord(
                name=recipe.name,
                task=_TASK,
                dataset=recipe.data,
                sources=sources_of(recipe.data),
                recipe=asdict(recipe),
                metrics=[Metric(HEADINGS[name], round(value, 2)) for name, value in measured.items()],
                examples={"train": len(train), "validation": len(validation)},
                base_model=recipe.encoder,
                license=recipe.license,
                description=f"It scores windows of {recipe.window} tokens, and trained on {len(examples):,} of them.",
            ).note_origins(recipe.data).save(recipe.output)
            write_model_card(recipe.output)


def _examples(tokenizer: Any, row: Row, size: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each window's ids, and its labels [tokens, foci]."""
    # The extra last row is the one that NO_SENTENCE indexes.
    labels = np.full((len(row["sentences"]) + 1, 2), UNLABELLED, dtype=np.int8)
    quoted = [index for index, _ in row["quoted"]] if has_key_passages(row) else []
    for focus, picks in enumerate((greedy_extract(row), quoted)):
        if picks:
            labels[:-1, focus] = np.isin(np.arange(len(row["sentences"])), picks)
    return [(window.input_ids, labels[window.owners]) for window in cut_into_windows(tokenizer, row["sentences"], size)]

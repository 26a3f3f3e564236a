"""Gives a summarizer its briefer, which learns from the briefs' labels and from a teacher's readings."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from modeling_memsum.errors import InputError
from modeling_memsum.export import find_model
from modeling_memsum.hub.cards.model_card import write_model_card
from modeling_memsum.hub.cards.record import RECORD_FILE, TrainingRecord
from modeling_memsum.loading import load_summarizer
from modeling_memsum.records import Row
from modeling_memsum.summarizer.batching import Arrays, encode
from modeling_memsum.summarizer.brief.reading import stance_of
from modeling_memsum.summarizer.configuration_memsum import BRIEF
from modeling_memsum.summarizer.modeling_memsum import MemSumModel
from modeling_memsum.summarizer.pipeline_summarization import SummarizationPipeline
from modeling_memsum.summarizer.tokenization_memsum import MemSumTokenizer
from modeling_memsum.training import runs
from modeling_memsum.training.brief_targets import targets_from_labels, targets_from_teacher
from trainers.briefing.data import BriefingRecipe, encode_all, load_readings, sentences_of
from trainers.briefing.learning import agreement, learn, read_all
from trainers.briefing.records import briefer_record, measure
from trainers.recipe import run


@dataclass(kw_only=True)
class BrieferRecipe(BriefingRecipe):
    """Trains the network that reads roles and voices, and adds it to a summarizer."""

    name: str = "MemSum"
    base_model: str = "shipped"
    """The summarizer, whose other weights are kept: `shipped`, a folder or a Hub id."""
    benchmark: str | None = None
    """Opinions with syllabi and quotations, on which the card reports the other foci: the briefer steers those too."""
    teachers: list[str] = field(default_factory=list)
    """Outputs of `trainers.brief_teacher`, which have read the `unlabelled` opinions."""
    model: dict[str, Any] = field(default_factory=dict)
    """The briefer's sizes, as fields of `MemSumConfig`."""
    labelled_repeats: int = 1
    """How often an epoch shows each labelled opinion."""
    unquoted_repeats: int = 1
    """Likewise for unlabelled opinions without quotations, which are of many courts where the rest are of one."""

    def written_files(self) -> list[str]:
        return [*super().written_files(), *MemSumModel.code()]


def train(recipe: BrieferRecipe) -> MemSumModel:
    accelerator = runs.start(recipe)
    model, tokenizer = _initial_model(recipe)
    assert model.briefer
    briefer = model.briefer.to(accelerator.device)
    examples, validation = _examples(recipe, tokenizer), recipe.labelled_rows("validation")
    held_out = encode_all(partial(_encode, tokenizer), validation)

    def validate() -> dict[str, float]:
        return agreement(validation, read_all(accelerator, briefer, held_out))

    optimizer = torch.optim.AdamW(
        briefer.parameters(), recipe.learning_rate, (0.9, 0.99), weight_decay=recipe.weight_decay, fused=True
    )
    learn(accelerator, recipe, briefer, optimizer, examples, validate)
    pipeline = SummarizationPipeline(model.eval(), tokenizer, device=accelerator.device)
    metrics = measure(pipeline, filter(None, (recipe.data, recipe.benchmark)), recipe.limit)
    if accelerator.is_main_process:
        base = find_model("summarizer" if recipe.base_model == "shipped" else recipe.base_model)
        teachers = [TrainingRecord.load(each) for each in recipe.teachers if Path(each, RECORD_FILE).exists()]
        with runs.saving(recipe):
            # Half the size on disk. The config still says float32, which is what runs quickly on a CPU.
            halved = {name: weight.half() for name, weight in model.state_dict().items()}
            model.save_pretrained(recipe.output, state_dict=halved)
            tokenizer.save_pretrained(recipe.output)
            briefer_record(recipe, base, teachers, metrics).save(recipe.output)
            write_model_card(recipe.output)
    runs.finish(accelerator, recipe)
    return model


def _initial_model(recipe: BrieferRecipe) -> tuple[MemSumModel, MemSumTokenizer]:
    """The base model with a new briefer, whose word embeddings start as the base's."""
    base = load_summarizer(None if recipe.base_model == "shipped" else recipe.base_model)
    if not isinstance(base.model, MemSumModel) or base.tokenizer.known_words_only:
        raise InputError(f"{recipe.base_model} is not a MemSum model with this package's tokenizer.")
    base.model.config.update({"briefer": recipe.model, "default_focus": BRIEF})
    model = MemSumModel(base.model.config)
    assert model.briefer
    model.load_state_dict(
        {f"network.{name}": weight for name, weight in base.model.network.state_dict().items()}, strict=False
    )
    known, words = model.get_input_embeddings().weight.data, model.briefer.local_encoder.words.weight.data
    words[: len(known), : known.shape[1]] = known[:, : words.shape[1]]
    for votes in model.briefer.cues.parameters():
        nn.init.zeros_(votes)
    return model, base.tokenizer


def _examples(recipe: BrieferRecipe, tokenizer: MemSumTokenizer) -> list[Arrays]:
    encode_rows = partial(encode_all, partial(_encode, tokenizer))
    rows = recipe.labelled_rows("train")
    examples = [arrays | targets_from_labels(row) for row, arrays in zip(rows, encode_rows(rows), strict=True)]
    examples *= recipe.labelled_repeats
    rows = recipe.unlabelled_rows()
    for row, reading, arrays in zip(rows, load_readings(recipe.teachers, rows), encode_rows(rows), strict=True):
        examples += [arrays | targets_from_teacher(row, reading)] * (1 if row["quoted"] else recipe.unquoted_repeats)
    return examples


def _encode(tokenizer: MemSumTokenizer, row: Row) -> Arrays:
    return encode(tokenizer, sentences_of(row)) | {"stance": np.array([stance_of(row.get("kind"))])}


if __name__ == "__main__":
    run(BrieferRecipe, train)

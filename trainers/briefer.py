"""Gives a summarizer its briefer, which learns from the briefs' labels and from a teacher's readings."""

import random
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, cast

from torch import nn

from modeling_memsum.errors import InputError
from modeling_memsum.export import find_model
from modeling_memsum.hub.cards.model_card import write_model_card
from modeling_memsum.hub.cards.record import RECORD_FILE, TrainingRecord
from modeling_memsum.loading import load_summarizer
from modeling_memsum.records import Row
from modeling_memsum.summarizer.batching import Arrays, encode
from modeling_memsum.summarizer.brief.reading import encode_stance
from modeling_memsum.summarizer.configuration_memsum import BRIEF
from modeling_memsum.summarizer.modeling_memsum import MemSumModel
from modeling_memsum.summarizer.pipeline_summarization import SummarizationPipeline
from modeling_memsum.summarizer.tokenization_memsum import MemSumTokenizer
from modeling_memsum.training import runs
from modeling_memsum.training.brief_targets import targets_from_labels, targets_from_teacher
from trainers.briefing.data import READINGS_FILE, BriefingRecipe, encode_all, load_readings, save_readings, sentences_of
from trainers.briefing.learning import agreement, learn, read_all
from trainers.briefing.muon import MuonWithAdamW
from trainers.briefing.records import briefer_record, measure
from trainers.briefing.voting import fit_areas, fit_outcomes, silence_votes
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
    """Outputs of `trainers.brief_teacher`, or of this trainer with `teach`, which have read the same opinions."""
    teach: bool = False
    """Save this briefer's readings of all the training opinions, for a later run."""
    keep_briefer: bool = False
    """Go on training the base model's briefer."""
    model: dict[str, Any] = field(default_factory=dict)
    """The briefer's sizes, as fields of `MemSumConfig`."""
    embedding_rate: float = 1.0
    """The embeddings' learning rate, as a multiple of the rest's."""
    softening: float = 0.0
    """The weight of the teachers' readings in the targets of a labelled opinion."""
    labelled_repeats: int = 1
    """How often an epoch shows each labelled opinion."""
    taught_share: float = 1.0
    """The share of the teachers' opinions to learn from."""

    def written_files(self) -> list[str]:
        return [*super().written_files(), *MemSumModel.code(), READINGS_FILE]


def train(recipe: BrieferRecipe) -> MemSumModel:
    accelerator = runs.start(recipe)
    model, tokenizer = _initial_model(recipe)
    assert model.briefer
    briefer = model.briefer.to(accelerator.device)
    rows, validation = recipe.labelled_rows("train"), recipe.labelled_rows("validation")
    unlabelled = recipe.unlabelled_rows(rows)
    encoded, held_out, others = (
        encode_all(partial(_encode, tokenizer), part) for part in (rows, validation, unlabelled)
    )
    examples = _labelled_examples(recipe, rows, encoded) * recipe.labelled_repeats
    if recipe.teachers:
        examples += _taught_examples(recipe, unlabelled, others)

    def validate() -> dict[str, float]:
        return agreement(validation, read_all(accelerator, briefer, held_out))

    silence_votes(briefer)
    optimizer = MuonWithAdamW(briefer, recipe.learning_rate, recipe.weight_decay, recipe.embedding_rate)
    learn(accelerator, recipe, briefer, optimizer, examples, validate)
    fit_areas(briefer, [*rows, *unlabelled], [*encoded, *others])
    fit_outcomes(briefer, [*rows, *unlabelled], [*encoded, *others], partial(read_all, accelerator, briefer))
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
            if recipe.teach:
                readings = read_all(accelerator, briefer, [*encoded, *others])
                save_readings(Path(recipe.output), [*rows, *unlabelled], readings)
    runs.finish(accelerator, recipe)
    return model


def _initial_model(recipe: BrieferRecipe) -> tuple[MemSumModel, MemSumTokenizer]:
    """A new briefer's encoders start as the summarizer's, as far as their sizes agree."""
    base = load_summarizer(None if recipe.base_model == "shipped" else recipe.base_model)
    if not isinstance(base.model, MemSumModel) or base.tokenizer.known_words_only:
        raise InputError(f"{recipe.base_model} is not a MemSum model with this package's tokenizer.")
    if recipe.keep_briefer:
        if not base.has_briefer:
            raise InputError(f"{recipe.base_model} has no briefer to keep.")
        return base.model, base.tokenizer
    base.model.config.update({"briefer": recipe.model, "default_focus": BRIEF})
    model = MemSumModel(base.model.config)
    assert model.briefer
    known = cast(nn.Module, base.model.network).state_dict()
    cast(nn.Module, model.network).load_state_dict(known)
    for name, weight in model.briefer.state_dict().items():
        if name in known and known[name].shape[1:] == weight.shape[1:]:
            weight[: len(known[name])] = known[name][: len(weight)]
    return model, base.tokenizer


def _labelled_examples(recipe: BrieferRecipe, rows: list[Row], encoded: list[Arrays]) -> list[Arrays]:
    """A label names three facts of the twenty that would do, and a teacher's reading gives the others their due."""
    examples = [arrays | targets_from_labels(row) for row, arrays in zip(rows, encoded, strict=True)]
    if recipe.softening:
        for example, row, reading in zip(examples, rows, load_readings(recipe.teachers, rows), strict=True):
            for name, taught in targets_from_teacher(row, reading).items():
                example[name] += recipe.softening * (taught - example[name])
    return examples


def _taught_examples(recipe: BrieferRecipe, rows: list[Row], encoded: list[Arrays]) -> list[Arrays]:
    readings = load_readings(recipe.teachers, rows)
    taught = zip(rows, encoded, readings, strict=True)
    examples = [arrays | targets_from_teacher(row, reading) for row, arrays, reading in taught]
    return random.Random(recipe.seed).sample(examples, round(recipe.taught_share * len(examples)))


def _encode(tokenizer: MemSumTokenizer, row: Row) -> Arrays:
    return encode(tokenizer, sentences_of(row)) | encode_stance(row.get("kind"))


if __name__ == "__main__":
    run(BrieferRecipe, train)

"""What the card says of a model with a briefer, which takes several runs: the summarizer's, a teacher's and its own."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from modeling_memsum.errors import InputError
from modeling_memsum.evaluation.rows import read_rows
from modeling_memsum.hub.cards.record import RECORD_FILE, Metric, TrainingRecord
from modeling_memsum.hub.cards.sources import sources_of
from modeling_memsum.summarizer.modeling_memsum import MemSumModel
from modeling_memsum.summarizer.pipeline_summarization import SummarizationPipeline
from modeling_memsum.training.validation import TITLES, validate
from trainers.briefing.data import BriefingRecipe

if TYPE_CHECKING:
    from trainers.brief_teacher import TeacherRecipe
    from trainers.briefer import BrieferRecipe

_SUMMARIZER, _TEACHER, _BRIEFER = "The summarizer", "The briefer's teacher, which is not included", "The briefer"
_STARTED = "The briefer's earlier run"


def measure(pipeline: SummarizationPipeline, datasets: Iterable[str], limit: int | None = None) -> list[Metric]:
    """The figures on each dataset's validation split, and on its test split if it has one."""
    metrics = []
    for data, split in ((data, split) for data in datasets for split in ("validation", "test")):
        try:
            rows = read_rows(data, split, limit)
        except InputError as error:
            print(f"The card has no {split} figures on {data}: {error}")
            continue
        found = validate(pipeline, rows, tune=False)
        metrics += [Metric(TITLES[name], round(value, 1), split, Path(data).name) for name, value in found.items()]
    return metrics


def teacher_record(recipe: "TeacherRecipe") -> TrainingRecord:
    return _record(recipe, _TEACHER, recipe.encoder)


def briefer_record(
    recipe: "BrieferRecipe", base: Path, teachers: Sequence[TrainingRecord], metrics: list[Metric]
) -> TrainingRecord:
    """`base` is the folder of the summarizer that was given the briefer. Any that it had is gone, unless it is kept."""
    stages = TrainingRecord.load(base).stages if (base / RECORD_FILE).exists() else []
    kept = [_as_earlier(stage, _SUMMARIZER) for stage in stages if stage.stage not in (_TEACHER, _STARTED, _BRIEFER)]
    briefers = [_as_earlier(teacher, _TEACHER) for teacher in teachers]
    if recipe.keep_briefer:
        briefers += [_as_earlier(stage, _STARTED) for stage in stages if stage.stage in (_STARTED, _BRIEFER)]
    record = _record(recipe, _BRIEFER, None if kept else recipe.base_model)
    if kept:
        del record.recipe["base_model"]
    return replace(record, name=recipe.name, metrics=metrics, earlier=[*kept, *briefers] if kept else [])


def _as_earlier(record: TrainingRecord, stage: str) -> TrainingRecord:
    return replace(record, stage=stage, metrics=[], earlier=[])


def _record(recipe: BriefingRecipe, stage: str, base_model: str | None) -> TrainingRecord:
    return TrainingRecord(
        name=stage,
        task=MemSumModel.pipeline_task,
        dataset=Path(recipe.data).name,
        sources=sources_of(recipe.data),
        recipe=asdict(recipe),
        examples={split: len(recipe.labelled_rows(split)) for split in ("train", "validation")},
        base_model=base_model,
        license=recipe.license,
        stage=stage,
    ).note_origins(recipe.data)

"""Writes the README.md of a model's folder."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from huggingface_hub import EvalResult, ModelCard, ModelCardData

from ...text.escaping import escape, printable
from ..short_card import REPO_PLACEHOLDER
from .card_files import TEMPLATES, save_card, template
from .record import Metric, TrainingRecord
from .sources import SOURCES

_OWN_TEMPLATES = {"MemSumModel": "summarizer.md", "IssueAreaModel": "classifier.md"}
_PIPELINE_TAGS = {"extractive-summarization": "summarization"}
_NOT_SHOWN = {"output", "overwrite", "checkpoint_seconds", "workers", "report_to", "push_to_hub", "public", "license"}
# The Hub's ids for the metrics that it knows, by a word of our names for them.
_HUB_METRICS = {"rouge": "rouge", "recall": "recall", "p@5": "precision", "accuracy": "accuracy", "f1": "f1"}


def write_model_card(folder: str | Path) -> None:
    """Renders the card from the folder's training record. The card's example is this model's real output."""
    folder = Path(folder)
    record = TrainingRecord.load(folder)
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    architecture = (config.get("architectures") or [""])[0]
    opinion = (TEMPLATES / "example.txt").read_text(encoding="utf-8")
    card = ModelCard.from_template(
        _metadata(record, architecture),
        template_str=template(TEMPLATES / _OWN_TEMPLATES.get(architecture, "baseline.md"), TEMPLATES / "training.md"),
        record=record,
        config=config,
        results=_results(record),
        settings=_settings,
        sources=[SOURCES[key] for key in _sources(record)],
        opinion=opinion.strip(),
        example=_example(folder, architecture, opinion),
        repo=REPO_PLACEHOLDER,
        text=escape,
    )
    save_card(card, folder)


def _metadata(record: TrainingRecord, architecture: str) -> ModelCardData:
    tag = _PIPELINE_TAGS.get(record.task, record.task)
    # We cannot know the terms of a user's data, or of weights that others trained.
    first = record.stages[0]
    is_ours = (
        architecture in _OWN_TEMPLATES and "user" not in _sources(record) and first.base_model in (None, "shipped")
    )
    names = " ".join(metric.name.lower() for metric in record.metrics)
    return ModelCardData(
        language="en",
        license=printable(record.license) if record.license else "apache-2.0" if is_ours else None,
        library_name="transformers",
        pipeline_tag=tag,
        tags=["legal", "memsum", record.task],
        base_model=record.base_model_id or first.base_model_id,
        datasets=list(dict.fromkeys(name for stage in record.stages for name in stage.dataset_ids)) or None,
        metrics=[metric for word, metric in _HUB_METRICS.items() if word in names] or None,
        model_name=printable(record.name),
        eval_results=[_eval_result(metric, record, tag) for metric in record.metrics] or None,
    )


def _sources(record: TrainingRecord) -> list[str]:
    return list(dict.fromkeys(key for stage in record.stages for key in stage.sources))


def _results(record: TrainingRecord) -> dict[tuple[str, str], dict[str, float]]:
    """By dataset and metric, the value on each split."""
    results: dict[tuple[str, str], dict[str, float]] = {}
    for metric in record.metrics:
        results.setdefault((metric.dataset or record.dataset, metric.name), {})[metric.split] = metric.value
    return results


def _settings(recipe: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Those that are set, one a row."""
    for name, value in recipe.items():
        if isinstance(value, Mapping):
            yield from _settings(value, f"{prefix}{name}.")
        elif name not in _NOT_SHOWN and value not in (None, []):
            values = value if isinstance(value, list) else [value]
            yield prefix + name, ", ".join(each if isinstance(each, str) else json.dumps(each) for each in values)


def _slug(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-") or "unnamed"


def _eval_result(metric: Metric, record: TrainingRecord, task: str) -> EvalResult:
    dataset = printable(metric.dataset or record.dataset)
    return EvalResult(
        task_type=task,
        dataset_type=dataset if dataset in record.dataset_ids else _slug(dataset),
        dataset_name=dataset,
        dataset_split=printable(metric.split),
        metric_type=_slug(metric.name),
        metric_name=printable(metric.name),
        metric_value=round(metric.value, 4),
    )


def _example(folder: Path, architecture: str, opinion: str) -> dict[str, Any] | None:
    if architecture not in _OWN_TEMPLATES:
        return None
    from ... import loading  # Dataset scripts do not wait for torch.

    if architecture == "MemSumModel":
        return loading.load_summarizer(str(folder), device="cpu")(opinion, num_sentences=3)[0]
    return loading.load_classifier(str(folder), device="cpu")(opinion)[0]

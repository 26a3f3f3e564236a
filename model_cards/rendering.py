"""Writes the README.md of a model or a dataset folder."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq
from huggingface_hub import DatasetCard, DatasetCardData, EvalResult, ModelCard, ModelCardData, RepoCard

from model_cards.record import Metric, TrainingRecord
from model_cards.sources import SOURCES
from modeling_memsum.errors import InputError
from modeling_memsum.hub.short_card import REPO_PLACEHOLDER
from modeling_memsum.text.escaping import escape, printable

TEMPLATES = Path(__file__).parent / "templates"

_OWN_TEMPLATES = {"MemSumModel": "summarizer.md", "IssueAreaModel": "classifier.md"}
_PIPELINE_TAGS = {"extractive-summarization": "summarization"}
_HOUSEKEEPING = {"output", "overwrite", "checkpoint_seconds", "push_to_hub", "public"}
_OUR_TAG = re.compile(r"---\n(?:.*\n)*?(?:- memsum|tags: \[legal, memsum\])\n")
_SPLIT_ORDER = {"train": 0, "validation": 1, "test": 2}


def write_model_card(folder: str | Path) -> None:
    """Renders the card from the folder's training record. The card's example is this model's real output."""
    folder = Path(folder)
    record = TrainingRecord.load(folder)
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    architecture = (config.get("architectures") or [""])[0]
    tag = _PIPELINE_TAGS.get(record.task, record.task)
    # We cannot know the terms of a user's data, or of weights that others trained.
    is_ours = architecture in _OWN_TEMPLATES and "user" not in record.sources and not record.base_model
    metadata = ModelCardData(
        language="en",
        license="apache-2.0" if is_ours else None,
        library_name="transformers",
        pipeline_tag=tag,
        tags=["legal", "memsum", record.task],
        model_name=printable(record.name),
        eval_results=[_eval_result(metric, record, tag) for metric in record.metrics] or None,
    )
    opinion = _template("example.txt")
    card = ModelCard.from_template(
        metadata,
        template_str=_template(_OWN_TEMPLATES.get(architecture, "baseline.md"), "training.md", "citations.md"),
        record=record,
        config=config,
        recipe=_telling_settings(record.recipe),
        sources=[SOURCES[key] for key in record.sources],
        opinion=opinion.strip(),
        example=_example(folder, architecture, opinion),
        repo=REPO_PLACEHOLDER,
        text=escape,
    )
    _save(card, folder / "README.md")


def write_dataset_card(
    folder: str | Path,
    *,
    name: str,
    task: str,
    description: str,
    sources: Sequence[str],
    columns: Mapping[str, str],
    recipe: str,
    limitations: Sequence[str] = (),
    skipped: Mapping[str, int] | None = None,
    default_config: str = "default",
) -> None:
    """Renders the card, which is also what tells `load_dataset` about the files `CONFIG/SPLIT-*.parquet`.

    `task` is "summarization" or "text-classification", `sources` are keys of SOURCES, `columns` says what each holds,
    and `skipped` counts the rows left out by reason. `description`, `columns`, `recipe` (how the rows and splits were
    made) and `limitations` are our own Markdown. `name` and the reasons may be a user's words, and stay text.
    """
    folder = Path(folder)
    files = _parquet_files(folder)
    default_config = default_config if default_config in files else next(iter(files))
    metadata = DatasetCardData(
        language="en",
        pretty_name=printable(name),
        task_categories=[task],
        tags=["legal", "memsum"],
        memsum_sources=list(sources),
        configs=[_config_entry(config, splits, config == default_config) for config, splits in files.items()],
    )
    rows = {
        config: {split: sum(pq.read_metadata(path).num_rows for path in paths) for split, paths in splits.items()}
        for config, splits in files.items()
    }
    card = DatasetCard.from_template(
        metadata,
        template_str=_template("dataset.md", "citations.md"),
        name=name,
        description=description,
        sources=[SOURCES[key] for key in sources],
        columns=columns,
        recipe=recipe,
        limitations=limitations,
        skipped=skipped or {},
        rows=rows,
        default_config=default_config,
        repo=REPO_PLACEHOLDER,
        text=escape,
    )
    _save(card, folder / "README.md")


def _save(card: RepoCard, path: Path) -> None:
    if path.exists() and not _OUR_TAG.match(path.read_text(encoding="utf-8", errors="replace")):
        raise InputError(f"{path} is not a card that memsum wrote, and would be replaced: move it.")
    card.save(path)


def _template(*names: str) -> str:
    return "\n".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names)


def _telling_settings(recipe: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in recipe.items() if name not in _HOUSEKEEPING and value not in (None, [], {})}


def _slug(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-") or "unnamed"


def _eval_result(metric: Metric, record: TrainingRecord, task: str) -> EvalResult:
    dataset = printable(metric.dataset or record.dataset)
    return EvalResult(
        task_type=task,
        dataset_type=_slug(dataset),
        dataset_name=dataset,
        dataset_split=printable(metric.split),
        metric_type=_slug(metric.name),
        metric_name=printable(metric.name),
        metric_value=round(metric.value, 4),
    )


def _example(folder: Path, architecture: str, opinion: str) -> dict[str, Any] | None:
    if architecture not in _OWN_TEMPLATES:
        return None
    from modeling_memsum import loading  # Dataset scripts do not wait for torch.

    if architecture == "MemSumModel":
        return loading.load_summarizer(str(folder), device="cpu")(opinion, num_sentences=3)[0]
    return loading.load_classifier(str(folder), device="cpu")(opinion)[0]


def _parquet_files(folder: Path) -> dict[str, dict[str, list[Path]]]:
    files: dict[str, dict[str, list[Path]]] = {}
    for path in sorted(folder.glob("*/*-*.parquet")):
        files.setdefault(path.parent.name, {}).setdefault(path.name.split("-")[0], []).append(path)
    if not files:
        raise ValueError(f"{folder} has no CONFIG/SPLIT-*.parquet files to describe.")
    return {
        config: {split: splits[split] for split in sorted(splits, key=lambda split: _SPLIT_ORDER.get(split, 3))}
        for config, splits in files.items()
    }


def _config_entry(config: str, splits: dict[str, list[Path]], default: bool) -> dict[str, Any]:
    content = hashlib.sha256()
    for path in (path for paths in splits.values() for path in paths):
        with path.open("rb") as file:
            content.update(hashlib.file_digest(file, "sha256").digest())
    return {
        "config_name": config,
        # `load_dataset` serves its cached rows of a rebuilt folder unless this entry changes.
        "description": f"Content {content.hexdigest()[:16]}",
        "data_files": [{"split": split, "path": f"{config}/{split}-*.parquet"} for split in splits],
    } | ({"default": True} if default else {})

"""Writes a dataset's card. As `python -m model_cards.rendering FOLDER...`, renders models' cards from their records."""

import argparse
import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq
from huggingface_hub import DatasetCard, DatasetCardData

from modeling_memsum.hub.cards.card_files import save_card, template
from modeling_memsum.hub.cards.model_card import write_model_card
from modeling_memsum.hub.cards.sources import SOURCES
from modeling_memsum.hub.short_card import REPO_PLACEHOLDER
from modeling_memsum.text.escaping import escape, printable

TEMPLATES = Path(__file__).parent / "templates"

_SPLIT_ORDER = {"train": 0, "validation": 1, "test": 2}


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
        template_str=template(TEMPLATES / "dataset.md"),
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
    save_card(card, folder)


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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", metavar="FOLDER")
    for model in parser.parse_args().folders:
        write_model_card(model)

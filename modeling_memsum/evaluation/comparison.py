"""A model beside its floor and its ceiling: what `memsum evaluate` prints."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..errors import InputError
from ..records import Row
from . import systems
from .rows import load_rows


def compare(
    summarize: Callable[..., Any], data: str | Path | Sequence[Row], split: str = "test", limit: int | None = None
) -> dict[str, dict[str, float]]:
    """The figures of Lead-10, the pipeline `summarize` and the oracle. `data` is what `load_rows` takes or gives."""
    try:
        from .metric import OpinionSummaries
    except ImportError as error:
        raise InputError(f"Evaluating needs {error.name}: install the extra, memsum[evaluate].") from error

    rows = load_rows(data, split, limit) if isinstance(data, str | Path) else data[:limit]
    references = [{name: row[name] for name in ("sentences", "syllabus", "quoted")} for row in rows]
    picked = {"Lead-10": systems.lead(rows), "model": systems.model(summarize, rows), "oracle": systems.oracle(rows)}
    with TemporaryDirectory() as cache:
        metric = OpinionSummaries(cache_dir=cache, keep_in_memory=True)
        return {
            name: metric.compute(predictions=_by_row(picks), references=references) for name, picks in picked.items()
        }


def _by_row(picked: systems.Picked) -> list[dict[str, list[int]]]:
    return [{"overview": overview, "key_passages": keys} for overview, keys in zip(*picked, strict=True)]

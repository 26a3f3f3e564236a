"""A model beside the baselines: what `memsum evaluate` prints."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..errors import InputError
from ..records import Row
from . import briefs, systems
from .courts import by_kind_of_court
from .rows import load_rows


def compare(
    summarize: Callable[..., Any], data: str | Path | Sequence[Row], split: str = "test", limit: int | None = None
) -> dict[str, dict[str, float]]:
    """The figures of the pipeline `summarize` beside others'. `data` is what `load_rows` takes or gives.

    Against syllabi and quotations, the others are Lead-10 and the oracle. On the briefs dataset they are Lead-10 and,
    if sumy is installed, LexRank, and each has a further entry for each kind of court, as "model, state appeals".
    """
    rows = load_rows(data, split, limit) if isinstance(data, str | Path) else data[:limit]
    if labelled := [row for row in rows if briefs.is_labelled(row)]:
        return _compare_briefs(summarize, labelled)
    return _compare_overviews(summarize, rows)


def _compare_briefs(summarize: Callable[..., Any], rows: Sequence[Row]) -> dict[str, dict[str, float]]:
    baselines = {"Lead-10": systems.lead} | ({"LexRank": systems.lexrank} if find_spec("sumy") else {})
    answers = {name: briefs.from_picks(rows, *system(rows)) for name, system in baselines.items()}
    answers["model"] = briefs.ask(summarize, rows)
    groups = {"": list(range(len(rows)))} | {f", {kind}": chosen for kind, chosen in by_kind_of_court(rows).items()}
    return {
        name + group: briefs.totals(briefs.ratios(rows, given, chosen)) | {"opinions": len(chosen)}
        for group, chosen in groups.items()
        for name, given in answers.items()
    }


def _compare_overviews(summarize: Callable[..., Any], rows: Sequence[Row]) -> dict[str, dict[str, float]]:
    try:
        from .metric import OpinionSummaries
    except ImportError as error:
        raise InputError(f"Evaluating needs {error.name}: install the extra, memsum[evaluate].") from error

    references = [{name: row[name] for name in ("sentences", "syllabus", "quoted")} for row in rows]
    picked = {"Lead-10": systems.lead(rows), "model": systems.model(summarize, rows), "oracle": systems.oracle(rows)}
    with TemporaryDirectory() as cache:
        metric = OpinionSummaries(cache_dir=cache, keep_in_memory=True)
        return {
            name: metric.compute(predictions=_by_row(picks), references=references) for name, picks in picked.items()
        }


def _by_row(picked: systems.Picked) -> list[dict[str, list[int]]]:
    return [{"overview": overview, "key_passages": keys} for overview, keys in zip(*picked, strict=True)]

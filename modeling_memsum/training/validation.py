"""Scores a model on held-out rows, and finds where it should stop."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from statistics import fmean

from ..document import Opinion
from ..evaluation.figures import HEADINGS, figures
from ..records import Row
from ..summarizer.extraction import Limits, Pick
from ..summarizer.pipeline_summarization import SummarizationPipeline
from ..text.sentences import as_sentences
from .ranks import shared

Figures = dict[str, float]

THRESHOLDS = [twentieths / 20 for twentieths in range(4, 19)]
_REFERENCES = {"overview": "syllabus", "key-passages": "quoted"}


def validate(pipeline: SummarizationPipeline, rows: Sequence[Row], *, tune: bool) -> Figures:
    """The model's figures. With `tune`, each stop threshold is first set to the best for these rows."""
    stops, results = pipeline.model.config.stop_thresholds, {}
    for focus, reference in _REFERENCES.items():
        if not (labelled := [row for row in rows if row[reference]]):
            continue
        thresholds = THRESHOLDS if tune else [stops[focus]]
        by_row = shared(partial(_score, pipeline, focus, thresholds), labelled)
        means = dict(zip(thresholds, map(_means, zip(*by_row, strict=True)), strict=True))
        # Of thresholds that do equally well, the nearest to the model's own.
        stops[focus] = max(means, key=lambda threshold: (means[threshold]["quality"], -abs(threshold - stops[focus])))
        results |= means[stops[focus]]
    return {name: results[name] for name in HEADINGS if name in results}


def until_stop(ranking: Sequence[Pick], threshold: float) -> list[int]:
    stops = (step for step, pick in enumerate(ranking) if step and pick.stop_probability > threshold)
    return [pick.position for pick in ranking[: next(stops, None)]]


def _score(
    pipeline: SummarizationPipeline, focus: str, thresholds: Sequence[float], rows: Sequence[Row]
) -> list[list[Figures]]:
    """Each row's figures at each threshold. A lower one only ends the same picks sooner, so the model runs once."""
    opinions = [Opinion(as_sentences(row["sentences"])) for row in rows]
    extracts = pipeline.extract(opinions, focus, Limits(pipeline.model.config.max_sentences), 32)
    scores = []
    for row, (ranking, _) in zip(rows, extracts, strict=True):
        score = cache(partial(_overview if focus == "overview" else _key_passages, row, until_stop(ranking, 1)))
        scores.append([score(len(until_stop(ranking, threshold))) for threshold in thresholds])
    return scores


def _overview(row: Row, ranking: list[int], length: int) -> Figures:
    found = figures([row], overviews=[ranking[:length]])
    return found | {"quality": fmean(found[name] for name in ("rouge1", "rouge2", "rougeL"))}


def _key_passages(row: Row, ranking: list[int], length: int) -> Figures:
    quoted = {index for index, _ in row["quoted"]}
    f1 = 2 * len(quoted.intersection(ranking[:length])) / (len(quoted) + length)
    return figures([row], key_passages=[ranking]) | {"quality": f1}


def _means(rows: Iterable[Mapping[str, float]]) -> Figures:
    values: dict[str, list[float]] = {}
    for row in rows:
        for name, value in row.items():
            values.setdefault(name, []).append(value)
    return {name: fmean(column) for name, column in values.items()}

"""Scores a model on held-out rows, and finds where it should stop."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from statistics import fmean, pstdev

from ..document import Opinion
from ..evaluation import briefs
from ..evaluation.figures import HEADINGS, KEY_PASSAGES, figures
from ..records import Row
from ..summarizer.configuration_memsum import BRIEF
from ..summarizer.extraction import Limits, Pick
from ..summarizer.pipeline_summarization import SummarizationPipeline
from ..text.sentences import as_sentences
from .brief_targets import has_roles
from .ranks import shared

Figures = dict[str, float]

TITLES = {
    f"brief_{name}": f"Brief: {title[0].lower()}{title[1:]}" for name, title in briefs.HEADINGS.items()
} | HEADINGS
THRESHOLDS = [twentieths / 20 for twentieths in range(1, 19)]
_REFERENCES = {"overview": "syllabus", "key-passages": "quoted"}
# The figures that would take a missing label for an empty one.
_NEEDED = {"no_trap": "traps", "position_in_three": "holding"} | {f"{name}_f1": name for name in briefs.VOICE_COLUMNS}
_BATCH_SIZE = 32


def validate(
    pipeline: SummarizationPipeline, rows: Sequence[Row], *, tune: bool, own: Mapping[str, float] | None = None
) -> Figures:
    """The model's figures. With `tune`, each stop threshold is first tuned on these rows, starting from its `own`."""
    stops = pipeline.model.config.stop_thresholds
    results: Figures = {}
    own = own or dict(stops)
    for focus, reference in _REFERENCES.items():
        if not (labelled := [row for row in rows if row[reference]]):
            continue
        thresholds = THRESHOLDS if tune else [stops[focus]]
        by_row = shared(partial(_score, pipeline, focus, thresholds), labelled)
        scores = dict(zip(thresholds, zip(*by_row, strict=True), strict=True))
        qualities = {threshold: [row["quality"] for row in column] for threshold, column in scores.items()}
        stops[focus] = choose_threshold(qualities, own[focus])
        results |= _means(scores[stops[focus]])
    results |= _brief_figures(pipeline, list(filter(has_roles, rows)))
    return {name: results[name] for name in TITLES if name in results}


def choose_threshold(qualities: Mapping[float, Sequence[float]], own: float) -> float:
    """Of those within a standard error of the best, the nearest to the model's `own`: a few rows are mostly noise."""
    best = max(qualities.values(), key=fmean)

    def is_close(threshold: float) -> bool:
        gaps = [top - other for top, other in zip(best, qualities[threshold], strict=True)]
        return fmean(gaps) <= pstdev(gaps) / len(gaps) ** 0.5

    return min(filter(is_close, qualities), key=lambda threshold: abs(threshold - own))


def until_stop(ranking: Sequence[Pick], threshold: float) -> list[int]:
    stops = (step for step, pick in enumerate(ranking) if step and pick.stop_probability > threshold)
    return [pick.position for pick in ranking[: next(stops, None)]]


def _score(
    pipeline: SummarizationPipeline, focus: str, thresholds: Sequence[float], rows: Sequence[Row]
) -> list[list[Figures]]:
    """Each row's figures at each threshold. A lower one only ends the same picks sooner, so the model runs once."""
    opinions = [Opinion(as_sentences(row["sentences"])) for row in rows]
    extracts = pipeline.extract(opinions, focus, Limits(stop_threshold=max(thresholds)), _BATCH_SIZE)
    scorers = [partial(_overview, row) for row in rows]
    if focus != "overview":
        fives = pipeline.extract(opinions, focus, Limits(KEY_PASSAGES), _BATCH_SIZE)
        scorers = [
            partial(_key_passages, row, until_stop(five.picks, 1)) for row, five in zip(rows, fives, strict=True)
        ]
    return [
        [score(tuple(until_stop(extract.picks, threshold))) for threshold in thresholds]
        for score, extract in zip(map(cache, scorers), extracts, strict=True)
    ]


def _overview(row: Row, picks: Sequence[int]) -> Figures:
    found = figures([row], overviews=[picks])
    return found | {"quality": fmean(found[name] for name in ("rouge1", "rouge2", "rougeL"))}


def _key_passages(row: Row, five: Sequence[int], picks: Sequence[int]) -> Figures:
    quoted = {index for index, _ in row["quoted"]}
    f1 = 2 * len(quoted.intersection(picks)) / (len(quoted) + len(picks))
    return figures([row], key_passages=[five]) | {"quality": f1}


def _brief_figures(pipeline: SummarizationPipeline, rows: Sequence[Row]) -> Figures:
    ratios: briefs.Ratios = defaultdict(list)
    for row, found in zip(rows, shared(partial(_brief_ratios, pipeline), rows), strict=True):
        for name, pairs in found.items():
            if name not in _NEEDED or row.get(_NEEDED[name]) is not None:
                ratios[f"brief_{name}"] += pairs
    return briefs.totals(ratios)


def _brief_ratios(pipeline: SummarizationPipeline, rows: Sequence[Row]) -> list[briefs.Ratios]:
    rows = [{**row, **{column: row.get(column) or [] for column in briefs.SENTENCE_COLUMNS}} for row in rows]
    answers = briefs.ask(partial(pipeline, focus=BRIEF), rows)
    return [briefs.ratios([row], [answer]) for row, answer in zip(rows, answers, strict=True)]


def _means(rows: Iterable[Mapping[str, float]]) -> Figures:
    values: dict[str, list[float]] = {}
    for row in rows:
        for name, value in row.items():
            values.setdefault(name, []).append(value)
    return {name: fmean(column) for name, column in values.items()}

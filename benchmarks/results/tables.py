"""The page's tables, in Markdown."""

from collections.abc import Mapping, Sequence

import numpy as np

from benchmarks.pages import table
from modeling_memsum.evaluation.figures import HEADINGS
from modeling_memsum.records import Row

Scores = Mapping[str, Sequence[float]]
"""What `figures.scores` gives."""

OVERVIEW = ("rouge1", "rouge2", "rougeL", "holding_recall", "sentences", "words")
KEY_PASSAGES = ("precision_at_5", "key_rouge1", "key_rouge2", "key_rougeL")
_RESAMPLES = 2_000


def interval(values: Sequence[float], counts: Sequence[int] | None = None) -> tuple[float, float]:
    """The 95% percentile bootstrap interval of the mean, or of the values' sum over the `counts`' sum."""
    drawn = np.random.default_rng(0).choice(len(values), (_RESAMPLES, len(values)))
    below = len(values) if counts is None else np.take(counts, drawn).sum(1).clip(1)
    low, high = np.percentile(np.take(values, drawn).sum(1) / below, [2.5, 97.5])
    return low, high


def comparison(systems: Mapping[str, Scores], figures: Sequence[str], gain: tuple[str, str] | None = None) -> str:
    """A row a system, and for `gain` a last row: the first of that pair less the second, opinion by opinion."""
    any_scores = next(iter(systems.values()))
    figures = [name for name in figures if name in any_scores]
    rows = [[system, *(_cell(name, scores[name]) for name in figures)] for system, scores in systems.items()]
    if gain:
        first, second = (systems[system] for system in gain)
        cells = (_cell(name, np.subtract(first[name], second[name]).tolist(), "+") for name in figures)
        rows.append([f"*{gain[0]} − {gain[1]}*", *cells])
    rows.append(["opinions", *(f"{len(any_scores[name]):,}" for name in figures)])
    return table(["", *(HEADINGS[name] for name in figures)], rows)


def corpus_statistics(rows: Sequence[Row]) -> str:
    parts = {
        "opinion": [row["sentences"] for row in rows],
        "syllabus": [row["syllabus"] for row in rows if row["syllabus"]],
        "key passages": [[row["sentences"][index] for index, _ in row["quoted"]] for row in rows if row["quoted"]],
    }
    lines = []
    for part, texts in parts.items():
        words = [sum(len(sentence.split()) for sentence in sentences) for sentences in texts]
        for unit, counts in {"Words": words, "Sentences": [len(sentences) for sentences in texts]}.items():
            if counts:
                values = (np.mean(counts), np.median(counts), np.percentile(counts, 90), len(counts))
                lines.append([f"{unit} in {part}", *(f"{value:,.0f}" for value in values)])
    return table(["", "mean", "median", "90th percentile", "opinions"], lines)


def _cell(figure: str, values: Sequence[float], sign: str = "") -> str:
    if figure in ("sentences", "words"):
        return f"{np.mean(values):{sign}.{int(figure == 'sentences')}f}"
    low, high = interval(values)
    return f"{np.mean(values):{sign}.1f} <sub>{low:.1f} to {high:.1f}</sub>"

"""Counts a study's ratings from the first system's side: 2 is clearly better than the second, -2 clearly worse."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from matplotlib.figure import Figure

from benchmarks.pages import table
from benchmarks.rating.sheet import DIMENSIONS, KEY
from modeling_memsum.errors import InputError
from modeling_memsum.records.tables import Cells, read_table
from modeling_memsum.text.escaping import escape

SCALE = {-2: "clearly worse", -1: "slightly worse", 0: "equal", 1: "slightly better", 2: "clearly better"}
_AS_TYPED = str.maketrans("−–,", "--.")


def tally(folder: Path, forms: Sequence[Path]) -> str:
    """The table, in Markdown. The histograms go to `tally.png`."""
    key = json.loads((folder / KEY).read_bytes())
    signs = {number: 1 if side == "B" else -1 for number, side in enumerate(key["side_of_first"], 1)}
    scores: dict[str, list[int]] = {dimension: [] for dimension in DIMENSIONS}
    for form in forms:
        unrated = dict(signs)
        for row in read_table(str(form), ["case", *DIMENSIONS]):
            if not (sign := unrated.pop(_number(row, "case", list(signs)), None)):
                raise InputError(f"{row.place}: case {row['case']} is rated twice.")
            for dimension in filter(row.__getitem__, DIMENSIONS):
                scores[dimension].append(sign * _number(row, dimension, list(SCALE)))
    if not (scores := {dimension: values for dimension, values in scores.items() if values}):
        raise InputError("Nothing has been rated yet.")
    _plot(scores, folder / "tally.png")
    lines = [
        [dimension, *(str(values.count(score)) for score in SCALE), f"{fmean(values):+.2f}"]
        for dimension, values in scores.items()
    ]
    first, second = map(escape, key["systems"])
    return table([f"{first}, against {second}", *SCALE.values(), "mean"], lines)


def _number(row: Cells, column: str, allowed: Sequence[int]) -> int:
    try:
        return {float(number): number for number in allowed}[float(row[column].translate(_AS_TYPED))]
    except (KeyError, ValueError):
        limits = f"a whole number from {allowed[0]} to {allowed[-1]}"
        raise InputError(f"{row.place}: {column} must be {limits}, not {row[column]!r}.") from None


def _plot(scores: Mapping[str, list[int]], path: Path) -> None:
    figure = Figure(figsize=(1 + 2.2 * len(scores), 2.8), layout="constrained")
    panels = figure.subplots(1, len(scores), sharey=True, squeeze=False)[0]
    for axes, (dimension, values) in zip(panels, scores.items(), strict=True):
        axes.bar(list(SCALE), [values.count(score) for score in SCALE])
        axes.set(title=dimension, xticks=list(SCALE))
        axes.yaxis.get_major_locator().set_params(integer=True)
    figure.supxlabel("The first system is worse (−) or better (+)", fontsize="medium")
    panels[0].set_ylabel("Ratings")
    figure.savefig(path, dpi=110)

"""The table of `memsum evaluate`."""

from collections.abc import Mapping

from ...evaluation.figures import HEADINGS
from .entries import json_line


def print_scores(scores: Mapping[str, Mapping[str, float]], as_json: bool) -> None:
    if as_json:
        print(json_line(scores), end="")
        return
    table = [["", *scores]]
    for figure, heading in HEADINGS.items():
        if any(figure in figures for figures in scores.values()):
            table.append([heading, *(f"{row[figure]:.1f}" if figure in row else "" for row in scores.values())])
    width = max(len(row[0]) for row in table)
    for heading, *cells in table:
        print(heading.ljust(width) + "".join(cell.rjust(10) for cell in cells))

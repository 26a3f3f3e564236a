"""The tables of `memsum evaluate`."""

from collections import defaultdict
from collections.abc import Mapping

from ...evaluation import briefs, figures
from .entries import json_line

Scores = Mapping[str, Mapping[str, float]]


def print_scores(scores: Scores, as_json: bool) -> None:
    if as_json:
        print(json_line(scores), end="")
        return
    by_court: dict[str, dict] = defaultdict(dict)
    for name, values in scores.items():
        system, _, court = name.partition(", ")
        by_court[court][system] = values
    headings = figures.HEADINGS if "opinions" not in scores["model"] else briefs.HEADINGS | {"opinions": "Opinions"}
    repeated = {name: heading for name, heading in headings.items() if name in (*briefs.BY_COURT, "opinions")}
    tables = [_table(court, systems, repeated if court else headings) for court, systems in by_court.items()]
    width = max(len(row[0]) for table in tables for row in table)
    lines = (
        [heading.ljust(width) + "".join(cell.rjust(10) for cell in cells) for heading, *cells in table]
        for table in tables
    )
    print("\n\n".join(map("\n".join, lines)))


def _table(title: str, scores: Scores, headings: Mapping[str, str]) -> list[list[str]]:
    table = [[title, *scores]]
    for figure, heading in headings.items():
        if any(figure in row for row in scores.values()):
            digits = int(figure != "opinions")
            table.append([heading, *(f"{row[figure]:.{digits}f}" if figure in row else "" for row in scores.values())])
    return table

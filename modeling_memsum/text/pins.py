"""Where a citation would point: the numbered paragraph, else the reporter's page, else the court's own."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median
from typing import NamedTuple

_LONGEST_PAGE = 6000
_LONGEST_PARAGRAPH = 5000
_BYLINE = 300
"""A paragraph's number may stand this far before the opinion's first word."""


class Mark(NamedTuple):
    position: int
    number: int | None
    stars: int = 0
    """Parallel reporters are told apart by their stars, and the first cited has the fewest."""


@dataclass(slots=True)
class Numbering:
    """Which number is in force at each position of the prose."""

    starts: list[int] = field(default_factory=list)
    numbers: list[int | None] = field(default_factory=list)

    def add(self, start: int, number: int | None) -> None:
        while self.starts and self.starts[-1] > start:
            del self.starts[-1], self.numbers[-1]
        self.starts.append(start)
        self.numbers.append(number)

    def at(self, position: int, since: int = -1) -> int | None:
        index = bisect_right(self.starts, position) - 1
        return self.numbers[index] if index >= 0 and self.starts[index] >= since else None


@dataclass(slots=True)
class Pins:
    pages: Numbering = field(default_factory=Numbering)
    paragraphs: Numbering = field(default_factory=Numbering)

    @classmethod
    def of(cls, printed: Sequence[Mark], stars: Sequence[Mark], paragraphs: Sequence[Mark], text: str) -> "Pins":
        pins = cls()
        runs = [run for run in _runs(stars) if len(run) > 1 or len(text) < 2 * _LONGEST_PAGE]
        # Beside the court's own page numbers, a few stars are more likely citations of other cases.
        if runs and 3 * sum(map(len, runs)) > sum(mark.number is not None for mark in printed):
            for run in runs:
                _add_star_pages(pins.pages, run)
        else:
            for mark in printed:
                pins.pages.add(mark.position, mark.number)
        marks = [mark for run in _runs(paragraphs) for mark in run]
        # A few numbered paragraphs in a long opinion are quoted from a pleading.
        if marks and 3 * (marks[-1].position - marks[0].position + len(text) // len(marks) // 2) > len(text):
            for mark, after in zip(marks, [*marks[1:], None], strict=True):
                pins.paragraphs.add(mark.position, mark.number)
                # Where the next number is lost, only the mark's own paragraph is sure.
                if after and (after.number or 0) > (mark.number or 0) + 1:
                    pins.paragraphs.add(
                        mark.position + len(text[mark.position : after.position].strip().partition("\n")[0]), None
                    )
                else:
                    pins.paragraphs.add(mark.position + _LONGEST_PARAGRAPH, None)
        return pins

    def at(self, start: int, end: int, opening: int) -> str | None:
        """The pin of a sentence, from its first and last characters and the first of its opinion."""
        if first := self.paragraphs.at(start, since=opening - _BYLINE):
            return f"¶ {first}"
        first, last = self.pages.at(start), self.pages.at(end)
        if first is None:
            return None
        if last is None or last <= first:
            return str(first)
        return f"{first}-{last % 100:02}" if first // 100 == last // 100 > 0 else f"{first}-{last}"


def _runs(marks: Sequence[Mark]) -> list[list[Mark]]:
    """Marks that count upwards, in order. Of runs that overlap, as parallel reporters' do, only the best is kept."""
    runs: list[list[Mark]] = []
    open_runs: dict[tuple[int, int], list[Mark]] = {}
    for mark in marks:
        number = mark.number or 0
        if (mark.stars, number) in open_runs and number > 1:
            continue  # a page is marked again where its notes begin
        key = next((key for step in (1, 2, 3) if (key := (mark.stars, number - step)) in open_runs), None)
        if not (run := open_runs.pop(key) if key else []):
            runs.append(run)
        run.append(mark)
        open_runs[mark.stars, number] = run
    kept: list[list[Mark]] = []
    for run in [run for run in runs if len(run) > 1] or runs[: len({mark.stars for mark in marks})]:
        if not kept or kept[-1][-1].position < run[0].position:
            kept.append(run)
        elif (run[0].stars, -len(run)) < (kept[-1][0].stars, -len(kept[-1])):
            kept[-1] = run
    return [run for run in kept if run[0].stars == min(run[0].stars for run in kept[:2])]


def _add_star_pages(pages: Numbering, run: Sequence[Mark]) -> None:
    """A page reaches to the next mark. Where that is missing, it reaches no further than pages do."""
    lengths = [after.position - mark.position for mark, after in pairwise(run)]
    reach = max(int(1.5 * median(lengths)), _LONGEST_PAGE // 2) if len(lengths) > 2 else _LONGEST_PAGE
    if (before := (run[0].number or 0) - 1) > 0:
        pages.add(max(run[0].position - reach, *pages.starts[-2:-1], 0), before)
    for mark, after in zip(run, [*run[1:], None], strict=True):
        pages.add(mark.position, mark.number)
        if not after or after.number != (mark.number or 0) + 1:
            pages.add(mark.position + reach, None)

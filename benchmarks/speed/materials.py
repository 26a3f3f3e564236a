"""The opinions, models and checkouts that a run times."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from benchmarks.authors import Authors
from modeling_memsum.evaluation.rows import load_rows
from modeling_memsum.loading import load_summarizer
from modeling_memsum.records import Row


class NotGivenError(Exception):
    """Names the option that a row needs."""


@dataclass
class Materials:
    benchmark: str
    split: str
    model: str | None
    dobbs: Path | None
    legal_memsum: Path | None
    memsum: Path | None
    sample: int
    scratch: Path

    @cached_property
    def rows(self) -> list[Row]:
        return load_rows(self.benchmark, self.split)

    @cached_property
    def words(self) -> list[str]:
        """A vocabulary for networks with random weights."""
        counts = Counter(word for row in self.rows for word in re.findall(r"\w+", row["text"].lower()))
        return [word for word, _ in counts.most_common(30_000)]

    def given(self, name: str) -> Path:
        if (path := getattr(self, name)) is None:
            raise NotGivenError(f"--{name.replace('_', '-')}")
        return path

    def authors(self, name: str) -> Authors:
        return Authors(self.given(name))

    def warm_summarizer(self) -> Callable[..., Any]:
        """Loaded, and run once on a sentence, so that what loads lazily is not timed."""
        summarize = load_summarizer(self.model, device="cpu")
        summarize("The court below was right. We affirm.")
        return summarize


def by_length(rows: Sequence[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: len(row["text"]))


def spread(rows: Sequence[Row], count: int) -> list[Row]:
    """A sample for a slow peer: the middle opinion of each of `count` equal bands of length."""
    ordered, count = by_length(rows), min(count, len(rows))
    return [ordered[(2 * band + 1) * len(rows) // (2 * count)] for band in range(count)]

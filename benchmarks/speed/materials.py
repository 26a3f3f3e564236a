"""The opinions, models and checkouts that a run times."""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from benchmarks.authors import Authors
from modeling_memsum.evaluation.rows import load_rows
from modeling_memsum.loading import load_summarizer
from modeling_memsum.records import Row
from modeling_memsum.structure.case.court_names import abbreviate

T = TypeVar("T")


class NotGivenError(Exception):
    """Names the option that a row needs."""


@dataclass
class Materials:
    benchmark: str
    split: str
    model: str | None
    briefs: Path | None
    reading: Path | None
    dobbs: Path | None
    centralia: Path | None
    legal_memsum: Path | None
    memsum: Path | None
    sample: int
    scratch: Path

    @cached_property
    def rows(self) -> list[Row]:
        return load_rows(self.benchmark, self.split)

    @cached_property
    def lower_courts(self) -> list[Row]:
        """With a `text`, and a stand-in for the syllabus that some features need."""
        rows = load_rows(self.given("briefs"), self.split)
        return [_as_benchmark_row(row) for row in rows if abbreviate(row["court"]) != "U.S."]

    @cached_property
    def pdfs(self) -> dict[Path, str]:
        """With the court of each, smallest first."""
        folder = self.given("reading")
        labels = map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines())
        courts = {folder / row["file"]: row["court"] for row in labels if row["file"].endswith(".pdf")}
        return dict(sorted(courts.items(), key=lambda pair: pair[0].stat().st_size))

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

    def warm_summarizer(self, model: Path | None = None) -> Callable[..., Any]:
        """Loaded, and run once on a sentence, so that what loads lazily is not timed."""
        summarize = load_summarizer(model or self.model, device="cpu")
        summarize("The court below was right. We affirm.")
        return summarize


def _as_benchmark_row(row: Row) -> Row:
    sentences, starts = row["sentences"], set(row["paragraph_starts"])
    text = "".join(("\n" if index in starts else " ") + sentence for index, sentence in enumerate(sentences))
    syllabus = [sentences[index] for index in sorted({0, *row["facts"], *row["holding"]})]
    return {"text": text.strip(), "sentences": sentences, "syllabus": syllabus, "quoted": []}


def by_length(rows: Sequence[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: len(row["text"]))


def spread(rows: Sequence[Row], count: int) -> list[Row]:
    """A sample for a slow peer: the middle opinion of each of `count` equal bands of length."""
    return evenly(by_length(rows), count)


def evenly(ordered: Sequence[T], count: int) -> list[T]:
    count = min(count, len(ordered))
    return [ordered[(2 * band + 1) * len(ordered) // (2 * count)] for band in range(count)]

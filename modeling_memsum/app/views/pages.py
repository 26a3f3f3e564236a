"""The pages that people are shown: the printed ones, or else the file's, named as such."""

from collections.abc import Sequence
from typing import NamedTuple

from ...document import Sentence
from ...structure.cautions.page_places import printed_pages


class Pages(NamedTuple):
    unit: str
    """`¶`, `p.` or `PDF p.`"""
    first: int
    last: int

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> "Pages | None":
        paragraphs = [int(s.pin[2:]) for s in sentences if s.pin and s.pin.startswith("¶")]
        printed = [page for sentence in sentences for page in printed_pages(sentence)]
        if paragraphs or printed:
            unit, numbers = ("¶", paragraphs) if len(paragraphs) >= len(printed) else ("p.", printed)
        else:
            unit, numbers = "PDF p.", [sentence.page for sentence in sentences if sentence.page]
        return cls(unit, min(numbers), max(numbers)) if numbers else None

    @property
    def numbers(self) -> str:
        if self.first == self.last:
            return str(self.first)
        is_shortened = self.unit == "p." and self.first // 100 == self.last // 100 > 0
        return f"{self.first}–{self.last % 100:02}" if is_shortened else f"{self.first}–{self.last}"

    def __str__(self) -> str:
        unit = self.unit if self.first == self.last else self.unit.replace("p.", "pp.").replace("¶", "¶¶")
        return f"{unit} {self.numbers}"

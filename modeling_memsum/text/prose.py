"""Text that remembers where in the source each of its characters stood."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..document import Part, Span
from .lines import Line, read_lines
from .pins import Pins

# Control codes count as white space. The last entry stands for every character past the table.
_IS_SPACE = np.array([code < 32 or 127 <= code < 160 or chr(code).isspace() for code in range(0x3002)])


@dataclass
class Prose:
    text: str
    offsets: NDArray[np.int32]
    parts: list[Part] = field(default_factory=list)
    """Their offsets are the source's."""
    pins: Pins | None = None

    @classmethod
    def of(cls, text: str) -> "Prose":
        return cls(text, np.arange(len(text), dtype=np.int32))

    @cached_property
    def lines(self) -> list[Line]:
        return read_lines(self.text)

    def positions(self, offsets: ArrayLike) -> Any:
        """Where in this text each of the source's `offsets` stands, or else the next one that it kept."""
        # For any other type, NumPy would first convert all of `self.offsets`.
        return self.offsets.searchsorted(np.asarray(offsets, self.offsets.dtype)).tolist()

    def naming(self, parts: Iterable[Part]) -> "Prose":
        """A copy that also knows these parts of its text."""
        named = []
        for role, start, end, label, *_ in parts:
            words = self.text[start:end]
            start, end = end - len(words.lstrip()), start + len(words.rstrip())
            if start < len(self.text):
                first = self.offsets.item(start)
                named.append(Part(role, first, self.offsets.item(end - 1) + 1 if start < end else first, label))
        return Prose(self.text, self.offsets, self.parts + named) if named else self

    def less(self, parts: Iterable[Part], leaving: str = "") -> "Prose":
        """A copy with these parts of its text set aside."""
        parts = list(parts)
        return self.naming(parts).without([(part.start, part.end) for part in parts], leaving)

    def without(self, spans: Iterable[Span], leaving: str = "") -> "Prose":
        """A copy less the spans, which may overlap and come in any order. One character may be left in each gap."""
        kept: list[Span] = []
        position = 0
        for start, end in sorted(spans):
            if start < end and start < len(self.text):
                if start > position or not kept:
                    kept.append((position, start))
                position = max(position, end)
        if not kept:
            return self
        kept.append((position, len(self.text)))
        return Prose(
            leaving.join([self.text[start:end] for start, end in kept]),
            np.concatenate([self.offsets[start : end + len(leaving)] for start, end in kept]),
            self.parts,
        )

    def reflowed(self, breaks: Sequence[int]) -> "Prose":
        """A copy with single spaces between words, and a newline before the word at each position in `breaks`."""
        codes = np.frombuffer(self.text.encode("utf-32-le", "surrogatepass"), dtype="<u4").copy()
        space = codes <= ord(" ")
        rare = np.flatnonzero(codes >= 127)
        space[rare] = _IS_SPACE.take(codes[rare], mode="clip")
        keep = ~space
        keep[:-1] |= keep[1:]
        codes[np.flatnonzero(space & (codes != ord(" ")))] = ord(" ")
        first = 0
        for start in breaks:
            first = max(first, start)
            while first < len(codes) and space[first]:  # a line may open with control codes
                first += 1
            if 0 < first < len(codes):
                codes[first - 1] = ord("\n")
        text = codes[keep].tobytes().decode("utf-32-le", "surrogatepass")
        indent = int(text[:1].isspace())
        return Prose(text[indent:], self.offsets[keep][indent:], self.parts)

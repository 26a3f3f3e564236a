"""Tells an opinion's own prose from the matter around it, character by character, so that none is lost."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...document import Opinion, Part
from ...text.blocks import is_row
from ...text.headings import ends_sentence
from ...text.hyphens import find_line_hyphens
from ...text.lines import Line
from ...text.prose import Prose

_MATTER = ("caption", "syllabus", "headnotes", "counsel", "byline", "vote", "notice", "appendix", "footnote")
_INSETS = ("call", "paragraph", "struck")
_LEFT_OUT = ("furniture", "page")
_NO_PART = -1
_NOTE_LABEL = re.compile(r"\s*\[(?:\d+|\*+)\]\s*")
_WRAPPED = range(50, 120)
"""A line of such a length was probably ended by the margin."""


class Matter(NamedTuple):
    role: str
    start: int
    prose: Prose
    """One paragraph a line."""
    label: str | None = None
    insets: Sequence[Part] = ()


class SetAside:
    def __init__(self, text: str, parts: Sequence[Part]) -> None:
        self.codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
        self.parts = [part for part in parts if part.role in (*_MATTER, *_INSETS, *_LEFT_OUT)]
        self.owners = np.full(len(text), _NO_PART, np.int32)
        self.insets: dict[Part | None, list[Part]] = defaultdict(list)
        """Calls and the like, by the part that they stand in. None stands for the opinions."""
        for index, part in enumerate(self.parts):
            if part.start == part.end:
                continue
            around = self._part_at(part.start)
            if not around and part.role == "call" and part.start:  # One that ends a byline or a caption is outside it.
                before = self._part_at(part.start - 1)
                around = before if before and before.role in _MATTER and before.role != "footnote" else None
            if part.role in _INSETS:
                self.insets[around].append(part)
            elif around and part.role == "furniture" and _NOTE_LABEL.fullmatch(text, part.start, part.end):
                continue
            self.owners[part.start : part.end] = index

    def body_of(self, opinion: Opinion, prose: Prose) -> Prose:
        """Its stretch of the document's clean prose, less any matter that stands within that."""
        start, end = prose.positions([opinion.sentences[0].start or 0, opinion.sentences[-1].end or 0])
        body = Prose(prose.text[start:end], prose.offsets[start:end])
        owners = [self.parts[owner] for owner in np.unique(self.owners[body.offsets]) if owner != _NO_PART]
        within = [part for part in owners if part.start > body.offsets[0] and part.end <= body.offsets[-1]]
        spans = [(part.start, part.end) for part in within if part.role in (*_MATTER, "call")]
        return body.without(body.positions(spans))

    def matter_outside(self, bodies: Sequence[Prose]) -> list[Matter]:
        is_free = np.ones(len(self.codes), bool)
        for body in bodies:
            is_free[body.offsets] = False
        found = []
        for index, part in enumerate(self.parts):
            if part.role in _MATTER:
                is_its = (self.owners[part.start : part.end] == index) & is_free[part.start : part.end]
                prose = self._prose(part.start + np.flatnonzero(is_its))
                found.append(Matter(part.role, part.start, prose, part.label, self.insets[part]))
        unnamed = _text(np.where(is_free & (self.owners == _NO_PART), self.codes, 0))
        for stretch in re.finditer(r"[^\0\s][^\0]*", unnamed):
            if re.search(r"\w\w", stretch[0]):
                found.append(Matter("notice", stretch.start(), self._prose(np.arange(*stretch.span()))))
        return sorted((matter for matter in found if matter.prose.text), key=lambda matter: matter.start)

    def _part_at(self, offset: int) -> Part | None:
        return None if (owner := self.owners[offset]) == _NO_PART else self.parts[owner]

    def _prose(self, offsets: NDArray[np.integer]) -> Prose:
        prose = Prose(_text(self.codes[offsets]), offsets.astype(np.int32))
        prose = prose.without(find_line_hyphens(prose.text))
        breaks = [line.start for before, line in pairwise(prose.lines) if _opens_paragraph(line, before)]
        return prose.reflowed(breaks) if prose.lines else Prose("", prose.offsets[:0])


def _opens_paragraph(line: Line, before: Line) -> bool:
    if line.text[0].islower():
        return False
    is_set_off = line.blanks_before > 0 and ends_sentence(before.text)
    return len(before.text) not in _WRAPPED or is_set_off or is_row(before.text)


def _text(codes: NDArray[np.integer]) -> str:
    return codes.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")

"""Lays out a whole document for the report. Only its furniture, such as running heads, is left out."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from ...document import Opinion, Part
from ...structure.parsing import prose_of
from ...text.prose import Prose
from ..case import Case
from .footnotes import Note, gather_notes, link_calls
from .set_aside import Matter, SetAside

_SHAPES = ("item", "quotation", "table", "heading")
"""Of several that hold a paragraph, the last counts."""
_NEAR = 12
"""A call or a number this many characters from a text belongs to it."""
_OPENS_OPINION = ("caption", "byline", "counsel", "notice", "syllabus", "headnotes")


class Piece(NamedTuple):
    text: str
    style: str = ""
    """`italic`, or the role of an inset."""
    note: int | None = None
    """Where a call's note starts, which names the note."""


class Run(NamedTuple):
    """A sentence, or as much of it as stands in one paragraph."""

    pieces: list[Piece]
    position: int | None = None
    opens: bool = False


class Paragraph(NamedTuple):
    shape: str
    runs: list[Run]


@dataclass
class Layout:
    """One opinion, with the matter that stands around it."""

    body: list[Paragraph]
    front: list[Paragraph] = field(default_factory=list)
    byline: list[Paragraph] = field(default_factory=list)
    back: list[Paragraph] = field(default_factory=list)
    notes: list[tuple[Note, list[Paragraph]]] = field(default_factory=list)

    @property
    def has_short_front(self) -> bool:
        return sum(len(piece.text) for each in self.front for run in each.runs for piece in run.pieces) < 300


def lay_out(case: Case) -> list[Layout]:
    """One for each opinion."""
    if case.sentences:
        sentences = enumerate(case.document.opinions[0].sentences)
        return [Layout([Paragraph("", [Run([Piece(each.text)], index, True)]) for index, each in sentences])]
    return _Typesetter(case).layouts()


class _Typesetter:
    def __init__(self, case: Case) -> None:
        self.text, self.opinions, parts = case.source.text, case.document.opinions, case.document.parts
        prose = prose_of(self.text, case.source.asides, case.source.parts)
        aside = SetAside(self.text, parts)
        self.bodies = [aside.body_of(opinion, prose) for opinion in self.opinions]
        self.insets = aside.insets[None]
        calls = [part for part in parts if part.role == "call"]
        self.notes, self.matter = gather_notes(aside.matter_outside(self.bodies), calls)
        self.note_of = link_calls(calls, self.notes)
        self.shown: set[int] = set()
        """The starts of the insets that have found their places."""
        self.is_italic, self.shapes = np.zeros(len(self.text), bool), np.zeros(len(self.text), np.int8)
        for part in (part for part in parts if part.role == "italic"):
            self.is_italic[part.start : part.end] = True
        for part in sorted((part for part in parts if part.role in _SHAPES), key=lambda p: _SHAPES.index(p.role)):
            self.shapes[part.start : part.end] = _SHAPES.index(part.role) + 1

    def layouts(self) -> list[Layout]:
        layouts = [Layout(list(self._body(*pair))) for pair in zip(self.opinions, self.bodies, strict=True)]
        in_order = sorted(zip(self.opinions, layouts, strict=True), key=lambda pair: pair[0].sentences[0].start or 0)
        starts = [opinion.sentences[0].start or 0 for opinion, _ in in_order]
        openings = [0, *starts[1:]]
        for index, group in groupby(self.matter, lambda matter: bisect_right(starts, matter.start)):
            between, ahead = list(group), []
            end = (in_order[index - 1][0].sentences[-1].end or 0) if index else 0
            while between and index < len(starts) and (not index or _opens_opinion(between[-1], end)):
                ahead.append(between.pop())
            if index:
                in_order[index - 1][1].back = self._paragraphs(between)
            if ahead:
                layout, bylines = in_order[index][1], int(ahead[0].role == "byline")
                layout.byline, layout.front = self._paragraphs(ahead[:bylines]), self._paragraphs(ahead[bylines:][::-1])
                openings[index] = min(openings[index], ahead[-1].start)
        for note in self.notes:
            layout = in_order[bisect_right(openings, note.start if note.call is None else note.call) - 1][1]
            layout.notes.append((note, self._paragraphs(note.matter)))
        for note in (note for note in self.notes if note.call not in self.shown):
            note.call = None  # It stood in the furniture, so there is nothing to link back to.
        return layouts

    def _body(self, opinion: Opinion, prose: Prose) -> Iterator[Paragraph]:
        insets = self._placed(self.insets, prose)
        starts = prose.positions([sentence.start or 0 for sentence in opinion.sentences])
        for start, end in self._lines(prose):
            first, last = bisect_right(starts, start), bisect_right(starts, end - 1)
            runs = [
                Run(self._pieces(prose, *span, insets), position, span[0] == starts[position])
                for position, span in enumerate(pairwise([start, *starts[first:last], end]), first - 1)
            ]
            yield Paragraph(self._shape(prose, start, end), runs)

    def _paragraphs(self, matter: list[Matter]) -> list[Paragraph]:
        paragraphs = []
        for role, _, prose, _, within in matter:
            insets = self._placed(within, prose)
            for span in self._lines(prose):
                shape = self._shape(prose, *span)
                paragraphs.append(Paragraph(f"{role} {shape}".strip(), [Run(self._pieces(prose, *span, insets))]))
        return paragraphs

    def _lines(self, prose: Prose) -> Iterator[tuple[int, int]]:
        """The paragraphs. Each row of a table is one, and so is a block quotation that its sentence runs into."""
        shapes = self.shapes[prose.offsets]
        is_quoted, is_tabled = (shapes == _SHAPES.index(shape) + 1 for shape in ("quotation", "table"))
        characters = list(prose.text)
        for place in np.flatnonzero((is_quoted[:-2] != is_quoted[2:]) | is_tabled[:-2] | is_tabled[2:]) + 1:
            if characters[place] == " " and "\n" in self.text[prose.offsets[place - 1] : prose.offsets[place + 1]]:
                characters[place] = "\n"
        return (paragraph.span() for paragraph in re.finditer(r"\S(?:[^\n]*\S)?", "".join(characters)))

    def _shape(self, prose: Prose, start: int, end: int) -> str:
        """That of most of it."""
        return ("", *_SHAPES)[np.bincount(self.shapes[prose.offsets[start:end]]).argmax()]

    def _placed(self, insets: Sequence[Part], prose: Prose) -> dict[int, list[Piece]]:
        """By the character that each clings to: a paragraph's number the one after it, and others the one before."""
        placed: dict[int, list[Piece]] = defaultdict(list)
        if not insets or not prose.text:
            return placed
        printed = np.flatnonzero([not character.isspace() for character in prose.text])
        offsets = prose.offsets[printed].tolist()
        first, last = (
            bisect_right(insets, edge, key=lambda part: part.start)
            for edge in (offsets[0] - _NEAR, offsets[-1] + _NEAR)
        )
        for part in insets[first:last]:
            index = bisect_left(offsets, part.start) - (part.role != "paragraph")
            if 0 <= index < len(printed):
                words = (part.role == "call" and part.label) or self.text[part.start : part.end].strip()
                self.shown.add(part.start)
                placed[int(printed[index])].append(Piece(words, part.role, self.note_of.get(part.start)))
        return placed

    def _pieces(self, prose: Prose, start: int, end: int, insets: dict[int, list[Piece]]) -> list[Piece]:
        end = start + len(prose.text[start:end].rstrip())
        is_italic = self.is_italic[prose.offsets[start:end]]
        cuts = {start, end, *(start + 1 + np.flatnonzero(np.diff(is_italic))).tolist()}
        cuts.update(place + side for place in range(start, end) if place in insets for side in (0, 1))
        pieces = []
        for first, last in pairwise(sorted(cuts)):
            clinging = insets.get(first, [])
            pieces += [inset for inset in clinging if inset.style == "paragraph"]
            pieces.append(Piece(prose.text[first:last], "italic" if is_italic[first - start] else ""))
            pieces += [inset for inset in clinging if inset.style != "paragraph"]
        return pieces


def _opens_opinion(matter: Matter, end_of_last: int) -> bool:
    return matter.start >= end_of_last and matter.role in _OPENS_OPINION

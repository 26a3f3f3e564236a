"""Assembles a Source from the runs of text that a markup reader meets, and the parts that the markup names."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from ..document import Part, Span
from .limits import check_length
from .source import Source

RAISED = "raised"
"""Marks a superscript or a link within the page, which is a call if it looks like one."""

_NOTE_MARK = r"[\[(]?(?:(?:FN|fn|Footnote|n\.?) ?)?(\d{1,4}(?:, ?\d{1,3})*|[*†‡]{1,3})[\])]?"
_CALL = re.compile(rf"\s*{_NOTE_MARK}\s*")
_OPENING_MARK = re.compile(rf"{_NOTE_MARK}\.?\s")
_LONGEST_CALL = 20
# A raised number after one of these is an exponent, and before a slash a numerator.
_BASE = re.compile(r"(?:\d ?(?:[ckm]?m|ft|in|yd|mi)|/c?m|[x×] ?10)$")
_SLASHES = ("/", "⁄")
_LAST_NUMBER = re.compile(r"(\d+[A-Za-z]?)\W*$")
_PARAGRAPH_NUMBER = re.compile(r"[\[{]?¶|[\[{]\d")
_LONGEST_CELL = 400

_RUNS = {RAISED, "italic", "struck"}
_LAYOUT = {"heading", "quotation", "item", "table", "italic"}
_IN_THE_PROSE = _LAYOUT | {"opinion", "byline"}


class SourceBuilder:
    """Breaks and spaces are held back until more text comes, so no paragraph is empty or has ragged ends."""

    def __init__(self) -> None:
        self.length = 0
        self.parts: list[Part] = []
        self._runs: list[str] = []
        self._gap = ""
        self._last_run: dict[str, int] = {}
        self._paragraph_start = self._long_paragraph_end = 0

    def write(self, text: str) -> None:
        """Add running text, in which any white space counts as one space."""
        if text[:1].isspace():
            self._gap = self._gap or " "
        self.write_verbatim(" ".join(text.split()))
        if text[-1:].isspace():
            self._gap = self._gap or " "

    def write_verbatim(self, text: str) -> None:
        if text:
            run = self._gap + text if self._runs else text
            self._runs.append(run)
            self.length += len(run)
            if self._gap == "\n\n":
                self._paragraph_start = self.length - len(text)
            if self.length - self._paragraph_start > _LONGEST_CELL:
                self._long_paragraph_end = self.length
            self._gap = ""
            check_length(self.length)

    def write_part(self, role: str, text: str) -> None:
        start = self.length
        self.write(text)
        self.mark(role, start)

    def end_line(self) -> None:
        self._gap = "\n\n" if "\n" in self._gap else "\n"

    def end_paragraph(self) -> None:
        self._gap = "\n\n"

    def mark(self, role: str, start: int, **stated: Any) -> None:
        """What was written since `length` was `start` is a part. Runs of one format that touch are one part."""
        if role in _RUNS:
            last = self._last_run.get(role)
            if last is not None and self.parts[last].end == start:
                self.parts[last] = self.parts[last]._replace(end=self.length)
                return
            self._last_run[role] = len(self.parts)
        self.parts.append(Part(role, start, self.length, **stated))

    def mark_table(self, start: int) -> None:
        """A table with a paragraph of prose in it only lays that prose out."""
        if self._long_paragraph_end <= start:
            self.mark("table", start)

    def append(self, source: Source, role: str | None = None, **stated: Any) -> None:
        """Add a whole source as new paragraphs, and as a part if it has a role."""
        self.end_paragraph()
        self.write_verbatim(source.text)
        shift = self.length - len(source.text)
        self.parts += [part._replace(start=part.start + shift, end=part.end + shift) for part in source.parts]
        if role:
            self.mark(role, shift, **stated)
        self.end_paragraph()

    def build(self) -> Source:
        text = "".join(self._runs)
        parts = [part for marked in self.parts if (part := _settled(text, marked))]
        parts = [*(part for part in parts if part.role != "footnote"), *_footnotes(text, parts)]
        note_starts = {part.start for part in parts if part.role == "footnote"}
        parts = [part for part in parts if part.role != "call" or part.start not in note_starts]
        parts = sorted(dict.fromkeys(parts), key=lambda part: (part.start, -part.end))
        return Source(text, asides_of(parts), parts=parts)


def asides_of(parts: Iterable[Part]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted((part.start, part.end) for part in parts if part.role not in _IN_THE_PROSE):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _settled(text: str, part: Part) -> Part | None:
    """The part as its text shows it to be, now that all the text is known."""
    role, start, end = part.role, _after_space(text, part.start, part.end), part.end
    if start == end:
        return None
    label = part.label
    if role in (RAISED, "call", "footnote"):
        mark = _CALL.fullmatch(text, start, end) if end - start <= _LONGEST_CALL else None
        if role == RAISED and (not mark or text.startswith(_SLASHES, end) or _BASE.search(text, start - 5, start)):
            return None
        if mark or role == "call":  # Some publishers give the call the class of the note.
            role, label = "call", mark[1] if mark else text[start:end].strip("[]() ")
    elif role in ("page", "paragraph") and not label:
        number = _LAST_NUMBER.search(text, max(start, end - _LONGEST_CALL), end)
        role, label = (role, number[1]) if number else ("furniture", None)
    elif role == "item" and _PARAGRAPH_NUMBER.match(text, start, end):
        return None  # A word processor's list that numbers the court's paragraphs.
    elif role in _LAYOUT and end - start > max(2000, 0.8 * len(text)):
        return None  # It lays out the whole page, or was never closed.
    return part._replace(role=role, start=start, label=label)


def _footnotes(text: str, parts: list[Part]) -> Iterator[Part]:
    """One part to a note, though the markup may nest them in a list of notes. The mark that opens one is its label."""
    notes = [part for part in parts if part.role == "footnote"]
    labels = {part.start: part.label for part in parts if part.role in ("call", "footnote") and part.label}
    depth = 0
    edges = sorted([(note.start, 1) for note in notes] + [(note.end, -1) for note in notes])
    for (start, step), (end, _) in pairwise(edges):
        depth += step
        if depth and (start := _after_space(text, start, end)) < end:
            mark, end = _OPENING_MARK.match(text, start, end), start + len(text[start:end].rstrip())
            yield Part("footnote", start, end, labels.get(start) or (mark[1] if mark else None))


def _after_space(text: str, start: int, end: int) -> int:
    while start < end and text[start].isspace():
        start += 1
    return start

"""Gathers the footnotes from the matter that was set aside, and pairs each with its call."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...document import Part
from ...text.blocks import is_row
from ...text.headings import ends_sentence
from ...text.hyphens import find_line_hyphens
from ...text.prose import Prose
from .set_aside import Matter

_LABEL = re.compile(r"[\[(]?(?:(?i:footnote|fn\.?) ?)?(\d{1,3}(?!\d)|[*†‡]+)(?: ?[.\])])* ?")
_HEADING = re.compile(r"(?i)\W*(?:(?:foot|end)?notes\W*)?")
_MAY_HOLD_NOTES = ("footnote", "notice", "appendix")


@dataclass
class Note:
    label: str | None
    start: int
    matter: list[Matter]
    call: int | None = None


def gather_notes(matter: Sequence[Matter], calls: Sequence[Part]) -> tuple[list[Note], list[Matter]]:
    """The notes, and the rest of the matter."""
    notes: list[Note] = []
    rest, first_calls = [], {call.label: call.start for call in reversed(calls)}
    for piece in (piece for whole in matter for piece in _cut_at_labels(whole, first_calls)):
        if piece.role != "footnote":
            rest.append(piece)
            continue
        if _HEADING.fullmatch(piece.prose.text):
            continue
        printed, label = _LABEL.match(piece.prose.text), piece.label
        if printed and printed[1] == label:
            notes.append(Note(label, piece.start, [piece._replace(prose=piece.prose.without([printed.span()]))]))
        elif notes and label in (None, notes[-1].label):  # It runs on from the page before.
            notes[-1].matter[-1:] = _run_on(notes[-1].matter[-1], piece)
        else:
            notes.append(Note(label, piece.start, [piece]))
    return notes, rest


def _run_on(first: Matter, second: Matter) -> list[Matter]:
    """As one paragraph, if the page ended within a sentence."""
    head, tail = first.prose, second.prose
    if not head.text or ends_sentence(head.text):
        return [first, second]
    prose = Prose(f"{head.text} {tail.text}", np.concatenate([head.offsets, tail.offsets[:1], tail.offsets]))
    seam = len(head.text)
    gaps = [span for span in find_line_hyphens(f"{head.text}\n{tail.text}") if span[0] <= seam < span[1]]
    return [first._replace(prose=prose.without(gaps), insets=[*first.insets, *second.insets])]


def _cut_at_labels(whole: Matter, first_calls: Mapping[str | None, int]) -> Iterator[Matter]:
    """Endnotes may have been set aside as one stretch. Each opens a paragraph with a number that was called."""
    if whole.label or whole.role not in _MAY_HOLD_NOTES:
        yield whole
        return
    text, offsets = whole.prose.text, whole.prose.offsets
    labels = dict(_labels_in(whole, first_calls))
    for start, end in pairwise(sorted({0, *labels, len(text)})):
        piece = whole._replace(start=offsets.item(start), prose=Prose(text[start:end], offsets[start:end]))
        yield piece._replace(role="footnote", label=labels[start]) if start in labels else piece


def _labels_in(whole: Matter, first_calls: Mapping[str | None, int]) -> Iterator[tuple[int, str]]:
    """A bare number must be the next in order, since a note may quote a numbered list."""
    last = 0
    for line in re.finditer(".+", whole.prose.text):
        label = _LABEL.match(line[0])
        if (
            label
            and first_calls.get(label[1], whole.start) < whole.start
            and not is_row(line[0])
            and label[0] != line[0]
        ):
            number = int(label[1]) if label[1].isdecimal() else last
            if label[0].startswith("[") or " ." in label[0] or number == last + 1:
                last = number
                yield line.start(), label[1]


def link_calls(calls: Sequence[Part], notes: Sequence[Note]) -> dict[int, int]:
    """From the start of each call to that of its note. Every opinion may number its notes from 1."""
    waiting, labelled = defaultdict(list), defaultdict(list)
    for call in calls:
        waiting[call.label].append(call.start)
    for note in (note for note in notes if note.label):
        labelled[note.label].append(note)
    for label, same in labelled.items():
        starts = waiting[label]
        if len(starts) == len(same) and all(start < note.start for start, note in zip(starts, same, strict=True)):
            for start, note in zip(starts, same, strict=True):
                note.call = start
            continue
        for note in reversed(same):  # Some call or note was missed, so each note takes the nearest call before it.
            while starts and starts[-1] > note.start:
                starts.pop()
            note.call = starts.pop() if starts else None
    return {note.call: note.start for note in notes if note.call is not None}

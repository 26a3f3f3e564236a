"""Joins the pieces of each footnote, and pairs it with its call."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ...document import Part
from .set_aside import Matter


@dataclass
class Note:
    label: str | None
    start: int
    matter: list[Matter]
    call: int | None = None


def gather_notes(pieces: Sequence[Matter]) -> list[Note]:
    """A piece with no label runs on from the note before it."""
    notes: list[Note] = []
    for piece in pieces:
        label = piece.part.label if piece.part else None
        if label:
            printed = re.match(
                rf"\W*(?:(?i:footnote|fn\.?) ?)?{re.escape(label)}(?!\d)(?: ?[.\])])*\s*", piece.prose.text
            )
            piece = piece._replace(prose=piece.prose.without([printed.span()] if printed else []))
        elif re.fullmatch(r"(?i)\W*(?:foot|end)?notes\W*|\W*", piece.prose.text):
            continue
        if label or not notes:
            notes.append(Note(label, piece.start, []))
        notes[-1].matter.append(piece)
    return notes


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

"""One parsed case, from any source, as dataset rows and as a quoter of earlier cases."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from modeling_memsum.document import Opinion, Span
from modeling_memsum.readers import Source
from modeling_memsum.records import Row
from modeling_memsum.records.skipped import UnusableError

from .headnotes import remove_printed_copy
from .quotations.finding import Quoting, find_quoting
from .schema import make_row
from .splits import Split

NO_SUMMARY = "cases with no summary (the opinion is kept, for its quotations)"

_SHORTEST_NOTE = 60
"""Characters. A shorter aside is a page mark or a footnote call."""


@dataclass(slots=True)
class CaseFacts:
    id: str
    split: Split
    name: str = ""
    year: int | None = None
    citations: Sequence[str] = ()
    """Where it was reported: what a later case would cite."""
    scdb_id: str | None = None
    key: str | None = None
    """The source's own identifier, by which a second copy is known. Two cases can share a citation."""


@dataclass(slots=True)
class LabelledCase:
    case: CaseFacts
    rows: dict[int, Row]
    """By the opinion's place in the case. The lead opinion is 0."""
    quoting: Quoting
    omissions: list[str] = field(default_factory=list)
    """Why a part of the case was left out."""


def label_case(
    case: CaseFacts, opinions: Sequence[Opinion | None], syllabus: Sequence[str], notes: Iterable[str] = ()
) -> LabelledCase:
    """The first opinion is the lead, or None if it is lost. The `notes` are in no row, but what they quote counts."""
    rows = {
        position: make_row(
            case.id,
            opinion.sentences,
            () if position else syllabus,
            name=case.name,
            kind=opinion.kind,
            year=case.year,
            scdb_id=case.scdb_id,
        )
        for position, opinion in enumerate(opinions)
        if opinion and opinion.sentences
    }
    if not rows:
        raise UnusableError("cases with no opinion text")
    paragraphs = [*(row["text"] for row in rows.values()), *(" ".join(note.split()) for note in notes)]
    return LabelledCase(case, rows, find_quoting("\n".join(paragraphs)), [] if syllabus else [NO_SUMMARY])


def label_source(
    case: CaseFacts, source: Source, summary: Sequence[str], *, may_print_it: bool = False
) -> LabelledCase:
    """Parses the text as the summarizer would. `may_print_it` is for a summary that the court itself wrote."""
    opinions = [opinion for opinion in source.parse().opinions if opinion.sentences]
    if opinions and may_print_it:
        remove_printed_copy(opinions[0], summary)
    return label_case(case, opinions, summary, notes_of(source.text, source.asides, opinions))


def year_of(date: str) -> int | None:
    return int(year[0]) if (year := re.search(r"\b(?:1[6-9]|20)\d\d\b", date)) else None


def notes_of(text: str, asides: Sequence[Span], opinions: Sequence[Opinion]) -> Iterator[str]:
    """The text that stands after each opinion, and the long asides inside it."""
    spans = [(opinion.sentences[0].start or 0, opinion.sentences[-1].end or 0) for opinion in opinions]
    for (start, end), (following, _) in pairwise([*spans, (len(text), len(text))]):
        yield from (text[first:last] for first, last in asides if start < first < end and last - first > _SHORTEST_NOTE)
        yield text[end:following]

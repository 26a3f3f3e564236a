"""What a court document is made of. Offsets count characters of the input text; a form feed in it ends a page."""

from dataclasses import dataclass, field
from typing import Literal

Span = tuple[int, int]
Kind = Literal[
    "majority", "plurality", "per-curiam", "concurrence", "dissent", "concurrence-dissent", "statement", "opinion"
]


@dataclass(slots=True)
class Sentence:
    text: str
    """The opinion's own words, less page furniture, footnote calls and line breaks."""
    start: int | None = None
    end: int | None = None
    page: int | None = None
    starts_paragraph: bool = False
    selectable: bool = True
    """False for a heading, bare citation or fragment: context for the model, but never part of a summary."""


@dataclass(slots=True)
class Opinion:
    sentences: list[Sentence]
    kind: Kind = "opinion"
    authors: list[str] = field(default_factory=list)
    first_page: int | None = None
    last_page: int | None = None


@dataclass(slots=True)
class Document:
    opinions: list[Opinion]
    """In document order. The first is the lead opinion."""
    title: str | None = None
    syllabus: Span | None = None
    """Where the syllabus or headnotes stand, if the document has them."""

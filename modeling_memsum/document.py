"""What a court document is made of. Offsets count characters of the input text; a form feed in it ends a page."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Span = tuple[int, int]
Kind = Literal[
    "majority",
    "plurality",
    "per-curiam",
    "concurrence",
    "dissent",
    "concurrence-dissent",
    "statement",
    "order",
    "opinion",
]


class Part(NamedTuple):
    """A named stretch of the text. Parts may nest, as italics within a footnote.

    | role | `label` |
    |---|---|
    | `opinion`, with its `kind` and `authors` where the source states them | |
    | `caption`, `syllabus`, `headnotes`, `counsel`, `byline`, `vote`, `notice`, `appendix`, `furniture` | |
    | `struck`, for struck-through text | |
    | `footnote`, and the `call` to it in the prose | the note's number |
    | `page`, where a printed page begins, and `paragraph`, a printed paragraph number | that number |
    | `heading`, `quotation` (set as a block), `item` (of a list), `table`, `italic` | |
    """

    role: str
    start: int
    end: int
    label: str | None = None
    kind: Kind | None = None
    authors: tuple[str, ...] = ()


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
    pin: str | None = None
    """Where a citation would point: the printed page ("69", "530-31") or paragraph ("¶ 12")."""
    is_filler: bool = False
    """Selectable only to reach the length that was asked for. The model still reads it as a heading or citation."""


class Caution(NamedTuple):
    """An attached order's change to the opinion, or a notice that part of it is not published or not the court's."""

    kind: Literal["deleted", "modified", "unpublished", "plurality"]
    text: str
    """In the words of the order, notice or byline."""
    spans: tuple[Span, ...] | None = None
    """The prose that it touches. None where that cannot be told."""
    is_exact: bool = False
    """False where it may touch less than `spans`, or more."""

    def touches(self, sentence: Sentence) -> bool:
        return any(start < (sentence.end or 0) and (sentence.start or 0) < end for start, end in self.spans or ())


@dataclass(slots=True)
class Opinion:
    sentences: list[Sentence]
    kind: Kind = "opinion"
    authors: list[str] = field(default_factory=list)
    first_page: int | None = None
    last_page: int | None = None
    joined_by: list[str] = field(default_factory=list)
    stance: str | None = None
    """In the byline's words, such as "concurring in the judgment"."""


@dataclass(slots=True)
class Document:
    opinions: list[Opinion]
    """In document order, except that the first is always the lead opinion."""
    title: str | None = None
    syllabus: Span | None = None
    """Where the syllabus or headnotes stand, if the document has them."""
    court: str | None = None
    date: str | None = None
    docket: str | None = None
    citation: str | None = None
    published: bool | None = None
    is_decision: bool = True
    """False for a party's brief, a contract or a few words, which have no holding or outcome."""
    parts: list[Part] = field(default_factory=list)
    """All that is set aside from the opinions, and the layout within them, in order of their starts."""
    warnings: list[str] = field(default_factory=list)
    cautions: list[Caution] = field(default_factory=list)

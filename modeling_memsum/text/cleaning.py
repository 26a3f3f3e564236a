"""From text as it was published to clean prose, one paragraph a line."""

from collections.abc import Sequence

from ..document import Part, Span
from .footnotes import find_footnotes, find_stuck_calls
from .hyphens import find_line_hyphens
from .lines import PAGE_BREAK, PARAGRAPH_BREAK, read_lines
from .marks import find_marks, find_paragraph_numbers
from .pagination import find_printed_pages
from .paragraphs import find_paragraph_starts
from .pins import Mark, Pins
from .prose import Prose
from .running_heads import find_furniture, find_line_numbers


def clean(text: str, asides: Sequence[Span] = (), tagged: Sequence[Part] = ()) -> Prose:
    """The text less its `asides` and all else that is not prose. Its `parts` name what went, and include `tagged`."""
    prose = Prose.of(text).without(asides)
    prose = prose.less(Part("furniture", *span) for span in find_line_numbers(read_lines(prose.text)))
    furniture = list(find_furniture(prose.text))
    margins = [line for line, part in furniture if part.role == "furniture"]
    prose = prose.naming(find_printed_pages(prose.text, margins))
    prose = prose.less((part for _, part in furniture), leaving=PAGE_BREAK)
    prose = prose.less(find_footnotes(prose.text))
    prose = prose.less([*find_marks(prose.text), *find_stuck_calls(prose.text)])
    prose = prose.less(find_paragraph_numbers(prose.text), leaving=PARAGRAPH_BREAK)
    prose = prose.without(find_line_hyphens(prose.text))
    prose = prose.reflowed(find_paragraph_starts(prose.text))
    prose.parts = sorted([*tagged, *prose.parts], key=lambda part: (part.start, -part.end))
    prose.pins = _pins(text, prose)
    return prose


def _pins(text: str, prose: Prose) -> Pins:
    numbered = [part for part in prose.parts if part.role in ("page", "paragraph")]
    printed, stars, paragraphs = [], [], []
    for part, position in zip(numbered, prose.offsets.searchsorted([p.start for p in numbered]).tolist(), strict=True):
        number = int(part.label) if part.label and part.label.isdecimal() and len(part.label) < 7 else None
        if part.role == "page" and part.start == part.end:
            printed.append(Mark(position, number))
        elif number and part.role == "page":
            stars.append(Mark(position, number, max(1, text.count("*", part.start, part.end))))
        elif number:
            paragraphs.append(Mark(position, number))
    return Pins.of(printed, stars, paragraphs, len(prose.text))

"""From text as it was published to clean prose, one paragraph a line."""

from collections.abc import Sequence

from ..document import Part, Span
from .blocks import find_blocks
from .calls import find_lone_calls, find_stuck_calls
from .capitals import with_case
from .footnotes import find_footnotes
from .hyphens import find_letter_spaces, find_line_hyphens
from .lines import PAGE_BREAK, PARAGRAPH_BREAK, read_lines
from .marks import find_marks, find_paragraph_numbers
from .pagination import find_printed_pages
from .paragraphs import find_paragraph_starts
from .pins import Mark, Pins
from .prose import Prose
from .running_heads import find_furniture, find_line_numbers


def clean(text: str, asides: Sequence[Span] = (), tagged: Sequence[Part] = ()) -> Prose:
    """The text less its `asides` and all else that is not prose. Its `parts` name what went, and include `tagged`."""
    stated = {part.role for part in tagged}
    prose = Prose.of(text).without(asides)
    prose = prose.less(Part("furniture", *span) for span in find_line_numbers(prose.text))
    prose = prose.less(() if "call" in stated else find_lone_calls(prose.lines))
    has_feeds = PAGE_BREAK in prose.text
    furniture = list(find_furniture(prose.text, prose.lines))
    prose = prose.naming(find_printed_pages(prose.text, [line for line, part in furniture if part.role != "page"]))
    prose = prose.less((part for _, part in furniture), leaving=PAGE_BREAK)
    if "footnote" not in stated:
        prose = prose.less(find_footnotes(prose.text, prose.lines, has_feeds))
    prose = prose.less([*find_marks(prose.text), *(() if "call" in stated else find_stuck_calls(prose.text))])
    prose = prose.less(find_paragraph_numbers(prose.text), leaving=PARAGRAPH_BREAK)
    prose = prose.without([*find_line_hyphens(prose.text), *find_letter_spaces(prose.text)])
    cased = with_case(prose.text)
    starts = find_paragraph_starts(prose.lines if cased is prose.text else read_lines(cased))
    prose = prose.naming(part for part in find_blocks(prose.lines, starts) if part.role not in stated).reflowed(starts)
    prose.parts = sorted([*tagged, *prose.parts], key=lambda part: (part.start, -part.end))
    prose.pins = _pins(text, prose)
    return prose


def _pins(text: str, prose: Prose) -> Pins | None:
    numbered = [part for part in prose.parts if part.role in ("page", "paragraph")]
    positions = prose.positions([part.start for part in numbered])
    printed, stars, paragraphs = [], [], []
    for part, position in zip(numbered, positions, strict=True):
        number = int(part.label) if part.label and part.label.isdecimal() and len(part.label) < 7 else None
        if part.role == "page" and part.start == part.end:
            printed.append(Mark(position, number))
        elif number and part.role == "page":
            stars.append(Mark(position, number, max(1, text.count("*", part.start, part.end))))
        elif number:
            paragraphs.append(Mark(position, number))
    return Pins.of(printed, stars, paragraphs, prose.text) if numbered else None

"""From text as it was published to clean prose, one paragraph a line."""

from collections.abc import Sequence

from ..document import Span
from .footnotes import find_footnotes, find_stuck_calls
from .furniture import find_furniture, find_paragraph_numbers
from .hyphens import find_line_hyphens
from .lines import PAGE_BREAK, PARAGRAPH_BREAK, read_lines
from .paragraphs import find_paragraph_starts
from .prose import Prose
from .running_heads import find_line_numbers, find_page_breaks


def clean(text: str, asides: Sequence[Span] = ()) -> Prose:
    prose = Prose.of(text).without(asides)
    prose = prose.without(find_line_numbers(read_lines(prose.text)))
    prose = prose.without(find_page_breaks(prose.text), leaving=PAGE_BREAK)
    prose = prose.without(find_footnotes(prose.text))
    prose = prose.without([*find_furniture(prose.text), *find_stuck_calls(prose.text)])
    prose = prose.without(find_paragraph_numbers(prose.text), leaving=PARAGRAPH_BREAK)
    prose = prose.without(find_line_hyphens(prose.text))
    return prose.reflowed(find_paragraph_starts(prose.text))

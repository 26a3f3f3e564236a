"""From text as it was published to clean prose, one paragraph a line."""

from collections.abc import Sequence

from .document import Span
from .furniture import find_furniture
from .hyphens import find_line_hyphens
from .paragraphs import find_paragraph_starts
from .prose import Prose


def clean(text: str, asides: Sequence[Span] = ()) -> Prose:
    prose = Prose.of(text).without(asides)
    for find in (find_furniture, find_line_hyphens):
        prose = prose.without(find(prose.text))
    return prose.reflowed(find_paragraph_starts(prose.text))

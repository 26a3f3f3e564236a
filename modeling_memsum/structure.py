"""Splits a court document into its opinions, and sets apart all that is not opinion."""

import re
from collections.abc import Sequence

from .bylines import Byline, read_byline
from .cleaning import clean
from .document import Document, Opinion, Span
from .prose import Prose
from .sentences import page_at, page_ends, sentences_in

_SYLLABUS = re.compile(r"^(?:Syllabus|SYLLABUS)\b ?\n?", re.M)
_BACK_MATTER = re.compile(
    r"\n(?:\[(?:Footnote [\d/*]+|\d{1,3}|\*)\]|Footnote \d+\b|(?:Notes|NOTES|Footnotes|FOOTNOTES)\n|\* ?[A-Z]"
    r"|\|?APPENDI(?:X|CES)\b|Appendix(?: [A-Z1-9])?\n)"
)
_VOTE = re.compile(
    r"\n(?:MR\.? |Mr\. )?(?:(?:THE|The) )?(?:CHIEF |Chief )?(?:JUSTICE|Justice)[^\n]{0,200}"
    r"(?:took no part|did not participate|dissents?\b|concurs?\b|joins?\b)[^\n]{0,200}(?=\n|\Z)"
)


def parse_document(text: str, asides: Sequence[Span] = ()) -> Document:
    """A form feed in `text` ends a page. `asides` are spans that a reader knows not to be prose."""
    prose, ends = clean(text, asides), page_ends(text)
    starts = [0, *(match.end() for match in re.finditer("\n", prose.text))]
    bylines = [byline for start in starts if (byline := read_byline(prose.text, start))]
    bylines = [byline for index, byline in enumerate(bylines) if not (byline.is_bare and index)]
    if not bylines or (bylines[0].kind in ("dissent", "concurrence") and bylines[0].start > 3000):
        bylines.insert(0, Byline(0, 0, "opinion", []))
    limits = [byline.start for byline in bylines[1:]] + [len(prose.text)]
    opinions = [_opinion(prose, byline, limit, ends) for byline, limit in zip(bylines, limits, strict=True)]
    syllabus = _SYLLABUS.search(prose.text, 0, bylines[0].start)
    span = None
    if syllabus and syllabus.end() < bylines[0].start - 1:
        span = (prose.offsets.item(syllabus.end()), prose.offsets.item(bylines[0].start - 2) + 1)
    return Document([opinion for opinion in opinions if opinion.sentences], None, span)


def _opinion(prose: Prose, byline: Byline, limit: int, ends: list[int]) -> Opinion:
    start = byline.end + (prose.text[byline.end : byline.end + 1] in (" ", "\n"))
    if back := _BACK_MATTER.search(prose.text, start, limit):
        limit = back.start()
    for vote in reversed(list(_VOTE.finditer(prose.text, start, limit))):
        if vote.end() >= limit - 1:
            limit = vote.start()
    sentences = sentences_in(prose, (start, limit), ends)
    if not sentences:
        return Opinion([])
    first, last = (page_at(prose.offsets.item(at), ends) for at in (byline.start, limit - 1))
    return Opinion(sentences, byline.kind, byline.authors, first, last)

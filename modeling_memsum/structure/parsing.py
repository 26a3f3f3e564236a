"""Splits a court document into its opinions, and names all that is set aside.

`labels` names each block, `passages` groups them, `cutting` finds the opinions, `authorship` completes their bylines,
and `accounting` names the rest.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from ..document import Document, Opinion, Part, Span
from ..text.cleaning import clean
from ..text.prose import Prose
from ..text.sentences import headings_in, page_at, page_ends, sentences_in
from .accounting import blocks_in, parts_outside
from .authorship import settle
from .bylines import Byline
from .case.identity import identify_case
from .cautions.modifications import find_modifications
from .cautions.plurality_parts import find_plurality_parts
from .cautions.unpublished_parts import find_unpublished_parts
from .cutting import Cut, cut_opinions
from .formulas import COURT
from .genre import why_no_decision
from .labels import Block, label_blocks
from .passages import Passage

_NOT_OPINION = ("caption", "syllabus", "headnotes", "counsel", "vote", "notice", "appendix", "furniture", "footnote")
_COURT_NAME = re.compile(rf"(?i:(?:in )?the |united states )*{COURT}")


def parse_document(
    text: str, asides: Sequence[Span] = (), tagged: Sequence[Part] = (), stated: Mapping[str, Any] | None = None
) -> Document:
    """A form feed in `text` ends a page. A reader may add `asides`, the spans that it knows not to be prose; `tagged`,
    the parts that the source names; and `stated`, what its metadata says of the case."""
    prose = prose_of(text, asides, tagged)
    if not prose.text:
        return Document([], is_decision=False, parts=prose.parts)
    blocks, cuts = _cut(prose, tagged)
    lead = settle(cuts)
    bodies = [list(blocks_in(cut)) for cut in cuts]
    ends = page_ends(text)
    opinions = [_opinion(cut.byline, body, prose, ends) for cut, body in zip(cuts, bodies, strict=True)]
    if ends:
        _add_pages(opinions, [prose.offsets.item(_opening(cut)) for cut in cuts], text, ends)
    outside = parts_outside(blocks, {block.start for body in bodies for block in body})
    parts = [*prose.naming(outside).parts, *(part for each in opinions for part in headings_in(each.sentences))]
    parts.sort(key=lambda part: (part.start, -part.end))
    syllabi = [part for part in parts if part.role in ("syllabus", "headnotes")]
    opinions.insert(0, opinions.pop(cuts.index(lead)))
    unread = (b.text for b in blocks if b.byline and b.byline.form == "title" and not b.byline.length)
    warnings = [f'"{line}" looks like a byline but could not be read, so check who wrote what' for line in unread]
    if max((part.end - part.start for part in outside if part.role == "notice"), default=0) > 4000:
        warnings.append("a long passage with no byline follows the judges' votes, and was left out of the opinions")
    if reason := why_no_decision(prose.text, blocks, lead):
        warnings.append(f"this reads as {reason}, not as a court's decision, so it has no holding or outcome")
    return Document(
        opinions,
        syllabus=(syllabi[0].start, max(part.end for part in syllabi)) if syllabi else None,
        is_decision=not reason,
        parts=parts,
        warnings=warnings,
        cautions=[
            *find_modifications(prose, opinions),
            *find_unpublished_parts(text, opinions[0]),
            *find_plurality_parts(prose, parts, opinions[0]),
        ],
        **identify_case(_without_furniture(text, tagged), opinions[0].sentences[0].start or 0, stated)._asdict(),
    )


def prose_of(text: str, asides: Sequence[Span], tagged: Sequence[Part]) -> Prose:
    """The clean text that opinions are cut from."""
    return clean(text, [*asides, *((part.start, part.end) for part in tagged if part.role in _NOT_OPINION)], tagged)


def _without_furniture(text: str, tagged: Sequence[Part]) -> str:
    """A site's menus name other cases and courts. Spaces take their place, so that offsets hold."""
    pieces, position = [], 0
    for part in tagged:
        if part.role == "furniture" and part.start >= position:
            pieces += [text[position : part.start], " " * (part.end - part.start)]
            position = part.end
    return "".join([*pieces, text[position:]])


def _cut(prose: Prose, tagged: Sequence[Part]) -> tuple[list[Block], list[Cut]]:
    """Where the source tags its opinions, each is cut by itself. Text in which none is found is read whole."""
    credits = prose.positions([part.start for part in tagged if part.role == "byline"])
    blocks = list(label_blocks(prose.text, set(credits)))
    stated = [part for part in tagged if part.role == "opinion"]
    firsts = prose.offsets[[block.start for block in blocks]].searchsorted([part.start for part in stated]).tolist()
    stretches = zip(stated, pairwise([*firsts, len(blocks)]), strict=True)
    cuts = [cut for part, (first, last) in stretches for cut in cut_opinions(blocks[first:last], part)]
    return blocks, cuts or cut_opinions(blocks) or [Cut(Byline("title"), [Passage([], blocks)])]


def _opinion(byline: Byline, body: list[Block], prose: Prose, ends: list[int]) -> Opinion:
    skipped = [(last.end + 1, block.start) for last, block in pairwise(body) if block.start > last.end + 1]
    sentences = sentences_in(prose, (body[0].start, body[-1].end), ends, skipped)
    return Opinion(
        sentences, byline.kind, [*byline.authors], joined_by=[*dict.fromkeys(byline.joined_by)], stance=byline.stance
    )


def _opening(cut: Cut) -> int:
    """Where its own caption begins, which may fill a page, or else its byline."""
    head, first = cut.passages[0].head, cut.passages[0].body[0]
    courts = [block for block in head if block.label == "caption" and head[0].start and _COURT_NAME.match(block.text)]
    return (courts or [block for block in head if block.label == "byline"] or [first])[-1].start


def _add_pages(opinions: list[Opinion], openings: list[int], text: str, ends: list[int]) -> None:
    """Notes and pictures can fill pages of their own, up to the one where the next opinion opens."""
    limits = [*(text.rfind("\f", 0, opening) for opening in openings[1:]), len(text.rstrip())]
    for opinion, opening, limit in zip(opinions, openings, limits, strict=True):
        opinion.first_page = page_at(min(opening, opinion.sentences[0].start or 0), ends)
        opinion.last_page = page_at(max(limit, opinion.sentences[-1].end or 0) - 1, ends)

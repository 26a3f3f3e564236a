"""Puts every block either in an opinion or in a named part."""

import re
from collections.abc import Iterator

from ..document import Part
from ..text.headings import ends_sentence, is_numbered, is_numeral
from .cutting import Cut
from .judges import NAME
from .labels import Block, ends_with_counsel
from .passages import SECTION, Passage

_BOILERPLATE = re.compile(r"(?i:publi[sc]|preced|by designation|panel unanimously|follows?\W*$)")
_ROLES = {"signature": "vote", "panel": "caption", "masthead": "caption", "syllabus": "caption", "prose": "notice"}


def blocks_in(cut: Cut) -> Iterator[Block]:
    """The opinion's prose, and what stands beside or within it and is not plainly something else."""
    yield from _opening_lines(cut.passages[0])
    yield from cut.passages[0].body
    for last, passage in zip(cut.passages, cut.passages[1:], strict=False):
        yield from (block for block in passage.head if not _intrudes(block, last, passage))
        yield from passage.body
    for block in cut.closing:
        is_worded = ends_sentence(block.text) or block.text[0].islower()
        if block.label not in ("line", "caption") or not is_worded or re.fullmatch(NAME, block.text):
            break
        yield block


def _opening_lines(passage: Passage) -> list[Block]:
    """All the lines that follow the byline, or have no caption before them. After a caption, only headings."""
    head, runs_on = passage.head, passage.body[0].text[0].islower() and passage.byline
    neutral = ("line", "caption", "counsel") if runs_on else ("line", "caption")
    first = max((index for index, block in enumerate(head) if block.label not in neutral), default=-1) + 1
    if (not first or head[first - 1].label == "byline") and (runs_on or not Passage(head[first:], []).has_caption):
        return [block for block in head[first:] if not first or re.search(r"[^\W\d_]", block.text)]
    start = len(head)
    while start > first and head[start - 1].label == "line" and _is_heading(head[start - 1].text):
        start -= 1
    return head[start:]


def _is_heading(line: str) -> bool:
    return is_numbered(line) or SECTION.match(line) is not None or (is_numeral(line) and line[0].isalpha())


def _intrudes(block: Block, last: Passage, passage: Passage) -> bool:
    if block.label == "notice":
        return len(block.text) < 500 and _BOILERPLATE.search(block.text) is not None
    if block.label in ("vote", "signature") or (block.byline and block.byline.form != "title"):
        return last.rules or bool(block.byline and block.byline.kind == "per-curiam" and passage.rules)
    return block.label == "call" or (block.label == "counsel" and passage.has_caption)


def parts_outside(blocks: list[Block], kept: set[int]) -> list[Part]:
    """Names the blocks whose starts are not `kept`. Prose and neutral lines belong to the matter that they stand in."""
    parts: list[Part] = []
    opening = min(kept)
    heading = next((block.start for block in blocks if block.label == "syllabus"), opening)
    role, annex, is_open = "caption", None, False
    for block in blocks:
        if block.start in kept:
            role, annex, is_open = "notice", None, False
            continue
        if block.start > opening and (block.note or block.label in ("call", "footnote", "appendix")):
            annex = "appendix" if "appendix" in (block.label, annex) and block.label != "footnote" else "footnote"
        if block.start < opening and block.label == "prose":
            is_long = len(block.text) > (60 if Passage([], [block]).rules else 100)
            is_headnote = role == "syllabus" or (is_long and block.start and not ends_with_counsel(block))
            role = "syllabus" if is_headnote or block.start > heading else "caption"
        elif annex and block.label != "byline":
            role = annex
        elif block.label != "line":
            role = _ROLES.get(block.label, block.label)
        label = block.note if role == "footnote" else None
        if is_open and role == parts[-1].role and not label:
            parts[-1] = parts[-1]._replace(end=block.end)
        else:
            parts.append(Part(role, block.start, block.end, label))
        is_open = True
    return parts

"""What a word processor's paragraph format says of the paragraph, in DOCX and RTF alike."""

import re

BODY_LEVEL = 9
_HEADING_STYLE = re.compile(r"heading ?\d", re.I)
_QUOTATION_STYLE = re.compile(r"quot|block ?text", re.I)
_BLOCK_INDENT = 360
"""A quarter of an inch, in twips."""


def paragraph_role(style: str, outline_level: int, indents: tuple[int, int], is_listed: bool) -> str | None:
    if outline_level < BODY_LEVEL or _HEADING_STYLE.match(style):
        return "heading"
    if _QUOTATION_STYLE.search(style) or min(indents) >= _BLOCK_INDENT:
        return "quotation"
    return "item" if is_listed else None

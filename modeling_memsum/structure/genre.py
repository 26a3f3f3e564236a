"""Tells a court's decision from a party's brief, a contract or a few words."""

import re

from .cutting import Cut
from .formulas import PARTY_FORMULA, PARTY_PAPER
from .labels import Block

_PARTY_PAPER = re.compile(PARTY_PAPER)
_PARTY_FORMULA = re.compile(PARTY_FORMULA)
_LEGAL = re.compile(
    r"(?i:\b(?:court|judg|justice|appe[al]l|plaintiff|defend|petition|respondent|statut|law|we h[oe]ld|trial|jury|claim"
    r"|motion|order|evidence|act\b|constitution|section|v\.|rule|part(?:y|ies)|dissent|concur|affirm|revers))|§"
)
_FEWEST_WORDS, _ENOUGH_WORDS = 8, 60


def why_no_decision(text: str, blocks: list[Block], lead: Cut) -> str | None:
    """A byline, a signature or a ruling settles it. So an excerpt, which shows nothing either way, is a decision."""
    if lead.byline.authors or lead.byline.kind != "opinion" or lead.byline.length or lead.byline.form == "stated":
        return None
    titles = (block.text for block in blocks[:60] if block.label not in ("prose", "byline") and len(block.text) < 200)
    is_titled = any(_PARTY_PAPER.fullmatch(line) for line in titles)
    has_formula = any(_PARTY_FORMULA.match(block.text) for block in [*blocks[:8], *blocks[-40:]])
    rules = lead.passages[-1].rules
    if is_titled + has_formula > rules:
        return "a party's paper or a contract"
    words = text.count(" ", 0, 2000) + 1
    if words < _FEWEST_WORDS and not rules:
        return "only a few words"
    return "a text on another subject" if words > _ENOUGH_WORDS and not rules and not _LEGAL.search(text) else None

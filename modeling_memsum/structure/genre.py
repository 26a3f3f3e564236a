"""Tells a court's decision from a party's brief, a contract or a few words."""

import re

from .cutting import Cut
from .formulas import LEGAL_WORDS, PARTY_FORMULA, PARTY_PAPER
from .judges import TITLE
from .labels import Block

_FEWEST_WORDS, _ENOUGH_WORDS = 8, 60


def why_no_decision(text: str, blocks: list[Block], lead: Cut) -> str | None:
    """A judge's name settles it. An excerpt, which shows nothing either way, is a decision."""
    first, last = lead.passages[0], lead.passages[-1]
    is_signed = any(block.byline or re.search(rf"\b{TITLE}$", block.text) for block in lead.closing)
    if lead.byline.form != "title" or is_signed:
        return None
    is_courts = bool(lead.byline.length) + (last.rules and not re.search(r"(?:should|must) be", last.body[-1].text))
    is_titled = any(
        re.fullmatch(PARTY_PAPER, b.text[:200]) and (b.text.isupper() or first.has_caption) for b in first.head
    )
    has_formula = any(re.match(PARTY_FORMULA, block.text) for block in [*blocks[:8], *blocks[-40:]])
    is_contract = is_titled and not first.has_caption and " shall " in text
    if is_titled + has_formula + is_contract > is_courts:
        return "a party's paper or a contract"
    words = text.count(" ", 0, 2000) + 1
    if is_courts or _FEWEST_WORDS <= words <= _ENOUGH_WORDS:
        return None
    if words < _FEWEST_WORDS:
        return "only a few words"
    return None if re.search(LEGAL_WORDS, text) else "a text on another subject"

"""Finds the sentence that decides the case."""

import re
from collections.abc import Sequence

from ..document import Sentence

_BE = r"(?<!that )(?<!which )\b(?:is|are|be|stands?|hereby)\b,? (?:(?!not\b|if\b)[\w']+,? ){0,4}?"
_WE = r"\b(?:we|th(?:e|is) (?:court|board)(?! of)|I),? (?:(?!(?:not|would|cannot|should|may|could)\b)\w+,? ){0,3}?"
_RELIEF = (
    r"\b(?:appeal|application|bill|claim|complaint|connection|demurrer|entitlement|exception|injunction|license|motion"
    r"|objection|petition|plea|prayer|relief|review|rule|stay|writ)s?\b"
)
# From the most telling wording to the least.
_RULINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_BE}(?:affirmed|reversed|vacated|set aside|annulled)\b|{_WE}(?:affirm|reverse|vacate)s?\b"
        r"|^(?:the )?(?:judgments?|decrees?|orders?|decisions?)\b[^.]{0,80}(?<!was)(?<!were) (?:affirmed|reversed"
        r"|vacated)\b",
        rf"{_BE}(?:dismissed|discharged)\b|{_WE}(?:dismiss(?:es)?|grants?|den(?:y|ies)|quash)\b"
        rf"|{_RELIEF}.{{0,300}}{_BE}(?:granted|denied|sustained|overruled|discharged|allowed|enjoined|refused)\b"
        r"|^let (?:an?|the) .{0,40}writ\b",
        r"^(?:(?!was|were|had)\w+,? ){0,7}(?:affirmed|reversed|vacated|dismissed|denied|granted|remanded|discharged"
        r"|overruled|sustained)(?: (?:and|in|as|with|for)\b|[.,;]|$)"
        rf"|(?<!they )(?<!it ){_BE}(?:remanded|modified)\b|{_WE}remands?\b",
        r"\b(?:judgment|decisions?|decree|order)\b.{0,60}\b(?:(?:will|shall|may) (?:be )?|is |be )(?:enter|issue)"
        r"|^(?:judgment|decree) for |\bit is (?:hereby |therefore )?ordered,? that\b"
        r"|\bquestions?\b.{0,80}\banswer|\banswer.{0,80}\bquestions?\b.{0,80}\b(?:affirmative|negative|is)\b",
    )
]
_CUE = re.compile(
    r"affirm|revers|vacat|aside|annul|dismiss|grant|den[yi]|quash|sustain|overrul|discharg|allow|enjoin|writ|remand"
    r"|modif|refus|judgment for|decree for|enter|issue|ordered|answer"
)
_BESIDE_THE_POINT = re.compile(r"^[\"“‘(]|[”\"]$|judicial notice|^In all other|^Our (?:\w+ )?(?:decision|opinion)")
_SUPPOSES = re.compile(
    r"\b(?:[Ii]f|unless|(?<!decide )whether|[Ww]hen|argues?|contends?|asks?|urges?|[Ww]e granted)\b[^;]{0,150}$"
)
_SHOUTED = re.compile(r" (?:AFFIRM|REVERS|VACAT|REMAND|DISMISS|GRANT|DEN[IY])")
_ANNOUNCES = re.compile(r"\b[Ww]e\b|^ORDERED")
_HEADING = re.compile(r"(?:[IVX]+\.? )?(?:DISPOSITION|Disposition|ORDER)\W*")
_CLOSING, _OPENING, _LONGEST_SECTION = 8, 25, 40
_LONGEST_SENTENCE = 2000


def find_disposition(sentences: Sequence[Sentence]) -> str | None:
    """Looks under a "Disposition" heading, then among the last sentences, then in the introduction."""
    texts = [sentence.text for sentence in sentences[-_LONGEST_SECTION:]]
    heading = next((index for index, text in enumerate(texts) if _HEADING.fullmatch(text)), len(texts))
    opening = (sentence.text for sentence in sentences[:_OPENING])
    return (
        _ruling(texts[heading:], _RULINGS)
        or _ruling(texts[-_CLOSING:][::-1], _RULINGS)
        or _ruling([text for text in texts[::-1] if _SHOUTED.search(text)], _RULINGS)
        or _ruling([text for text in opening if _ANNOUNCES.search(text)], _RULINGS[:1])
    )


def _ruling(texts: Sequence[str], rulings: Sequence[re.Pattern[str]]) -> str | None:
    texts = [text for text in texts if len(text) < _LONGEST_SENTENCE and _CUE.search(text.lower())]
    for ruling in rulings:
        if found := [text for text in texts if _rules(text, ruling)]:
            # A full sentence says more than the "Judgment affirmed." that echoes it.
            return next((text for text in found if text.count(" ") > 3), found[0])
    return None


def _rules(text: str, ruling: re.Pattern[str]) -> bool:
    match = ruling.search(text)
    if not match or _BESIDE_THE_POINT.search(text):
        return False
    # Reporters set the last word on a line of its own, and capitalize it.
    return match[0].rpartition(" ")[2].istitle() or not _SUPPOSES.search(text, 0, match.start())

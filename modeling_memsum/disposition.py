"""Finds the sentence that decides the case."""

import re
from collections.abc import Sequence

from .document import Sentence

_DECIDES = re.compile(
    r"\b(?:(?:is|are|be|hereby) (?:\w+,? ){0,2}(?:affirmed|reversed|vacated|remanded|dismissed|denied|granted)"
    r"|we (?:\w+ ){0,2}(?:affirm|reverse|vacate|remand|dismiss))\b|^(?:\w+ )?(?:affirmed|reversed|vacated|dismissed)",
    re.I,
)


def find_disposition(sentences: Sequence[Sentence]) -> str | None:
    found = [sentence.text for sentence in sentences[-6:] if _DECIDES.search(sentence.text)]
    return next((text for text in reversed(found) if len(text) > 25), found[-1] if found else None)

"""Carries what a database says about an opinion's kind into the text, where the structure parser looks for it."""

import re

from .builder import SourceBuilder
from .source import Source

# Matched against types such as "dissent", "concurring-in-part-and-dissenting-in-part" and "035concurrenceinpart".
_HEADINGS = {
    r"concur.*part": "Opinion concurring in part and dissenting in part.",
    r"dissent": "Dissenting opinion.",
    r"concur": "Concurring opinion.",
}
_SAYS_SO = re.compile(r"\A\s*[^\n]{0,300}\b(?:dissenting|concurring)\b", re.I)


def announce(builder: SourceBuilder, opinion: Source, opinion_type: str) -> None:
    """Append an opinion, under a heading if it is a separate one and its first line does not say so."""
    heading = next((heading for pattern, heading in _HEADINGS.items() if re.search(pattern, opinion_type)), None)
    if heading and not _SAYS_SO.match(opinion.text):
        builder.append(Source(heading))
    start = builder.length
    builder.append(opinion)
    builder.label("opinion", start)

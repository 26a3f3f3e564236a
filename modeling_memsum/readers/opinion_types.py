"""The kinds of opinion, as the Caselaw Access Project and CourtListener name them."""

import re

from ..document import Kind

# The first to match a type such as "dissent", "concurring-in-part-and-dissenting-in-part" or "035concurrenceinpart".
_KINDS: dict[str, Kind] = {
    "concur.*part": "concurrence-dissent",
    "dissent": "dissent",
    "concur": "concurrence",
    "plurality": "plurality",
    "majority|lead|una[nm]imous": "majority",
    "rehearing|remittitur|motion": "order",
}


def kind_of(opinion_type: str) -> Kind | None:
    """None for a type that says nothing of the kind, such as a combined text of all the opinions."""
    return next((kind for pattern, kind in _KINDS.items() if re.search(pattern, opinion_type, re.I)), None)

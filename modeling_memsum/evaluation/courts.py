"""The kinds of court that figures are broken down by."""

import re
from collections.abc import Sequence

from ..records import Row

OTHER = "trial and other"
_KINDS = {
    "U.S. Supreme Court": r"Supreme Court of the United States|(?:United States|U\.S\.) Supreme Court|^U\.S\.$",
    "federal appeals": r"Appeals for the .*(?:Circuit|Columbia)|\bCir\.|(Customs|Patent|Military) Appeals|Armed Forces",
    # New York's Supreme Court is a trial court.
    OTHER: r"United States|Board|New York Supreme Court(?!.*Appellate)",
    "state appeals": r"Supreme|Appe[al]|\bApp\.|Commonwealth Court|Superior Court of Pennsylvania",
}
KINDS = ("U.S. Supreme Court", "federal appeals", "state appeals", OTHER)


def kind_of_court(name: str) -> str:
    return next((kind for kind, pattern in _KINDS.items() if re.search(pattern, name, re.IGNORECASE)), OTHER)


def by_kind_of_court(rows: Sequence[Row]) -> dict[str, list[int]]:
    """The indices of each kind's rows. A row that names no `court` is in none."""
    kinds = [row.get("court") and kind_of_court(str(row["court"])) for row in rows]
    return {kind: [index for index, each in enumerate(kinds) if each == kind] for kind in KINDS if kind in kinds}

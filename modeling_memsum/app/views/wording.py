"""The words that all views share."""

import sys
from collections.abc import Mapping
from typing import Any

from ...text.escaping import printable

FOCI = {"brief": "Brief", "overview": "Overview", "key-passages": "Key passages"}
_KINDS = {
    "majority": "Majority opinion",
    "plurality": "Plurality opinion",
    "per-curiam": "Per curiam",
    "concurrence-dissent": "Concurrence in part and dissent in part",
}


def complain(message: str) -> None:
    print(f"memsum: {printable(message)}", file=sys.stderr)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def kind(opinion: Mapping[str, Any]) -> str:
    return _KINDS.get(opinion["kind"], opinion["kind"].capitalize())


def authors(opinion: Mapping[str, Any]) -> str:
    *others, last = opinion["authors"] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def pages(opinion: Mapping[str, Any]) -> str:
    first, last = opinion["first_page"], opinion["last_page"]
    if first is None:
        return ""
    return f"p. {first}" if first == last else f"pp. {first}–{last}"


def name(opinion: Mapping[str, Any]) -> str:
    return ": ".join(filter(None, [kind(opinion), authors(opinion)]))


def heading(opinion: Mapping[str, Any]) -> str:
    """Such as "Dissent: Okafor and Reyes (pp. 9–14)"."""
    return name(opinion) + (f" ({pages(opinion)})" if pages(opinion) else "")

"""The words that all views share."""

import re
import sys
from collections.abc import Mapping
from typing import Any

FOCI = {"brief": "Brief", "overview": "Overview", "key-passages": "Key passages"}
_KINDS = {
    "majority": "Majority opinion",
    "plurality": "Plurality opinion",
    "per-curiam": "Per curiam",
    "concurrence-dissent": "Concurrence in part and dissent in part",
}
# Control codes, overrides of the writing direction, and the surrogates that stand for a file name's stray bytes.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """On one line, with control codes spelled out rather than obeyed."""
    return _UNSAFE.sub(lambda code: ascii(code[0])[1:-1], " ".join(text.split()))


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

"""The numbers that Word puts before paragraphs ("II.", "¶ 12"). It stores only their patterns, and counts."""

import re

from .word_xml import Element, attributes_of, value_of

_NUMERALS = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl"),
    (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip
_LARGEST_NUMERAL = 3999


class Numbering:
    def __init__(self, definitions: Element) -> None:
        self._levels = {
            (attributes_of(pattern)["abstractNumId"], attributes_of(level)["ilvl"]): level
            for pattern in definitions.iterfind("{*}abstractNum")
            for level in pattern.iterfind("{*}lvl")
        }
        self._patterns: dict[str, str] = {}
        self._restarts: dict[tuple[str, str], str] = {}
        for each in definitions.iterfind("{*}num"):
            self._patterns[list_id := attributes_of(each)["numId"]] = value_of(each, "abstractNumId")
            for override in each.iterfind("{*}lvlOverride"):
                self._restarts[list_id, attributes_of(override)["ilvl"]] = value_of(override, "startOverride")
        self._counts: dict[str, dict[int, int]] = {}

    def next_label(self, list_id: str, depth: int) -> str:
        """Empty for a bullet. Lists of one pattern count on from each other, unless told to restart."""
        pattern = self._patterns.get(list_id, "")
        level = self._levels.get((pattern, str(depth)))
        if level is None or value_of(level, "numFmt") == "bullet":
            return ""
        counts = {above: count for above, count in self._counts.get(pattern, {}).items() if above <= depth}
        restart = self._restarts.pop((list_id, str(depth)), "")
        counts[depth] = counts[depth] + 1 if depth in counts and not restart else int(restart or _start(level))
        self._counts[pattern] = counts

        def number(place: re.Match[str]) -> str:
            shown = self._levels.get((pattern, str(index := int(place[1]) - 1)), level)
            return _written(counts.get(index, _start(shown)), value_of(shown, "numFmt"))

        return re.sub(r"%(\d)", number, value_of(level, "lvlText")[:100])


def _written(number: int, form: str) -> str:
    if form == "none":
        return ""
    if not (0 < number <= _LARGEST_NUMERAL and form.endswith(("Letter", "Roman"))):
        return f"{number:02}" if form == "decimalZero" else str(number)
    if form.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    else:
        text = ""
        for value, numeral in _NUMERALS:
            times, number = divmod(number, value)
            text += numeral * times
    return text.upper() if form.startswith("upper") else text


def _start(level: Element) -> int:
    return int(value_of(level, "start") or 0)

"""CSV with one row a document, which Excel opens as it is written."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from typing import Any

from ...text.escaping import printable
from ..items import Item
from . import wording
from .brief import Brief, Passage, Section
from .citation import Citer

COLUMNS = (
    *("source", "id", "title", "court", "date", "docket", "citation", "published", "practice_area", "outcome"),
    *("remanded", "holding", "holding_citation", "disposition", "authors", "separate_opinions", "about", "cautions"),
    *("warnings", "error", "summary_text", "opinions"),
)
_LONGEST_CELL = 32_000
"""Excel spills a cell of more than 32,767 UTF-16 units into the next row."""
_CUT = " [The rest is too long for a cell; use --format json.]"
_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
# Excel would read "10-2001" as a month, and "0123" or "12E3" as another number.
_LOOKS_LIKE_A_VALUE = re.compile(
    r"(?:0?[1-9]|1[0-2])[-/](?:\d\d?|19\d\d|[2-9]\d{3})|(?:\d\d|\d{4})[-/]\d\d?|\d{1,4}[-/]\d\d?[-/](?:\d\d?|\d{4})"
    r"|0\d+|\d{12,}|\d+[Ee]\d+|\d+[.:]\d+"
)


def head() -> str:
    """Without the byte order mark, Excel reads UTF-8 as the system's code page."""
    return f"\ufeff{','.join(COLUMNS)}\r\n"


def row(brief: Brief) -> str:
    document, citer = brief.document, Citer(brief.case)
    notes = [f"{ruling.label}: {note}" for ruling in brief.rulings for note in ruling.notes]
    return _row(
        brief.case.item,
        brief.case.result
        | {
            "holding_citation": brief.holding and citer.name + citer.after_name(brief.holding),
            "authors": "; ".join(document.opinions[0].authors),
            "separate_opinions": "; ".join(map(wording.authorship, document.opinions[1:])),
            "about": brief.answer,
            "cautions": " | ".join([*brief.cautions, *notes]),
            "warnings": " | ".join(brief.case.warnings),
            "opinions": " || ".join(_section(each) for each in brief.sections if each.passages or each.remark),
        },
    )


def failure(item: Item, error: str) -> str:
    return _row(item, {"error": error})


def _section(section: Section) -> str:
    return " | ".join([section.heading, *map(_passage, section.passages), *filter(None, [section.remark])])


def _passage(passage: Passage) -> str:
    words = [
        passage.label and f"{passage.label}:",
        passage.voice and f"[{passage.voice}]",
        passage.text,
        passage.pages and f"({passage.pages})",
        passage.authority and f"[Citing: {passage.authority}]",
        *(f"[Caution: {note}]" for note in passage.notes),
    ]
    return " ".join(filter(None, words))


def _row(item: Item, values: Mapping[str, Any]) -> str:
    others = "; ".join(f"{name}={value}" for name, value in item.ids.items())
    cells = {"source": item.source, "id": item.ids.get("id", others), **values}
    return _line(_cell(cells.get(column), is_date=column == "date") for column in COLUMNS)


def _cell(value: Any, is_date: bool) -> str:
    if value is None or isinstance(value, bool):
        return "" if value is None else str(value).lower()
    text = printable(str(value))
    if len(units := text.encode("utf-16-le")) > 2 * _LONGEST_CELL:
        text = units[: 2 * _LONGEST_CELL].decode("utf-16-le", "ignore") + _CUT
    if text.startswith(_FORMULA):
        return f"'{text}"
    return f"{text}\t" if not is_date and _LOOKS_LIKE_A_VALUE.fullmatch(text) else text


def _line(cells: Iterable[str]) -> str:
    """Every cell is quoted, so that an import that also splits at semicolons or tabs leaves it whole."""
    csv.writer(line := io.StringIO(), quoting=csv.QUOTE_ALL).writerow(cells)
    return line.getvalue()

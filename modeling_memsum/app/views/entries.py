"""Words a case, or the reason that there is none, in the job's format."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from ..case import Case
from ..items import Entry, Item
from . import markdown, spreadsheet, terminal
from .brief import Brief


def render(case: Case, format: str, focus: str | None, about: str | None) -> Entry:
    """A classifier's result has no `focus`."""
    item, warnings, preamble = case.item, case.warnings, ""
    if format == "json":
        notes = {name: value for name, value in (("ocr_pages", case.source.ocr_pages), ("warnings", warnings)) if value}
        text = json_line({"source": item.source, **item.ids, **case.result, **notes})
    elif focus is None:
        text = terminal.issue_area(case)
    elif format == "markdown":
        text = markdown.summary(Brief(case, focus, about))
    elif format == "csv":
        preamble, text = spreadsheet.head(), spreadsheet.row(Brief(case, focus, about))
    elif format == "html":
        from . import report

        preamble, text = report.head(case.title), report.article(Brief(case, focus, about))
    else:
        text = terminal.summary(Brief(case, focus, about), styled=format == "terminal")
    messages = [_sourced(item, each) for each in warnings]
    return Entry(item.key, item.digest, text, messages=messages, preamble=preamble, names=[case.title])


def failure(item: Item, error: str, format: str) -> Entry:
    preamble = text = ""
    if format == "json":
        text = json_line({"source": item.source, **item.ids, "error": error})
    elif format == "csv":
        preamble, text = spreadsheet.head(), spreadsheet.failure(item, error)
    elif format == "html":
        from . import report

        preamble, text = report.head("memsum"), report.failure(item, error)
    return Entry(item.key, item.digest, text, failures=1, messages=[_sourced(item, error)], preamble=preamble)


def joined(item: Item, entries: Sequence[Entry]) -> Entry:
    """As one. The cases of a file are written together or not at all."""
    if not entries:
        return Entry(item.key, item.digest, "", cases=0, messages=[_sourced(item, "passed over, as it is no opinion")])
    return Entry(
        item.key,
        item.digest,
        text="".join(entry.text for entry in entries),
        cases=sum(entry.cases for entry in entries),
        failures=sum(entry.failures for entry in entries),
        messages=[message for entry in entries for message in entry.messages],
        preamble=next((entry.preamble for entry in entries if entry.preamble), ""),
        names=[name for entry in entries for name in entry.names],
    )


def _sourced(item: Item, message: str) -> str:
    return f"{'standard input' if item.source == '-' else item.source}: {message}"


def json_line(row: Mapping[str, Any]) -> str:
    """In ASCII, so that no character of an opinion can end the line or steer a terminal."""
    return json.dumps(row, default=str) + "\n"

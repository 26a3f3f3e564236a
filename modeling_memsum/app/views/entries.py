"""Words a case in the job's format."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from ..case import Case
from ..items import Entry, Item
from . import markdown, terminal


def render(case: Case, command: str, format: str, focus: str) -> Entry:
    item, warnings, preamble = case.item, case.document.warnings, ""
    if format == "json":
        notes = {name: value for name, value in (("ocr_pages", case.source.ocr_pages), ("warnings", warnings)) if value}
        text = json_line({"source": item.source, **item.ids, **case.result, **notes})
    elif command == "classify":
        text = terminal.issue_area(case)
    elif format == "markdown":
        text = markdown.summary(case)
    elif format == "html":
        from . import report

        preamble, text = report.head(case.title), report.article(case, focus)
    else:
        text = terminal.summary(case, styled=format == "terminal")
    return Entry(item.key, item.digest, text, messages=[_about(item, each) for each in warnings], preamble=preamble)


def failure(item: Item, error: str, format: str) -> Entry:
    text = json_line({"source": item.source, **item.ids, "error": error}) if format == "json" else ""
    return Entry(item.key, item.digest, text, failures=1, messages=[_about(item, error)])


def joined(item: Item, entries: Sequence[Entry]) -> Entry:
    """As one. The cases of a file are written together or not at all."""
    if not entries:
        return Entry(item.key, item.digest, "", cases=0, messages=[_about(item, "passed over, as it is no opinion")])
    return Entry(
        item.key,
        item.digest,
        text="".join(entry.text for entry in entries),
        cases=sum(entry.cases for entry in entries),
        failures=sum(entry.failures for entry in entries),
        messages=[message for entry in entries for message in entry.messages],
        preamble=next((entry.preamble for entry in entries if entry.preamble), ""),
    )


def _about(item: Item, message: str) -> str:
    return f"{'standard input' if item.source == '-' else item.source}: {message}"


def json_line(row: Mapping[str, Any]) -> str:
    """In ASCII, so that no character of an opinion can end the line or steer a terminal."""
    return json.dumps(row, default=str) + "\n"

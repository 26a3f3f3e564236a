"""Words a case in the job's format."""

import json
from collections.abc import Mapping
from typing import Any

from ..case import Case
from ..items import Row
from . import markdown, terminal


def render(case: Case, command: str, format: str, focus: str) -> Row:
    item, warnings, preamble = case.item, case.source.warnings, ""
    if format == "json":
        text = json_line(
            {"source": item.source, **item.ids, **case.result} | ({"warnings": warnings} if warnings else {})
        )
    elif command == "classify":
        text = terminal.issue_area(case)
    elif format == "markdown":
        text = markdown.summary(case)
    elif format == "html":
        from . import report

        preamble, text = report.head(case.title), report.article(case, focus)
    else:
        text = terminal.summary(case, styled=format == "terminal")
    return Row(item.source, item.digest, text, warnings=warnings, preamble=preamble)


def json_line(row: Mapping[str, Any]) -> str:
    """In ASCII, so that no character of an opinion can end the line or steer a terminal."""
    return json.dumps(row, default=str) + "\n"

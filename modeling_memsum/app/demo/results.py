"""A run's outputs as the page shows them: the report in a frame, and links that save it and the spreadsheet."""

import base64
import re
from html import escape
from textwrap import shorten

from ...text.escaping import printable
from ..items import Entry
from ..views import report, wording


def shown(html: Entry, csv: Entry) -> str:
    if not html.names:
        return "".join(map(alert, html.messages))
    name = file_name(html.names)
    tally = f"{wording.plural(len(html.names), 'case')} read" + (f", {html.failures} not read" if html.failures else "")
    framed = report.head("Report", in_frame=True) + html.text
    return (
        f'<p class="saving"><span role="status">{tally}</span>'
        f"{_link('Save the report', f'{name}.html', 'text/html', html)}"
        f"{_link('Save the spreadsheet', f'{name}.csv', 'text/csv', csv)}</p>"
        f'<report-frame page="{escape(framed)}"></report-frame>'
    )


def alert(message: str) -> str:
    return f'<p role="alert">{escape(printable(message))}</p>'


def file_name(cases: list[str]) -> str:
    """Such as `Roe-v-Doe` or `Roe-v-Doe-and-2-more`."""
    first = "-".join(shorten(re.sub(r"\W+", " ", cases[0]), 60, placeholder="").split()) or "memsum"
    return first if len(cases) == 1 else f"{first}-and-{len(cases) - 1}-more"


def _link(label: str, name: str, media_type: str, entry: Entry) -> str:
    content = base64.b64encode(entry.encode(is_first=True)).decode()
    return f'<a download="{escape(name)}" href="data:{media_type};base64,{content}">{label}</a>'

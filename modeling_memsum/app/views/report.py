"""The HTML report: one file, with nothing to fetch, that reads without its script.

A head is followed by a row and an article for each case, so that a job can append to it. The style sheet gathers the
rows into the list at the top.
"""

import base64
import hashlib
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ...text.escaping import printable
from ..items import Item
from . import wording
from .brief import Brief
from .citation import Citer, quotation
from .full_text import lay_out
from .pages import Pages


def _as_text(value: Any) -> Any:
    """The bars keep a space at either end, as before a word in italics."""
    return printable(f"|{value}|")[1:-1] if isinstance(value, str) and not isinstance(value, Markup) else value


_TEMPLATES = Environment(
    loader=PackageLoader("modeling_memsum.app"),
    autoescape=True,
    finalize=_as_text,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
    extensions=["jinja2.ext.do"],
)
_TEMPLATES.globals |= {"wording": wording, "quotation": quotation, "Pages": Pages, "zip": zip}


def head(title: str, in_frame: bool = False) -> str:
    """`in_frame` keeps links within an iframe's srcdoc, where they would otherwise load the page around it."""
    script = _TEMPLATES.get_template("report.js").render()
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return _TEMPLATES.get_template("head.html").render(
        title=title, in_frame=in_frame, script=Markup(script), digest=digest
    )


def article(brief: Brief) -> str:
    case = brief.case
    marked = [{position for each in section.passages for position in each.positions} for section in brief.sections]
    marked[0].update(position for ruling in brief.rulings for position in ruling.positions)
    name = hashlib.sha256(ascii([case.item.source, case.item.key]).encode()).hexdigest()[:10]
    return _TEMPLATES.get_template("article.html").render(
        brief=brief, case=case, name=f"c{name}", citer=Citer(case), marked=marked, layouts=lay_out(case)
    )


def failure(item: Item, error: str) -> str:
    return _TEMPLATES.get_template("failure.html").render(name=item.name, error=error)

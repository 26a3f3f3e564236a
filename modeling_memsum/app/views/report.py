"""The HTML report: one file, with no script and nothing to fetch. A head is followed by an article for each case."""

import hashlib
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ...text.escaping import printable
from ..case import Case
from . import full_text, wording


def _as_text(value: Any) -> Any:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


_TEMPLATES = Environment(
    loader=PackageLoader("modeling_memsum.app"),
    autoescape=True,
    finalize=_as_text,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.globals |= {"wording": wording, "full_text": full_text, "zip": zip}


def head(title: str, in_frame: bool = False) -> str:
    """`in_frame` keeps links within an iframe's srcdoc, where they would otherwise load the page around it."""
    return _TEMPLATES.get_template("head.html").render(title=title, in_frame=in_frame)


def article(case: Case, focus: str) -> str:
    name = hashlib.sha256(ascii([case.item.source, case.item.key]).encode()).hexdigest()[:6]
    lead = case.document.opinions[0].sentences
    deciding = [index for index, sentence in enumerate(lead) if sentence.text == case.result["disposition"]]
    return _TEMPLATES.get_template("article.html").render(
        case=case, focus=wording.FOCI[focus], name=name, deciding=deciding[-1] if deciding else None
    )

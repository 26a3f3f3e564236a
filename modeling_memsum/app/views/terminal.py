"""Plain text: wrapped and styled in a terminal, and one sentence a line anywhere else."""

import os
import shutil
import textwrap
from typing import Any

import typer

from ...text.escaping import printable
from ..case import Case
from .wording import heading

_WIDEST = 100


def summary(case: Case, styled: bool) -> str:
    width = min(shutil.get_terminal_size().columns, _WIDEST)

    def line(text: str, margin: str = "", **style: Any) -> str:
        text = printable(text)
        if not styled:
            return margin + text
        lines = textwrap.wrap(text, max(20, width - len(margin)), break_on_hyphens=False)
        return _style(margin, dim=True) + f"\n{' ' * len(margin)}".join(_style(part, **style) for part in lines)

    lines = [line(case.title, bold=True)]
    if case.document.title and case.item.source != "-":
        lines.append(line(case.item.source, dim=True))
    if case.result["disposition"]:
        lines += ["", line("Disposition", bold=True, fg="cyan"), line(case.result["disposition"], "  ")]
    for opinion in case.result["opinions"]:
        lines += ["", line(heading(opinion), bold=True, fg="cyan")]
        digits = len(str(opinion["last_page"]))
        for sentence in opinion["sentences"]:
            margin = f"  p. {sentence['page']:<{digits}}  " if sentence["page"] else "  - "
            lines.append(line(sentence["text"], margin))
    return "\n".join(lines) + "\n\n"


def issue_area(case: Case) -> str:
    return f"{printable(case.result['label']):<20}  {case.result['score']:.2f}  {printable(case.item.source)}\n"


def _style(text: str, **style: Any) -> str:
    is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return typer.style(text, **style) if text and style and not is_plain else text

"""Plain text: wrapped and styled in a terminal, and one sentence a line anywhere else."""

import os
import shutil
import textwrap
from collections.abc import Iterator
from typing import Any

import typer

from ...text.escaping import printable
from ..case import Case
from .brief import Brief, Passage

_WIDEST = 100
_MARGIN = len("Disposition  ")


def summary(brief: Brief, styled: bool) -> str:
    width = min(shutil.get_terminal_size().columns, _WIDEST)

    def line(text: str, label: str | None = None, **style: Any) -> str:
        text, margin = printable(text), "" if label is None else label.ljust(_MARGIN)
        if not styled:
            return margin + text
        lines = textwrap.wrap(text, max(20, width - len(margin)), break_on_hyphens=False)
        return _style(margin, fg="cyan") + f"\n{' ' * len(margin)}".join(_style(part, **style) for part in lines)

    def lines_of(passage: Passage, **style: Any) -> Iterator[str]:
        words = [passage.voice and f"[{passage.voice}]", passage.text, passage.pages and f"({passage.pages})"]
        yield line(" ".join(filter(None, words)), passage.label or "-", **style)
        if passage.authority:
            yield line(f"Citing: {passage.authority}", "", dim=True)
        yield from (line(f"Caution: {note}", "", fg="yellow") for note in passage.notes)

    case = brief.case
    head = [line(case.title, bold=True)]
    head += [line(" · ".join(brief.particulars))] if brief.particulars else []
    head += [line(case.item.source, dim=True)] if case.document.title and case.item.source != "-" else []
    top = [line(caution, "Caution", fg="yellow") for caution in brief.cautions]
    top += [line(brief.practice_area, "Area")] if brief.practice_area else []
    top += [line(brief.outcome, "Outcome", bold=True)] if brief.outcome else []
    top += [each for ruling in brief.rulings for each in lines_of(ruling)]
    top += [line(writers, "" if index else "Written by") for index, writers in enumerate(brief.authorship)]
    blocks = [head, top]
    for section in brief.sections:
        lines = [each for passage in section.passages for each in lines_of(passage)]
        lines += [line(section.remark)] if section.remark else []
        blocks.append([line(section.heading, bold=True), *lines] if lines else [])
    return "".join("\n".join(block) + "\n\n" for block in blocks if block)


def issue_area(case: Case) -> str:
    return f"{printable(case.result['label']):<20}  {case.result['score']:.2f}  {printable(case.item.source)}\n"


def _style(text: str, **style: Any) -> str:
    is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return typer.style(text, **style) if text and style and not is_plain else text

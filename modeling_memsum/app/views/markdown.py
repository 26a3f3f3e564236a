"""Markdown, in which an opinion's own asterisks, brackets and tags stay text."""

from ...text.escaping import escape
from .brief import Brief, Passage


def summary(brief: Brief) -> str:
    blocks = [f"# {escape(brief.case.title)}", escape(" · ".join(brief.particulars))]
    blocks += [f"> {escape(note)}" for note in (*brief.cautions, *brief.case.warnings)]
    top = [f"- **Practice area.** {brief.practice_area}"] if brief.practice_area else []
    top += [f"- **Outcome.** {brief.outcome}"] if brief.outcome else []
    top += map(_item, brief.rulings)
    top += [f"- **Written by** {escape('; '.join(brief.authorship))}"] if brief.authorship else []
    blocks.append("\n".join(top))
    for section in brief.sections:
        if body := "\n".join(map(_item, section.passages)) or escape(section.remark or ""):
            blocks += [f"## {escape(section.heading)}", body]
    return "".join(f"{block}\n\n" for block in blocks if block)


def _item(passage: Passage) -> str:
    words = [
        passage.label and f"**{passage.label}.**",
        passage.voice and f"*{passage.voice}:*",
        escape(passage.text),
        passage.pages and f"({passage.pages})",
    ]
    notes = [f"Citing: {escape(passage.authority)}"] if passage.authority else []
    notes += [f"**Caution.** {escape(note)}" for note in passage.notes]
    return "\n  - ".join(["- " + " ".join(filter(None, words)), *notes])

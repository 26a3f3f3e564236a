"""Markdown, in which an opinion's own asterisks, brackets and tags stay text."""

from ...text.escaping import escape
from ..case import Case
from .wording import heading


def summary(case: Case) -> str:
    blocks = [f"# {escape(case.title)}"]
    blocks += [f"> {escape(warning)}" for warning in case.document.warnings]
    if case.result["disposition"]:
        blocks.append(f"**Disposition.** {escape(case.result['disposition'])}")
    for opinion in case.result["opinions"]:
        items = [f"- {escape(s['text'])}" + (f" (p. {s['page']})" if s["page"] else "") for s in opinion["sentences"]]
        blocks += [f"## {escape(heading(opinion))}", "\n".join(items)]
    return "\n\n".join(blocks) + "\n\n"

"""Markdown, in which an opinion's own asterisks, brackets and tags stay text."""

import re

from ..case import Case
from .wording import heading, printable

_MARKUP = re.compile(r"[\\`*_\[\]<>|~$#]|@(?=\S+\.)|&(?=#?\w+;)|:(?=//)|(?<=www)\.|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def summary(case: Case) -> str:
    blocks = [f"# {escape(case.title)}"]
    blocks += [f"> {escape(warning)}" for warning in case.document.warnings]
    if case.result["disposition"]:
        blocks.append(f"**Disposition.** {escape(case.result['disposition'])}")
    for opinion in case.result["opinions"]:
        items = [f"- {escape(s['text'])}" + (f" (p. {s['page']})" if s["page"] else "") for s in opinion["sentences"]]
        blocks += [f"## {escape(heading(opinion))}", "\n".join(items)]
    return "\n\n".join(blocks) + "\n\n"


def escape(value: object) -> str:
    """Markdown that shows `value` as it is, on one line: no markup, link, HTML or table break."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(str(value))))

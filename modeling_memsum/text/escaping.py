"""Keeps a user's text from acting as markup or as a terminal's commands."""

import re

# Control codes, overrides of the writing direction, and the surrogates that stand for a file name's stray bytes.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~$#]|@(?=\S+\.)|&(?=#?\w+;)|:(?=//)|(?<=www)\.|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def printable(text: str) -> str:
    """On one line, with control codes spelled out rather than obeyed."""
    return _UNSAFE.sub(lambda code: ascii(code[0])[1:-1], " ".join(text.split()))


def escape(value: object) -> str:
    """Markdown that shows `value` as it is, on one line: no markup, link, HTML or table break."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(str(value))))

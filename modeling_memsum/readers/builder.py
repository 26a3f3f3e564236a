"""Assembles a Source from the runs of text that a markup reader meets."""

import re
from collections.abc import Iterable

from ..document import Span
from .limits import check_length
from .source import Part, Source

_CALL = re.compile(r"[\[(]?(?:(?:FN|fn|Footnote|n\.?) ?)?(?:\d{1,3}(?:, ?\d{1,3})*|[*†‡]{1,3})[\])]?")
_LONGEST_CALL = 20
# A raised number after one of these is an exponent, and before a slash a numerator.
_BASE = re.compile(r"(?:\d ?(?:[ckm]?m|ft|in|yd|mi)|/c?m|[x×] ?10)$")
_SLASHES = ("/", "⁄")


class SourceBuilder:
    """Breaks and spaces are held back until more text comes, so no paragraph is empty or has ragged ends."""

    def __init__(self) -> None:
        self.length = 0
        self._runs: list[str] = []
        self._gap = ""
        self._asides: list[Span] = []
        self._raised: list[Span] = []
        self._parts: list[Part] = []

    def write(self, text: str) -> None:
        """Add running text, in which any white space counts as one space."""
        if text[:1].isspace():
            self._gap = self._gap or " "
        self.write_verbatim(" ".join(text.split()))
        if text[-1:].isspace():
            self._gap = self._gap or " "

    def write_verbatim(self, text: str) -> None:
        if text:
            run = self._gap + text if self._runs else text
            self._runs.append(run)
            self.length += len(run)
            self._gap = ""
            check_length(self.length)

    def end_line(self) -> None:
        self._gap = "\n\n" if "\n" in self._gap else "\n"

    def end_paragraph(self) -> None:
        self._gap = "\n\n"

    def set_aside(self, start: int) -> None:
        """What was written since `length` was `start` is not prose."""
        self._asides.append((start, self.length))

    def mark_raised(self, start: int) -> None:
        """What was written since `start` is a superscript or a link within the page: a call, if it looks like one."""
        if self._raised and self._raised[-1][1] == start:
            start = self._raised.pop()[0]
        self._raised.append((start, self.length))

    def label(self, role: str, start: int) -> None:
        self._parts.append(Part(role, start, self.length))

    def append(self, source: Source) -> None:
        """Add a whole source as new paragraphs."""
        self.end_paragraph()
        self.write_verbatim(source.text)
        shift = self.length - len(source.text)
        self._asides += [(start + shift, end + shift) for start, end in source.asides]
        self._parts += [Part(role, start + shift, end + shift) for role, start, end, *_ in source.parts]
        self.end_paragraph()

    def append_aside(self, source: Source, role: str) -> None:
        start = self.length
        self.append(source)
        self.set_aside(start)
        self.label(role, start)

    def build(self, title: str | None = None) -> Source:
        text = "".join(self._runs)
        calls = [span for span in self._raised if _is_call(text, *span)]
        asides = [_trimmed(text, *span) for span in _merged(self._asides + calls)]
        parts = [Part(role, *_trimmed(text, start, end)) for role, start, end, *_ in self._parts]
        return Source(
            text,
            [(start, end) for start, end in asides if start < end],
            title,
            parts=sorted((part for part in parts if part.start < part.end), key=lambda part: (part.start, -part.end)),
        )


def _is_call(text: str, start: int, end: int) -> bool:
    return (
        end - start <= _LONGEST_CALL
        and _CALL.fullmatch(text[start:end].strip()) is not None
        and not text.startswith(_SLASHES, end)
        and not _BASE.search(text, max(0, start - 5), start)
    )


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _trimmed(text: str, start: int, end: int) -> Span:
    while start < end and text[start].isspace():
        start += 1
    return start, end

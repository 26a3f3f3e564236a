"""Writes a PDF's pages out as text, and names the parts that their layout shows."""

import re
from collections.abc import Sequence

from ..document import Part, Span
from ..text.hyphens import find_line_hyphens
from ..text.pagination import printed_numbers
from ..text.prose import Prose
from .pdf_layout import Measures, Page
from .pdf_lines import PdfLine
from .pdf_notes import split_notes
from .pdf_paragraphs import find_paragraphs, find_quotations

_BREAK = re.compile("\n\n|\f")
_WITHIN_PHRASE = re.compile(r"[,;:)”—'’-]{0,2}[ \n]?(?:& )?[(“‘\[]?")


def assemble(pages: Sequence[Page]) -> tuple[str, list[Span], list[Part]]:
    """The text, its asides and its parts. Notes and furniture follow each page's text, which runs on past them."""
    measures = Measures.of(pages)
    paragraphs = list(find_paragraphs([line for page in pages for line in page.body], measures))
    closing = {lines[-1] for lines in paragraphs}
    numbers = printed_numbers([[line.text for line in page.furniture] for page in pages])
    writer = _Writer()
    for page, number in zip(pages, numbers, strict=True):
        if any(numbers):
            writer.name("page", writer.length, str(number) if number else None)
        for line in page.body:
            writer.write_line(line, "\n\n" if line in closing else _gap_after(line))
            writer.set_calls_aside(line)
        writer.write_margins(page)
    for first, last in find_quotations(paragraphs, measures):
        writer.name_lines("quotation", first, last)
    return writer.finish()


class _Writer:
    def __init__(self) -> None:
        self.length = 0
        self._pieces: list[str] = []
        self._asides: list[Span] = []
        self._parts: list[Part] = []
        self._italic: list[Span] = []
        self._starts: dict[PdfLine, int] = {}

    def write(self, text: str) -> None:
        self._pieces.append(text)
        self.length += len(text)

    def name(self, role: str, start: int, label: str | None = None) -> None:
        self._parts.append(Part(role, start, self.length, label))

    def name_lines(self, role: str, first: PdfLine, last: PdfLine, label: str | None = None) -> None:
        self._parts.append(Part(role, self._starts[first], self._starts[last] + len(last.text), label))

    def write_line(self, line: PdfLine, gap: str) -> None:
        self._starts[line] = at = self.length
        if line.italic:
            self._italic += [(at + start, at + end) for start, end in line.italic]
        self.write(line.text + gap)

    def set_calls_aside(self, line: PdfLine) -> None:
        if line.raised:
            at = self._starts[line]
            self._asides += [(at + start, at + end) for start, end in _calls(line)]
            self._parts += [Part("call", at + start, at + end, line.text[start:end]) for start, end in line.raised]

    def write_margins(self, page: Page) -> None:
        aside = self.length
        for label, lines in split_notes(page):
            self.write("\n\n")
            for line in lines:
                self.write_line(line, "" if line is lines[-1] else _gap_after(line))
            self.name_lines("footnote", lines[0], lines[-1], label)
        for line in page.furniture:
            self.write("\n\n" + line.text)
            self.name("furniture", self.length - len(line.text))
        self.write("\f")
        self._asides.append((aside, self.length))

    def finish(self) -> tuple[str, list[Span], list[Part]]:
        text = "".join(self._pieces)
        self._parts += [Part("italic", *span) for span in _phrases(text, self._italic)]
        # A word that is broken across pages waits until the asides between its halves are gone.
        prose = Prose.of(text).without(span for span in find_line_hyphens(text) if not _BREAK.search(text, *span))
        asides, spans = prose.positions(self._asides), prose.positions([part[1:3] for part in self._parts])
        parts = [Part(part.role, start, end, part.label) for part, (start, end) in zip(self._parts, spans, strict=True)]
        parts.sort(key=lambda part: (part.start, -part.end))
        return prose.text, [(start, end) for start, end in asides if start < end], parts


def _phrases(text: str, words: Sequence[Span]) -> list[Span]:
    phrases: list[Span] = []
    for start, end in words:
        if phrases and _WITHIN_PHRASE.fullmatch(text, phrases[-1][1], start):
            start = phrases.pop()[0]
        phrases.append((start, end))
    return phrases


def _calls(line: PdfLine) -> list[Span]:
    """A call goes with the space before it, and the comma between two calls with them."""
    spans: list[Span] = []
    for start, end in line.raised:
        gap = line.text[spans[-1][1] : start] if spans else None
        if gap in (",", ", "):
            start = spans.pop()[0]
        elif line.text[start - 1 : start] == " " and not line.text[end : end + 1].isalnum():
            start -= 1
        spans.append((start, end))
    return spans


def _gap_after(line: PdfLine) -> str:
    """Whether a hyphen stays depends on the whole document, so its line break waits for that."""
    if line.text.endswith(("—", "–")) and not line.text.endswith((" —", " –")):
        return ""
    return "\n" if line.text.endswith(("-", "\xad")) else " "

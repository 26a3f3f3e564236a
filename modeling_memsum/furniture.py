"""What reporters and databases print inside the prose: page marks, footnote calls, paragraph numbers."""

import re
from collections.abc import Iterator

from .document import Span

# Each pattern opens with a literal, which lets `re` skip through the text at the speed of `str.find`.
_REPORTER_PAGE = re.compile(r"Page \d{1,3} U\. ?S\. \d{1,4}(?: ?, \d{1,4})?[ \t]*(?=[\r\n]|\Z)")
_STAR_PAGE = re.compile(r"\*(?<![\d*]\*)(?<!at \*)(?<![-–]\*)\*{0,2}\d{1,5}(?!\d)")
_BRACKETED = re.compile(r"\[(?:Footnote\s+[\d/*]{1,7}|(?:FN|fn\.? ?|n)?\d{1,3}|\*{1,3}\d{0,5}|†)\]")
_REPEATED_VOLUME = re.compile(r"U\. S\.\s\d")
_PARAGRAPH_NUMBER = re.compile(r"¶ ?\d{1,4}[\]}.]?(?=\s+[\"“‘'(\[]*[A-Z])")
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹]+")
_INVISIBLE = ["\u200b", "\u200c", "\u200d", "\u2060", "\ufeff"]
_MISDECODED = re.compile("Â(?=[§¶\xa0°½¼¾])")
_PIN = re.compile(r"(?:(?:\d|\bat|\b[Pp]p?\.|\band)[,;]?\s+)(\d{1,3} U\. S\.\s)\Z")
_LINE_END = re.compile(r"[ \t]*(?:\r\n?|\n|\Z)")


def find_furniture(text: str) -> Iterator[Span]:
    yield from (_with_line(text, *match.span()) for match in _REPORTER_PAGE.finditer(text))
    yield from (_with_space(text, *match.span()) for match in _STAR_PAGE.finditer(text))
    yield from _bracketed_marks(text)
    yield from _repeated_volumes(text)
    for match in _PARAGRAPH_NUMBER.finditer(text):
        start = match.start() - (text[match.start() - 1 : match.start()] in ("[", "{"))
        if starts_line(text, start) and _follows_sentence(text, start):
            yield start, match.end()
    if not text.isascii():
        yield from (match.span() for match in _MISDECODED.finditer(text))
        if any(digit in text for digit in "¹²³⁴⁵⁶⁷⁸⁹"):
            yield from (match.span() for match in _SUPERSCRIPT.finditer(text))
        for character in _INVISIBLE:
            if character in text:
                yield from (match.span() for match in re.finditer(character, text))


def starts_line(text: str, position: int) -> bool:
    before = text[max(0, position - 80) : position].rstrip(" \t\xa0")
    return not before or before[-1] in "\r\n\f"


def _follows_sentence(text: str, position: int) -> bool:
    """False in a citation that was wrapped, as in "Compl.\n¶ 5"."""
    words = text[max(0, position - 80) : position].split()
    return not words or not words[-1].endswith((",", "at", "Compl.", "Decl.", "Aff.", "Id.", "¶"))


def _bracketed_marks(text: str) -> Iterator[Span]:
    """Calls and page numbers. The label that opens a note stays, since it shows where the opinion ends."""
    called = set()
    for match in _BRACKETED.finditer(text):
        start, end = match.span()
        label = " ".join(match[0].split())
        if starts_line(text, start):
            alone = _LINE_END.match(text, end)
            if label in called and (alone or not label.startswith("[Footnote")):
                continue
        elif label[1].isdigit() and _is_altered_quotation(text, start, end):
            continue
        called.add(label)
        yield _with_space(text, start, end)


def _is_altered_quotation(text: str, start: int, end: int) -> bool:
    """True for "within [30] days" and "§ 12[1]", where the number is part of the sentence."""
    before, after = text[max(0, start - 2) : start], text[end : end + 2]
    return before[-1:].isdigit() or (before[:1].isalnum() and before[-1:].isspace() and after[:1].isspace())


def _repeated_volumes(text: str) -> Iterator[Span]:
    """Justia's links turn "467 U. S. 837, 842" into "467 U. S. 837,  467 U. S. 842"."""
    for match in _REPEATED_VOLUME.finditer(text):
        end = match.end() - 1
        if text.find("  ", max(0, end - 12), end) >= 0 and (pin := _PIN.search(text, max(0, end - 24), end)):
            yield pin.span(1)


def _with_line(text: str, start: int, end: int) -> Span:
    """A mark on a line of its own goes with that line and the break before it, so that the sentence runs on."""
    before = text[max(0, start - 80) : start].rstrip(" \t")
    if before.endswith(("\n", "\r")) and _LINE_END.match(text, end):
        return max(0, start - 80) + len(before.removesuffix("\n").removesuffix("\r")), end
    return start, end


def _with_space(text: str, start: int, end: int) -> Span:
    """Leaves no space before the punctuation that followed the mark."""
    if text[start - 1 : start] == " " and text[end : end + 1] in (",", ".", ";", ":", ")"):
        return start - 1, end
    return _with_line(text, start, end)

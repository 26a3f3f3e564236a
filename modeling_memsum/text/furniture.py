"""What reporters and databases print inside the prose: star pages, bracketed calls, paragraph numbers."""

import re
from collections.abc import Iterator

from ..document import Span
from .lines import line_opening

# Each pattern opens with a literal, which lets `re` skip through the text at the speed of `str.find`.
_STAR_PAGE = re.compile(r"\*(?<![\d*]\*)(?<!at \*)(?<![-–]\*)(?<!\d \* \*)\*{0,2}(\d{1,5})(?!\d)")
_CITES_STAR_PAGE = re.compile(r"(?:(?:WL|LEXIS) \d+,|\*\d+,|Commentaries|ed\.(?: \d{4})?\)) \Z")
_BRACKETED = re.compile(r"\[(?:Footnote\s+(?:[\d/*]{1,7}|[a-z])|(?:FN|fn\.? ?|n)?\d{1,3}|\*{1,3}\d{0,5}|†|¶)\]")
_REPEATED_VOLUME = re.compile(r"U\. S\.\s\d")
_PARAGRAPH_NUMBER = re.compile(r"¶ ?\d{1,4} ?[\]}.]?(?=\s*[\"“‘'(\[]*[A-Z]|\s+\d{1,2}\. |(?<=[\]}]))")
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹](?<![\\d ][⁰¹²³⁴-⁹])(?<!\\bm.)(?<!\\b(?:cm|km|ft|mi).)[⁰¹²³⁴-⁹]*(?![/⁄])")
_BULLETS = "•▪●\uf0b7\uf0a7"
_INVISIBLE = "\u200b\u200c\u200d\u2060\ufeff"
_MISDECODED = re.compile("Â(?=[§¶\xa0°½¼¾])")
_PIN = re.compile(r"(?:(?:\d|\bat|\b[Pp]p?\.|\band)[,;]?\s+)(\d{1,3} U\. S\.\s)\Z")
_LINE_END = re.compile(r"[ \t]*(?:\r\n?|\n|\Z)")


def find_furniture(text: str) -> Iterator[Span]:
    yield from _star_pages(text)
    yield from _bracketed_marks(text)
    if "  " in text:
        yield from _repeated_volumes(text)
    if not text.isascii():
        yield from (match.span() for match in _MISDECODED.finditer(text))
        if any(digit in text for digit in "¹²³⁴⁵⁶⁷⁸⁹"):
            yield from (match.span() for match in _SUPERSCRIPT.finditer(text))
        for character in _INVISIBLE:
            if character in text:
                yield from (match.span() for match in re.finditer(character, text))


def find_paragraph_numbers(text: str) -> Iterator[Span]:
    """Numbers and bullets, each of which also shows that a paragraph starts."""
    for bullet in _BULLETS:
        if bullet in text:
            yield from (match.span() for match in re.finditer(bullet, text) if line_opening(text, match.start()))
    for match in _PARAGRAPH_NUMBER.finditer(text):
        start = match.start() - (text[match.start() - 1 : match.start()] in ("[", "{"))
        words = text[max(0, start - 80) : start].split()[-1:]
        # A citation can be wrapped so that its sign opens a line, as in "Compl.\n¶ 5".
        is_cited = words and words[0].endswith((",", "at", "Compl.", "Decl.", "Aff.", "Id.", "id.", "¶"))
        if text[start] == "{" or (line_opening(text, start) and not is_cited):
            yield start, match.end()


def _star_pages(text: str) -> Iterator[Span]:
    for match in _STAR_PAGE.finditer(text):
        if _CITES_STAR_PAGE.search(text, max(0, match.start() - 24), match.start()):
            continue
        yield _with_space(text, *match.span())
        # Some databases print the number again in the margin, which a copy puts at the head of the line.
        margin = text.rfind(f"\n{match[1]} ", max(0, match.start() - 100), match.start())
        if margin >= 0 and text.find("\n", margin + 1, match.start()) < 0:
            yield margin + 1, margin + 2 + len(match[1])


def _bracketed_marks(text: str) -> Iterator[Span]:
    """Calls and page numbers. The label that opens a note stays, since it shows where the opinion ends."""
    called = set()
    for match in _BRACKETED.finditer(text):
        start, end = match.span()
        label = " ".join(match[0].split())
        spelled_out = label.startswith("[Footnote")
        if opens_line := line_opening(text, start):
            if label in called and label != "[¶]" and (not spelled_out or _LINE_END.match(text, end)):
                continue
        elif label[1].isdigit() and _is_altered_quotation(text, start, end):
            continue
        if spelled_out or not (opens_line or text[max(0, start - 2) : start].rstrip().endswith("]")):
            called.add(label)
        yield _with_space(text, start, end)


def _is_altered_quotation(text: str, start: int, end: int) -> bool:
    """True for "within [30] days" and "§ 12[1]", where the number is part of the sentence."""
    before = text[max(0, start - 2) : start]
    is_word = before[:1].isalnum() and before[-1:].isspace()
    return is_word or before[-1:].isdigit() or "§" in before or text[end : end + 1].isdigit()


def _repeated_volumes(text: str) -> Iterator[Span]:
    """Justia's links turn "467 U. S. 837, 842" into "467 U. S. 837,  467 U. S. 842"."""
    for match in _REPEATED_VOLUME.finditer(text):
        end = match.end() - 1
        if text.find("  ", max(0, end - 12), end) >= 0 and (pin := _PIN.search(text, max(0, end - 24), end)):
            yield pin.span(1)


def _with_space(text: str, start: int, end: int) -> Span:
    """Leaves neither a space before the punctuation that followed the mark, nor an empty line where it stood."""
    if text[start - 1 : start] == " " and text[end : end + 1] in (",", ".", ";", ":", ")"):
        return start - 1, end
    before = text[max(0, start - 80) : start].rstrip(" \t")
    if before.endswith(("\n", "\r")) and _LINE_END.match(text, end):
        return max(0, start - 80) + len(before.removesuffix("\n").removesuffix("\r")), end
    return start, end

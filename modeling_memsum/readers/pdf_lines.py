"""A PDF page as lines of text, each with its place and type size."""

import ctypes
import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, repeat

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from ..document import Span
from ..text.running_heads import find_line_numbers
from .pdf_calls import char_matrix, char_origin, font_info, font_size

# PDFium puts U+FFFE for a hyphen that ends a line, and drops the line break.
_LINE = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_MARK = re.compile(r"[0-9*†‡][0-9*†‡]*")
_WORD = re.compile(r"\S+")
_SPELLED = re.compile(r"[^\W\d_]+\.?")
_ITALIC = 64
"""The flag in a font's descriptor."""
_STANDARD_ITALIC = re.compile(rb"(?:Times|Helvetica|Courier)-(?:Bold)?(?:Italic|Oblique)")
_SURROGATE = re.compile("[\ud800-\udfff]")
_RAISED = 0.18
_LIGATURE_WIDTHS = (0.48, 0.7)
_BEFORE_LETTER = re.compile(r"f(?=[a-z-])")
_LOST_LIGATURE = re.compile(r"f(?:(?<=[if]f)c[aeit]|(?<=\bf)(?:nal|nd|rst)|frm)")


@dataclass(slots=True, eq=False)
class PdfLine:
    """Measures are in points along the line's own direction, with `y` growing up the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    angle: int = 0
    raised: list[Span] = field(default_factory=list)
    """Superscript numbers and stars within `text`."""
    italic: list[Span] = field(default_factory=list)
    """Words within `text`."""

    def insert(self, at: int, letters: str) -> None:
        self.text = self.text[:at] + letters + self.text[at:]
        self.raised, self.italic = (
            [(start + len(letters) * (start >= at), end + len(letters) * (end > at)) for start, end in spans]
            for spans in (self.raised, self.italic)
        )


class PageText:
    """The caller holds the lock on PDFium."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page = page.get_textpage()
        self._raw = self._page.raw
        self._x, self._y, self._matrix = ctypes.c_double(), ctypes.c_double(), pdfium.FS_MATRIX()
        self._to_x, self._to_y, self._to_matrix = map(ctypes.byref, (self._x, self._y, self._matrix))
        self._turn = (1.0, 0.0)
        self.text = self._page.get_text_range()
        if len(self.text) != (length := self._page.count_chars()):
            # The text skips control codes and pairs surrogates, but positions are looked up by character.
            codes = (pdfium.FPDFText_GetUnicode(self._raw, index) for index in range(length))
            self.text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes).replace("\x02", "\ufffe")
        self.text = self.text.replace("∗", "*").replace("\uf02a", "*")  # a note's star, in the Symbol font

    def lacks_ligatures(self) -> bool:
        """The U.S. Reports' own PDFs map the "fi" and "fl" ligatures to a plain "f": "fnal", "affrmed"."""
        return _LOST_LIGATURE.search(self.text) is not None

    def lines(self, restore_ligatures: bool) -> list[PdfLine]:
        text = self.text
        for start, end in list(find_line_numbers(text.replace("\ufffe", "\n"))):
            text = text[:start] + " " * (end - start) + text[end:]
        lines: list[PdfLine] = []
        italic = self._italic_words()
        for match in _LINE.finditer(text):
            for line, start in self._measure(match.start(), match.start() + len(match[0].rstrip())):
                for first in italic[bisect_left(italic, start) : bisect_left(italic, start + len(line.text))]:
                    if word := _SPELLED.match(line.text, first - start):
                        line.italic.append(word.span())
                if restore_ligatures and not line.angle:
                    self._restore_ligatures(line, start)
                if lines and _is_drop_cap(lines[-1], line):
                    self._join_drop_cap(lines.pop(), line)
                if not (lines and absorbs(lines[-1], line)):
                    lines.append(line)
        if _SURROGATE.search(text):
            for line in lines:
                line.text = _SURROGATE.sub("\ufffd", line.text)
        return lines

    def _origin(self, index: int) -> tuple[float, float]:
        char_origin(self._raw, index, self._to_x, self._to_y)
        (cos, sin), x, y = self._turn, self._x.value, self._y.value
        return x * cos + y * sin, y * cos - x * sin

    def _measure(self, start: int, end: int, may_split: bool = True) -> Iterator[tuple[PdfLine, int]]:
        letters = _LETTERS.search(self.text, start, end)
        sample, matrix = letters.start() if letters else start, self._matrix
        char_matrix(self._raw, sample, self._to_matrix)
        size = abs(font_size(self._raw, sample)) * math.hypot(matrix.c, matrix.d) or 1.0
        direction = math.atan2(matrix.b, matrix.a)
        self._turn = (math.cos(direction), math.sin(direction))
        left, first_y = self._origin(start)
        right, last_y = self._origin(end - 1)
        if may_split and first_y - last_y > 0.75 * size:
            for row in self._rows(start, end, size):
                yield from self._measure(*row, may_split=False)
            return
        y = first_y if sample == start else self._origin(sample)[1]
        if not math.isfinite(left + right + y + size + direction):
            return  # nowhere on the page
        text = self.text[start:end].replace("\ufffe", "-")
        raised = [
            mark.span() for mark in _MARK.finditer(text) if self._origin(start + mark.end() - 1)[1] - y > _RAISED * size
        ]
        if raised:
            raised = [span for mark in raised if (span := self._superscript(text, start, mark, y + _RAISED * size))]
        angle = round(math.degrees(direction) / 15) % 24 * 15
        yield PdfLine(text, left, right + size / 2, y, size, angle, raised), start

    def _italic_words(self) -> list[int]:
        """Where they start."""
        codes = np.frombuffer(self.text.encode("utf-32-le", "surrogatepass"), dtype="<u4")
        is_letter = ((codes | 32) - ord("a") < 26) | (codes - ord("À") < 400)
        starts = (is_letter > np.concatenate([[False], is_letter[:-1]])).nonzero()[0]
        # `flags` has a spare slot, since ctypes cannot point into the empty array of a page with no words.
        flags, no_name = np.zeros(len(starts) + 1, np.intc), (repeat(None), repeat(ctypes.c_ulong(0)))
        slots = map(ctypes.byref, repeat(ctypes.c_int.from_buffer(flags.data)), count(0, flags.itemsize))
        sizes = list(map(font_info, repeat(self._raw), starts.tolist(), *no_name, slots))
        # The standard fonts have no flags, so a name is read, but only once for each size of name.
        name, is_italic = ctypes.create_string_buffer(256), flags[:-1] & _ITALIC > 0
        for size in set(sizes):
            font_info(self._raw, starts.item(sizes.index(size)), name, ctypes.c_ulong(len(name)), None)
            if _STANDARD_ITALIC.fullmatch(name.value):
                is_italic |= np.equal(sizes, size)
        return starts[is_italic].tolist()

    def _join_drop_cap(self, initial: PdfLine, line: PdfLine) -> None:
        first = re.escape(line.text.partition(" ")[0])
        is_word = initial.text in "AI" and len(re.findall(rf"\b{first}\b", self.text)) > 1
        line.insert(0, initial.text + " " * is_word)
        line.left = initial.left

    def _rows(self, start: int, end: int, size: float) -> Iterator[Span]:
        """PDFium runs lines together where one opens with a superscript."""
        height, last = self._origin(start)[1], start
        rows = []
        for word in _WORD.finditer(self.text, start, end):
            y = self._origin(word.end() - 1)[1]
            if height - y > 0.75 * size and last > start:
                rows.append((start, last))
                start = word.start()
            height, last = min(height, y), word.end()
        return iter([*rows, (start, end)])

    def _superscript(self, text: str, offset: int, mark: Span, height: float) -> Span | None:
        """The raised end of a number, which may follow a year. The top of a fraction and an exponent are not calls."""
        start, end = mark
        while self._origin(offset + start)[1] <= height:
            start += 1
        if text.startswith(("/", "⁄"), end) and text[end + 1 : end + 2].isdigit():
            return None
        return (
            None
            if re.search(r"(?:\d ?(?:[ckm]?m|ft)|/c?m|[x×] ?10)$", text[max(0, start - 5) : start])
            else (start, end)
        )

    def _restore_ligatures(self, line: PdfLine, offset: int) -> None:
        for match in list(_BEFORE_LETTER.finditer(line.text))[::-1]:
            index, at = offset + match.start(), match.end()
            advance = (self._origin(index + 1)[0] - self._origin(index)[0]) / line.size
            # A small capital is as wide as a ligature, but not as tall.
            if (
                _LIGATURE_WIDTHS[0] < advance < _LIGATURE_WIDTHS[1]
                and self._page.get_charbox(index)[3] - line.y > 0.65 * line.size
            ):
                line.insert(at, _second_letter(line.text[:at], line.text[at:]))


def _is_drop_cap(initial: PdfLine, line: PdfLine) -> bool:
    if len(initial.text) > 1 or not initial.text.isupper() or initial.size <= 1.6 * line.size:
        return False
    return 0 < line.left - initial.left < 1.5 * initial.size and -line.size < line.y - initial.y < initial.size


def _second_letter(before: str, after: str) -> str:
    """Which ligature English spelling allows between the two."""
    if re.search(r"(?i)\b(?:st|r|tr)if$", before) and re.match(r"e|ing", after):
        return "l"
    if re.search(r"(?i)(?:if|sf|def|^f)$", before) and re.match(r"e[drs](?:s?\b)|abl|an[ct]", after):
        return "i"
    return "l" if re.match(r"a(?!nt|nc|sc|t\b)|[iouy]|e(?!ld|rc|nd|f|ry)", after) else "i"


def absorbs(line: PdfLine, rest: PdfLine) -> bool:
    """Appends `rest` if it goes on along the same line: PDFium breaks a line at some superscripts."""
    size = max(line.size, rest.size)
    if abs(line.y - rest.y) > 0.6 * size or rest.left < line.right - size or line.angle != rest.angle:
        return False
    if line.y - rest.y > _RAISED * size and _MARK.fullmatch(line.text):
        line.raised, line.y, line.size = [(0, len(line.text))], rest.y, rest.size
    elif rest.y - line.y > _RAISED * size and not _LETTERS.search(rest.text) and (mark := _MARK.match(rest.text)):
        rest.raised = [mark.span()]
    is_stuck = rest.text[0] in ",.;:)”" or (bool(rest.raised) and rest.raised[0][0] == 0)
    line.text += "" if is_stuck else " " if rest.left - line.right < 3 * size else "  "
    line.raised += [(start + len(line.text), end + len(line.text)) for start, end in rest.raised]
    line.italic += [(start + len(line.text), end + len(line.text)) for start, end in rest.italic]
    line.text += rest.text
    line.right = rest.right
    return True


def usual_angle(lines: list[PdfLine]) -> int:
    angles: Counter[int] = Counter()
    for line in lines:
        angles[line.angle] += len(line.text)
    return max(angles, key=angles.__getitem__, default=0)

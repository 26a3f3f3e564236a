"""Pictures of pages as lines of text, for the same layout code as a PDF's own. Needs the `ocr` extra: Tesseract."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from importlib import util
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple

from ..text.running_heads import find_line_numbers
from .pdf_layout import Page
from .pdf_lines import PdfLine

if TYPE_CHECKING:
    from PIL.Image import Image

NEEDS_OCR = "needs OCR (install the extra, memsum[ocr], and Tesseract's English data)"
DOTS_PER_POINT = 300 / 72

# Where conda, Linux distributions, Homebrew and the Windows installer put Tesseract's data.
_PREFIXES = (sys.prefix, "/usr", "/usr/local", "/opt/homebrew", "C:/Program Files")
_DATA_PLACES = ("share/tessdata", "share/tesseract*/**/tessdata", "Tesseract-OCR/tessdata")
_LEGIBLE = 60
"""The least mean confidence, in percent, of a page that is the right way up."""
_ROW_HEIGHT = 0.92
"""From descenders to ascenders, as a share of the type size."""
_SIZE_ERROR = 0.12
# Tesseract knows no superscripts: it takes a call for a digit on the line, or for one of these signs.
_MARK = r"([\d!?*°®]{1,2})"
_CALL = re.compile(rf"(?:[a-z]{{3}}|\))[.,;][”\")]?{_MARK}(?= |$)")
_NOTE_LABEL = re.compile(r"([^\s“\"]{1,2}) (?=[A-Z“\"(\[])")
# Its usual slips in an opinion, none of which is a word.
_SLIPS = {
    re.compile(r"(?<![\w\[])[l\[](?=d\.|bid\.)|(?<!\S)\|(?= [a-z])"): "I",
    re.compile(r"(?<=[a-z]\.)S5?(?=th\b)"): "5",
    re.compile(r"(?<=[a-z] )1(?=[snft] [a-z])"): "i",
}


class Picture(NamedTuple):
    image: "Image"
    dots_per_point: float


class _Word(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float


class _Row(NamedTuple):
    words: list[_Word]
    y: float
    size: float


def is_installed() -> bool:
    return all(map(util.find_spec, ("tesserocr", "PIL"))) and _model_folder() is not None


def recognize(pictures: Iterable[Picture]) -> Iterator[Page]:
    """A page for each picture, with no lines where nothing is legible."""
    import tesserocr

    with tesserocr.PyTessBaseAPI(path=_model_folder(), variables={"debug_file": os.devnull}) as engine:
        for image, scale in pictures:
            page = Page([])
            for angle in (0, 180, 90, 270):
                engine.SetImage(image.rotate(angle, expand=True))
                engine.SetSourceResolution(round(72 * scale))
                if not engine.GetUTF8Text().strip():
                    break
                if engine.MeanTextConf() >= _LEGIBLE and (found := _page(engine, scale)).body:
                    page = found
                    break
            yield page


def _model_folder() -> str | None:
    folders = [Path(chosen)] if (chosen := os.environ.get("TESSDATA_PREFIX")) else []
    folders += (folder for prefix in _PREFIXES for place in _DATA_PLACES for folder in Path(prefix).glob(place))
    return next((str(folder) for folder in folders if (folder / "eng.traineddata").is_file()), None)


def _page(engine: Any, scale: float) -> Page:
    """Heights grow up the page, as in a PDF. Text that Tesseract had to turn has no usable places, and is left out."""
    from tesserocr import PT, RIL, Orientation, iterate_level

    rows: list[_Row] = []
    rules = []
    for found in iterate_level(engine.GetIterator(), RIL.WORD):
        if not (box := found.BoundingBox(RIL.WORD)):
            continue
        if found.BlockType() == PT.HORZ_LINE:
            rules.append((box[0] / scale, -box[3] / scale))
        elif (text := found.GetUTF8Text(RIL.WORD).strip()) and found.Orientation()[0] == Orientation.PAGE_UP:
            if found.IsAtBeginningOf(RIL.TEXTLINE) or not rows:
                (_, first), (_, last) = found.Baseline(RIL.TEXTLINE)
                size = found.RowAttributes()["row_height"] / _ROW_HEIGHT
                rows.append(_Row([], -(first + last) / 2 / scale, size / scale))
            rows[-1].words.append(_Word(text, box[0] / scale, box[2] / scale, -box[3] / scale))
    lines = _lines(rows)
    margin = min((line.left for line in lines if len(line.text) > 40), default=0)
    return Page(lines, [y for left, y in rules if left < margin + 75])


def _lines(rows: list[_Row]) -> list[PdfLine]:
    usual = round(median([row.size for row in rows for _ in row.words] or [0]))
    texts = [" ".join(word.text for word in row.words) for row in rows]
    numbered = {start for start, _ in find_line_numbers("\n".join(texts))}
    lines, start = [], 0
    for row, text in zip(rows, texts, strict=True):
        if words := row.words[start in numbered :]:
            # A few letters tell little of their size.
            error = _SIZE_ERROR if len(text) > 25 else 3 * _SIZE_ERROR
            size = usual if abs(row.size - usual) < error * usual else round(row.size)
            line = PdfLine(_corrected(words), words[0].left, words[-1].right, row.y, max(size, 1))
            lines.append(_with_marks(line, opens_raised=words[0].bottom - row.y > 0.2 * size))
        start += len(text) + 1
    return lines


def _corrected(words: list[_Word]) -> str:
    text = " ".join(word.text for word in words)
    for slip, letter in _SLIPS.items():
        text = slip.sub(letter, text)
    return text


def _with_marks(line: PdfLine, opens_raised: bool) -> PdfLine:
    """A mark that was misread becomes a star, in the text and at the head of its note alike."""
    marks = [mark for mark in (opens_raised and _NOTE_LABEL.match(line.text), *_CALL.finditer(line.text)) if mark]
    line.raised = [mark.span(1) for mark in marks]
    for start, end in line.raised:
        if not line.text[start:end].isdigit():
            line.text = line.text[:start] + "*" * (end - start) + line.text[end:]
    return line

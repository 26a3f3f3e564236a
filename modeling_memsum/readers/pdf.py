"""Reads a PDF into paragraphs, with its running heads, footnotes and calls as asides."""

import math
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

import pypdfium2
import pypdfium2.raw as pdfium

from ..errors import InputError
from . import ocr
from .limits import MAX_PIXELS, check_length, check_pages
from .pdf_assembly import assemble
from .pdf_calls import object_type, page_object
from .pdf_layout import Measures, Page, put_in_order, set_furniture_apart
from .pdf_lines import PageText, PdfLine
from .pdf_notes import set_notes_apart
from .source import Source

_PDFIUM = threading.Lock()
"""PDFium is not thread-safe, even across documents."""
_COMMON_WORD = re.compile(r"\b(?:the|of|and|to|in|is|for|v|court|affirmed|no)\b", re.IGNORECASE)
_CASE_NAME = re.compile(
    r"(?:\d+[-A]\d+ )?(.{2,100} v\. .{2,100}?)(?: \([\d/]+\))?(?<!\.doc)(?<!\.docx)(?<!\.pdf)(?<!\.wpd)"
)
_MOST_STAMPED = 300
"""The most characters that stamps put on a scanned page."""


def read_pdf(data: bytes) -> Source:
    with _PDFIUM:
        pages, pictures, title = _extract(data)
    source = read_pages(pages, pictures, partial(_render, data))
    source.title = title
    return source


def read_pages(drawn: list[Page], pictures: list[int], render: Callable[[list[int]], Iterator[ocr.Picture]]) -> Source:
    """`pictures` numbers the pages that are images. `render` shows OCR those, and any whose text is garbled."""
    pages, measures, garbled = _sift(drawn)
    worded = {number for number, page in enumerate(pages, 1) if page.body} - set(pictures)
    unread = sorted({*pictures, *garbled}) or ([] if worded else list(range(1, len(pages) + 1)))
    has_ocr, scanned = bool(unread) and ocr.is_installed(), []
    if has_ocr:
        for number, page in zip(unread, ocr.recognize(render(unread)), strict=True):
            # OCR may find only the stamps. Or a figure's labels, which belong in no sentence of the pages around it.
            is_new = _letters(page) > 1.2 * _letters(drawn[number - 1]) and (not worded or _has_prose(page))
            if is_new or (number in garbled and page.body):
                drawn[number - 1] = page
                scanned.append(number)
        pages, measures, garbled = _sift(drawn)
        scanned = [number for number in scanned if pages[number - 1].body]
        worded |= set(scanned)
        pictures = sorted(set(pictures) - worded - set(garbled))
    remedy = "OCR found no English prose there" if has_ocr else f"it {ocr.NEEDS_OCR}"
    if len(garbled) > len(worded):
        raise InputError(f"the text is garbled or not in English; {remedy}")
    if not worded:
        raise InputError(f"{'this is a scan, with' if pictures else 'the PDF has'} no text to read; {remedy}")
    for page in pages:
        put_in_order(page)
    set_notes_apart(pages, measures)
    text, asides, parts = assemble(pages)
    warnings = [
        f"{_pages(numbers)} not read: {cause}; {remedy}"
        for numbers, cause in ((pictures, "only an image"), (garbled, "garbled text"))
        if numbers
    ]
    return Source(text, asides, warnings=warnings, parts=parts, ocr_pages=scanned)


def _sift(drawn: list[Page]) -> tuple[list[Page], Measures, list[int]]:
    """Copies of the pages with their furniture apart, and the numbers of those left empty because they are garbled."""
    pages = [replace(page, body=list(page.body), furniture=[], notes=[]) for page in drawn]
    measures = Measures.of(pages)
    set_furniture_apart(pages, measures)
    garbled = [number for number, page in enumerate(pages, 1) if _is_garbled(page, alone=len(pages) == 1)]
    for number in garbled:
        pages[number - 1].body = []
    return pages, measures, garbled


def _letters(page: Page) -> int:
    return sum(len(line.text) for line in page.body)


def _has_prose(page: Page) -> bool:
    return any(
        line.text.count(" ") > 3 and _COMMON_WORD.search(line.text) and ":" not in line.text for line in page.body
    )


def _render(data: bytes, numbers: list[int]) -> Iterator[ocr.Picture]:
    for number in numbers:
        with _PDFIUM, pypdfium2.PdfDocument(data) as document:  # Not held while OCR, which is far slower, runs.
            page = document[number - 1]
            scale = min(ocr.DOTS_PER_POINT, math.sqrt(MAX_PIXELS / max(1, math.prod(page.get_size()))))
            bitmap = page.render(scale, grayscale=True)
            image = bitmap.to_pil().copy()
            bitmap.close()
        yield ocr.Picture(image, scale)


def _extract(data: bytes, restore_ligatures: bool = False) -> tuple[list[Page], list[int], str | None]:
    """The pages, the numbers of those that are pictures, and the name of the case if the metadata has it."""
    try:
        with pypdfium2.PdfDocument(data) as document:
            check_pages(len(document))
            pages, pictures, characters = [], [], 0
            for number, page in enumerate(document, 1):
                text = PageText(page)
                check_length(characters := characters + len(text.text))
                if not restore_ligatures and text.lacks_ligatures():
                    return _extract(data, restore_ligatures=True)
                lines = text.lines(restore_ligatures)
                pages.append(Page(lines, [] if "————" in text.text else _rules(page, lines)))
                if len(text.text) < _MOST_STAMPED and _is_picture(page):
                    pictures.append(number)
                page.close()
            name = _CASE_NAME.fullmatch(document.get_metadata_value("Title").strip())
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise InputError("the PDF is encrypted; open it with its password and save a copy without one") from None
        raise InputError("the PDF is damaged or incomplete; download it again") from None
    return pages, pictures, name[1] if name and not name[1].startswith("Microsoft") else None


def _rules(page: pypdfium2.PdfPage, lines: Sequence[PdfLine]) -> list[float]:
    """Thin strokes that start at the text's left margin."""
    margin = min((line.left for line in lines if len(line.text) > 40), default=0)
    raw, rules = page.raw, []
    for index in range(pdfium.FPDFPage_CountObjects(raw)):
        if object_type(page_object(raw, index)) == pdfium.FPDF_PAGEOBJ_PATH:
            drawn = pdfium.FPDFPage_GetObject(raw, index)
            left, bottom, right, top = pypdfium2.PdfObject(drawn, page=page).get_bounds()
            if top - bottom < 3 and right - left > 50 and left < margin + 75:
                rules.append(bottom)
    return rules if len(rules) < 20 else []


def _is_picture(page: pypdfium2.PdfPage) -> bool:
    """True if images or drawn outlines, rather than a seal or a signature, fill the page."""
    drawn = list(page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_PATH]))
    images = [(each.container or each).get_bounds() for each in drawn if each.type == pdfium.FPDF_PAGEOBJ_IMAGE]
    width, height = page.get_size()
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in images)
    return area > width * height / 6 or len(drawn) > 200


def _is_garbled(page: Page, alone: bool) -> bool:
    """True for text with hardly a common English word, as a broken font map gives."""
    text = " ".join([line.text for line in page.body[:20]])[:1200]
    length = len(text) - sum(map(text.count, "0123456789 .,$_"))
    words = _COMMON_WORD.finditer(text)
    return length > (60 if alone else 300) and sum(1 for _ in zip(words, range(4), strict=False)) * 400 < length


def _pages(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    listed = ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
    return f"page {listed} was" if len(numbers) == 1 else f"pages {listed} were"

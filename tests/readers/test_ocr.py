import io
import textwrap

import pypdfium2
import pytest

from modeling_memsum.errors import InputError
from modeling_memsum.readers import ocr, read_bytes
from tests.text.test_pdf import IMAGE, block, make_pdf, put

needs_ocr = pytest.mark.skipif(not ocr.is_installed(), reason="needs the ocr extra")

FIRST = "The clerk of the harbor charged the owner a fee for the boat, and the owner paid it under protest that day."
SECOND = "We hold that the town had no power to charge the fee, and that it must return the money to the owner."


def page_of(text):
    return block(textwrap.wrap(text, 62))


def picture_of(content):
    return pypdfium2.PdfDocument(make_pdf([content]))[0].render(200 / 72, grayscale=True).to_pil()


def saved(kind, first, *rest):
    file = io.BytesIO()
    first.save(file, kind, save_all=kind != "JPEG", append_images=rest, resolution=200)
    return file.getvalue()


def bound(*files):
    document, file = pypdfium2.PdfDocument.new(), io.BytesIO()
    for data in files:
        document.import_pages(pypdfium2.PdfDocument(data))
    document.save(file)
    return file.getvalue()


def words(source):
    return " ".join(source.text.split())


@needs_ocr
@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_a_scan_is_read_page_by_page(kind):
    source = read_bytes(saved(kind, picture_of(page_of(FIRST)), picture_of(page_of(SECOND))))
    assert (words(source), source.text.count("\f"), source.ocr_pages) == (f"{FIRST} {SECOND}", 2, [1, 2])
    assert not source.warnings


@needs_ocr
@pytest.mark.parametrize(("kind", "angle"), [("PNG", 90), ("JPEG", 180), ("PNG", 270)])
def test_a_page_that_was_fed_the_wrong_way_is_turned(kind, angle):
    assert words(read_bytes(saved(kind, picture_of(page_of(FIRST)).rotate(angle)))) == FIRST


@needs_ocr
def test_only_the_image_pages_of_a_pdf_go_to_ocr_and_a_figure_adds_no_words():
    figure = picture_of(put("Figure 2", 600) + put("North pier", 300))
    source = read_bytes(bound(make_pdf([page_of(FIRST)]), saved("PDF", picture_of(page_of(SECOND)), figure)))
    assert (words(source), source.ocr_pages) == (f"{FIRST} {SECOND}", [2])
    assert source.warnings == ["page 3 was not read: only an image; OCR found no English prose there"]


@needs_ocr
def test_a_scanned_footnote_is_set_aside():
    note = "72 150 144 1 re f\n" + put("^1^ The owner has since sold the boat and left the harbor.", 130)
    source = read_bytes(saved("PDF", picture_of(page_of(f"{FIRST} {SECOND}") + note)))
    assert [" ".join(source.text[p.start : p.end].split()[1:4]) for p in source.parts if p.role == "footnote"] == [
        "The owner has"
    ]


def with_broken_font_map(data):
    """The page looks the same, but says that its letters are Cyrillic."""
    cmap = b"begincmap 1 beginbfrange <41> <7a> <0410> endbfrange endcmap"
    stream = b"99 0 obj\n<< /Length %d >>\nstream\n%s\nendstream\nendobj\n" % (len(cmap), cmap)
    return data.replace(b"/Times-Roman", b"/Times-Roman /ToUnicode 99 0 R").replace(b"trailer", stream + b"trailer")


@needs_ocr
def test_a_garbled_font_map_is_read_from_the_page():
    source = read_bytes(with_broken_font_map(make_pdf([page_of(FIRST)])))
    assert (words(source), source.ocr_pages) == (FIRST, [1])


@needs_ocr
def test_an_unreadable_image_is_refused():
    with pytest.raises(InputError, match="OCR found no"):
        read_bytes(make_pdf([IMAGE]))
    with pytest.raises(InputError, match="damaged"):
        read_bytes(saved("PNG", picture_of(page_of(FIRST)))[:2000])


@pytest.mark.parametrize(
    "data",
    [make_pdf([IMAGE]), with_broken_font_map(make_pdf([page_of(FIRST)])), b"\x89PNG\r\n\x1a\n"],
    ids=["scan", "garbled", "image"],
)
def test_without_the_extra_the_refusal_names_it(data, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    with pytest.raises(InputError, match=r"memsum\[ocr\]"):
        read_bytes(data)


def test_without_the_extra_the_unread_pages_are_named(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    (warning,) = read_bytes(make_pdf([page_of(FIRST), IMAGE, IMAGE])).warnings
    assert warning.startswith("pages 2-3 were not read: only an image; it needs OCR (install the extra, memsum[ocr]")

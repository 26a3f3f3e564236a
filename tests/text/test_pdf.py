"""The PDF reader, on fictional PDFs that are written here."""

import io
import json
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pypdfium2
import pytest

from modeling_memsum.errors import InputError
from modeling_memsum.readers import limits, read, read_bytes
from modeling_memsum.structure.parsing import parse_document

SLIP_OPINIONS = Path(__file__).parents[3] / "shared/data/slip-opinions"
IMAGE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"
ITALIC = "<< /Type /Font /Subtype /Type1 /BaseFont /Times-Italic >>"
RULE = "72 150 144 0.5 re f\n"
LANDSCAPE = "0 1 -1 0 760 0 cm\n"
SENTENCES = [
    f"The clerk of the {place} charged the owner a fee for the {thing}, and the owner paid it under protest that day."
    for place in ("harbor", "county", "court", "market", "ferry", "bridge")
    for thing in ("boat", "shed", "mooring", "license")
]
LINES = textwrap.wrap(" ".join(SENTENCES), 62)
PAGES = [LINES[start : start + 15] for start in range(0, len(LINES), 15)]


@pytest.fixture(autouse=True)
def without_ocr(monkeypatch):
    monkeypatch.setattr("modeling_memsum.readers.ocr.is_installed", lambda: False)


def make_pdf(pages, trailer=""):
    """Each page is a content stream. PDFium rebuilds the missing cross-reference table."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman >>",
    ]
    for content in pages:
        resources = f"/Resources << /Font << /F 3 0 R /I {ITALIC} >> >> /MediaBox [0 0 792 792]"
        objects.append(f"<< /Type /Page /Parent 2 0 R {resources} /Contents {len(objects) + 2} 0 R >>")
        objects.append(f"<< /Length {len(content)} >>\nstream\n{content}\nendstream")
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R {trailer} >>\n%%EOF".encode("latin-1")


def put(text, y, x=72, size=12):
    """One line, in which ^ brackets a superscript."""
    runs = [
        f"/F {size * 0.6} Tf {size * 0.35} Ts ({run}) Tj" if index % 2 else f"/F {size} Tf 0 Ts ({run}) Tj"
        for index, run in enumerate(text.split("^"))
    ]
    return f"BT {x} {y} Td {' '.join(runs)} ET\n"


def block(lines, y=660, step=14, **style):
    return "".join(put(line, y - step * index, **style) for index, line in enumerate(lines))


def sentences_of(data):
    source = read_bytes(data)
    return [each.text for opinion in parse_document(source.text, source.asides).opinions for each in opinion.sentences]


LAYOUTS = {
    "plain": lambda number, lines: block(lines),
    "double-spaced": lambda number, lines: block(lines, step=28),
    "page numbers": lambda number, lines: put(f"- {number} -", 40, x=300) + block(lines),
    "one-line head": lambda number, lines: put(f"{number}   PELL v. WICK", 700, size=9) + block(lines),
    "two-line head": lambda number, lines: block(["Pell v. Wick, No. 31-208", "Marlowe opinion"], 720) + block(lines),
    "footer": lambda number, lines: block(lines) + put(f"ORDER ON THE FEE - {number}", 60),
    "filing stamp": lambda number, lines: (
        block(lines) + put(f"Case 1:31-cv-208 Document 4 Filed 05/03/32 Page {number} of 3", 770)
    ),
    "upright stamp": lambda number, lines: (
        block(lines) + f"q 0 1 -1 0 30 300 cm {put('Received by the clerk', 0, 0)} Q"
    ),
    "watermark": lambda number, lines: block(lines[:7]) + put("Not yet final", 500, size=40) + block(lines[7:], 562),
    "numbers in a column": lambda number, lines: block(map(str, range(1, 26)), x=40, step=24) + block(lines, step=24),
    "numbers line by line": lambda number, lines: "".join(
        put(str(row + 1), 660 - 24 * row, x=40) + put(line, 660 - 24 * row) for row, line in enumerate(lines)
    ),
    "landscape": lambda number, lines: (LANDSCAPE if number == 2 else "") + block(lines) + put(str(number), 40, x=300),
    "long lines": lambda number, lines: block(map(" ".join, zip(lines[::2], [*lines[1::2], ""], strict=False)), x=20),
    "two columns": lambda number, lines: block(lines[:8], x=40) + block(lines[8:], x=400),
    "filler": lambda number, lines: block([*lines, "///", "///"]),
    "drawn out of order": lambda number, lines: block(lines[5:], 590) + block(lines[:5]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_does_not_reach_the_sentences(layout):
    assert sentences_of(make_pdf([LAYOUTS[layout](*page) for page in enumerate(PAGES, 1)])) == SENTENCES


@pytest.mark.parametrize(
    ("rule", "label", "size"),
    [(RULE, "^1^ ", 12), (RULE, "1. ", 12), ("", "^1^", 9), ("", "1 ", 9), (put("__________", 150), "^1^ ", 12)],
)
def test_a_sentence_runs_past_footnotes_that_themselves_run_on(rule, label, size):
    first = [PAGES[0][0].replace("fee", "fee^1^"), *PAGES[0][1:]]
    note = [f"{label}The fee was nine dollars, and the receipt that the clerk gave for", "it shows that the owner paid"]
    pages = [
        block(first) + rule + block(note, 130, size=size),
        block(PAGES[1])
        + rule
        + block(["in coin, which the clerk counted twice before he put it away."], 130, size=size),
        block(PAGES[2]),
    ]
    assert sentences_of(make_pdf(pages)) == SENTENCES


@pytest.mark.parametrize("heading", ["Notes", ""])
def test_notes_in_the_middle_of_a_page_end_at_the_next_opinion(heading):
    lines = [
        "We reverse the judgment.^1^",
        heading,
        "^1^ It was entered in May.",
        "JUSTICE QUILL, dissenting.",
        "I would affirm it.",
    ]
    assert sentences_of(make_pdf([block(lines, step=28)])) == ["We reverse the judgment.", "I would affirm it."]


def test_a_footnote_under_one_column_leaves_the_other():
    left = block([LINES[0].replace("fee", "fee^1^"), *LINES[1:9]], x=40) + put(
        "^1^ It was paid in coin.", 510, 40, size=9
    )
    assert sentences_of(make_pdf([left + block(LINES[9:], x=400)])) == SENTENCES


def test_prose_under_a_rule_or_a_numbered_heading_is_no_footnote():
    opening = block(["The fee was nine dollars.^1^"], 700) + put("1. The Fee", 660) + block(LINES[:2], 630)
    note = RULE + put("^1^ It was paid in coin.", 130)
    ruled = put("Facts", 700) + "72 690 300 0.5 re f\n" + block(textwrap.wrap(" ".join(SENTENCES[:3]), 62))
    found = sentences_of(make_pdf([opening + put("It is void.", 600) + note, ruled]))
    assert found[:2] == ["The fee was nine dollars.", "1. The Fee"]
    assert found[-4:] == ["Facts", *SENTENCES[:3]]


@pytest.mark.parametrize(
    "heading",
    [
        [(72, "2. Our standard of review")],
        [(144, "b. Budget and fiscal planning authority")],
        [(72, "Resentencing on Remand")],
        [(108, "D. Whether the Granting of the Writ Barred the Injunction")],
        [(72, "B. The Fee Did Not Impose a Property Qualification or"), (108, "Violate the Equal Protection Clause")],
        [(108, "d. Presence of the owner at the harbor and his"), (144, "opportunity to object")],
    ],
)
def test_a_heading_with_no_space_around_it_stands_alone(heading):
    paragraph = list(zip([108, 72, 72, 72], textwrap.wrap(" ".join(SENTENCES[:2]), 58), strict=True))
    page = "".join(put(line, 700 - 19 * row, x) for row, (x, line) in enumerate(paragraph + heading + paragraph))
    assert sentences_of(make_pdf([page])) == [*SENTENCES[:2], " ".join(line for _, line in heading), *SENTENCES[:2]]


def test_hyphens_calls_and_headings():
    lines = [
        "The well-known rule makes this fee uncon-",
        "stitutional under the well-",
        "known Act of 1899^2^ and the Code.^3^",
    ]
    page = put("I. THE FEE", 700, x=150) + block(lines) + put("The lot covers 40 m^2^ in all.", 618, x=100)
    assert sentences_of(make_pdf([page])) == [
        "I. THE FEE",
        "The well-known rule makes this fee unconstitutional under the well-known Act of 1899 and the Code.",
        "The lot covers 40 m2 in all.",
    ]


def named(data, role):
    source = read_bytes(data)
    return [(part.label, source.text[part.start : part.end]) for part in source.parts if part.role == role]


def test_pins_are_the_printed_pages():
    pages = [put("A cover", 600), block(PAGES[0]), *(block(PAGES[n - 1]) + put(str(n), 40, x=300) for n in (2, 3))]
    found = [each for opinion in read_bytes(make_pdf(pages)).parse().opinions for each in opinion.sentences]
    assert list(dict.fromkeys(each.pin for each in found if each.selectable)) == ["1", "1-2", "2", "2-3", "3"]
    assert found[-1].page == 4


def test_notes_are_tied_to_their_calls():
    notes = block(["^1^ It was paid in coin.", "* It was counted twice."], 130, size=9)
    data = make_pdf([block(["The fee^1^ was void.* We reverse.", *LINES[:4]]) + RULE + notes])
    assert named(data, "call") == [("1", "1"), ("*", "*")]
    assert named(data, "footnote") == [("1", "1 It was paid in coin."), ("*", "* It was counted twice.")]


def test_quotations_italics_and_rows_are_named():
    quoted = ["No clerk shall charge an owner any fee for a boat that", "lies at anchor in the harbor."]
    lead_in = put("In ) Tj /I 12 Tf (Pell v. Wick) Tj /F 12 Tf (, we read the Code, which says:", 520)
    rows = block(["2030 $12 40%", "2031 $15 45%"], 440)
    data = make_pdf([block(LINES[:9]) + lead_in + block(quoted, 500, x=108) + rows + block(LINES[:9], 400)])
    assert named(data, "quotation") == [(None, " ".join(quoted))]
    assert named(data, "italic") == [(None, "Pell v. Wick")]
    assert "2030 $12 40%\n\n2031 $15 45%\n\n" in read_bytes(data).text


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("Before Orlen, Pellingham, Marlowe, Quill and Tamsin, Circuit Judges.", "Per Curiam:"),
        ("A. The Notice That Is Required Under Ald. Gen. Stat. section 14-30.4", "\xb7 The fee is void."),
    ],
)
def test_a_byline_or_a_bullet_opens_a_paragraph(before, line):
    assert f"{before}\n\n" in read_bytes(make_pdf([block([before, line, *LINES[:6]])])).text


def test_a_drop_cap_joins_its_word_and_a_clerks_box_keeps_out_of_the_prose():
    first = put("T", 646, size=36) + put(PAGES[0][0][1:], 660, x=95) + block(PAGES[0][1:], 646)
    box = block(["FILED", "May 3, 2032", "Clerk"], 760, x=450)
    assert sentences_of(make_pdf([first + box, *map(block, PAGES[1:])]))[-len(SENTENCES) :] == SENTENCES


def test_ligatures_that_the_font_maps_to_one_letter_are_restored():
    # Stretching a plain "f" gives what the Reports' own PDFs hold: one letter, as wide as two.
    wide = ") Tj 165 Tz (f) Tj 100 Tz ("
    broken = (
        f"The {wide}nal order of the of{wide}cer who {wide}led it re{wide}ects a con{wide}ict, and is justi{wide}ed."
    )
    assert sentences_of(make_pdf([put(broken, 600)])) == [
        "The final order of the officer who filed it reflects a conflict, and is justified."
    ]


def test_opinions_have_their_pages_and_the_case_its_name():
    pages = [
        put("PER CURIAM.", 690) + block(PAGES[0]),
        block(PAGES[1]),
        block(PAGES[2]),
        put("JUSTICE QUILL, dissenting.", 690) + put("I would affirm the judgment.", 660),
    ]
    data = make_pdf([*pages, IMAGE]).replace(
        b"trailer\n<<",
        b"99 0 obj\n<< /Title (31-208 Pell v. Wick \\(05/03/2032\\)) >>\nendobj\ntrailer\n<< /Info 99 0 R",
    )
    source = read_bytes(data)
    opinions = parse_document(source.text, source.asides).opinions
    assert [(each.kind, each.first_page) for each in opinions] == [("per-curiam", 1), ("dissent", 4)]
    assert (opinions[0].last_page, opinions[0].sentences[-1].page, source.title) == (3, 3, "Pell v. Wick")


STAMP = put("Appeal: 31-208 Doc: 17 Filed: 05/03/2032 Pg: 1 of 1", 770)
GARBLED = block(
    "".join(chr(ord(letter) + 3) if "a" <= letter < "x" else letter for letter in line) for line in PAGES[0]
)
LOCK = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >>"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (make_pdf([IMAGE]), "scan.*OCR"),
        (make_pdf([IMAGE + STAMP] * 3), "scan.*OCR"),
        (make_pdf([IMAGE + put("Received by the clerk of the court", 770)]), "scan.*OCR"),
        (make_pdf([STAMP]), "no text.*OCR"),
        (make_pdf([GARBLED + STAMP] * 2), "garbled.*OCR"),
        (make_pdf([block(PAGES[0])], trailer=LOCK), "encrypted.*password"),
        (make_pdf([block(PAGES[0])])[:300], "damaged"),
        (b"%PDF-1.7\nnothing", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_pdf_is_refused_with_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_bytes(data)


def test_a_dense_page_is_not_taken_for_garbled():
    assert read_bytes(make_pdf([block(textwrap.wrap(" ".join(SENTENCES), 150), x=10, size=9)])).warnings == []


def test_unreadable_pages_are_named():
    source = read_bytes(make_pdf([block(PAGES[0]), IMAGE + STAMP, IMAGE, block(PAGES[1]), "", GARBLED]))
    assert [warning.partition(";")[0] for warning in source.warnings] == [
        "pages 2-3 were not read: only an image",
        "page 6 was not read: garbled text",
    ]


def test_too_many_pages_are_refused():
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(limits.MAX_PAGES + 1):
            document.new_page(100, 100).close()
        document.save(data := io.BytesIO())
    with pytest.raises(InputError, match="5,000 pages"):
        read_bytes(data.getvalue())


def test_threads_read_the_same():
    data = make_pdf([block(lines) for lines in PAGES])
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(sentences_of, [data] * 40)) == [SENTENCES] * 40


@pytest.mark.skipif(not SLIP_OPINIONS.is_dir(), reason="the Court's own PDFs are not in the repository")
@pytest.mark.parametrize("name", ["19-1392_6j37.pdf", "09-10876.pdf", "08-5721.pdf"])
def test_real_slip_opinions(name):
    parts = json.loads((SLIP_OPINIONS / "expected.json").read_text())[name]
    source = read(SLIP_OPINIONS / name)
    assert [
        (each.kind, each.first_page, each.last_page) for each in parse_document(source.text, source.asides).opinions
    ] == [(part["kind"], part["first_page"], part["last_page"]) for part in parts if part["kind"] != "syllabus"]


@pytest.mark.skipif(not SLIP_OPINIONS.is_dir(), reason="the Court's own PDFs are not in the repository")
def test_a_real_pin():
    sentences = read(SLIP_OPINIONS / "19-1392_6j37.pdf").parse().opinions[0].sentences
    assert [(each.pin, each.page) for each in sentences if "overruled, and the authority" in each.text] == [("69", 77)]

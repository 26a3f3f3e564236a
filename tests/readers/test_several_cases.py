import textwrap

import pytest

from modeling_memsum.errors import InputError
from modeling_memsum.readers import cases_in_bytes, read_bytes
from tests.readers.fictional import run, word_file, word_xml
from tests.text.test_pdf import block, make_pdf, put


def case(court, plaintiff, docket):
    return [
        f"{court} OF ALDERLAND",
        f"{plaintiff.upper()} v. COUNTY OF ESKER",
        f"No. {docket}",
        "Decided May 3, 2031",
        "ORLEN, J.",
        f"{plaintiff} rented a stall at the county market for nine years. The county ended the lease in May without "
        "giving a reason. The trial court entered summary judgment for the county.",
        "The lease allows termination only on sixty days of written notice. The county concedes that it gave none, but "
        "says that the tenant waived the point by leaving. A tenant who is locked out waives nothing by going home.",
        "The judgment is reversed.",
    ]


CASES = [case("SUPREME COURT", "Tilda Varnum", "31-417"), case("SUPREME COURT", "Osric Dunmore", "31-602")]


def as_docx():
    body = notes = ""
    for number, paragraphs in enumerate(CASES):
        body += "".join(f"<w:p>{run(text)}</w:p>" for text in paragraphs[:-1])
        body += f'<w:p>{run(paragraphs[-1])}<w:r><w:footnoteReference w:id="{number}"/></w:r></w:p>'
        notes += f'<w:footnote w:id="{number}"><w:p>{run(f"Costs to party {number}.")}</w:p></w:footnote>'
    return word_file(body, {"footnotes.xml": word_xml(notes)})


def as_page(paragraphs):
    caption = "".join(put(text, 740 - 28 * row, x=300 - 3.5 * len(text)) for row, text in enumerate(paragraphs[:4]))
    return caption + block([line for text in paragraphs[4:] for line in (*textwrap.wrap(text, 90), "")], y=620)


FILES = {
    "txt": "\n\n".join(CASES[0] + CASES[1]).encode(),
    "rtf": ("{\\rtf1 " + "\\par ".join(CASES[0] + CASES[1]) + "}").encode(),
    "docx": as_docx(),
    "pdf": make_pdf([as_page(paragraphs) for paragraphs in CASES]),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_download_gives_each_case_and_read_refuses_it(kind):
    first, second = cases_in_bytes(FILES[kind])
    assert "Varnum" in first.text and "Dunmore" not in first.text
    assert "Dunmore" in second.text and "Varnum" not in second.text
    with pytest.raises(InputError, match=r"several cases \(2\)"):
        read_bytes(FILES[kind])


def test_each_case_keeps_its_own_notes():
    for number, source in enumerate(cases_in_bytes(FILES["docx"])):
        (note,) = (part for part in source.parts if part.role == "footnote")
        assert source.text[note.start : note.end].endswith(f"Costs to party {number}.")
        assert (note.start, note.end) in source.asides


def test_pages_stay_the_files():
    assert [source.parse().opinions[0].sentences[0].page for source in cases_in_bytes(FILES["pdf"])] == [1, 2]

import pytest

from modeling_memsum.app.views.brief import Brief
from modeling_memsum.app.views.case_name import citable_name
from modeling_memsum.app.views.citation import Citer, quotation
from modeling_memsum.document import Document, Opinion, Sentence
from tests.app.briefs import ARGUMENT, HOLDING, POSITION, RULE, case_of

SLIP = "Varnum v. Town of Esker, No. 30-41234, slip op. at {} (5th Cir. May 2, 2030)"


def cited(case, words):
    brief, citer = Brief(case, "overview"), Citer(case)
    (passage,) = (each for section in brief.sections for each in section.passages if each.text == words)
    return citer.name + citer.after_name(passage)


@pytest.mark.parametrize(
    ("words", "citation"),
    [
        (HOLDING, SLIP.format(12) + "."),
        (RULE, SLIP.format(12) + " (quoting Ash v. Elm, 12 Ald. 34, 36 (1990))."),
        (ARGUMENT, SLIP.format(11) + " (describing a party’s argument)."),
        (POSITION, SLIP.format(13) + " (Orlen, C.J., concurring in the judgment)."),
    ],
)
def test_a_citation_says_whose_words_they_are(words, citation):
    assert cited(case_of(), words) == citation


@pytest.mark.parametrize(
    ("fields", "pin", "citation"),
    [
        ({"citation": "99 F.4th 9"}, "12-13", "99 F.4th 9, 12–13 (5th Cir. 2030)."),
        ({"citation": "99 F.4th 700"}, "12", "99 F.4th 700, slip op. at 12 (5th Cir. 2030)."),
        ({"citation": "699 U.S. 9", "court": "U.S."}, "12", "699 U.S. 9, 12 (2030)."),
        ({"citation": "2030-Ohio-10"}, "¶ 7", "2030-Ohio-10, ¶ 7."),
        ({"published": False}, None, "No. 30-41234, PDF p. 2 (5th Cir. May 2, 2030) (unpublished)."),
    ],
)
def test_a_pin_is_a_reporters_only_if_the_pages_are(fields, pin, citation):
    case = case_of()
    for name, value in fields.items():
        setattr(case.document, name, value)
    next(sentence for sentence in case.document.opinions[0].sentences if sentence.text == HOLDING).pin = pin
    assert cited(case, HOLDING) == f"Varnum v. Town of Esker, {citation}"


@pytest.mark.parametrize(
    ("title", "court", "prose", "name"),
    [
        ("TILDA R. VARNUM, JR. v. CITY OF PORT ALDER et al.", None, "", "Varnum v. City of Port Alder"),
        ("Tilda VAN QUILL v. UNITED STATES OF AMERICA", None, "", "Van Quill v. United States"),
        ("THE PEOPLE v. ORRIN MCQUILL", "Cal.", "McQuill fled, and McQuill hid.", "People v. McQuill"),
        ("STATE OF SOUTH DAKOTA v. ORRIN QUILL", "S.D.", "", "State v. Orrin Quill"),
        ("STATE OF OHIO v. GENERAL HIVES", "6th Cir.", "General Hives sold hives.", "Ohio v. General Hives"),
        ("ESKA US LLC v. QRS’S HONEY CO.", None, "ESKA sued.", "ESKA US LLC v. QRS’s Honey Co."),
        ("HIVE, INC. and ADA ROE v. ALDER POWER PANEL", None, "The Panel sat; the Panel rose.", None),
        ("IN RE ESTATE OF QUILL", None, "", "In re Estate of Quill"),
    ],
)
def test_a_name_is_shortened_only_on_evidence(title, court, prose, name):
    document = Document([Opinion([Sentence(prose)])], title, court=court)
    assert citable_name(document) == (name or "Hive, Inc. v. Alder Power Panel")


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("The owner’s “right to ‘keep’ bees” stands.", "“The owner’s ‘right to “keep” bees’ stands.”"),
        ('It is "property."', "“It is 'property.'”"),
        ("No hive may stay.”", "“‘No hive may stay.’”"),
        ('It said: "No hive may stay.', "“It said: 'No hive may stay.'”"),
        ("He said ‘tis so.", "“He said ‘tis so.”"),
    ],
)
def test_inner_quotation_marks_alternate(text, quoted):
    assert quotation(text) == quoted

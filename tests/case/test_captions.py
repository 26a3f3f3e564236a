"""The case is read from fictional captions, in the layouts of many courts."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling_memsum.structure.case import Case, identify_case, split_cases

PROSE = """Tilda Varnum rented a stall at the county fair, and was turned away at the gate. She relies on
Marsh v. Quill, 12 F.3d 345 (9th Cir. 1993), which was decided on March 3, 1993, in case
No. 92-1234. That opinion is unpublished, and we are not bound by it. We affirm.
"""
VALUES = {"-": None, "yes": True, "no": False}


def captions():
    for entry in Path(__file__).with_name("captions.txt").read_text(encoding="utf-8").split("\n=== ")[2:]:
        heading, _, text = entry.partition("\n")
        layout, *values = heading.split(" | ")
        before, _, after = text.partition("<PROSE>")
        case = Case(*(VALUES.get(value, value) for value in values))
        yield layout, (f"{before}\n\n{PROSE}{after}", len(before) + 2, case)


CAPTIONS = dict(captions())
LINES = sorted({line for text, _, _ in CAPTIONS.values() for line in text.split("\n")})


@pytest.mark.parametrize("layout", CAPTIONS)
def test_a_caption_gives_its_case(layout):
    text, start, case = CAPTIONS[layout]
    assert identify_case(text, start) == case


@pytest.mark.parametrize("layout", CAPTIONS)
def test_a_caption_is_read_without_the_hint_or_with_windows_line_ends(layout):
    text, start, case = CAPTIONS[layout]
    assert identify_case(text) == case
    assert identify_case(text.replace("\n", "\r\n"), start + text.count("\n", 0, start)) == case


@pytest.mark.parametrize(
    ("field", "stated", "expected"),
    [
        ("title", "Varnum v. Esker Co. :: 2031 :: Justia", "Varnum v. Esker Co."),
        ("title", "Varnum v Esker Co. (2031 NY Slip Op 07446)", "Varnum v. Esker Co."),
        ("title", "Varnum v. Esker Co., 912 F.3d 1 (1st Cir. 2031) - CourtListener.com", "Varnum v. Esker Co."),
        ("title", "Tilda VARNUM, Petitioner, Appellant, v. Ivo QUILL, Warden, Appellee.", "Tilda VARNUM v. Ivo QUILL"),
        ("title", "United States v. $10,000 in Currency", "United States v. $10,000 in Currency"),
        ("court", "ca1", "1st Cir."),
        ("court", "https://www.courtlistener.com/api/rest/v4/courts/nysd/", "S.D.N.Y."),
        ("court", "United States Court of Appeals, First Circuit.", "1st Cir."),
        ("court", "Alaska Dist. Ct.", "Alaska Dist. Ct."),
        ("court", "nosuchcourt", None),
        ("court", "(Second Division. Esker.", None),
        ("date", "2031-05-03", "2031-05-03"),
        ("date", "Argued Feb. 2, 2031. Decided May 3, 2031.", "2031-05-03"),
        ("date", "Argued Feb. 2, 2031.", None),
        ("date", "2031-05", None),
        ("date", "2031-02-30", None),
        ("docket", "No. 30-1108.", "30-1108"),
        ("docket", "Civ. A. No. 3:30-cv-12", "3:30-cv-12"),
        ("docket", "2030 KA 0012", "2030 KA 0012"),
        ("citation", "2031 Ohio 1062", "2031-Ohio-1062"),
        ("citation", "982 N. E. 2d 837 (2031)", "982 N.E.2d 837"),
        ("published", False, False),
        ("published", "Published", True),
        ("published", "Unknown", None),
    ],
)
def test_what_a_source_states_is_normalised(field, stated, expected):
    assert identify_case(PROSE, 0, {field: stated}) == Case(**{field: expected})


@pytest.mark.parametrize(
    ("printed", "docket"),
    [
        ("No. 99 CIV. 1234(AO).", "99 CIV. 1234(AO)"),
        ("4 Div. 123.", "4 Div. 123"),
        ("No. 2 CA-CIV 1234.", "2 CA-CIV 1234"),
        ("No. CV 99 0123456 S", "CV 99 0123456 S"),
        ("CASE NO. 1-05-12", "1-05-12"),
        ("CIVIL ACTION FILE NO. 1:99-CV-123", "1:99-CV-123"),
        ("NUMBERS 13-05-123-CR AND 13-05-124-CR", "13-05-123-CR"),
        ("L. A. No. 30999.", "30999"),
        ("Patent Appeal No. 7654.", "7654"),
        ("No. C 98-1234 AO.", "C 98-1234 AO"),
        ("No. 98 cv 412 (AO).", "98 cv 412 (AO)"),
        ("No. 98-412C(2).", "98-412C(2)"),
        ("No. 98-412-Appeal.", "98-412-Appeal"),
        ("No. 412, 1998.", "412, 1998"),
        ("No. 123, Sept. Term, 1998.", "123, Sept. Term, 1998"),
        ("No. 41 E.D. Appeal Docket 1998.", "41 E.D. Appeal Docket 1998"),
        ("No. State 41.", "State 41"),
        ("No. 98 - 1412.", "98-1412"),
        ("Case No. (Law) 98-1412", "98-1412"),
        ("No. 38 June Term 1998, Docket No. 52,617.", "52,617"),
        ("(CC 9801-00412; CA A110123; SC S49123).", "S49123"),
        ("(5123)", "5123"),
        ("NMCM 98 4123.", "NMCM 98 4123"),
        ("Civ. A. 4123-98.", "Civ. A. 4123-98"),
        ("Protest No. 98/4123", "98/4123"),
        ("Accelerated Case No. 98-T-0412.", "98-T-0412"),
        ("Opinion No. 27212", None),
        ("PART 54", None),
        ("(1999)", None),
        ("Nos. 12, 13, Dockets 85-1001, 85-1002.", "85-1001"),
        ("No. 30-12 FILED MAR 3 1999", "30-12"),
        ("D.C. No. 2:29-cv-1", None),
        ("Patent No. 7,654,321", None),
        ("L.C. No. 29-1234", None),
    ],
)
def test_a_docket_number_is_given_whole(printed, docket):
    case = identify_case(f"VARNUM v. QUILL.\n{printed}\nMarch 3, 1999.\n\n{PROSE}")
    assert case == Case("VARNUM v. QUILL", date="1999-03-03", docket=docket)


@pytest.mark.parametrize(
    ("printed", "title"),
    [
        ("STATE ex rel. VARNUM, Atty. Gen., v. QUILL, Judge.", "STATE ex rel. VARNUM v. QUILL"),
        ("Tilda VARNUM\nv.\nHon. Ada ORLEN, District Judge.", "Tilda VARNUM v. Hon. Ada ORLEN"),
        ("DECISION CO., Plaintiff,\nv.\nOPINION CORP., Defendant.", "DECISION CO. v. OPINION CORP."),
        ("Tilda VARNUM, for all who are or have been turned away, Plaintiff,\nv.\nQUILL", "Tilda VARNUM v. QUILL"),
        ("Ex parte Ivo QUILL.\n(Re Ivo Quill v. State).", "Ex parte Ivo QUILL"),
        ("STATE in the Interest of T.V.", "STATE in the Interest of T.V."),
        ("Varnum's Estate.", "Varnum's Estate"),
        ("Varnum against Quill.", "Varnum v. Quill"),
        ("VARNUM V. QUILL.", "VARNUM v. QUILL"),
        ("THE OSPREY.", "THE OSPREY"),
        ("AMENDMENTS TO THE RULES OF EVIDENCE.", "AMENDMENTS TO THE RULES OF EVIDENCE"),
        ("In re ESKER LITIGATION\nMDL No. 1512.", "In re ESKER LITIGATION"),
        ("Varnum v. Quill, Unpublished Decision (3-5-1999)", "Varnum v. Quill"),
        ("Esker Co. v. Plaintiffs' Committee", "Esker Co. v. Plaintiffs' Committee"),
        ("UNITED STATES v. Ivo QUILL, Seaman (E-3), U.S. Navy.", "UNITED STATES v. Ivo QUILL"),
        ("UNITED STATES v. Ivo QUILL, Private, U.S. Army.", "UNITED STATES v. Ivo QUILL"),
        ("TILDA V. VARNUM,\nv.\nIVO V. QUILL,", "TILDA V. VARNUM v. IVO V. QUILL"),
    ],
)
def test_a_title_names_the_parties_or_the_matter(printed, title):
    assert identify_case(f"{printed}\n\nNo. 12345.\n\n{PROSE}").title == title


@pytest.mark.parametrize(
    "printed",
    [
        "May 3, 1999.\nMandate Issued June 1, 1999.",
        "May 3, 1999.\nDissenting Opinion June 1, 1999.",
        "Rehearing Granted June 1, 1999.\nMay 3, 1999.",
        "Argued March 1, affirmed May 3, 1999.",
        "March 1, 1999.\nDecided May 3, 1999.",
    ],
)
def test_the_date_is_the_day_of_decision(printed):
    assert identify_case(f"VARNUM v. QUILL.\n{printed}\n\n{PROSE}").date == "1999-05-03"


def test_what_a_source_states_outweighs_the_caption():
    text, start, case = CAPTIONS["michigan"]
    stated = {"title": None, "court": "mich", "published": True}
    assert identify_case(text, start, stated) == case._replace(court="Mich.", published=True)


def test_a_syllabus_gives_neither_the_citation_nor_the_title():
    text = f"SUPREME COURT OF OHIO\nVARNUM v. QUILL\nNo. 30-12\n\n{PROSE}\n12 Ohio App. 3d 45, 9 N.E.2d 6, reversed.\n"
    assert identify_case(text, len(text)) == Case("VARNUM v. QUILL", "Ohio", docket="30-12")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(LINES) | st.text(max_size=20), max_size=30), st.integers(0, 2000))
def test_any_text_is_answered_and_its_cases_cover_it(lines, start):
    text = "\n".join(lines)
    assert "" not in identify_case(text, start, dict(zip(Case._fields, lines[20:], strict=False)))
    spans = split_cases(text)
    assert "".join(text[start:end] for start, end in spans) == text


def cases_in(*layouts, between="\n"):
    text = between.join(CAPTIONS[layout][0] for layout in layouts)
    return [identify_case(text[start:end]) for start, end in split_cases(text)]


@pytest.mark.parametrize(
    "between", ["\n", "\f", "\nEnd of Document\n\n© 2031 A Publisher.\n", "\n2 of 3 DOCUMENTS\n\n"]
)
def test_each_case_of_a_file_keeps_its_own_caption(between):
    layouts = ("michigan", "a succession", "ohio eighth", "texas criminal", "new york, in the matter of", "minnesota")
    assert cases_in(*layouts, between=between) == [CAPTIONS[layout][2] for layout in layouts]


@pytest.mark.parametrize("layout", sorted(CAPTIONS.keys() - {"lexis"}))
def test_a_repeated_caption_is_the_same_case(layout):
    assert len(cases_in(layout, layout)) == 1


@pytest.mark.parametrize(
    ("second", "count"),
    [
        ("No. 30-12\nTILDA VARNUM, PETITIONER v. IVO T.\nQUILL, WARDEN\n[May 3, 2031]", 1),
        ("No. 30-12\nQUILL v. VARNUM\nORDER DENYING REHEARING\nJune 9, 2031", 1),
        ("No. 30-13\nMARSH v. ESKER COUNTY\nMay 3, 2031", 1),
        ("Orlen v. Esker County, 912 U. S. 411, 916 U. S. 416 (2030).", 1),
        ("Orlen v. Esker County, 912 U. S. 411,\n416-417 (2030) (fairs).", 1),
        ("No. 30-99\nORLEN v. ESKER COUNTY\nMay 3, 2031", 2),
        ("No. 32-40\nVARNUM v. QUILL\nMay 9, 2033", 2),
    ],
)
def test_only_another_case_is_split_off(second, count):
    court = "SUPREME COURT OF OHIO\n"
    first = "No. 30-12\nVARNUM v. QUILL\n\nNo. 30-13\nMARSH v. ESKER COUNTY\n\nDecided May 3, 2031"
    assert len(split_cases(f"{court}{first}\n\n{PROSE}\n{court}{second}\n\n{PROSE}")) == count


def test_an_appended_opinion_and_a_cover_sheet_are_not_cases():
    assert len(cases_in("michigan", "seventh circuit", between="\nAPPENDIX A\n")) == 1
    cover = "Search terms: fair stall\nResults: 1\n\n1 of 1 DOCUMENT\n\n"
    assert len(split_cases(f"{cover}{CAPTIONS['iowa'][0]}\nEnd of Document\n")) == 1

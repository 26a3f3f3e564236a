"""Opinions, their authors and what is set apart. All courts, judges and cases here are fictional."""

from pathlib import Path

import pytest

from modeling_memsum.structure.parsing import parse_document

LEAD = "The clerk charged the owner a fee that the statute does not allow. We reverse the judgment."
SEPARATE = "The statute leaves the amount of the fee to the clerk, who acted within it."
CAPTION = "COURT OF APPEALS OF VERIDIA\n\nADA PELL,\n\nAppellant,\n\nv.\n\nCITY OF WICK,\n\nAppellee.\n\nNo. 31-208\n\n"
COUNSEL = "Bo Tarn, Port Alder, for appellant.\n\nCy Lund argued the cause and filed the brief for appellee.\n\n"


def outline(text):
    opinions = parse_document(text).opinions
    return [(each.kind, each.authors, " ".join(sentence.text for sentence in each.sentences)) for each in opinions]


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
@pytest.mark.parametrize(
    ("byline", "kind", "authors"),
    [
        ("JUSTICE MARLOWE delivered the opinion of the Court.", "majority", ["Marlowe"]),
        ("Chief Justice Van Tarn delivered the opinion of the Court, except as to Part IV.", "majority", ["Van Tarn"]),
        (
            "MR. JUSTICE McQUILL, after making the foregoing statement, delivered the opinion of the Court.",
            "majority",
            ["McQuill"],
        ),
        ("Memorandum opinion, by direction of the Court, by MR. JUSTICE LUND:", "majority", ["Lund"]),
        (
            "JUSTICE O'LUND announced the judgment of the Court and delivered an opinion, in which JUSTICE TARN joins.",
            "plurality",
            ["O'Lund"],
        ),
        ("Justice W. Ada Marlowe delivered the Opinion of the Court.", "majority", ["W. Ada Marlowe"]),
        ("MARLOWE, Justice, for the Court:", "majority", ["Marlowe"]),
        ("After stating the case as above, MR. JUSTICE LUND delivered the opinion of the Court.", "majority", ["Lund"]),
        ("Opinion by Marlowe, J.", "opinion", ["Marlowe"]),
        ("OPINION BY MARLOWE, P.J.E.:", "opinion", ["Marlowe"]),
        ("MARLOWE, Circuit Judge:", "opinion", ["Marlowe"]),
        ("ADA B. MARLOWE, United States District Judge.", "opinion", ["Ada B. Marlowe"]),
        ("Marlowe, C. J.", "opinion", ["Marlowe"]),
        ("PEÑA, Acting P. J.—", "opinion", ["Peña"]),
        ("¶1 MARLOWE, J.", "opinion", ["Marlowe"]),
        ("The opinion of the court was delivered by\nMARLOWE, J.:", "majority", ["Marlowe"]),
        ("PER CURIAM.", "per-curiam", []),
        ("Per Curiam:", "per-curiam", []),
    ],
)
def test_a_lead_byline_sets_the_caption_apart(byline, kind, authors, gap):
    assert outline(CAPTION + COUNSEL + byline + gap + LEAD) == [(kind, authors, LEAD)]


@pytest.mark.parametrize(
    ("byline", "kind", "authors"),
    [
        ("JUSTICE QUILL, dissenting.", "dissent", ["Quill"]),
        (
            "Justice Quill, with whom The Chief Justice and\nJustice Tarn join as to Part II–A, dissenting.",
            "dissent",
            ["Quill"],
        ),
        ("JUSTICE QUILL, JUSTICE TARN, and JUSTICE LUND, dissenting.", "dissent", ["Quill", "Tarn", "Lund"]),
        ("JUSTICE QUILL, concurring in part and dissenting in part.", "concurrence-dissent", ["Quill"]),
        ("JUSTICE QUILL, concurring in the judgment.", "concurrence", ["Quill"]),
        (
            "JUSTICE QUILL, concurring in No. 31-1 and dissenting in No. 31-2, post, p. 9.",
            "concurrence-dissent",
            ["Quill"],
        ),
        ("JUSTICE QUILL, dissenting from the denial of certiorari.", "dissent", ["Quill"]),
        ("Statement of JUSTICE QUILL respecting the denial of certiorari.", "statement", ["Quill"]),
        ("Statement of Justice Quill.", "statement", ["Quill"]),
        ("MR. JUSTICE QUILL dissenting, with whom MR. JUSTICE TARN concurs.", "dissent", ["Quill"]),
        ("MR. JUSTICE QUILL.", "opinion", ["Quill"]),
        ("QUILL, Circuit Judge, with whom TARN, Circuit Judge, joins, dissenting:", "dissent", ["Quill"]),
        ("QUILL, Senior Circuit Judge, specially concurring:", "concurrence", ["Quill"]),
        ("QUILL, J. (dissenting).", "dissent", ["Quill"]),
        ("Quill, J. (concurring in part and dissenting in part).", "concurrence-dissent", ["Quill"]),
        ("QUILL, J., Dissenting.", "dissent", ["Quill"]),
        ("Quill, Judge, dissenting.", "dissent", ["Quill"]),
        ("QUILL, Justice (dissenting).", "dissent", ["Quill"]),
        ("Judge QUILL, specially concurring.", "concurrence", ["Quill"]),
        ("QUILL and TARN, JJ., dissenting.", "dissent", ["Quill", "Tarn"]),
        ("Quill, J., joined by Tarn, J., dissenting.", "dissent", ["Quill"]),
        ("Dissenting Opinion by Justice Quill", "dissent", ["Quill"]),
        ("CONCURRING AND DISSENTING OPINION BY QUILL, J.", "concurrence-dissent", ["Quill"]),
        ("DISSENT\n\nQUILL, Circuit Judge.", "dissent", ["Quill"]),
        ("Dissenting opinion.", "dissent", []),
        ("Opinion concurring in part and dissenting in part.", "concurrence-dissent", []),
    ],
)
def test_a_separate_byline_opens_an_opinion(byline, kind, authors):
    text = f"JUSTICE MARLOWE delivered the opinion of the Court.\n\n{LEAD}\n\n{byline}\n\n{SEPARATE}"
    assert outline(text) == [("majority", ["Marlowe"], LEAD), (kind, authors, SEPARATE)]


@pytest.mark.parametrize(
    "closing",
    [
        "JUSTICE QUILL took no part in the consideration or decision of this case.",
        "MR. JUSTICE QUILL and MR. JUSTICE TARN dissent.",
        "Justice Quill concurs in the result.",
        "MR. JUSTICE QUILL is of the opinion that the judgment should be affirmed.",
        "QUILL, C.J., and TARN and LUND, JJ., concur.",
        "QUILL, J., dissenting.",
        "Quill, J., dissents without opinion.",
        "Judges QUILL and TARN concur.",
        "We concur:\n\nQUILL, P. J.\n\nTARN, J.",
        "Dated: May 3, 2032\n\n/s/ Ada Marlowe\n\nUnited States District Judge",
        "Notes\n\n1 The fee was nine dollars, and it was paid in coin.",
        "Footnote 1\n\nThe fee was nine dollars, and it was paid in coin.",
        "* The fee was nine dollars, and it was paid in coin.",
        "APPENDIX A\n\nThe statute provides that no fee is due from any owner.",
        "CERTIFICATE OF SERVICE\n\nI certify that a copy was mailed to each of the parties today.",
    ],
)
def test_votes_signatures_notes_and_appendices_are_no_opinion(closing):
    text = f"JUSTICE MARLOWE delivered the opinion of the Court.\n\n{LEAD}\n\n{closing}"
    assert outline(text) == [("majority", ["Marlowe"], LEAD)]


@pytest.mark.parametrize(
    "paragraph",
    [
        "Justice Quill, dissenting, thought that the fee was due.",
        "Justice Quill, dissenting in St. Alder, wrote that the fee was due.",
        "Mr. Justice Quill, dissenting in Pell v. Wick, 31 U. S. 204, 209.",
        "Mr. Justice Tarn, delivering the opinion of the Court, said:",
        "Judge Tarn delivered the opinion of the court in that case, and he found no fee due.",
        "JUSTICE QUILL concurs in our reading of the statute, but not in the remedy.",
        "The rule is old. Pell v. Wick, 31 U. S. 204 (1899)\n(Quill, J., dissenting). It is also sound.",
        "THE COURT: Did you pay the fee?",
        "IN THE DISTRICT COURT OF VERIDIA",
        "Appendix A lists the fees.",
        "Syllabus writers often omit the point.",
    ],
)
def test_text_with_no_marks_is_one_opinion_read_whole(paragraph):
    text = f"{SEPARATE}\n\n{paragraph}\n\n{LEAD}"
    assert outline(text) == [("opinion", [], " ".join(text.split()))]


@pytest.mark.parametrize(
    "ending",
    [
        "Judge Tarn filed an order that set the fee, and that order is void.",
        "Justice Quill dissents on the ground that a fee was due. We disagree.",
        "Filed without a fee, the appeal is dismissed.",
        "The clerk must do two things:\n\n* Refund the fee.\n\n* Pay the costs.",
        "No.",
    ],
)
def test_an_unmarked_ending_is_not_taken_for_a_vote_or_note(ending):
    assert outline(f"{LEAD}\n\n{ending}")[0][2] == " ".join(f"{LEAD} {ending}".split())


def test_a_note_in_the_middle_of_a_page_ends_at_the_next_opinion():
    text = f"PER CURIAM.\n\n{LEAD}1\n\n1 It was entered in May.\n\nQUILL, J., dissenting.\n\n{SEPARATE}\n\f"
    assert outline(text) == [("per-curiam", [], LEAD), ("dissent", ["Quill"], SEPARATE)]


@pytest.mark.parametrize(
    "opening",
    [
        "Plaintiff appeals.",
        "Appeal from a judgment of the County Court, entered on May 3, 2032, which upheld a fee.",
        "Ada Pell, Bo Tarn and Harbor Towing, Inc., proceeding pro se, sued the City of Wick.",
        "The judgment of the Court of Appeals is\n\nAffirmed.",
        "I\n\nFacts",
        "the clerk charged a fee and the owner paid",
    ],
)
def test_an_unmarked_opening_is_not_taken_for_a_caption(opening):
    assert outline(f"{opening}\n\n{LEAD}")[0][2] == " ".join(f"{opening} {LEAD}".split())


SYNOPSIS = "The owner says that the fee was not due, and the panel holds that he is right about that.\n\n"
COURTS = {
    "unsigned": (f"{COUNSEL}MEMORANDUM\n\n{LEAD}", [("opinion", [])]),
    "signed below": (
        f"APPEAL from a judgment of the Superior Court, Di Roe, Judge. Reversed.\n\n{COUNSEL}{LEAD}\n\n"
        f"MARLOWE, J.\n\nI concur:\n\nTARN, P. J.\n\nQUILL, J., Dissenting.\n\n{SEPARATE}\n\nQUILL, J.",
        [("majority", ["Marlowe"]), ("dissent", ["Quill"])],
    ),
    "trial court": (
        f"ORDER GRANTING MOTION\n\n{LEAD}\n\nDated: May 3, 2032\n\n________\n\nADA MARLOWE\n\nUnited States District"
        " Judge",
        [("order", ["Ada Marlowe"])],
    ),
    "staff summary": (
        "Before: Ada Marlowe, Bo Quill, and Cy Tarn, Circuit Judges.\n\nOpinion by Judge Marlowe;\nDissent by Judge"
        " Quill\n\n"
        f"SUMMARY\n\n{SYNOPSIS}COUNSEL\n\n{COUNSEL}OPINION\n\nMARLOWE, Circuit Judge:\n\n{LEAD}\n\n"
        f"QUILL, Circuit Judge, dissenting:\n\n{SEPARATE}",
        [("majority", ["Marlowe"]), ("dissent", ["Quill"])],
    ),
    "notices": (
        "Opinion for the Court filed by Circuit Judge MARLOWE.\n\nDissenting opinion filed by Circuit Judge QUILL.\n\n"
        f"MARLOWE, Circuit Judge: {LEAD}\n\nQUILL, Circuit Judge, dissenting: {SEPARATE}",
        [("majority", ["Marlowe"]), ("dissent", ["Quill"])],
    ),
    "line-up only": (
        f"{SYNOPSIS}ADA MARLOWE, J., delivered the opinion of the court, in which BO C. QUILL and CY TARN, JJ.,"
        " joined.\n\n"
        f"{COUNSEL}OPINION\n\n{LEAD}",
        [("majority", ["Ada Marlowe"])],
    ),
    "votes first": (
        "JUSTICE MARLOWE delivered the judgment of the court, with opinion.\n\n"
        f"Justices Quill and Tarn concurred in the judgment and opinion.\n\nOPINION\n\n¶ 1 {LEAD}",
        [("majority", ["Marlowe"])],
    ),
    "trial judge named": (
        f"Appeal from the District Court of Wick County\n\nDi Roe, Judge\n\nREVERSED\n\n{COUNSEL}MARLOWE,"
        f" Justice.\n\n{LEAD}",
        [("opinion", ["Marlowe"])],
    ),
    "order to publish": (
        f"{LEAD}\n\nMARLOWE, J.\n\nWe concur:\n\nTARN, J.\n\n{CAPTION}ORDER CERTIFYING OPINION FOR PUBLICATION\n\n"
        f"THE COURT:\n\n{SEPARATE}",
        [("majority", ["Marlowe"]), ("order", [])],
    ),
    "caption repeated": (
        f"SYLLABUS\n\n{SYNOPSIS}{CAPTION}JUSTICE MARLOWE delivered the opinion of the Court.\n\n{LEAD}\n\n"
        f"{CAPTION}JUSTICE QUILL, dissenting.\n\n{SEPARATE}",
        [("majority", ["Marlowe"]), ("dissent", ["Quill"])],
    ),
}


@pytest.mark.parametrize("court", COURTS)
def test_each_courts_layout_leaves_only_the_opinions(court):
    text, expected = COURTS[court]
    assert outline(CAPTION + text) == [(*each, prose) for each, prose in zip(expected, [LEAD, SEPARATE], strict=False)]
    assert parse_document(CAPTION + text).title == "ADA PELL v. CITY OF WICK"


@pytest.mark.parametrize(
    ("closing", "authors"),
    [
        ("QUILL, J.\n\nI respectfully dissent. {}", ["Quill"]),
        ("MARLOWE, J.\n\nI concur:\n\nTARN, J.\n\nI respectfully dissent. {}\n\nQUILL, J.", ["Quill"]),
        ("TARN and LUND, JJ., concur.\n\nI respectfully dissent. {}", []),
    ],
)
def test_a_dissent_is_known_by_its_own_words(closing, authors):
    lead, dissent = outline(f"{CAPTION}{LEAD}\n\n{closing.format(SEPARATE)}")
    assert (lead[0], lead[2]) == ("majority", LEAD)
    assert dissent == ("dissent", authors, f"I respectfully dissent. {SEPARATE}")


@pytest.mark.parametrize(
    "text",
    [
        f"{LEAD}\n\nSO ORDERED.\n\nADA MARLOWE, District Judge.\n\nREPORT\n\n{SYNOPSIS * 9}",
        f"{LEAD}\n\nIt is so ordered.\n\nSeparate opinion of JUSTICE QUILL.\n\n{SYNOPSIS * 9}",
        f"Opinion of the Court by Marlowe, J.\n\n{LEAD}\n\nOpinion of the Court by Marlowe, J.\n\n{SYNOPSIS}",
        f"SYLLABUS\n\n{SYNOPSIS}MARLOWE, J.\n\n{LEAD}\n\n{CAPTION}QUILL, J., dissenting.\n\n{SEPARATE}",
        f"{SYNOPSIS}MARLOWE, J.\n\nWe concur:\n\nTARN, J., concurs.\n\n{LEAD}",
        f"TABLE OF CONTENTS\n\nFacts\n\nAPPENDIX\n\n{LEAD}",
        f"PER CURIAM.\n\n[1] {SYNOPSIS}[2] {SYNOPSIS}[1] {LEAD}",
    ],
    ids=["attachment", "unsigned lead", "running head", "own syllabus", "after votes", "contents", "headnote numbers"],
)
def test_what_looks_like_other_matter_costs_no_prose(text):
    assert any(LEAD in prose for _, _, prose in outline(CAPTION + text))


def test_the_syllabus_may_itself_say_who_delivered_the_opinion():
    syllabus = f"{SYNOPSIS}JUSTICE MARLOWE delivered the opinion of the Court with respect to Part I. {SEPARATE}"
    text = f"{CAPTION}Syllabus\n\n{syllabus}\n\nJUSTICE MARLOWE delivered the opinion of the Court.\n\n{LEAD}"
    assert outline(text) == [("majority", ["Marlowe"], LEAD)]
    assert text[slice(*parse_document(text).syllabus)] == syllabus


def test_an_opinions_pages_include_its_appendix():
    text = f"{CAPTION}\fPER CURIAM.\n\n{LEAD}\n\fAPPENDIX\n\n{SEPARATE}\n\f\fQUILL, J., dissenting.\n\n{SEPARATE}\n\f"
    assert [(each.first_page, each.last_page) for each in parse_document(text).opinions] == [(2, 4), (5, 5)]
    text = f"PER CURIAM.\n\n{LEAD}\n\n\fQUILL, J., dissenting.\n\n{SEPARATE}"
    assert [(each.first_page, each.last_page) for each in parse_document(text).opinions] == [(1, 1), (2, 2)]
    assert parse_document(LEAD).opinions[0].first_page is None


def test_the_example_opinion():
    document = parse_document((Path(__file__).parents[2] / "examples/fictional-opinion.txt").read_text("utf-8"))
    majority, dissent = document.opinions
    assert document.title == "ODALYS BRENNICK v. CITY OF PORT ALDER"
    assert [(each.kind, each.authors) for each in document.opinions] == [
        ("majority", ["Marlowe"]),
        ("dissent", ["Quill"]),
    ]
    assert majority.sentences[0].text.startswith("The Search Clause")
    assert (majority.sentences[-1].text, dissent.sentences[-1].text) == ("It is so ordered.", "I respectfully dissent.")

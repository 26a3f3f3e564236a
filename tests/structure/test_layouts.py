"""Whole documents, as different courts lay them out. All courts, judges and cases here are fictional."""

from pathlib import Path

import pytest

from modeling_memsum.structure.parsing import parse_document
from tests.structure.fictional import CAPTION, COUNSEL, LEAD, SEPARATE, SYNOPSIS, outline

COURTS = {
    "every author announced": (
        f"MARLOWE, Justice.\n\nQUILL, Justice, dissenting.\n\n{LEAD}\n\nQUILL, Justice, dissenting.\n\n{SEPARATE}",
        [("majority", ["Marlowe"]), ("dissent", ["Quill"])],
    ),
    "headnotes name the dissent": (
        f"{SYNOPSIS}Quill, J., dissents, with opinion.\n\n{SYNOPSIS}{COUNSEL}Marlowe, P. J.:\n\n{LEAD}\n\n"
        f"Quill, J. (dissenting):\n\n{SEPARATE}",
        [("majority", ["Marlowe"]), ("dissent", ["Quill"])],
    ),
    "counsel on a cover sheet": (
        "Bo Tarn, Tarn & Lund LLP, of Port Alder, Veridia, argued for plaintiff-appellant. With him on the brief were"
        f" Di Roe and Cy Lund.\n\n{CAPTION}"
        f"Before MARLOWE, QUILL, and TARN, Circuit Judges. MARLOWE, Circuit Judge.\n\n{LEAD}",
        [("opinion", ["Marlowe"])],
    ),
    "research service": (
        f"Synopsis\n\nBackground: {SYNOPSIS}Holdings: The Court of Appeals, Marlowe, J., held that no fee was due.\n\n"
        f"Reversed.\n\nQuill, J., filed dissenting opinion.\n\nWest Headnotes (1)\n\n[1] Clerks of Courts\n\n{SYNOPSIS}"
        f"Attorneys and Law Firms\n\n{COUNSEL}Opinion\n\nMARLOWE, Circuit Judge:\n\n{LEAD}\n\n"
        f"QUILL, Circuit Judge, dissenting:\n\n{SEPARATE}\n\nAll Citations\n\n412 Ver.3d 101",
        [("majority", ["Marlowe"]), ("dissent", ["Quill"])],
    ),
    "syllabus with a byline": (
        f"SYLLABUS\n\nMARLOWE, J., writing for the Court.\n\n{SYNOPSIS}{CAPTION}{COUNSEL}"
        f"JUSTICE MARLOWE delivered the opinion of the Court.\n\n{LEAD}",
        [("majority", ["Marlowe"])],
    ),
    "opinion below appended": (
        f"PER CURIAM.\n\n{LEAD}\n\nAPPENDIX\n\n{CAPTION}ROE, District Judge.\n\n{SYNOPSIS}",
        [("per-curiam", [])],
    ),
    "free site": (
        f"Primary Holding\n\n{SYNOPSIS}Syllabus\n\n{SYNOPSIS}Opinions\n\nPER CURIAM.\n\n{LEAD}\n\n"
        "Disclaimer: Official case law is only found in the print version of the Veridia Reports.",
        [("per-curiam", [])],
    ),
    "author in the caption": (
        f"OPINION BY\n\nRecord No. 31-208 JUSTICE ADA MARLOWE\n\n"
        f"FROM THE CIRCUIT COURT OF WICK\n\nDi Roe, Judge\n\n{LEAD}",
        [("opinion", ["Ada Marlowe"])],
    ),
    "signed for the court": (
        f"ORDER AND JUDGMENT\n\nBefore MARLOWE, QUILL, and TARN, Circuit Judges.\n\n{LEAD}\n\n"
        "Entered for the Court\n\nAda B. Marlowe\n\nCircuit Judge",
        [("opinion", ["Ada B. Marlowe"])],
    ),
    "signed on a line": (
        f"{LEAD}\n\n____________, J.\n\nMARLOWE\n\nWe concur:\n\n____________, P. J.\n\nTARN",
        [("majority", ["Marlowe"])],
    ),
    "signed per curiam": (f"MEMORANDUM OPINION\n\n{LEAD}\n\nPER CURIAM\n\nDo not publish.", [("per-curiam", [])]),
    "filed alone": (
        f"DISSENTING OPINION\n\n{LEAD}\n\nBo Quill\n\nJustice\n\nPanel consists of Justices Quill and Tarn.",
        [("dissent", ["Bo Quill"])],
    ),
    "rehearing": (
        f"MARLOWE, Justice.\n\n{LEAD}\n\nOn Application for Rehearing\n\nPER CURIAM.\n\n{SEPARATE}",
        [("opinion", ["Marlowe"]), ("order", [])],
    ),
    "order bound first": (
        f"ORDER MODIFYING OPINION\n\nTHE COURT:\n\n{SEPARATE}\n\n{CAPTION}{COUNSEL}{LEAD}\n\nMARLOWE, J.",
        [("opinion", ["Marlowe"]), ("order", [])],
    ),
    "order and amended opinion": (
        f"ORDER\n\n{SEPARATE}\n\nOPINION\n\nMARLOWE, Circuit Judge:\n\n{LEAD}",
        [("opinion", ["Marlowe"]), ("order", [])],
    ),
    "byline ends in a comma": (f"Opinion by\n\nMarlowe, J.,\n\n{LEAD}", [("opinion", ["Marlowe"])]),
    "ruling in the byline": (
        f"Opinion op the Court by Judge Marlowe\n\n— Reversing.\n\n{LEAD}",
        [("majority", ["Marlowe"])],
    ),
    "byline in mid-paragraph": (
        f"Marlowe, J.\n\n{LEAD} Quill, J. (dissenting). {SEPARATE}",
        [("majority", ["Marlowe"]), ("dissent", ["Quill"])],
    ),
    "votes in the last paragraph": (
        f"MARLOWE, Judge.\n\n{LEAD} Tarn, P. J., and Lund, J., concur. Quill, J., dissents.",
        [("majority", ["Marlowe"])],
    ),
    "byline lost its comma": (f"MARLOWE Judge.\n\n{LEAD}", [("opinion", ["Marlowe"])]),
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
    assert parse_document(CAPTION + text).warnings == []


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

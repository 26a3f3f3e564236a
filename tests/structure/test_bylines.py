"""Who wrote and joined an opinion. All courts, judges and cases here are fictional."""

import pytest

from modeling_memsum.structure.parsing import parse_document
from tests.structure.fictional import CAPTION, COUNSEL, LEAD, SEPARATE, SYNOPSIS, outline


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
        ("PER CURIAM:*", "per-curiam", []),
        ("ST. MARLOWE, Circuit Judge.", "opinion", ["St. Marlowe"]),
        ("DE LA TARN, J.", "opinion", ["De La Tarn"]),
        ("LeQUILL, Justice.", "opinion", ["LeQuill"]),
        ("MacLUND, Presiding Justice.", "opinion", ["MacLund"]),
        ("Marlowe-Tarn, Judge.", "opinion", ["Marlowe-Tarn"]),
        ("ADA B. MARLOWE, Jr., Senior U.S. District Judge:", "opinion", ["Ada B. Marlowe, Jr."]),
        ("MARLOWE, Special Trial Judge:", "opinion", ["Marlowe"]),
        ("MARLOWE, Vice Chancellor.", "opinion", ["Marlowe"]),
        ("MARLOWE, Commissioner.", "opinion", ["Marlowe"]),
        ("MARLOWE, Judge Pro Tem.", "opinion", ["Marlowe"]),
        ("MARLOWE, Justice ad hoc.", "opinion", ["Marlowe"]),
        ("MARLOWE, U.S.D.J.", "opinion", ["Marlowe"]),
        ("MARLOWE, D.J.:", "opinion", ["Marlowe"]),
        ("Marlowe, Ch. J.", "opinion", ["Marlowe"]),
        ("Marlowe, J.P.", "opinion", ["Marlowe"]),
        ("JUSTICE MARLOWE:", "opinion", ["Marlowe"]),
        ("MARLOWE, Board Member:", "opinion", ["Marlowe"]),
        ("MARLOWE, ADA B., Associate Judge.", "opinion", ["Marlowe"]),
        ("MARLOWE, Supernumerary Circuit Judge.", "opinion", ["Marlowe"]),
        ("MARLOWE, District J.", "opinion", ["Marlowe"]),
        ("■MARLOWE, Judge.", "opinion", ["Marlowe"]),
        ("JiMARLOWE, Judge.", "opinion", ["Marlowe"]),
        ("Marlowe, Judge'.", "opinion", ["Marlowe"]),
        ("ADA WM. MARLOWE, Magistrate Judge.", "opinion", ["Ada Wm. Marlowe"]),
        ("Mb. Justice Marlowe delivered the opinion of the court.", "majority", ["Marlowe"]),
        ("Marlowe, J., filed the opinion of the court.", "majority", ["Marlowe"]),
        ("By the Court, MARLOWE, J.:", "opinion", ["Marlowe"]),
        ("MARLOWE, PRESIDING JUSTICE, FOR THE COURT:", "majority", ["Marlowe"]),
        ("MARLOWE, Chief Justice, for the Majority:", "majority", ["Marlowe"]),
        ("Justice Marlowe, for the Court.", "majority", ["Marlowe"]),
        ("MARLOWE, Justice (on reassignment).", "opinion", ["Marlowe"]),
        ("Associate Chief Justice Marlowe, opinion of the Court:", "majority", ["Marlowe"]),
        ("Mr. PRESIDING JUSTICE MARLOWE delivered the opinion of the court:", "majority", ["Marlowe"]),
        ("Presiding Judge Ada Marlowe authored the decision of the Court.", "majority", ["Ada Marlowe"]),
        ("MARLOWE, J., delivered the opinion for a unanimous Court.", "majority", ["Marlowe"]),
        ("OPINION OF THE COURT BY JUSTICE MARLOWE.", "majority", ["Marlowe"]),
        ("OPINION BY MR. JUSTICE MARLOWE, May 2, 2032:", "opinion", ["Marlowe"]),
        ("The opinion of the court was delivered by MARLOWE, P.J.A.D.", "majority", ["Marlowe"]),
        ("OPINION OF THE COURT\n\nMARLOWE, Circuit Judge.", "majority", ["Marlowe"]),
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
        ("ST. QUILL, Circuit Judge, dissenting.", "dissent", ["St. Quill"]),
        ("QUILL, J., respectfully dissenting.", "dissent", ["Quill"]),
        ("QUILL, J., DISSENTING:", "dissent", ["Quill"]),
        ("QUILL, JUSTICE, CONCURRING IN PART AND IN RESULT:", "concurrence", ["Quill"]),
        ("QUILL, Circuit Judge,\n\ndissenting.", "dissent", ["Quill"]),
        ("QUILL, Justice\n\n(dissenting).", "dissent", ["Quill"]),
        ("QUILL, J. (dissenting, with whom Tarn, J., joins).", "dissent", ["Quill"]),
        ("QUILL, J. (concurring in the dissent) —", "dissent", ["Quill"]),
        ("QUILL, J. (dissenting/concurring)", "concurrence-dissent", ["Quill"]),
        ("QUILL, J. (dissenting) I would affirm.", "dissent", ["Quill"]),
        ("Quill, J.—(dissenting)", "dissent", ["Quill"]),
        ("QUILL (Bo), J., Concurring and Dissenting.", "concurrence-dissent", ["Quill"]),
        ("QUILL, Judge, concurring in part, dissenting in part.", "concurrence-dissent", ["Quill"]),
        ("QUILL, Circuit Judge, additional views.", "concurrence", ["Quill"]),
        ("QUILL, Circuit Judge, dissenting from the denial of rehearing en banc:", "dissent", ["Quill"]),
        ("QUILL, Circuit Judge, concurring in all but Part III.B.3 of Judge Tarn's opinion:", "concurrence", ["Quill"]),
        ("QUILL, Justice, dissenting, in which TARN, Justice, joins.", "dissent", ["Quill"]),
        ("QUILL, Justice, with whom TARN, J., joins, dissenting.", "dissent", ["Quill"]),
        ("Justice Quill, dissenting. Justice Tarn joins this dissent.", "dissent", ["Quill"]),
        ("Chief Justice Quill, concurring in the result in part:", "concurrence", ["Quill"]),
        ("QUILL, J., dissents and assigns reasons.", "dissent", ["Quill"]),
        ("QUILL, Judge, dissents with opinion.", "dissent", ["Quill"]),
        ("QUILL, J., specially concurs:", "concurrence", ["Quill"]),
        ("QUILL, Judge — dissenting.", "dissent", ["Quill"]),
        ("QUILL, Judge: (dissenting)", "dissent", ["Quill"]),
        ("QUILL, Judge. (Dissenting).", "dissent", ["Quill"]),
        ("QUILL, J. Dissenting.", "dissent", ["Quill"]),
        ("QUILL. J., dissenting.", "dissent", ["Quill"]),
        ("Quill J. (dissenting).", "dissent", ["Quill"]),
        ("QUILL, Judge {dissenting).", "dissent", ["Quill"]),
        ("QUILL, Justice (dissent).", "dissent", ["Quill"]),
        ("QUILL, President Judge Emeritus, dissenting:", "dissent", ["Quill"]),
        ("Quill, J., delivered the following dissenting opinion:", "dissent", ["Quill"]),
        ("DISSENT BY: QUILL\n\nDISSENT", "dissent", ["Quill"]),
        ("The following opinion was filed May 3, 2032:\n\nQuill, J. (dissenting).", "dissent", ["Quill"]),
        ("QUILL, Judge, special concurrence.", "concurrence", ["Quill"]),
        ("Justice Bo Quill dissents.\n\nI would affirm.", "dissent", ["Bo Quill"]),
        ("Quill, J., dissents, and votes to affirm, with the following memorandum:", "dissent", ["Quill"]),
        ("All concur except Quill, J., who dissents in the following Memorandum:", "dissent", ["Quill"]),
        ("QUILL, P.J., filed a dissenting opinion in which TARN, J., joined.", "dissent", ["Quill"]),
        ("QUILL, J., delivered a separate dissenting opinion.", "dissent", ["Quill"]),
        ("Dissenting Opinion by Quill, J., which Tarn, J., joins.", "dissent", ["Quill"]),
        ("DISSENTING OPINION OF QUILL, J.", "dissent", ["Quill"]),
        ("DISSENTING STATEMENT BY QUILL, J.: FILED MAY 3, 2032", "dissent", ["Quill"]),
        ("CONCURRING OPINION\n\nJUSTICE QUILL DECIDED: May 3, 2032", "concurrence", ["Quill"]),
        ("CONCURRING IN PART AND DISSENTING IN PART\n\nQUILL, Circuit Judge.", "concurrence-dissent", ["Quill"]),
        ("SPECIAL CONCURRENCE\n\nQUILL, Judge:", "concurrence", ["Quill"]),
        ("Concur by: QUILL\n\nConcur", "concurrence", ["Quill"]),
        ("Dissent by: QUILL; TARN (In Part)\n\nDissent\n\nQUILL, J., dissenting.", "dissent", ["Quill"]),
        ("Separate opinion of JUSTICE QUILL.", "opinion", ["Quill"]),
        ("Opinion concurring in part and dissenting in part.", "concurrence-dissent", []),
    ],
)
def test_a_separate_byline_opens_an_opinion(byline, kind, authors):
    text = f"JUSTICE MARLOWE delivered the opinion of the Court.\n\n{LEAD}\n\n{byline}\n\n{SEPARATE}"
    lead, separate = outline(text)
    assert lead == ("majority", ["Marlowe"], LEAD)
    assert (*separate[:2], separate[2].removeprefix("I would affirm. ")) == (kind, authors, SEPARATE)


@pytest.mark.parametrize(
    ("byline", "joined_by", "stance"),
    [
        ("JUSTICE QUILL, concurring in the judgment.", [], "concurring in the judgment"),
        (
            "JUSTICE QUILL, with whom THE CHIEF JUSTICE and JUSTICE TARN join as to Part II, dissenting.",
            ["The Chief Justice", "Tarn"],
            "dissenting",
        ),
        ("QUILL, J. (dissenting, with whom Tarn and Lund, JJ., join).", ["Tarn", "Lund"], "dissenting"),
        (
            "QUILL, Circuit Judge, joined by TARN, Circuit Judge, specially concurring:",
            ["Tarn"],
            "specially concurring",
        ),
        ("QUILL, J., Concurring and Dissenting.", [], "concurring and dissenting"),
        ("Statement of JUSTICE QUILL respecting the denial of certiorari.", [], "respecting the denial of certiorari"),
    ],
)
def test_who_joins_and_on_what_footing(byline, joined_by, stance):
    _, separate = parse_document(f"PER CURIAM.\n\n{LEAD}\n\n{byline}\n\n{SEPARATE}").opinions
    assert (separate.joined_by, separate.stance) == (joined_by, stance)


def test_the_line_up_says_who_joined_the_court():
    line_up = "MARLOWE, J., delivered the opinion of the Court, in which TARN, C. J., and LUND and ROE, JJ., joined."
    text = f"{CAPTION}Syllabus\n\n{SYNOPSIS}{line_up}\n\nJUSTICE MARLOWE delivered the opinion of the Court.\n\n{LEAD}"
    [lead] = parse_document(text).opinions
    assert (lead.joined_by, lead.stance) == (["Tarn", "Lund", "Roe"], None)


@pytest.mark.parametrize("byline", ["QUILL, Arbiter of Wick (a judge), dissenting.", "Q0ILL, J., dissenting:"])
def test_a_byline_that_did_not_parse_gives_a_warning(byline):
    document = parse_document(f"PER CURIAM.\n\n{LEAD}\n\n{byline}\n\n{SEPARATE}")
    [warning] = document.warnings
    assert byline in warning
    assert [(each.kind, each.authors) for each in document.opinions] == [("per-curiam", []), ("dissent", [])]

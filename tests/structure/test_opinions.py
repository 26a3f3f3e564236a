"""Opinions, their authors and what is set apart. All courts, judges and cases here are fictional."""

from pathlib import Path

import pytest

from modeling_memsum.document import Part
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
        "All the Justices present concurred.",
        "Concur — Quill, J. P., Tarn and Lund, JJ.",
        "PER CURIAM.\n\nThe foregoing opinion by MARLOWE, C., is adopted as the opinion of the court.",
        "All the Justices concur, except Quill, J., who is disqualified.",
        "In this opinion the other justices concurred.",
        "Marlowe, C. J., Quill and Tarn, JJ., concur.\n\nA petition for a rehearing was denied on June 3, 2032.",
        "Quill, J., and Tarn, J., concur.\n\nQUILL, J.\n\nI concur in the opinion of Justice Marlowe.",
        "For affirmance — Justices QUILL, TARN and LUND — 3.\n\nFor reversal — None.",
        "Chief Justice Quill and Justices Tarn, Lund, and Roe join the opinion.",
        "QUILL and TARN, Judges, concurring.",
        "WE CONCUR: QUILL, Acting P.J., and TARN, J.",
        "Panel consists of Justices Marlowe, Quill, and Tarn.\n\nDo not publish.",
        "ENTER:\n\nCy Lund\n\nClerk of the Court",
        "Not final until disposition of any timely motion.\n\nBo Tarn, Public Defender, for Appellant.",
        "All Citations\n\n412 Ver.3d 101\n\nEnd of Document\n\n© 2032 Wick Press. No claim is made to public works.",
        "1 . The fee was nine dollars.\n\n2 . It was paid in coin, and the clerk gave a receipt.",
        "We concur:\n\nQUILL, P. J.\n\nTARN, J.",
        "Dated: May 3, 2032\n\n/s/ Ada Marlowe\n\nUnited States District Judge",
        "Notes\n\n1 The fee was nine dollars, and it was paid in coin.",
        "Footnote 1\n\nThe fee was nine dollars, and it was paid in coin.",
        "".join(f"Footnote {number}\n{SEPARATE * 5}\n\n" for number in (1, 2, 3)),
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
        "Judge Tarn’s dissenting opinion below would have upheld the fee.",
        "Judge Tarn, concurring, agreed that the fee was void.",
        "Judge Tarn dissented. He would have upheld the fee, as the statute allows.",
        "Judge Tarn filed a dissenting opinion. He would have upheld the fee.",
        "Judge Tarn dissented; in his view, the statute was plain:",
        "Judge Tarn, concurring, differs on that point.",
        "Decision on Remand at 10 (May 3, 2032).",
        "III RIVER MASTER",
        "Port Regulations, Ch.",
        "15 Owners have paid such fees for years.",
        "Judge Tarn, writing for the majority, then took up the fee.",
        "Indeed, JUSTICE QUILL wrote a dissenting opinion (with JUSTICE TARN concurring).",
        "Chief Justice Tarn joined the opinion for the Court in Pell and explained his views as follows:",
        "JUSTICE TARN, joined by JUSTICE LUND, concurred in the judgment, and so gave it a majority.",
        "Judge Tarn, dissenting below, accurately summarized the facts as follows:",
        "Finally, Judge Tarn, writing in dissent, disagreed with that opinion.",
        "Meanwhile, T.J. paid the fee.",
        "The opinion does not cite the statute.",
        "Notice: The fee is due on demand.",
        "BY THE COURT: Did you pay the fee?",
        "Dissent is not a reason to refuse the fee.",
        "SUMMARY",
        "ORDER",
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
        "The majority and dissent below agreed on that much.",
        "I would affirm the clerk's ruling on costs, and I so recommend.",
    ],
)
def test_an_unmarked_ending_is_not_taken_for_a_vote_or_note(ending):
    assert outline(f"{LEAD}\n\n{ending}")[0][2] == " ".join(f"{LEAD} {ending}".split())


@pytest.mark.parametrize(("vote", "kind"), [("dissents", "dissent"), ("specially concurs", "concurrence")])
def test_a_vote_opens_an_opinion_that_speaks_in_the_first_person(vote, kind):
    prose = f"{SEPARATE} I read it no other way."
    text = f"MARLOWE, Justice.\n\n{LEAD}\n\nJustice Bo Quill {vote}.\n\n{prose}"
    assert outline(text) == [("majority", ["Marlowe"], LEAD), (kind, ["Bo Quill"], prose)]


@pytest.mark.parametrize(
    "line",
    [
        "on writ of certiorari to the united states court of appeals for the first circuit",
        "ADA PELL, PETITIONER v. BABY BOY, a minor child under the age of fourteen years, et al.",
    ],
)
def test_a_caption_in_lower_case_is_no_opinion_ahead_of_a_dissent(line):
    text = f"SUPREME COURT OF VERIDIA\n\nNo. 31-208\n\n{line}\n\nJustice Quill, dissenting.\n\n{SEPARATE}"
    assert outline(text) == [("dissent", ["Quill"], SEPARATE)]


@pytest.mark.parametrize("order", ["The petition for a writ is denied.", "Petition for a writ of mandamus. Denied."])
def test_an_order_is_cut_from_a_caption_that_lost_its_line_breaks(order):
    caption = "Ada PELLv. CITY OF WICK.No. 31-208. Supreme Court of Veridia May 3, 2032 On review from Wick County."
    assert outline(f"{caption} {order}") == [("order", [], order)]


def test_numbered_endnotes_end_a_dissent_that_gives_no_ruling():
    notes = f"1 . {SEPARATE} He wrote:\n\nThe request for a refund is denied."
    text = f"PER CURIAM.\n\n{LEAD}\n\nQUILL, J., dissenting.\n\n{SEPARATE}\n\n{notes}"
    assert outline(text)[1] == ("dissent", ["Quill"], SEPARATE)


@pytest.mark.parametrize(
    "paper",
    [
        "NOTICE OF APPEAL\n\nAda Pell appeals from the judgment that was entered on May 3.",
        "ANSWER\n\nThe city admits that it charged a fee and denies all else that is alleged.",
        "DECLARATION OF BO TARN\n\nI was at the counter when the clerk asked for the fee.",
        "Please enter my appearance as counsel, and send all papers to the address that is below.",
        "Counsel must complete this form.\n\n/s/ Bo Tarn\n\nI certify that this form was served on all parties.",
    ],
)
def test_a_filing_is_no_decision(paper):
    assert not parse_document(CAPTION + paper).is_decision
    assert parse_document(f"{CAPTION}ORDER\n\n{LEAD}\n\n{paper}").is_decision


def test_a_note_in_the_middle_of_a_page_ends_at_the_next_opinion():
    text = f"PER CURIAM.\n\n{LEAD}\n\n* Together with No. 9.\n\nOpinion of MR. JUSTICE QUILL.\n\n{SEPARATE}\n\f"
    assert outline(text) == [("per-curiam", [], LEAD), ("opinion", ["Quill"], SEPARATE)]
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


@pytest.mark.parametrize(
    ("closing", "authors"),
    [
        ("QUILL, J.\n\nI respectfully dissent. {}", ["Quill"]),
        ("MARLOWE, J.\n\nI concur:\n\nTARN, J.\n\nI respectfully dissent. {}\n\nQUILL, J.", ["Quill"]),
        ("I respectfully dissent. {}", []),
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
        f"{LEAD} {SYNOPSIS * 20}{COUNSEL}ORDER\n\nThe appeal is denied.",
        f"{LEAD} {SYNOPSIS * 20}PER CURIAM. Decree accordingly.",
        f"THE ISSUE\n\n{LEAD}\n\nREPRESENTATION\n\n{COUNSEL}{SYNOPSIS * 3}",
    ],
    ids=lambda text: text[:20],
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


@pytest.mark.parametrize(
    "ruling",
    [
        "AFFIRMED.",
        "VACATED-IN-PART and REMANDED",
        "By the Court.—Judgment affirmed.",
        "PER CURIAM. Judgment reversed.",
        "All concur.\n\nOrder reversed, with costs.",
        "Judgment reversed. Quill and Tarn, JJ., concur.",
        "ORDER\n\nFor these reasons, the motion is denied.",
    ],
)
def test_the_closing_ruling_stays_in_the_opinion(ruling):
    [(_, _, prose)] = outline(f"{CAPTION}MARLOWE, J.\n\n{LEAD}\n\n{ruling}")
    assert prose.startswith(LEAD)
    assert any(outcome in prose[len(LEAD) :].lower() for outcome in ("affirmed", "vacated", "reversed", "denied"))
    assert not any(other in prose for other in ("concur", "CURIAM", "By the Court"))


def test_a_bare_denial_of_certiorari_is_an_order_and_the_lead():
    denial = "The petition for a writ of certiorari is denied."
    text = f"{CAPTION}{denial}\n\nJUSTICE QUILL, dissenting from the denial of certiorari.\n\n{SEPARATE}"
    assert outline(text) == [("order", [], denial), ("dissent", ["Quill"], SEPARATE)]


def test_what_the_source_states_is_trusted():
    text = f"{SYNOPSIS}{LEAD}\n\n{SEPARATE}"
    lead, separate = text.index(LEAD), text.index(SEPARATE)
    tagged = [
        Part("headnotes", 0, lead - 2),
        Part("opinion", lead, separate - 2, kind="plurality", authors=("MARLOWE, J.",)),
        Part("opinion", separate, len(text), kind="dissent", authors=("Quill and Tarn",)),
    ]
    document = parse_document(text, tagged=tagged)
    assert [(each.kind, each.authors, each.sentences[0].start) for each in document.opinions] == [
        ("plurality", ["Marlowe"], lead),
        ("dissent", ["Quill", "Tarn"], separate),
    ]
    assert document.syllabus == (0, lead - 2)


@pytest.mark.parametrize("byline", ["QUILL, Arbiter of Wick (a judge), dissenting.", "Q0ILL, J., dissenting:"])
def test_a_byline_that_did_not_parse_gives_a_warning(byline):
    document = parse_document(f"PER CURIAM.\n\n{LEAD}\n\n{byline}\n\n{SEPARATE}")
    [warning] = document.warnings
    assert byline in warning
    assert [(each.kind, each.authors) for each in document.opinions] == [("per-curiam", []), ("dissent", [])]


ARGUMENT = "The clerk had no power to charge the fee, and the trial court erred in finding that he did.\n\n"


@pytest.mark.parametrize(
    ("text", "is_decision"),
    [
        (f"{CAPTION}BRIEF OF APPELLANT\n\n{ARGUMENT}The judgment should be reversed.", False),
        (f"{CAPTION}APPELLANT'S OPENING BRIEF\n\n{ARGUMENT}ORDER\n\n{ARGUMENT}The judgment must be reversed.", False),
        (f"{CAPTION}{ARGUMENT}The motion should be granted.\n\nRespectfully submitted,\n\n/s/ Bo Tarn", False),
        (f"{CAPTION}DEFENDANT'S MOTION TO DISMISS\n\n{ARGUMENT}Dated: May 3, 2032\n\n/s/ Bo Tarn", False),
        (f"{CAPTION}PETITION FOR A WRIT OF CERTIORARI\n\n{ARGUMENT}The petition should be granted.", False),
        (f"{CAPTION}COMPLAINT\n\n{ARGUMENT}WHEREFORE, Plaintiff prays for damages.", False),
        ("LEASE AGREEMENT\n\nThe tenant shall pay nine dollars a month. The lease is granted for one year.", False),
        ("This Services Agreement (the “Agreement”) is made on May 3, 2032. The owner shall pay a fee.", False),
        ("Stir the flour into the milk, and leave the dough in a warm place until it has doubled. " * 6, False),
        ("Hello there, world.", False),
        ("Affirmed.", True),
        (SEPARATE, True),
        (f"{ARGUMENT}Brief for Appellant 12.\n\n{ARGUMENT}", True),
        (f"The Lease Agreement\n\n{ARGUMENT}", True),
        (f"{CAPTION}Motion to Dismiss\n\n{ARGUMENT}The motion is granted.", True),
        (f"{CAPTION}PETITION FOR REVIEW OF AN ORDER OF THE BOARD\n\n{ARGUMENT}We deny the petition.", True),
        (
            f"{CAPTION}REPORT AND RECOMMENDATION\n\n{ARGUMENT}Respectfully submitted,\n\nAda Marlowe, Magistrate Judge",
            True,
        ),
    ],
)
def test_what_is_no_decision_is_said_to_be_none(text, is_decision):
    document = parse_document(text)
    assert (document.is_decision, len(document.warnings)) == (is_decision, not is_decision)
    assert document.opinions[0].sentences

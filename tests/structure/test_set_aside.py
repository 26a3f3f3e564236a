"""What is set aside, and what only looks as if it should be. All courts, judges and cases here are fictional."""

import pytest

from modeling_memsum.structure.parsing import parse_document
from tests.structure.fictional import CAPTION, COUNSEL, LEAD, SEPARATE, SYNOPSIS, outline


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


def test_a_note_in_the_middle_of_a_page_ends_at_the_next_opinion():
    text = f"PER CURIAM.\n\n{LEAD}\n\n* Together with No. 9.\n\nOpinion of MR. JUSTICE QUILL.\n\n{SEPARATE}\n\f"
    assert outline(text) == [("per-curiam", [], LEAD), ("opinion", ["Quill"], SEPARATE)]
    text = f"PER CURIAM.\n\n{LEAD}1\n\n1 It was entered in May.\n\nQUILL, J., dissenting.\n\n{SEPARATE}\n\f"
    assert outline(text) == [("per-curiam", [], LEAD), ("dissent", ["Quill"], SEPARATE)]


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

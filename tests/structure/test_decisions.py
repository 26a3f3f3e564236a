"""Whether a text is a court's decision. All courts, judges and cases here are fictional."""

import pytest

from modeling_memsum.structure.parsing import parse_document
from tests.structure.fictional import CAPTION, LEAD, SEPARATE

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

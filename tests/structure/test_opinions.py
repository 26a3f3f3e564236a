"""Where an opinion begins and ends. All courts, judges and cases here are fictional."""

import pytest

from modeling_memsum.document import Part
from modeling_memsum.structure.parsing import parse_document
from tests.structure.fictional import CAPTION, LEAD, SEPARATE, SYNOPSIS, outline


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


@pytest.mark.parametrize(("vote", "kind"), [("dissents", "dissent"), ("specially concurs", "concurrence")])
def test_a_vote_opens_an_opinion_that_speaks_in_the_first_person(vote, kind):
    prose = f"{SEPARATE} I read it no other way."
    text = f"MARLOWE, Justice.\n\n{LEAD}\n\nJustice Bo Quill {vote}.\n\n{prose}"
    assert outline(text) == [("majority", ["Marlowe"], LEAD), (kind, ["Bo Quill"], prose)]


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


def test_an_opinions_pages_include_its_appendix():
    text = f"{CAPTION}\fPER CURIAM.\n\n{LEAD}\n\fAPPENDIX\n\n{SEPARATE}\n\f\fQUILL, J., dissenting.\n\n{SEPARATE}\n\f"
    assert [(each.first_page, each.last_page) for each in parse_document(text).opinions] == [(2, 4), (5, 5)]
    text = f"PER CURIAM.\n\n{LEAD}\n\n\fQUILL, J., dissenting.\n\n{SEPARATE}"
    assert [(each.first_page, each.last_page) for each in parse_document(text).opinions] == [(1, 1), (2, 2)]
    assert parse_document(LEAD).opinions[0].first_page is None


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

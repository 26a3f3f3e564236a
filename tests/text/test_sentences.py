"""Cleaning and splitting. All text here is fictional."""

import textwrap

import pytest

from modeling_memsum.text.sentences import as_sentences, split_sentences


def texts(text):
    return [sentence.text for sentence in split_sentences(text)]


def offered(text):
    return [sentence.text for sentence in split_sentences(text) if sentence.selectable]


@pytest.mark.parametrize(
    "sentences",
    [
        ["We followed Pell v. Wick, 31 U. S. 204 (1899), in that case.", "It controls here."],
        ["The claim arises under 42 U. S. C. § 1983 and state law.", "It fails."],
        ["The claim arises under 42 U.S.C. 1983.", "It fails."],
        ["The rule is settled.", "Id. at 12.", "Ibid.", "Harbor Co. ignores it."],
        ["Some remedies, e.g. Writs of Entry, are gone.", "Others, i. e., Ejectment, remain."],
        ["Brennick et al. Appealed from the order.", "They lost."],
        ['The Act reaches "any vessel . . . Used in commerce" on the lake.', "This boat was not."],
        ['The Act says that "no fee is due. . . .', 'The clerk shall refund it."', "He did not."],
        ["Mr. Pell and Dr. Wick met on Jan. 5, 2031, at 9 a.m. in St. Alder.", "They agreed."],
        ["It sued Harbor Towing, Inc.", "The company answered."],
        ["Appellant M.J.S. (“Father”) appeals from the order.", "We affirm."],
        ["In re Pell, 24 I. & N. Dec. 231 (2007), is not to the contrary.", "It concerned visas."],
        ["He cites Wick Bros. Construction, Inc. v. Pell, 12 Stan. L. Rev. 5, and Amdt. 706 (2007).", "Neither helps."],
        ["Did the clerk err?", "We think so.", "(Pell v. Wick (2031) 18 Cal.5th 199, 205.)", "The fee was not due."],
        ["The rule is old (“No fee is due. The clerk knows it”), and we keep it.", "So does the City."],
        ["The court said “ ‘the fee is void.’ ”", "We agree."],
        ["The fee is void.", "See U.S. Const. amend. I.", "The court said “no fee …”", "Pell paid it."],
        ["Notice under section 1946.1 and Code § 2031.1 (a) was due.", "None came."],
        ["The Act allows review of final action.", "§704.", "It lets any person sue."],
        ["§ 12. No ferry shall sail at night.", "That is the whole rule."],
        ["The remedy lies under the Harbor Code.", "(Civ. Code, § 1794.)", "Pell has it."],
        ["See 2031 WL 1234, *10; 4 Blackstone, Commentaries *225; Act,41 Stat. 305.", "It is dated May [28], 2031."],
        ["1. The fee is void.", "2. The clerk must refund it."],
        ["The fee rose by 3.5 percent, to $1,200, at 10:30 under Rule 4.1 and § 501(c)3.", "It fell within [30] days."],
        ["See Pell, 2031 WL 1234, at *3.", "The lot covers 40 m² of pre- and post-war fill."],
    ],
)
def test_sentences_end_where_a_lawyer_would_end_them(sentences):
    assert texts(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The fee was *292 not due.", "The fee was not due."),
        ("We follow Pell, 31 U. S. *293 204, 209 (1899), here.", "We follow Pell, 31 U. S. 204, 209 (1899), here."),
        ("The fee was [*2]not due **14 at all.", "The fee was not due at all."),
        ("The fee was\n293 plainly not due. *293", "The fee was plainly not due."),
        ("¶ 5 The fee was not due.", "The fee was not due."),
        ("{¶ 5} The fee was not due.", "The fee was not due."),
        ("[¶5] The fee was not due.", "The fee was not due."),
        ("• The fee was not due.", "The fee was not due."),
        ("The fee is alleged in Compl. ¶ 5 and denied.", "The fee is alleged in Compl. ¶ 5 and denied."),
        ("The fee was not due.3", "The fee was not due."),
        ("The fee,12 he said, was “not due.”13", "The fee, he said, was “not due.”"),
        ("The Code1 set the fee in 2031.2 ", "The Code set the fee in 2031."),
        ("The fee was not due.*", "The fee was not due."),
        ("The fee was paid in\n\f2031.", "The fee was paid in 2031."),
        ("The fee[1] was not due.[2]", "The fee was not due."),
        ("The fee [Footnote 2/1] was not due.⁴", "The fee was not due."),
        ("The ofﬁcer ﬁled a ﬂawed afﬁdavit.", "The officer filed a flawed affidavit."),
        ("The\u200b fee\xa0was  not\tdue.", "The fee was not due."),
        ("The fee was\n\t\tPage 31 U. S. 205\n\t\t not due.", "The fee was not due."),
        ("We follow Pell, 31 U. S. 204,  31 U. S. 209, here.", "We follow Pell, 31 U. S. 204, 209, here."),
        ("The fee is uncon-\nstitutional.", "The fee is unconstitutional."),
        ("The fee is uncon\xad\nstitutional.", "The fee is unconstitutional."),
        ("The fee is uncon-\r\nstitutional.", "The fee is unconstitutional."),
        ("The re- spondent paid.", "The respondent paid."),
        ("The rule is well-\nsettled and self-\nexecuting.", "The rule is well-settled and self-executing."),
        ("The boat-owner sued a boat-\nowner.", "The boat-owner sued a boat-owner."),
        ("The post-\nPell cases bar a 30-\nday delay.", "The post-Pell cases bar a 30-day delay."),
        ("D I S S E N T I N G  O P I N I O N", "DISSENTING OPINION"),
        ("It claims “a pier,” ’132 patent, and no more.", "It claims “a pier,” ’132 patent, and no more."),
        ("The fee was void (as we held).7", "The fee was void (as we held)."),
        ("The fee—\nall of it—was due.", "The fee—all of it—was due."),
    ],
)
def test_marks_leave_the_sentence(text, expected):
    assert texts(text) == [expected]


@pytest.mark.parametrize(
    "heading",
    [
        "II\n\n",
        "A\n",
        "III\n\n\x07",
        "* * *\n\n",
        "I. BACKGROUND\n",
        "Standard of Review\n",
        "B. The Fee Was Never Due\n\n",
        "B. The trial court erred in assessing the fee.\n\n",
        "2. The notice and the hearing\n\n",
        "b. Budget and fiscal authority\n\n",
        "1. Duration of the fee. ",
        "II. ANALYSIS ",
        "DISCUSSION ",
        "III. Standard of Review ",
    ],
)
def test_a_heading_is_neither_glued_nor_offered(heading):
    sentences = split_sentences(f"The clerk charged a fee.\n\n{heading}The fee was not due.")
    assert [(sentence.text, sentence.selectable) for sentence in sentences] == [
        ("The clerk charged a fee.", True),
        (heading.strip(" \n\x07"), False),
        ("The fee was not due.", True),
    ]


@pytest.mark.parametrize(
    "citation",
    [
        "Id., at 12.",
        "Ibid.",
        "See Pell v. Wick, 31 U. S. 204, 209 (1899) (holding that no fee was due).",
        "Pell v. Wick, 31 F.3d 204, 209 (1st Cir. 1999), cert. denied, 500 U.S. 1 (2000).",
        "(Gov. Code, § 7522, subd. (b).)",
        "42 U. S. C. § 1983.",
        "App. to Pet. for Cert. 12a.",
        "Tr. of Oral Arg. 29.",
        "See Part II, infra.",
        "Pell v. Wick, 5 Wheat. 76, 95 (1820); accord, Tarn v. Lund, 31 U. S. 204 (1899).",
        "(Emphasis added.)",
        "[Citation omitted.]",
        "It is so ordered.",
    ],
)
def test_a_bare_citation_is_not_offered(citation):
    assert offered(f"The fee was not due. {citation} The clerk erred.") == ["The fee was not due.", "The clerk erred."]
    assert [sentence.selectable for sentence in as_sentences(["the fee was not due", citation])] == [True, False]


def test_a_block_quotation_stays_with_its_lead_in_and_still_splits():
    text = 'The Act provides:\n\n"No fee is due. The clerk shall refund it\n\nat once."\n\nThe clerk did not.'
    assert texts(text) == [
        'The Act provides: "No fee is due.',
        'The clerk shall refund it at once."',
        "The clerk did not.",
    ]


def test_an_opinion_of_fragments_still_has_something_to_offer():
    assert offered("Affirmed") == ["Affirmed"]


SENTENCES = [
    f"The clerk of the {place} charged the owner a fee for the {thing}, and the owner paid it under protest that day."
    for place in ("harbor", "county", "court", "market", "ferry", "bridge")
    for thing in ("boat", "shed", "mooring", "license", "survey", "appeal")
]
LINES = textwrap.wrap(" ".join(SENTENCES), 62)


def paged(head="", foot="", between="\n", number_lines=False):
    pages = [LINES[start : start + 14] for start in range(0, len(LINES), 14)]
    if number_lines:
        pages = [[f"{number:>2}  {line}" for number, line in enumerate(page, 1)] for page in pages]
    return between.join(
        head.format(number) + "\n".join(page) + foot.format(number) for number, page in enumerate(pages, 1)
    )


LAYOUTS = {
    "hard-wrapped": paged(),
    "double-spaced": "\n\n".join(LINES),
    "windows line ends": "\r\n".join(LINES),
    "form feeds": paged(between="\n\f"),
    "bare page numbers": paged(foot="\n\n{}\n"),
    "dashed page numbers": paged(foot="\n\n- {} -\n"),
    "page n of m": paged(foot="\nPage {} of 5"),
    "one-line head": paged(head="{} PELL v. WICK\n"),
    "two-line head": paged(head="Pell v. Wick\nNo. 31-208, Opinion of the Panel\n\n", foot="\n{}", between="\n\f"),
    "slip head": paged(head="Cite as: 31 U. S. ____ (2032) {}\nOpinion of the Court\n"),
    "filing stamp": paged(head="Case 1:31-cv-00208-ABC Document 40 Filed 05/03/32 Page {} of 5\n"),
    "pleading paper": paged(number_lines=True, between="\n\f"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_does_not_reach_the_sentences(layout):
    assert offered(LAYOUTS[layout]) == SENTENCES


@pytest.mark.parametrize(
    "notes",
    [
        "\n\n1 The fee was nine dollars.\n",
        "\n——————\n1 The fee was nine dollars. It was paid in coin, as the\nreceipt shows.\n",
        "\n_________\n1\n   The fee was nine dollars.\n",
    ],
)
def test_a_sentence_runs_past_the_footnotes(notes):
    text = "The clerk charged the owner a fee for the boat.1 The owner\n"
    text += f"paid it on the same day, but he now says that it{notes}\f"
    sentences = split_sentences(text + "was never due from him or from anyone else.")
    assert [(sentence.text, sentence.page) for sentence in sentences] == [
        ("The clerk charged the owner a fee for the boat.", 1),
        ("The owner paid it on the same day, but he now says that it was never due from him or from anyone else.", 1),
    ]


def test_a_numeral_above_a_letter_is_no_page_number():
    assert texts("The fee is void.\n\n2\n\na\n\nIt was paid.") == ["The fee is void.", "2", "a", "It was paid."]


def test_numbers_in_the_prose_are_not_taken_for_calls_or_notes():
    text = (
        "Rule 1 governs the fee, as section 2 of the Act says.\n\n1. The fee is void.\n\n2. It was paid.\n\fWe affirm."
    )
    assert " ".join(texts(text)) == " ".join(text.split())

"""Pins, and the parts that cleaning names. All text here is fictional."""

import textwrap

import pytest

from modeling_memsum.document import Part
from modeling_memsum.text.cleaning import clean
from modeling_memsum.text.sentences import headings_in, sentences_in, split_sentences

SENTENCES = [
    f"The clerk of the {place} charged the owner a fee for the {thing}, and the owner paid it under protest that day."
    for place in ("harbor", "county", "court", "market", "ferry", "bridge", "canal", "depot")
    for thing in ("boat", "shed", "mooring", "license", "survey", "appeal")
]
PAGES = [textwrap.fill(" ".join(SENTENCES[start : start + 8]), 62) for start in range(0, len(SENTENCES), 8)]
PROSE = " ".join(SENTENCES[:4])


def texts(text):
    return [sentence.text for sentence in split_sentences(text)]


def pins(text):
    return [sentence.pin for sentence in split_sentences(text)]


def named(text, role):
    return [(part.label, text[part.start : part.end]) for part in clean(text).parts if part.role == role]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The fee was paid. It was *531 not due. We reverse.", ["530", "530-31", "531"]),
        ("The fee was paid. *531 It was not due.", ["530", "531"]),
        ("The fee was *1100 paid. It was *1101 void.", ["1099-1100", "1100-01"]),
        ("The fee was paid. [*2]It was [*3]not due.", ["1", "2-3"]),
        ("The fee was\nPage 31 U. S. 205\npaid. It was void.", ["204-05", "205"]),
        ("[58 Ald.App. 246] The fee was paid. It [58 Ald.App. 247] was void.", ["246", "246-47"]),
        ("**90 It was paid. *12 It was **91 void. *13 We reverse. **92 Pell wins.", ["11", "12", "13", "13"]),
        ("[**1] It was paid. [*103] It was [**2] void. [*104] We reverse.", ["102", "103", "104"]),
        ("¶ 1 The fee was *531 paid. It was void.\n\n¶ 2 We reverse.", ["¶ 1", "¶ 1", "¶ 2"]),
        ("{1} The fee was paid.\n\n{2} It was void.", ["¶ 1", "¶ 2"]),
        ("[1] The fee was paid.[3]\n\n[2] It was void.\n\n[3] We reverse.", ["¶ 1", "¶ 2", "¶ 3"]),
        ("¶1 The fee was paid. Id.\n¶2 It was void.", ["¶ 1", "¶ 1", "¶ 2"]),
        ("¶ 1 The fee was paid.\n\nIt was void.\n\n¶ 3 We reverse.", ["¶ 1", None, "¶ 3"]),
        ("The fee was paid. See Pell, 2031 WL 1234, at\n*3. It was void.", [None] * 3),
        ("It was void. Pell v. Wick (2031) 18 Cal.5th 199 [4 P.3d 581] says so.", [None] * 2),
    ],
)
def test_a_sentence_has_the_pin_that_the_text_prints(text, expected):
    assert pins(text) == expected


@pytest.mark.parametrize(
    "page",
    [
        "{text}\n\n{number}\n\f",
        "{text}\n\n- {number} -\n",
        "{text}\n{number}.\n",
        "{text}\n31-208 {number}\n",
        "{number}\n{text}\n",
        "Cite as: 31 U. S. ____ (2032) {number}\nOpinion of the Court\n{text}\n",
        "Case 1:31-cv-208 Document 40 Filed 05/03/32 Page {stamped} of 9\n{text}\n{number}\n\f",
        "{text}\n\nfile:///orders/pell.htm ({number} of 6)\n{number}\n\f",
    ],
)
def test_printed_pages_are_pins_wherever_their_numbers_stand(page):
    text = "".join(page.format(text=text, number=number, stamped=number + 3) for number, text in enumerate(PAGES, 1))
    assert texts(text) == SENTENCES
    assert pins(text) == [str(1 + index // 8) for index in range(len(SENTENCES))]


def test_each_opinion_counts_its_own_pages_from_an_unnumbered_first():
    text = "".join(f"{text}\n\n{number}\n\f" for text, number in zip(PAGES, ["", 2, 3, "", 2, 3], strict=True))
    assert pins(text)[::8] == ["1", "2", "3", "1", "2", "3"]


def test_a_few_marks_in_a_long_opinion_are_no_pagination():
    long = "\n\n".join([PROSE] * 30)
    assert set(pins(f"{long}\n\n¶ 4 The fee is due.\n\n¶ 5 It is *72 unpaid.\n\n{long}")) == {None}


def test_a_page_reaches_no_further_than_pages_do():
    found = pins(f"*531 {PROSE} *532 " + "\n\n".join([PROSE] * 30))
    assert (found[0], found[4], found[-1]) == ("531", "532", None)


def test_tagged_pages_and_skipped_paragraphs():
    text = "The fee was *531 paid in\n\nA notice.\n\ncoin. It was void."
    prose = clean(text, [(12, 16)], [Part("page", 12, 16, "531")])
    notice = prose.text.index("A notice.")
    found = sentences_in(prose, (0, len(prose.text)), [], skipped=[(notice, notice + 9)])
    assert [(each.text, each.pin) for each in found] == [
        ("The fee was paid in coin.", "530-31"),
        ("It was void.", "531"),
    ]


@pytest.mark.parametrize(
    "called",
    ["paid (in coin).{}", "paid in 1965{} at the pier.", "paid. See App. 50.{}", "paid. {}", "paid.\n      {}\n"],
)
@pytest.mark.parametrize(
    "note", ["\n——————\n1The fee was nine dollars, as", "\n\n\n   1\n   The fee was nine dollars, as"]
)
def test_a_note_is_tied_to_its_call_and_runs_over_the_page(called, note):
    rule = "\n——————\n" if "—" in note else "\n\n\n"
    text = f"The fee was {called.format(1)} The owner\nsued the clerk of the harbor, who{note}\n\f"
    text += f"said that the fee was due\nunder the Code.{rule}the receipt shows.\n\fWe reverse."
    assert " ".join(texts(text)) == " ".join(
        f"The fee was {called.format('')} The owner sued the clerk of the harbor, who said that the fee was due "
        "under the Code. We reverse.".split()
    )
    assert named(text, "call") == [("1", "1")]
    assert [(label, words[-9:]) for label, words in named(text, "footnote")] == [("1", "llars, as"), ("1", "pt shows.")]


def test_a_star_note_with_no_page_end_closes_with_its_sentence():
    text = "PER CURIAM:*\n\nThe appeal is not taken in good\n\n\n   *\n   This is no\nprecedent.\nfaith."
    assert texts(text)[-1].endswith("The appeal is not taken in good faith.")
    assert named(text, "footnote") == [("*", "*\n   This is no\nprecedent.")]


def test_a_page_of_nothing_but_notes():
    text = "The fee was paid.1 It was\n——————\n1 It was nine dollars, as\n\f——————\nthe receipt shows.\n\fvoid."
    assert texts(text) == ["The fee was paid.", "It was void."]


def test_an_unfinished_note_does_not_take_the_next_page():
    first, second = (page.replace("\n", "\n\n") for page in PAGES[:2])
    text = first.replace("day.", "day.1", 1) + f"\n\n\n1 See the receipt, which reads in full\n\f{second}"
    assert texts(text) == SENTENCES[:16]


def test_calls_on_lines_of_their_own():
    text = f"{PROSE}\n1\n{PROSE} The fee\n2\nwas void.\n1 . It was nine dollars.\n2 . It was paid."
    assert texts(text)[:9] == [*SENTENCES[:4], *SENTENCES[:4], "The fee was void."]
    assert named(text, "call") == [("1", "1"), ("2", "2")]


def test_a_head_that_is_printed_once_leaves_the_sentence():
    text = "The fee was paid to the\n2 PELL TOWING AND SALVAGE\nCO. v. WICK\nSyllabus\nHarbor Board that day."
    assert texts(text) == ["The fee was paid to the Harbor Board that day."]


@pytest.mark.parametrize(
    ("text", "role", "expected"),
    [
        (
            'It says:\n\n"No fee is due.\n\n"None is kept."\n\n"So," we ask?',
            "quotation",
            '"No fee is due.\n\n"None is kept."',
        ),
        (
            f"{PAGES[0]} It says:\n\n      No fee is due, and\n      none is kept.\n\n{PAGES[1]}",
            "quotation",
            "No fee is due, and\n      none is kept.",
        ),
        ("The fees were:\n\n2030 $12 40%\n2031 $15 45%\n\nThey were void.", "table", "2030 $12 40%\n2031 $15 45%"),
        ("Two things follow.\n\n(a) The fee is void.\n\n(b) Pell wins.", "item", "(a) The fee is void.(b) Pell wins."),
        ("It was void. HN2[] We reverse.", "furniture", "HN2[]"),
    ],
)
def test_layout_is_named(text, role, expected):
    assert "".join(words for _, words in named(text, role)) == expected


def test_rows_and_headings_stand_alone():
    text = "II. THE FEES\n\n2030 $12 40%\n2031 $15 45%\nThey were void."
    found = split_sentences(text)
    assert [each.text for each in found if not each.selectable] == ["II. THE FEES", "2030 $12 40%", "2031 $15 45%"]
    assert headings_in(found) == [Part("heading", 0, 12)]


@pytest.mark.parametrize("width", [60, 1000])
def test_capitals_split_as_other_text_does(width):
    paragraphs = ["II", f"{PROSE} See Pell v. Wick, 31 U. S. 204 (1899).", "B", f"We hold that it is void. {PROSE}"]
    text = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
    assert [(each.text, each.selectable) for each in split_sentences(text.upper())] == [
        (each.text.upper(), each.selectable) for each in split_sentences(text)
    ]

"""Orders and notices in the form of real ones, attached to a fictional opinion."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modeling_memsum.structure.parsing import parse_document

PAGES = [
    """COURT OF APPEAL OF ALDERLAND

VARNUM v. TOWN OF ESKER

No. 30-12

QUILL, J.

Varnum kept bees behind her shop for many years. The town ordered the hives removed, and she sued.

DISCUSSION

I. Notice

The town gave notice by a card on the gate. A card is enough when the owner has seen it.""",
    """II. The Ordinance

A. Text

The ordinance speaks only of livestock. Bees are not livestock in ordinary speech. The town may not stretch the word.

B. Purpose

The council was worried about noise at night. Bees sleep at night like the council itself.""",
    """III. Fees

A winning owner always recovers her fees from the town. Varnum is such an owner on this record.

DISPOSITION

The judgment is reversed.""",
]
OPINION = "".join(f"{page}\n\n{number}\n\f" for number, page in enumerate(PAGES, 1))
ORDER = """COURT OF APPEAL OF ALDERLAND

VARNUM v. TOWN OF ESKER

No. 30-12

ORDER MODIFYING OPINION

THE COURT:

It is ordered that the opinion filed on May 2, 2030, be modified as follows:

{}

There is no change in the judgment.
\f"""


def touched(document, caution):
    """The first word or two of each sentence."""
    sentences = (s for opinion in document.opinions for s in opinion.sentences if s.selectable)
    return [" ".join(sentence.text.split()[:2]) for sentence in sentences if caution.touches(sentence)]


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize(
    ("change", "kind", "sentences", "is_exact"),
    [
        ("Delete the sentence “Bees are not livestock in ordinary speech.”", "deleted", ["Bees are"], True),
        (
            "On page 3, the following sentence is deleted:\n\nA winning owner always recovers her fees from the town.",
            "deleted",
            ["A winning"],
            True,
        ),
        ("On page 2, the last sentence of the first full paragraph is deleted.", "deleted", ["The town"], True),
        ("On page 2, delete the second full paragraph.", "deleted", ["The council", "Bees sleep"], True),
        ("On page 2, strike the sentence beginning “The council was”.", "deleted", ["The council"], True),
        ("Delete the paragraph that begins “A winning owner . . . .”", "deleted", ["A winning", "Varnum is"], True),
        ("On page 2, replace the word “stretch” with “Bees”.", "modified", ["The town"], True),
        ("On page 3, line 2, “always” is changed to “often”.", "modified", ["A winning"], True),
        (
            "On page 3, first paragraph, modify the first sentence to read: “An owner may recover fees. Varnum is such "
            "an owner on this record.”",
            "modified",
            ["A winning"],
            True,
        ),
        (
            "On page 2, after the sentence beginning “The ordinance speaks,” delete the citation.",
            "modified",
            ["The ordinance"],
            True,
        ),
        (
            "On page 3, the discussion of costs is revised.",
            "modified",
            ["A winning", "Varnum is", "The judgment"],
            False,
        ),
        ("On page 2, footnote 1, replace “town” with “city.”", "modified", [], True),
        ("On page 1, in the listing of counsel, delete the words “of Esker.”", "modified", [], True),
    ],
)
def test_a_change_touches_the_sentences_that_it_names(change, kind, sentences, is_exact, is_first):
    order = ORDER.format(change)
    document = parse_document(order + OPINION if is_first else OPINION + order)
    (caution,) = document.cautions
    assert (caution.kind, touched(document, caution), caution.is_exact) == (kind, sentences, is_exact)
    assert caution.text == " ".join(change.split())


def test_each_change_is_its_own_and_one_that_cannot_be_placed_says_so():
    changes = "1. On page 2, delete the first full paragraph.\n\n2. On page 9, the last sentence is deleted."
    first, second = parse_document(ORDER.format(changes) + OPINION).cautions
    assert first.spans and second.spans is None and second.text.endswith("page 9, the last sentence is deleted.")


@pytest.mark.parametrize(
    "text",
    [
        OPINION.replace("is reversed.", "is modified as follows: the last sentence of the decree is deleted."),
        OPINION.replace(
            "and she sued.", "and she sued. Our earlier opinion was modified as follows: a line was added."
        ),
        OPINION.replace("and she sued.", "and she cites a case that was certified for publication except part II."),
        ORDER.format("On page 2, delete the first paragraph. The amended opinion is filed with this order.") + OPINION,
    ],
)
def test_nothing_else_is_taken_for_an_order_or_a_notice(text):
    assert parse_document(text).cautions == []


def with_notice(notice):
    return "CERTIFIED FOR PARTIAL PUBLICATION*\n\n" + OPINION.replace("\n\n1\n\f", f"\n\n* {notice}\n\n1\n\f")


@pytest.mark.parametrize(
    ("parts", "first", "last"),
    [
        ("part III", "A winning", "Varnum is"),
        ("part I of the Discussion", "The town", "A card"),
        ("part II.B.", "The council", "Bees sleep"),
        ("parts II.A and B", "The ordinance", "Bees sleep"),
        ("parts II(B) and III", "The council", "Varnum is"),
        ("parts I through III", "The town", "Varnum is"),
        ("parts I-II", "The town", "Bees sleep"),
    ],
)
def test_the_parts_excepted_from_publication(parts, first, last):
    notice = f"Under rule 8, this opinion is certified for publication with the exception of {parts.rstrip('.')}."
    document = parse_document(with_notice(notice))
    (caution,) = document.cautions
    sentences = touched(document, caution)
    assert (caution.kind, caution.is_exact, sentences[0], sentences[-1]) == ("unpublished", True, first, last)


@pytest.mark.parametrize("notice", ["See rule 8.", "This opinion is certified for publication except part VII."])
def test_unpublished_parts_that_cannot_be_found_are_still_reported(notice):
    assert [(c.kind, c.spans) for c in parse_document(with_notice(notice)).cautions] == [("unpublished", None)]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        (
            OPINION.replace(
                "III. Fees", "The panel finds that only the foregoing portion of this opinion will be printed."
            ),
            "The judgment",
        ),
        (
            with_notice("The parts to be deleted from publication are in double brackets.")
            .replace("A winning", "[[A winning")
            .replace("from the town.", "from the town.]]"),
            "[[A winning",
        ),
    ],
)
def test_a_remainder_or_a_bracketed_part_is_unpublished(text, last):
    document = parse_document(text)
    sentences = touched(document, document.cautions[0])
    assert "Bees sleep" not in sentences and sentences[-1] == last


def with_byline(words):
    return OPINION.replace("QUILL, J.", f"JUSTICE QUILL {words}.").replace("Bees sleep", "\n\n2\n\nBees sleep")


COURTS = "delivered the opinion of the Court"
JOIN = "in which JUSTICE ORLEN and JUSTICE TAMSIN join"
PURPOSE, FEES = ["The council", "Bees sleep"], ["A winning", "Varnum is"]


@pytest.mark.parametrize(
    ("byline", "sentences"),
    [
        (f"{COURTS}, except as to Part III", FEES),
        (f"{COURTS}, except as to Part III and footnote 1", FEES),
        (f"{COURTS}, except as to footnote 1", []),
        (f"{COURTS}, except as to Parts II–B–2 and III", ["Bees sleep", *FEES]),
        (f"{COURTS} with respect to all but Part II-B", PURPOSE),
        (f"{COURTS} with respect to Parts I and III, and an opinion with respect to Part II–B, {JOIN}", PURPOSE),
        (f"{COURTS} (Parts I and II), together with an opinion (Part III), {JOIN}", FEES),
        (f"{COURTS} with respect to Parts I and II–A", PURPOSE + FEES),
        (f"{COURTS} with respect to Parts II–A and III", ["The town", "A card", *PURPOSE]),
    ],
)
def test_the_parts_that_no_majority_joined(byline, sentences):
    document = parse_document(with_byline(byline))
    (caution,) = document.cautions
    assert (caution.kind, caution.is_exact, touched(document, caution)) == ("plurality", True, sentences)


def test_headings_that_share_a_line_or_carry_a_call():
    text = with_byline(f"{COURTS}, except as to Part II-A").replace("II. The Ordinance\n\nA. Text", "II A")
    document = parse_document(text.replace("B. Purpose", "B *"))
    assert touched(document, document.cautions[0]) == ["The ordinance", "Bees are", "The town"]


@pytest.mark.parametrize("limit", [", except as to Part VII", " with respect to Parts I and VII"])
def test_a_plurality_part_that_cannot_be_found_is_still_reported(limit):
    assert [(c.kind, c.spans) for c in parse_document(with_byline(COURTS + limit)).cautions] == [("plurality", None)]


@pytest.mark.parametrize(
    "byline",
    [
        COURTS,
        f"{COURTS}, in which JUSTICE ORLEN joined except as to Part III",
        f"{COURTS} with respect to Parts I and II, and the opinion of the Court with respect to Part III, {JOIN}",
    ],
)
def test_an_opinion_that_is_all_the_courts_has_no_caution(byline):
    assert parse_document(with_byline(byline)).cautions == []


WORDS = 'On page 2 9 2-1 99999 , . : “ ” " first last full paragraph sentence beginning delete with Bees part II.A \n\n'


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=25).map(" ".join))
def test_any_wording_gives_spans_within_the_text(words):
    text = ORDER.format(words) + with_notice(f"This opinion is certified for publication except {words}.")
    cautions = parse_document(text).cautions
    assert cautions and all(0 <= start < end <= len(text) for each in cautions for start, end in each.spans or ())

from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dataset_scripts.labelling import CaseFacts, label_case
from dataset_scripts.quotations.citations import Page, find_citations
from dataset_scripts.quotations.finding import find_quoting, quoted_spans
from dataset_scripts.quotations.index import QuotationIndex
from dataset_scripts.quotations.runs import RUN, runs_of, words_of
from modeling_memsum.document import Opinion
from modeling_memsum.text.sentences import split_sentences

RULE = "A ferry that holds itself out to the public must carry every traveller who tenders the fare."
REASON = "The river admits no rival crossing, and so the law supplies what competition cannot."
OPINION = f"The ferryman refused to carry the miller. {RULE} {REASON} The judgment is reversed."
FILLER = "Nothing in the record bears on that point, and the parties do not press it here. " * 7


def case(citation, text, year, split="train", notes=()):
    facts = CaseFacts(citation, split, year=year, citations=[citation], key=citation)
    return label_case(facts, [Opinion(split_sentences(text))], [], notes)


def mine(*cases, column="quoted"):
    with closing(QuotationIndex()) as index:
        for labelled in cases:
            index.add(labelled)
        list(index.match())
        rows = [row for _, row in index.rows(lead=True)]
    return {row["id"]: {row["sentences"][at]: count for at, count in row[column]} for row in rows}


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        ("Roe v. Ferry Co., 12 U. S. 345, 350 (1901)", [("12us", 345)]),
        ("12 U.S., at 350", [("12us", 350)]),
        ("7 F.3d 21 (CA9 1993); 8 F. Supp. 2d 4", [("7f3d", 21), ("8fsupp2d", 4)]),
        ("5 U.S. (1 Cranch) 137", [("5us", 137)]),
        ("44 N.Y.2d 10. Id., at 12. Ibid.", [("44ny2d", 10)] * 3),
        ("It was void. Id., at 12.", []),
        ("3 Alaska 19. The fee was paid. It was valid.", [("3alaska", 19)]),
    ],
)
def test_finds_cited_pages(text, pages):
    assert [citation.page for citation in find_citations(text)] == [Page(*page) for page in pages]


@pytest.mark.parametrize(
    ("text", "quotations"),
    [
        ('He said "one" and then "two."', ["one", "two."]),
        ("He said “one ‘two’ three” here.", ["one ‘two’ three"]),
        ('A 3" pipe.\nIt was "sound" too.', ["A 3", "sound"]),
        ('"First paragraph.\n"Second."\nOur own words.', ["First paragraph.", "Second."]),
    ],
)
def test_a_stray_mark_spoils_only_its_own_stretch(text, quotations):
    assert [text[start:end] for start, end in quoted_spans(text)] == quotations


@pytest.mark.parametrize(
    "later",
    [
        f'"{RULE}" Roe v. Ferry Co., 12 U. S. 345, 350.',
        f"In Roe, 12 U.S., at 350, we said that “[a]{RULE[1:]}”",
        'A ferry "must carry every traveller who tenders the fare . . . [in coin]." 12 U.S. 345.',
        f"We have said that \"'{RULE}'\" Poe v. Bridge Co., 40 U.S. 1, 9 (quoting Roe, 12 U.S., at 350).",
        f'Roe v. Ferry Co., 12 U.S. 345, governs. {FILLER} "{RULE}" Id., at 350.',
        f'Roe v. Ferry Co., 12 U.S. 345, governs. See 3 Stat. 4. {FILLER} "{RULE}" Roe, supra.',
        f"In Roe v. Ferry Co., 12 U.S. 345, the Court explained:\n\n{RULE}\n\nThat rule decides this case.",
    ],
    ids=["full", "short", "altered", "nested", "id", "supra", "block"],
)
def test_credits_the_quoted_sentence(later):
    found = mine(case("12 U.S. 345", OPINION, 1901), case("90 U.S. 1", later, 1950))
    assert found == {"12 U.S. 345": {RULE: 1}, "90 U.S. 1": {}}


@pytest.mark.parametrize(
    "later",
    [
        f"{RULE} See Roe v. Ferry Co., 12 U.S. 345.",
        f'"{RULE}" Doe v. Canal Co., 13 U.S. 345.',
        f'"{RULE}" Doe v. Canal Co., 12 U.S. 400.',
        'It "holds itself out to the public" as a ferry. 12 U.S. 345.',
    ],
    ids=["not quoted", "another volume", "the next case", "a term of art"],
)
def test_credits_nothing_else(later):
    neighbour = case("12 U.S. 400", "The appeal is dismissed.", 1901)
    assert mine(case("12 U.S. 345", OPINION, 1901), neighbour, case("90 U.S. 1", later, 1950))["12 U.S. 345"] == {}


def test_counts_cases_not_quotations_and_reads_footnotes():
    twice = case("90 U.S. 1", f'"{RULE}" 12 U.S. 345. Again: "{RULE} {REASON}" Ibid.', 1950)
    in_a_note = case("91 U.S. 1", "We affirm.", 1951, notes=[f'"{RULE}"\n12 U.S. 345.'])
    assert mine(case("12 U.S. 345", OPINION, 1901), twice, in_a_note)["12 U.S. 345"] == {RULE: 2, REASON: 1}


def test_far_from_a_citation_only_the_first_writer_is_credited():
    repeats = case("40 U.S. 1", f"The toll was lawful. {RULE}", 1920)
    later = case("90 U.S. 1", f'See 12 U.S. 345; 40 U.S. 1. {FILLER} It is settled that "{RULE}"', 1950)
    found = mine(case("12 U.S. 345", OPINION, 1901), repeats, later)
    assert (found["12 U.S. 345"], found["40 U.S. 1"]) == ({RULE: 1}, {})


def test_a_statute_that_both_cases_quote_is_not_the_earlier_ones_passage():
    earlier = case("12 U.S. 345", f'The Act provides: "{RULE}"', 1901)
    later = case("90 U.S. 1", f'See 12 U.S. 345. {FILLER} Congress wrote: "{RULE}"', 1950)
    assert mine(earlier, later)["12 U.S. 345"] == {}


@pytest.mark.parametrize(("side", "count"), [("train", 1), ("validation", 2), ("test", 3)])
def test_no_label_comes_from_a_more_held_out_case(side, count):
    sides = enumerate(["train", "validation", "test"], 90)
    quoters = [case(f"{volume} U.S. 1", f'"{RULE}" 12 U.S. 345.', 1950, split) for volume, split in sides]
    assert mine(case("12 U.S. 345", OPINION, 1901, side), *quoters)["12 U.S. 345"] == {RULE: count}


@given(st.lists(st.text("ab .,'", max_size=40), max_size=5))
def test_runs_stay_inside_their_text(texts):
    runs = runs_of(texts)
    assert runs.owners.tolist() == [at for at, text in enumerate(texts) for _ in words_of(text)[RUN - 1 :]]
    assert runs.hashes.tolist() == [run for text in texts for run in runs_of([text]).hashes.tolist()]


@given(st.lists(st.sampled_from(['"', "“", "”", "\n", ":", " ", "a b c ", "1 U.S. 2", "Id.", "é"])).map("".join))
def test_any_text_can_be_searched(text):
    assert all(0 <= start <= end <= len(text) and "\n" not in text[start:end] for start, end in quoted_spans(text))
    assert set(find_quoting(text).cited) == {citation.page for citation in find_citations(text)}


@pytest.mark.parametrize(
    "later",
    [
        "Public ferries have to carry each traveller tendering a fare. See Doe, 3 Stat. 4; Roe, 12 U.S. 345.",
        "We affirm. See Roe v. Ferry Co., 12 U.S. 345 (a public ferry must carry any traveller who tenders his fare).",
        "In Roe, 12 U.S., at 350, we held that a public ferry must carry any traveller with the fare. It still must.",
    ],
    ids=["before", "parenthetical", "around"],
)
def test_a_paraphrase_is_cited_but_not_quoted(later):
    cases = case("12 U.S. 345", OPINION, 1901), case("90 U.S. 1", later, 1950)
    assert mine(*cases, column="cited")["12 U.S. 345"] == {RULE: 1}
    assert mine(*cases)["12 U.S. 345"] == {}


def test_a_citation_for_something_else_credits_no_sentence():
    later = case("90 U.S. 1", "Appeals filed after the deadline are always dismissed promptly. 12 U.S. 345.", 1950)
    assert mine(case("12 U.S. 345", OPINION, 1901), later, column="cited")["12 U.S. 345"] == {}

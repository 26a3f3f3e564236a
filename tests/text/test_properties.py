"""Invariants of the text parsers, on seeded random input."""

import re
import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling_memsum.structure.parsing import parse_document
from modeling_memsum.text.cleaning import clean
from modeling_memsum.text.sentences import as_sentences, split_sentences

seeded = settings(max_examples=200)

PIECES = [
    *("\n", "\n\n", "\r\n", "\f", " ", " ", "\t", "\xad", "\x00", "\ud800", "\u2029", "ﬁ", "𝒳", "-\n", "—"),
    *(".", ". ", ". . .", "?", ":", ",", "(", ")", "[", "]", '"', "“", "”", "*", "*12", "¶ 3", "[1]", "1", "2", "§"),
    *("The clerk charged the owner a fee that was not due.", "the fee", "We affirm.", "I dissent.", "v.", "Id.", "II"),
    *("JUSTICE QUILL, dissenting.", "PER CURIAM.", "TARN, J.", "We concur:", "Syllabus", "APPENDIX", "Notes"),
    *("SUPREME COURT OF VERIDIA\n", "No. 31-208", "Appellant,", "- 2 -", "Page 31 U. S. 205", "[Footnote 1]", "——————"),
    "JUSTICE MARLOWE delivered the opinion of the Court.", "OPINION",
]  # fmt: skip
documents = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=60).map("".join)
words = st.sampled_from(
    [
        "clerk",
        "owner",
        "harbor",
        "charged",
        "refused",
        "paid",
        "the",
        "a",
        "fee",
        "under",
        "statute",
        "without",
        "notice",
    ]
)
plain_sentences = st.lists(words, min_size=4, max_size=25).map(lambda chosen: f"The {' '.join(chosen)} today.")


def is_subsequence(part, whole):
    remaining = iter(whole)
    return all(character in remaining for character in part)


@seeded
@given(documents, st.lists(st.tuples(st.integers(0, 400), st.integers(0, 400)), max_size=3))
def test_offsets_lead_back_to_the_source(text, asides):
    end = 0
    for opinion in parse_document(text, asides).opinions:
        assert any(sentence.selectable for sentence in opinion.sentences)
        for sentence in opinion.sentences:
            assert end <= sentence.start < sentence.end <= len(text)
            end = sentence.end
            source = re.sub("[ﬀ-ﬆ]", lambda match: unicodedata.normalize("NFKC", match[0]), text[sentence.start : end])
            assert (source[0], source[-1]) == (sentence.text[0], sentence.text[-1])
            assert is_subsequence(sentence.text.replace(" ", ""), source)
            assert sentence.text == " ".join(sentence.text.split())
            if "\f" in text:
                assert (
                    opinion.first_page <= sentence.page == text.count("\f", 0, sentence.start) + 1 <= opinion.last_page
                )


@seeded
@given(
    st.lists(st.lists(plain_sentences, min_size=1, max_size=4), min_size=1, max_size=4),
    st.integers(40, 500),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
)
def test_plain_prose_comes_back_whole_however_it_is_wrapped(paragraphs, width, line_end):
    text = (line_end * 2).join(line_end.join(textwrap.wrap(" ".join(each), width)) for each in paragraphs)
    [opinion] = parse_document(text).opinions
    assert [sentence.text for sentence in opinion.sentences] == [sentence for each in paragraphs for sentence in each]


@seeded
@given(documents)
def test_every_letter_and_digit_is_in_the_prose_or_a_named_part(text):
    prose = clean(text)
    named = {offset for part in prose.parts for offset in range(part.start, part.end)}
    assert all(0 <= part.start <= part.end <= len(text) for part in prose.parts)
    assert {offset for offset, each in enumerate(text) if each.isalnum()} <= named | set(prose.offsets.tolist())


@seeded
@given(st.lists(documents, max_size=3))
def test_given_sentences_are_taken_as_they_are(texts):
    assert [sentence.text for sentence in as_sentences(texts)] == texts


@pytest.mark.parametrize("unit", ["[12] ", "[1]", ". ", ".", "(a. ", "*1", "1\n", "A, ", "a-\n", "\f", "TARN, J.\n"])
def test_long_runs_are_read_to_their_end(unit):
    """A parser that took quadratic time over these would stall the suite."""
    assert split_sentences(f"The fee was {unit * 20_000}\n\nIt was not due.")[-1].text.endswith("was not due.")

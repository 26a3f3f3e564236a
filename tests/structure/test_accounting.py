"""Nothing vanishes: every word is in an opinion's sentence or in a named part."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from modeling_memsum.document import Part
from modeling_memsum.structure.parsing import parse_document

SET_ASIDE = {"caption", "syllabus", "headnotes", "counsel", "byline", "vote", "notice", "appendix", "furniture"}
SET_ASIDE |= {"footnote", "call", "page", "paragraph"}
PARAGRAPHS = [
    *("SUPREME COURT OF VERIDIA", "ADA PELL, Appellant,", "v.", "No. 31-208", "Bo Tarn, Port Alder, for appellant."),
    *("Before MARLOWE and QUILL, JJ.", "Syllabus", "OPINION", "ORDER MODIFYING OPINION", "DISSENT", "On Rehearing"),
    *("JUSTICE MARLOWE delivered the opinion of the Court.", "QUILL, J., dissenting.", "PER CURIAM.", "TARN, J."),
    *("Opinion by Judge Marlowe", "QUILL, Circuit Judge,", "concurring:", "LUND, J., dissents with reasons."),
    *("The clerk charged the owner a fee that was not due.", "We reverse.", "I dissent.", "AFFIRMED", "II", "the fee"),
    *("We concur:", "QUILL and TARN, JJ., concur.", "/s/ Ada Marlowe", "By the Court.—Judgment affirmed.", "Notes"),
    *("1 . It was paid.", "[1] It was paid.", "*", "* It was paid.", "APPENDIX", "Do not publish.", "- 2 -", "*12"),
]
GAPS = ["\n\n", "\n\n", "\n\n", "\n", " ", "\n\f"]
pieces = st.lists(st.tuples(st.sampled_from(PARAGRAPHS), st.sampled_from(GAPS)), max_size=30)
tags = st.tuples(st.sampled_from(["opinion", "byline", "counsel"]), st.integers(0, 30), st.integers(1, 9))


@settings(max_examples=400)
@given(pieces, st.lists(tags, max_size=3))
def test_every_word_is_in_a_sentence_or_a_named_part(pieces, tags):
    text = "".join(paragraph + gap for paragraph, gap in pieces)
    offset = lambda count: sum(len(paragraph + gap) for paragraph, gap in pieces[:count])  # noqa: E731
    tagged = [Part(role, offset(first), offset(first + count)) for role, first, count in tags]
    document = parse_document(text, tagged=sorted(tagged, key=lambda part: part.start))
    sentences = [sentence for opinion in document.opinions for sentence in opinion.sentences]
    named = [
        part for part in document.parts if part.role in SET_ASIDE and (part not in tagged or part.role != "byline")
    ]
    left = list(text)
    for part in named:
        left[part.start : part.end] = " " * (part.end - part.start)
    for sentence in sentences:
        words = re.findall(r"\w+", sentence.text)
        assert all(word in words for word in re.findall(r"\w+", "".join(left[sentence.start : sentence.end])))
        left[sentence.start : sentence.end] = " " * (sentence.end - sentence.start)
    assert not re.search(r"\w", "".join(left))
    assert [part.start for part in document.parts] == sorted(part.start for part in document.parts)


def test_each_part_has_its_name():
    parts = [
        ("caption", "COURT OF APPEALS OF VERIDIA\n\nADA PELL, Appellant, v. CITY OF WICK, Appellee.\n\nSyllabus"),
        ("syllabus", "A clerk may charge no fee that the statute does not allow."),
        ("counsel", "Bo Tarn, Port Alder, for appellant."),
        ("byline", "MARLOWE, J."),
        (None, "The clerk charged the owner a fee that was not due. We reverse."),
        ("vote", "QUILL and TARN, JJ., concur."),
        ("notice", "Do not publish."),
        ("footnote", "1 . The fee was nine dollars.\n\nIt was paid in coin."),
        ("footnote", "2 . The clerk gave a receipt."),
        ("appendix", "APPENDIX\n\nThe statute provides that no fee is due from any owner."),
    ]
    text = "\n\n".join(words for _, words in parts)
    found = parse_document(text).parts
    assert [(part.role, text[part.start : part.end]) for part in found] == [part for part in parts if part[0]]
    assert [part.label for part in found if part.role == "footnote"] == ["1", "2"]

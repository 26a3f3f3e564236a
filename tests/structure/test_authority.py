import pytest

from modeling_memsum.structure.authority import authority_for
from modeling_memsum.text.sentences import split_sentences

RULE = "A permit that renews each year is property."
CASE = "Ash v. Elm, 12 Ald. 34, 36 (1990)."
OTHER = "Oak v. Fir, 9 Ald. 1 (1980)."


@pytest.mark.parametrize(
    ("text", "authority"),
    [
        (f"{RULE} {CASE} The town disagrees with that.", CASE),
        (f"{RULE} See {CASE} But see {OTHER}", f"See {CASE} But see {OTHER}"),
        (f"{RULE} The town relies on {CASE}", None),
        (f"{RULE}\n\nII\n\nThe town disagrees with that.", None),
        (f"Notice must come first. {CASE} {RULE} Id., at 37.", f"Id., at 37. [{CASE}]"),
        (f"Notice must come first. {CASE[:-1]}; {OTHER} {RULE} Id., at 37.", "Id., at 37."),
        (f"Notice must come first. {CASE} We said so again in {OTHER} {RULE} Id., at 3.", "Id., at 3."),
    ],
)
def test_a_sentence_keeps_the_citations_that_follow_it(text, authority):
    sentences = split_sentences(text)
    assert authority_for(sentences, [sentence.text for sentence in sentences].index(RULE)) == authority

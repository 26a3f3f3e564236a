"""The shipped classifier, on fictional cases."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from dataset_scripts.docket_entries.scdb import ISSUE_AREAS
from modeling_memsum import InputError, IssueAreaTokenizer, load_classifier
from modeling_memsum.classifier.tokenization_issue_area import word_ids
from modeling_memsum.loading import CHECKPOINTS
from modeling_memsum.structure.parsing import parse_document

SUMMARIES = {
    "Criminal Procedure": "Police searched the driver's trunk without a warrant, so the evidence is suppressed.",
    "Civil Rights": "The county's new voting districts dilute the votes of racial minorities.",
    "First Amendment": "An ordinance that bans leaflets in the park abridges the freedom of speech.",
    "Unions": "The employer committed an unfair labor practice by refusing to bargain with the union.",
    "Economic Activity": "The ferry lines' price fixing agreement violates the Sherman Act.",
    "Federal Taxation": "The taxpayer may not deduct the loss from gross income under the Internal Revenue Code.",
}


@pytest.fixture(scope="module")
def classify():
    return load_classifier(device="cpu")


def test_it_names_the_area_of_a_line(classify):
    assert [answer["label"] for answer in classify(list(SUMMARIES.values()))] == list(SUMMARIES)


def test_it_is_small_and_has_the_fourteen_areas(classify):
    assert sum(path.stat().st_size for path in (CHECKPOINTS / "classifier").iterdir()) <= 15_000_000
    ranked = classify(SUMMARIES["Unions"], top_k=None)
    assert sorted(answer["label"] for answer in ranked) == sorted(ISSUE_AREAS)
    assert sum(answer["score"] for answer in ranked) == pytest.approx(1)
    assert classify([SUMMARIES["Unions"]], top_k=2) == [ranked[:2]]


def test_it_reads_to_the_end(classify):
    assert classify("zzyzx " * 100_000 + SUMMARIES["Unions"])[0]["label"] == "Unions"


def test_it_is_unsure_of_a_text_that_says_nothing(classify):
    assert all(answer["score"] < 0.6 for answer in classify(["zzyzx", "The weather was pleasant all week."]))


def test_every_form_of_a_document_gets_one_answer(classify):
    text = SUMMARIES["Unions"]
    forms = [{"text": text}, {"sentences": [text]}, parse_document(text), text.upper(), text.replace(" ", "\r\n")]
    assert classify(forms) == classify(text) * len(forms) == list(classify(iter(forms)))
    assert classify([]) == []


def test_a_padded_batch_through_the_tokenizer_agrees(classify):
    texts = list(SUMMARIES.values())
    with torch.no_grad():
        logits = classify.model(**classify.tokenizer(texts, padding=True, return_tensors="pt")).logits
    assert logits.softmax(dim=1).amax(dim=1).tolist() == pytest.approx([a["score"] for a in classify(texts)], abs=1e-5)


@pytest.mark.parametrize(
    ("document", "options", "message"),
    [
        (" \n…", {}, "no text"),
        (["A strike.", None], {}, "Document 2: .* not NoneType"),
        ({"sentences": "A strike."}, {}, "list of strings"),
        ("A strike.", {"top_k": 0}, "top_k"),
        ("A strike.", {"focus": "overview"}, "Unknown option"),
    ],
)
def test_bad_input(classify, document, options, message):
    with pytest.raises(InputError, match=message):
        classify(document, **options)


def test_a_summarizer_is_refused():
    with pytest.raises(InputError, match="not a classifier"):
        load_classifier(CHECKPOINTS / "summarizer")


def test_words():
    assert IssueAreaTokenizer().tokenize("Ofﬁcers—juris\xaddiction, 467 U. S. 837") == [
        *("officer", "jurisdi", "467", "u", "s", "837")
    ]


@given(st.text())
def test_the_fast_ids_are_the_tokenizers(text):
    tokenizer = IssueAreaTokenizer()
    assert tokenizer.convert_tokens_to_ids(tokenizer._tokenize(text)) == word_ids(text).tolist()
    assert (word_ids(text) > 0).all()

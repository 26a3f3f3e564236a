from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling_memsum import InputError

EXAMPLE = (Path(__file__).parents[2] / "examples" / "fictional-opinion.txt").read_text(encoding="utf-8")

WORDS = "the court statute ferry owner hold notice hearing county due process not must that we"
words = st.sampled_from(WORDS.split())
sentences = st.lists(words, min_size=4, max_size=25).map(lambda chosen: "The " + " ".join(chosen) + " today.")
texts = st.lists(sentences, min_size=1, max_size=30).map(" ".join)
foci = st.sampled_from(["brief", "overview", "key-passages"])


def picks(result):
    return [[(s["position"], s["rank"]) for s in opinion["sentences"]] for opinion in result["opinions"]]


def test_the_example_gets_a_summary_for_each_opinion(summarize):
    (result,) = summarize(EXAMPLE)
    assert [opinion["kind"] for opinion in result["opinions"]] == ["majority", "dissent"]
    assert result["summary_text"] == result["opinions"][0]["summary_text"]
    assert "hold" in result["summary_text"]
    assert all(0 < len(opinion["summary_text"]) < len(EXAMPLE) / 3 for opinion in result["opinions"])


def test_the_foci_differ(summarize):
    overview, passages = (summarize(EXAMPLE, focus=focus, num_sentences=5)[0] for focus in ("overview", "key-passages"))
    assert overview["summary_text"] != passages["summary_text"]


@settings(max_examples=30)
@given(texts, foci)
def test_sentences_lead_back_to_the_source_and_ranks_are_a_permutation(summarize, text, focus):
    chosen = summarize(text, focus=focus)[0]["opinions"][0]["sentences"]
    assert chosen
    assert [text[s["start"] : s["end"]] for s in chosen] == [s["text"] for s in chosen]
    assert sorted(s["rank"] for s in chosen) == list(range(1, len(chosen) + 1))
    assert [s["position"] for s in chosen] == sorted({s["position"] for s in chosen})
    assert all(0 <= s["score"] <= 1 for s in chosen)


@settings(max_examples=30)
@given(st.lists(sentences, min_size=1, max_size=30), foci, st.integers(1, 45), st.integers(1, 200))
def test_budgets_are_honoured(summarize, given, focus, count, budget):
    exact = summarize({"sentences": given}, focus=focus, num_sentences=count)[0]
    everything = summarize({"sentences": given}, num_sentences=len(given))[0]["opinions"][0]["sentences"]
    eligible = [each for each in everything if focus != "key-passages" or each["voice"] == "court"]
    assert len(everything) == len(given) and len(exact["opinions"][0]["sentences"]) == min(count, len(eligible))
    bounded = summarize({"sentences": given}, focus=focus, max_words=budget)[0]["summary_text"]
    assert len(bounded.split()) <= budget
    assert bounded or budget < min(len(sentence.split()) for sentence in given)


@settings(max_examples=15)
@given(st.lists(texts, min_size=2, max_size=5), foci)
def test_batch_and_order_change_no_pick(summarize, documents, focus):
    documents = [*documents, EXAMPLE]
    alone = [picks(summarize(document, focus=focus)[0]) for document in documents]
    assert [picks(result) for result in summarize(documents, focus=focus)] == alone
    assert [picks(result) for result in summarize(documents[::-1], focus=focus, batch_size=2)] == alone[::-1]


def test_threads_change_no_pick(summarize):
    documents = [EXAMPLE[: len(EXAMPLE) * tenths // 10] for tenths in range(3, 11)]
    expected = [picks(result) for result in summarize(documents)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda document: picks(summarize(document)[0]), documents)) == expected
    before = torch.get_num_threads()
    torch.set_num_threads(before + 1)
    try:
        assert [picks(result) for result in summarize(documents)] == expected
    finally:
        torch.set_num_threads(before)


def test_every_sentence_of_a_long_opinion_is_a_candidate(summarize):
    given = [f"Witness {number} then left the room." for number in range(600)]
    chosen = summarize({"sentences": given}, num_sentences=600)[0]["opinions"][0]["sentences"]
    assert [sentence["text"] for sentence in chosen] == given


def test_a_higher_threshold_gives_a_longer_summary(summarize):
    lengths = [len(picks(summarize(EXAMPLE, stop_threshold=threshold)[0])[0]) for threshold in (0, 0.5, 0.95)]
    assert 1 == lengths[0] < lengths[1] < lengths[2]


@pytest.mark.parametrize("text", ["The judgment is affirmed.", "Affirmed."])
def test_one_sentence_is_its_own_summary(summarize, text):
    assert summarize(text)[0]["summary_text"] == text


def test_every_form_of_input(summarize):
    from datasets import Dataset

    expected = summarize([EXAMPLE, EXAMPLE])
    rows = Dataset.from_dict({"text": [EXAMPLE, EXAMPLE]})
    for documents in ((EXAMPLE, EXAMPLE), iter([EXAMPLE, EXAMPLE]), rows["text"], rows):
        assert list(summarize(documents)) == expected
    assert summarize([]) == []


@pytest.mark.parametrize(
    ("document", "options", "message"),
    [
        ("", {}, "no text"),
        (" \n", {}, "no text"),
        ({"sentences": []}, {}, "no text"),
        ({"sentences": ["We affirm."] * 200_001}, {}, "limit of 200,000 sentences"),
        ({"sentences": "One. Two."}, {}, "list of strings"),
        (None, {}, "not NoneType"),
        (["Fine text here.", ""], {}, "Document 2"),
        ("Text.", {"focus": "facts"}, "overview or key-passages"),
        ("Text.", {"num_sentences": 0}, "at least 1"),
        ("Text.", {"max_words": 2.5}, "whole number"),
        ("Text.", {"stop_threshold": 2}, "between 0 and 1"),
        ("Text.", {"max_length": 50}, "Unknown option"),
    ],
)
def test_bad_input_names_the_cause(summarize, document, options, message):
    with pytest.raises(InputError, match=message):
        summarize(document, **options)

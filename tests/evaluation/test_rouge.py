import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from modeling_memsum.evaluation.rouge import bigram_recall, rouge

WORDS = ["The", "court's", "courts", "held", "holding", "dying", "agreed", "§", "1983", "U.S.", "naïve", "“due”", "—"]
summaries = st.lists(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join), max_size=5)
GOOGLE = RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=True)


@settings(derandomize=True, deadline=None)
@given(summaries, summaries)
def test_scores_are_those_of_rouge_score(summary, reference):
    expected = GOOGLE.score("\n".join(reference), "\n".join(summary))
    assert rouge(summary, reference) == pytest.approx([score.fmeasure for score in expected.values()])
    assert bigram_recall(summary, reference) == pytest.approx(expected["rouge2"].recall)


def test_a_line_break_does_not_split_a_sentence():
    reference = ["The lease ended and rent was due."]
    assert rouge(["Rent was due\nand the lease ended."], reference) == rouge(
        ["Rent was due and the lease ended."], reference
    )

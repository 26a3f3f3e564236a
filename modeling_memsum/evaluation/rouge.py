"""ROUGE as the benchmark defines it: F1, Porter stemming, and the summary-level L."""

from collections.abc import Sequence

from rouge_score_rs import RougeScorer
from rouge_score_rs.tokenizers import DefaultTokenizer

_SCORER = RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=True)
_BIGRAM_SCORER = RougeScorer(["rouge2"], use_stemmer=True)

stemmed_tokens = DefaultTokenizer(use_stemmer=True).tokenize


def rouge(summary: Sequence[str], reference: Sequence[str]) -> tuple[float, float, float]:
    """ROUGE-1, ROUGE-2 and ROUGE-L F1, from 0 to 1, of two lists of sentences."""
    scores = _SCORER.score(_one_a_line(reference), _one_a_line(summary))
    return scores["rouge1"].fmeasure, scores["rouge2"].fmeasure, scores["rougeLsum"].fmeasure


def bigram_recall(summary: Sequence[str], reference: Sequence[str]) -> float:
    """ROUGE-2 recall, from 0 to 1."""
    return _BIGRAM_SCORER.score(_one_a_line(reference), _one_a_line(summary))["rouge2"].recall


def _one_a_line(sentences: Sequence[str]) -> str:
    # rougeLsum takes each line for a sentence, so a line break inside one would change the score.
    return "\n".join(sentence.replace("\n", " ") for sentence in sentences)

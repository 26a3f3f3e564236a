"""sumy's LexRank and TextRank, with its English stemmer and stop words, on sentences that are already split."""

import re
from collections.abc import Sequence
from typing import Any

from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

LEXRANK, TEXTRANK = LexRankSummarizer(Stemmer("english")), TextRankSummarizer(Stemmer("english"))
LEXRANK.stop_words = TEXTRANK.stop_words = get_stop_words("english")


class _Words:
    """Stands in for sumy's tokenizer, which needs a download from NLTK."""

    to_words = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*").findall


def rank(summarizer: Any, sentences: Sequence[str]) -> list[int]:
    """Every sentence's index, best first."""
    ranking: list[int] = []

    # sumy returns document order, but hands its ranking to whatever chooses the length.
    def choose(ranked: list[Any]) -> list[Any]:
        ranking.extend(sentence.order for sentence in ranked)
        return []

    summarizer(ObjectDocumentModel([Paragraph([Sentence(text, _Words) for text in sentences])]), choose)
    return ranking

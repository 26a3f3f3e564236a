"""Okapi BM25 over one opinion's sentences, with Porter's stems and our stop words."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import log

from nltk.stem.porter import PorterStemmer

from modeling_memsum.summarizer.asking.lexicon import STOP_WORDS
from modeling_memsum.summarizer.asking.terms import words_of
from modeling_memsum.text.sentences import as_sentences

_K1, _B, _PICKS = 1.2, 0.75, 5
_stem = cache(PorterStemmer().stem)


def _stems(text: str) -> Counter[str]:
    return Counter(_stem(word) for word in words_of(text) if word not in STOP_WORDS)


def bm25(sentences: Sequence[str], query: str, needs_all: bool = False) -> list[int]:
    """The best few that a summary could take. With `needs_all`, none unless the opinion has every word of the query."""
    bags = {index: _stems(one.text) for index, one in enumerate(as_sentences(sentences)) if one.selectable}
    counts = {term: sum(term in bag for bag in bags.values()) for term in _stems(query)}
    if needs_all and not all(counts.values()):
        return []
    mean_length = sum(bag.total() for bag in bags.values()) / len(bags)
    rarity = {term: log(1 + (len(bags) - count + 0.5) / (count + 0.5)) for term, count in counts.items()}

    def score(index: int) -> float:
        bag = bags[index]
        damping = _K1 * (1 - _B + _B * bag.total() / mean_length)
        return sum(rarity[term] * bag[term] * (_K1 + 1) / (bag[term] + damping) for term in counts)

    return sorted(filter(score, bags), key=score, reverse=True)[:_PICKS]

"""A user's subject, and how much each sentence of an opinion has to do with it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ...document import Sentence
from ...errors import InputError
from .lexicon import ALIKE_NAMES, ENDING_WORDS, FRAMING_WORDS, NAMING_WORDS, STOP_WORDS
from .terms import term_of, words_of

_MAX_CHARACTERS = 1000
_FRAMING = re.compile(f"(?:{'|'.join(word.removesuffix('e') for word in FRAMING_WORDS)})(?:e|e?s|ed|ing)?")
_FRAMING_WEIGHT = 0.1
# By the number of a query's terms: the share of it that one passage must have. A longer query has more stray words.
_NEEDED_SHARES = {2: 0.9, 3: 0.6}
_LEAST_SHARE = 0.45
# And the share that the whole opinion must have.
_IN_OPINION = 0.6
# Two terms make a phrase if they are no more words apart than this, not counting stop words.
_PHRASE_REACH = 2
# A word that is this far down the vocabulary is no coincidence, even outside a phrase.
_RARE = 3500
# What a term gains by being in a phrase, the neighbours' share in a sentence's relevance, and how that fades.
_PHRASE, _CONTEXT, _FADING = 0.15, 0.4, 0.7

Words = dict[str, str]
"""A query's words by their terms, in order."""


class Subject:
    def __init__(self, query: Any) -> None:
        if not isinstance(query, str):
            raise InputError(f'about must be a string, such as "qualified immunity", not {query!r}.')
        if len(query) > _MAX_CHARACTERS:
            raise InputError(f"about must be at most {_MAX_CHARACTERS:,} characters: name the subject in a few words.")
        spelled = words_of(query)
        self.is_name = STOP_WORDS.intersection(spelled) <= {"of", "to", "the"}
        """Such as "statute of frauds", whose words an opinion would keep together."""
        self.heads = set(_heads_of_names(spelled))
        self.tails = {word for before, word in pairwise(spelled) if word in ENDING_WORDS and _is_key(before)}
        words = _telling_words(query)
        # "What did the court decide?" has no subject, but "wills" has.
        if not (words and (self.is_name or self._key_terms(words).any())):
            raise InputError(f'about must name a subject, such as "qualified immunity"; {query!r} names none.')
        self.wordings = [words, *_other_wordings(words)]

    def relevance(self, sentences: Sequence[Sentence], vocabulary: Mapping[str, int]) -> np.ndarray:
        """From 0 to 1 for each sentence. All are 0 if the opinion has nothing on the subject."""
        terms = [[term_of(word) for word in words_of(one.text) if word not in STOP_WORDS] for one in sentences]
        return np.max([self._relevance(words, terms, vocabulary) for words in self.wordings], 0)

    def _relevance(self, words: Words, sentences: list[list[str]], vocabulary: Mapping[str, int]) -> np.ndarray:
        present, phrased = _occurrences(list(words), sentences)
        # A vocabulary is in order of frequency, so a rarer word has a higher id.
        ids = np.array([vocabulary.get(word, len(vocabulary)) for word in words.values()])
        is_rare = (ids > _RARE) & [word.isalpha() for word in words.values()]
        is_key = self._key_terms(words)
        if is_key.sum() == 1 and not is_rare[is_key].any():
            is_key |= [word in self.tails for word in words.values()]
        is_key |= not is_key.any()
        weights = np.log(ids.clip(100, 10_000) / 20) * np.where(is_key, 1, _FRAMING_WEIGHT)

        # Key terms may meet in a sentence by chance, but hardly in a phrase, or with a rare word among them.
        is_telling = (phrased @ is_key > 1) | (present @ (is_rare & is_key) > 0)
        if not self.is_name:
            is_telling |= present[:, is_key].all(1)
        if not _is_addressed(present[:, is_key], weights[is_key], is_telling, self.is_name):
            return np.zeros(len(sentences))

        # A term that is all over this opinion does not tell its parts apart.
        own = (present + _PHRASE * phrased) @ (weights * np.log1p(len(sentences) / (present.sum(0) + 1)) ** 2)
        around = _spread(own[:, None], _FADING ** np.abs(np.arange(-6, 7)))[:, 0]
        return (1 - _CONTEXT) * own / own.max() + _CONTEXT * around / around.max()

    def _key_terms(self, words: Words) -> np.ndarray:
        """False for a word that only frames the subject, as "claim" does in "negligence claim"."""
        return np.array([word in self.heads or _is_key(word) for word in words.values()])


def _is_key(word: str) -> bool:
    return not (word in STOP_WORDS or _FRAMING.fullmatch(word))


def _heads_of_names(query: list[str]) -> Iterator[str]:
    for before, word, after in zip(["the", *query], query, query[1:], strict=False):
        opens_name = before in STOP_WORDS and (after == "of" or after not in STOP_WORDS)
        if word in NAMING_WORDS and (opens_name or after[0].isdigit()):
            yield word


def _telling_words(query: str) -> Words:
    return {term_of(word): word for word in words_of(query) if word not in STOP_WORDS}


def _other_wordings(words: Words) -> Iterator[Words]:
    for line in ALIKE_NAMES.splitlines():
        names, _, narrower = ([_telling_words(name) for name in part.split(",")] for part in line.partition(">"))
        if used := next((name for name in names if name.keys() <= words.keys()), None):
            rest = {term: word for term, word in words.items() if term not in used}
            yield from (name | rest for name in (*names, *narrower) if name and name is not used)


def _is_addressed(present: np.ndarray, weights: np.ndarray, is_telling: np.ndarray, is_name: bool) -> bool:
    """Whether the key terms meet in enough sentences: more if one is missing, or their meeting tells little."""
    shares, anywhere = weights / weights.sum(), present.any(0)
    if len(shares) == 1 or anywhere @ shares < _IN_OPINION:
        return bool(anywhere.all())
    nearby = np.maximum(present, 0.5 * _spread(present, np.ones(5)).clip(max=1))
    meet = (present.sum(1) > 1) & (nearby @ shares >= _NEEDED_SHARES.get(len(shares), _LEAST_SHARE))
    if not is_name:  # In "Was the evidence suppressed?", one word is most of the subject.
        meet |= (present * shares).max(1) >= _IN_OPINION
    needed = 3 if not (meet & is_telling).any() else 1 if anywhere.all() else 2
    return bool(meet.sum() >= needed)


def _occurrences(terms: list[str], sentences: list[list[str]]) -> tuple[np.ndarray, np.ndarray]:
    """[sentences, terms]: whether the sentence has the term, and whether in a phrase with another."""
    columns = {term: column for column, term in enumerate(terms)}
    present, phrased = np.zeros((2, len(sentences), len(terms)))
    for row, sentence in enumerate(sentences):
        last_place, last_column = -_PHRASE_REACH - 1, 0
        for place, term in enumerate(sentence):
            while term not in columns and "(" in term:  # 12(b)(6) is part of 12(b).
                term = term.rpartition("(")[0]
            if (column := columns.get(term)) is not None:
                present[row, column] = 1
                if column != last_column and place - last_place <= _PHRASE_REACH:
                    phrased[row, [column, last_column]] = 1
                last_place, last_column = place, column
    return present, phrased


def _spread(values: np.ndarray, kernel: np.ndarray) -> np.ndarray:
    """Each row as a weighted sum of those around it."""
    padded = np.pad(values, ((len(kernel) // 2,) * 2, (0, 0)))
    return np.lib.stride_tricks.sliding_window_view(padded, len(kernel), axis=0) @ kernel

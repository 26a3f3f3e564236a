"""Exact ROUGE-1 and ROUGE-2 of many extracts of one opinion, from n-gram counts that are taken once."""

from collections.abc import Sequence
from itertools import chain, repeat

import numpy as np

from .rouge import stemmed_tokens

Extract = Sequence[int]
"""Distinct sentence indices, in any order. An extract is always scored in document order."""


class RougeTable:
    """Gives the F1 that `rouge` gives, the bigrams that straddle two sentences included.

    The reference's n-grams are numbered from 1; 0 stands for all that it lacks. The arrays over sentences end with an
    empty sentence, which pads extracts and stands for "no neighbour".
    """

    def __init__(self, sentences: Sequence[str], reference: Sequence[str]) -> None:
        self.size = len(sentences)
        word_ids: dict[str, int] = {}
        reference_words = np.array(
            [word_ids.setdefault(word, len(word_ids) + 1) for word in stemmed_tokens(" ".join(reference))], dtype=int
        )
        self._reference_length = len(reference_words)
        self._bigram_ids = np.zeros((len(word_ids) + 1,) * 2, dtype=np.int32)
        self._bigram_ids[reference_words[:-1], reference_words[1:]] = np.arange(1, len(reference_words))

        tokens: list[list[str]] = [*map(stemmed_tokens, sentences), []]
        self._lengths = np.array([len(sentence) for sentence in tokens])
        words = np.fromiter(map(word_ids.get, chain(*tokens), repeat(0)), dtype=int)
        owners = np.repeat(np.arange(len(tokens)), self._lengths)
        inside = owners[:-1] == owners[1:]
        self._unigrams = _Counts(words, owners, reference_words, len(tokens))
        self._bigrams = _Counts(
            self._bigram_ids[words[:-1], words[1:]][inside],
            owners[1:][inside],
            self._bigram_ids[reference_words[:-1], reference_words[1:]],
            len(tokens),
        )

        ends, padded = np.cumsum(self._lengths), np.append(words, 0)
        self._first = np.where(self._lengths, padded[ends - self._lengths], 0)
        self._last = np.where(self._lengths, padded[ends - 1], 0)

    def score(self, extracts: Sequence[Extract]) -> np.ndarray:
        """ROUGE-1 and ROUGE-2 F1 of each extract, shaped (extracts, 2)."""
        picks = self._pad(extracts)
        words, bigrams = self._lacking(picks)
        return self._f1(self._unigrams.matches(words), self._bigrams.matches(bigrams), self._lengths[picks].sum(1))

    def score_additions(self, extracts: Sequence[Extract]) -> np.ndarray:
        """The same for each extract with each sentence added, shaped (extracts, sentences, 2).

        Adding a sentence that the extract already has leaves its score as it is.
        """
        picks = self._pad(extracts)
        words, bigrams = self._lacking(picks)
        picked = np.zeros((len(picks), self.size + 1), dtype=bool)
        picked[np.arange(len(picks))[:, None], picks] = True
        adds = ~picked & (self._lengths > 0)
        bigram_gains = self._bigrams.gains(bigrams) + self._seam_gains(picks, picked, bigrams)
        return self._f1(
            self._unigrams.matches(words)[:, None] + adds * self._unigrams.gains(words),
            self._bigrams.matches(bigrams)[:, None] + adds * bigram_gains,
            self._lengths[picks].sum(1)[:, None] + adds * self._lengths,
        )[:, :-1]

    def _pad(self, extracts: Sequence[Extract]) -> np.ndarray:
        """A row an extract: its sentences that have words, in document order, then the empty one at least once."""
        padding = [self.size] * (max(map(len, extracts), default=0) + 1)
        picks = np.array([[*extract, *padding[len(extract) :]] for extract in extracts], dtype=int).reshape(
            -1, len(padding)
        )
        return np.sort(np.where(self._lengths[picks], picks, self.size))

    def _lacking(self, picks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """How many more of each word and bigram the reference has than each extract."""
        bigrams = self._bigrams.lacking(picks)
        seams = self._bigram_ids[self._last[picks[:, :-1]], self._first[picks[:, 1:]]]
        np.subtract.at(bigrams, (np.arange(len(picks))[:, None], seams), 1)
        return self._unigrams.lacking(picks), bigrams

    def _seam_gains(self, picks: np.ndarray, picked: np.ndarray, lacking: np.ndarray) -> np.ndarray:
        """A sentence set between two others breaks the bigram that joined them, and makes two new ones."""
        rows, sentences = np.arange(len(picks))[:, None], np.arange(self.size + 1)
        slots = picked.cumsum(1) - picked
        # `take` on flat indices is several times faster than indexing by two arrays.
        before, after = self._last[picks[:, np.arange(-1, picks.shape[1] - 1)]], self._first[picks]
        slots += rows * picks.shape[1]
        broken = self._bigram_ids[before, after].take(slots)
        side, width = len(self._bigram_ids), lacking.shape[1]
        left = self._bigram_ids.take((before * side).take(slots) + self._first)
        right = self._bigram_ids.take(self._last * side + after.take(slots))
        extract_starts, sentence_starts = rows * width, sentences * width

        def room(bigram: np.ndarray) -> np.ndarray:
            return lacking.take(extract_starts + bigram) - self._bigrams.counts.take(sentence_starts + bigram)

        return (
            (room(left) + (left == broken) > 0).astype(int)
            + (room(right) + (right == broken) - (right == left) > 0)
            - (room(broken) >= 0)
        )

    def _f1(self, words: np.ndarray, bigrams: np.ndarray, length: np.ndarray) -> np.ndarray:
        both = length + self._reference_length
        return np.stack([2 * words / np.maximum(both, 1), 2 * bigrams / np.maximum(both - 2, 1)], axis=-1)


class _Counts:
    """How often each sentence has each of the reference's n-grams, for one n."""

    def __init__(self, grams: np.ndarray, owners: np.ndarray, reference: np.ndarray, sentences: int) -> None:
        self.wanted = np.bincount(reference, minlength=1).astype(np.int32)
        self.counts = np.zeros((sentences, len(self.wanted)), dtype=np.int32)
        np.add.at(self.counts.reshape(-1), owners * len(self.wanted) + grams, np.int32(1))
        # min(count, lacking) is the number of levels k that both exceed, so all gains are one matrix product.
        depths = np.minimum(self.counts.max(0), self.wanted)
        self._grams = np.repeat(np.arange(len(depths)), depths)
        self._levels = (np.arange(len(self._grams)) - (np.cumsum(depths) - depths)[self._grams]).astype(np.int32)
        self._supplies = (self.counts.T[self._grams] > self._levels[:, None]).astype(np.float32)

    def lacking(self, picks: np.ndarray) -> np.ndarray:
        lacking = self.wanted - self.counts[picks.T].sum(0, dtype=np.int32)
        lacking[:, 0] = -2  # So far below zero that no seam's n-gram 0 counts as made or broken.
        return lacking

    def matches(self, lacking: np.ndarray) -> np.ndarray:
        return self.wanted.sum() - np.maximum(lacking, 0).sum(1)

    def gains(self, lacking: np.ndarray) -> np.ndarray:
        return (lacking.take(self._grams, axis=1) > self._levels).astype(np.float32) @ self._supplies

"""What the compact network is told beside the words: how they recur, and where each sentence stands."""

from collections.abc import Sequence

import numpy as np

from ..document import Sentence

NUM_TOKEN_FEATURES = 14
NUM_SENTENCE_FEATURES = 10
PARAGRAPH_FEATURES = slice(6, 9)

_MIXER = np.uint64(0x9E3779B97F4A7C15)


def extend_ngrams(keys: np.ndarray, stems: np.ndarray, distance: int) -> np.ndarray:
    """Keys of the n-grams that end at each word, each lengthened by the word `distance` before it."""
    earlier = np.zeros_like(stems)
    earlier[distance:] = stems[:-distance]
    return keys * _MIXER + earlier


def recurrence(stems: np.ndarray, sentence_ids: np.ndarray) -> dict[str, np.ndarray]:
    """How each token's unigram, bigram and trigram recur in the opinion. Punctuation (stem 0) is in no n-gram."""
    words = np.flatnonzero(stems != 0)
    features = np.zeros((12, len(stems)), np.float32)
    ids, occurrences, ranks = np.zeros((3, 2, len(stems)), np.int64)
    keys = word_stems = stems[words]
    counting = np.arange(1, len(words) + 1)
    half_logs = (np.log(counting) / 2).astype(np.float32)
    for n in range(3):
        if n:
            keys = extend_ngrams(keys, word_stems, n)
        order, opens_group = _group(keys)
        tokens = words[order]
        group, first, after = _runs(opens_group)
        occurrence, last, places = counting - first, after - 1, (tokens / len(stems)).astype(np.float32)
        columns = half_logs[last - first], half_logs[occurrence - 1], places[first], places[last]
        for row, column in zip(features[4 * n :], columns, strict=False):
            row[tokens] = column
        if n < 2:
            ids[n][tokens] = group
            occurrences[n][tokens] = occurrence
            ranks[n][tokens] = counting - _runs(opens_group | _changes(sentence_ids[tokens]))[1]
    return {"features": features, "ngram_ids": ids, "ngram_occurrences": occurrences, "ngram_ranks": ranks}


def _group(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A stable order that brings equal keys together, and where each run of them opens."""
    # With the position in the low bits, the far quicker unstable sort of values does a stable argsort's job.
    position_bits = np.uint64(len(keys).bit_length())
    packed = np.sort((keys * _MIXER) >> position_bits << position_bits | np.arange(len(keys), dtype=np.uint64))
    hashes = packed >> position_bits
    return (packed - (hashes << position_bits)).view(np.int64), _changes(hashes)


def _changes(values: np.ndarray) -> np.ndarray:
    """Where a run of equal values opens."""
    opens_run = np.ones(len(values), bool)
    opens_run[1:] = values[1:] != values[:-1]
    return opens_run


def _runs(opens_run: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each place: the number of its run, from 1, where that opens, and where the next one does."""
    numbers = opens_run.astype(np.int64).cumsum()
    bounds = np.concatenate([opens_run.nonzero()[0], [len(opens_run)]])
    return numbers, bounds[numbers - 1], bounds[numbers]


def inside_quotation(opens: np.ndarray, closes: np.ndarray, longest: int = 200) -> np.ndarray:
    """Whether each token follows an open quotation mark, by no more than `longest` tokens in case it never closes."""
    positions = np.arange(1, len(opens) + 1)
    opened = np.maximum.accumulate(positions * opens)
    return (opened > np.maximum.accumulate(positions * closes)) & (positions - opened <= longest)


def sentence_features(sentences: Sequence[Sentence], lengths: np.ndarray) -> np.ndarray:
    """One row a sentence, from its place, its length in words and the paragraph breaks around it."""
    count = len(sentences)
    index = np.arange(count)
    starts = np.array([sentence.starts_paragraph for sentence in sentences])
    has_paragraphs = starts[1:].any()
    columns = (
        index / count,
        np.log1p(index) / 3,
        np.log(count - index) / 3,
        np.log1p(lengths) - 3,
        lengths / 50,
        np.full(count, np.log1p(lengths.sum()) - 8),
        np.full(count, has_paragraphs),
        starts & has_paragraphs,
        np.append(starts[1:], True) & has_paragraphs,
        [sentence.selectable and not sentence.is_filler for sentence in sentences],
    )
    return np.array(columns, np.float32).T.clip(max=4)

"""Words as the authors' checkpoints expect them: lower-cased, split at white space, and dropped if unknown."""

from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from ..document import Sentence

END = "<eos>"
SENTENCE_TOKENS = 100
"""The authors cut or pad each sentence to this many tokens, its end mark included."""


def known_words(text: str, vocab: Mapping[str, int]) -> list[str]:
    return [word for word in text.lower().split() if word in vocab]


def encode_known_words(sentences: Sequence[Sentence], vocab: Mapping[str, int]) -> dict[str, np.ndarray]:
    tokens = [[*known_words(sentence.text, vocab)[: SENTENCE_TOKENS - 1], END] for sentence in sentences]
    blank = np.array([not sentence.text.strip() for sentence in sentences])
    # Of sentences that come already split, and so have no offsets, the authors' code may pick any.
    selectable = np.array([sentence.selectable or sentence.start is None for sentence in sentences])
    return {
        "input_ids": np.fromiter(map(vocab.__getitem__, chain.from_iterable(tokens)), np.int64),
        "sentence_ids": np.repeat(np.arange(len(tokens)), [len(sentence) for sentence in tokens]),
        "blank": blank,
        "selectable": selectable & ~blank,
    }

"""Word vectors in GloVe's text format: a word a line, and then its numbers."""

import numpy as np
import torch

from modeling_memsum.errors import InputError
from modeling_memsum.records.files import open_bytes
from modeling_memsum.summarizer.tokenization_memsum import (
    CLOSE_QUOTE,
    OPEN_QUOTE,
    PAD,
    RESERVED,
    normalize,
    split_words,
)

_QUOTES = {"``": OPEN_QUOTE, "''": CLOSE_QUOTE}  # As GloVe's tokenizer wrote them.


def read_word_vectors(path: str, limit: int | None = None) -> tuple[list[str], torch.Tensor]:
    """A vocabulary of at most `limit`, in the file's order, and its vectors. An unknown word gets their mean.

    Words that our tokenizer would cut up are left out, and of those that differ only in case, the first is kept.
    """
    vectors: dict[str, np.ndarray] = {}
    size, kept = 0, len(RESERVED)
    with open_bytes(path) as file:
        for number, line in enumerate(file, 1):
            fields = line.removeprefix(b"\xef\xbb\xbf").split()
            if not fields or (not size and len(fields) == 2 and all(map(bytes.isdigit, fields))):
                continue  # word2vec's and fastText's files open with their counts.
            size = size or len(fields) - 1
            vector = _vector(fields, size, number)
            word = b" ".join(fields[:-size]).decode(errors="replace")
            word = _QUOTES.get(word) or normalize(word)
            if word not in vectors and split_words(word) == [word]:
                vectors[word], kept = vector, kept + (word not in RESERVED)
            if limit and kept >= limit:
                break
        if not vectors:
            raise InputError("it has no word vectors")
    mean: np.ndarray = np.mean(list(vectors.values()), axis=0)
    words = [*RESERVED, *(word for word in vectors if word not in RESERVED)]
    vectors[PAD] = np.zeros_like(mean)
    return words, torch.from_numpy(np.stack([vectors.get(word, mean) for word in words]))


def _vector(fields: list[bytes], size: int, number: int) -> np.ndarray:
    try:
        if 0 < size < len(fields) and np.isfinite(vector := np.array(fields[-size:], np.float32)).all():
            return vector
    except ValueError:
        pass
    raise InputError(f"line {number} is not a word and its vector; give one of GloVe's text files, unzipped")

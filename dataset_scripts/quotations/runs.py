"""Texts as hashed runs of words, which survive a change of case, punctuation or [b]rackets."""

import string
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

RUN = 5
"""Words in a run."""

_KEPT = (string.ascii_lowercase + string.digits).encode()
_TO_WORDS = bytes(byte if byte in _KEPT else ord(" ") for byte in bytes(range(256)).lower())
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Runs(NamedTuple):
    hashes: NDArray[np.uint64]
    owners: NDArray[np.int32]
    """The index of the text that each run stands in."""


def words_of(text: str) -> list[bytes]:
    plain = text.replace("--", " ").replace("’", "").encode("ascii", "replace")
    return plain.translate(_TO_WORDS, b"[]'-").split()


def runs_of(texts: Sequence[str]) -> Runs:
    words = [words_of(text) for text in texts]
    codes = np.fromiter((crc32(word) for text in words for word in text), np.uint64)
    owners = np.repeat(np.arange(len(words), dtype=np.int32), [len(text) for text in words])
    count = max(len(codes) - RUN + 1, 0)
    hashes = np.zeros(count, np.uint64)
    for position in range(RUN):
        hashes = (hashes + codes[position : position + count]) * _MIXER
    inside = owners[:count] == owners[RUN - 1 :]
    return Runs(hashes[inside], owners[:count][inside])

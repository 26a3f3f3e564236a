"""Hashes by which an opinion and its labelled sentences are known again, though the labels hold none of their words."""

import base64
import hashlib
import re
import unicodedata
from collections.abc import Sequence

_LETTERS = 32
"""How much of each end of a sentence is hashed."""
_HALF = 3
"""Characters of base 64 for each end."""
_NO_LETTER = re.compile("[^a-z]+")


def checksum(sentences: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(sentences).encode(errors="replace")).hexdigest()[:16]


def fingerprint(sentence: str) -> str:
    """A hash of its opening and one of its close. Only letters count: copies differ in page marks and note calls."""
    letters = _NO_LETTER.sub("", unicodedata.normalize("NFKD", sentence).lower()).encode()
    ends = (hashlib.blake2s(end, digest_size=3).digest() for end in (letters[:_LETTERS], letters[-_LETTERS:]))
    return "".join(base64.b64encode(end).decode()[:_HALF] for end in ends)


def locate(wanted: str, near: float, copy: Sequence[str]) -> list[int]:
    """The sentences of `copy` that hold the one with that fingerprint: one, the two ends where it was cut, or none.

    Of several alike, as an opinion repeats itself, the nearest to the index `near` is taken.
    """
    opens = [index for index, found in enumerate(copy) if found[:_HALF] == wanted[:_HALF]]
    closes = [index for index, found in enumerate(copy) if found[_HALF:] == wanted[_HALF:]]
    whole = [[index] for index in opens if copy[index] == wanted]
    cut = [[first, last] for first in opens for last in (first + 1, first + 2) if last in closes]
    joined = [[index] for index in opens + closes]
    return min(whole or cut or joined, key=lambda indices: abs(indices[0] - near), default=[])

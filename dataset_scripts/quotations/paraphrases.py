"""What a case says when it cites another, and which sentence of the cited case says most nearly the same."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from .citations import Citation, Page

Terms = tuple[int, ...]
"""The hashes of a text's stems and of their pairs."""

_CLAUSE_END = re.compile(r"""[.?](?<=[a-z)]{3}.)["”'’]* (?=[A-Z"“(\[])|[.;](?<=[\d)].) (?=[A-Z"“a-z])|\n""")
# The first letters of a word in lower case, which leaves out the names of cases and reporters.
_STEM = re.compile(rb"(?<![A-Za-z])([a-z]{3,6})[a-z]*")
_EMPTY_STEMS = frozenset(
    b"also and any are been but citing cited concur dissen for from had has have its opinio quotin see such supra than "
    b"that the their there these this those upon was were when where which who with would".split()
)
_FEWEST_STEMS = 5
_CLAUSES_BACK = 6
"""How far a string of citations can stand from what it supports."""
_LEAST_SIMILARITY = 0.05
"""Low, since even then the nearest sentence is quoted elsewhere far more often than its neighbours are."""


def citing_clauses(text: str, citations: Sequence[Citation]) -> dict[Page, set[Terms]]:
    """The clause that each citation stands in, and the one before if the citation opens its own."""
    starts = [0, *(end.end() for end in _CLAUSE_END.finditer(text)), len(text)]
    known: dict[int, Terms] = {}

    def clause(index: int) -> Terms:
        if index not in known:
            known[index] = terms_of(text[starts[index] : starts[index + 1]])
        return known[index]

    clauses: dict[Page, set[Terms]] = defaultdict(set)
    for offset, page in citations:
        index = bisect_right(starts, offset) - 1
        clauses[page].add(clause(index))
        if offset - starts[index] > 300 or terms_of(text[starts[index] : offset]):
            continue
        for earlier in reversed(range(max(index - _CLAUSES_BACK, 0), index)):
            if clause(earlier):
                clauses[page].add(clause(earlier))
                break
    return {page: found - {()} for page, found in clauses.items()}


def terms_of(text: str) -> Terms:
    """Empty for a text with too few words to be compared."""
    stems = [crc32(stem) for stem in _STEM.findall(text.encode("ascii", "ignore")) if stem not in _EMPTY_STEMS]
    if len(stems) < _FEWEST_STEMS:
        return ()
    return tuple({*stems, *((31 * first + second) & 0xFFFFFFFF for first, second in pairwise(stems))})


def nearest_sentences(sentences: Sequence[str], clauses: Sequence[Sequence[int]]) -> Iterator[tuple[int, int]]:
    """`(clause, sentence)` for each clause's best sentence, by the cosine of their TF-IDF vectors."""
    texts = [*map(terms_of, sentences), *clauses]
    ends = np.cumsum([0, *map(len, texts)])
    vocabulary, columns = np.unique(
        np.concatenate([np.array(terms, np.uint32) for terms in texts]), return_inverse=True
    )
    frequencies = np.bincount(columns[: ends[len(sentences)]], minlength=len(vocabulary))
    weights = np.log((len(sentences) + 2) / (frequencies + 1))[columns]
    owners = np.repeat(np.arange(len(texts)), np.diff(ends))
    weights /= np.sqrt(np.bincount(owners, weights**2))[owners]
    vectors = csr_array((weights, columns, ends), shape=(len(texts), len(vocabulary)))
    own = vectors[: len(sentences)].T.tocsr()
    for first in range(0, len(clauses), 1000):
        similarity = (vectors[len(sentences) + first :][:1000] @ own).toarray()
        for clause in np.flatnonzero(similarity.max(axis=1) >= _LEAST_SIMILARITY).tolist():
            yield first + clause, int(similarity[clause].argmax())

"""Which sentences of a case a quotation was taken from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .finding import quoted_spans
from .runs import RUN, Runs, runs_of

_FILTER_BITS = 20
_SHIFT = np.uint64(64 - _FILTER_BITS)
_LEAST_SHARE = 0.4
"""Of a quotation's runs. Below it, two texts only share a stock phrase."""
_LEAST_WORDS = 7
"""Fewer words of a sentence are a term of art, such as "clear and present danger", and not a passage."""


class Match(NamedTuple):
    quotation: int
    sentence: int
    is_original: bool
    """False where the sentence is itself quoting these words, from a statute or an earlier case."""


class Matcher:
    def __init__(self, sentences: Sequence[str], text: str) -> None:
        """`text` is the same words, one paragraph a line."""
        runs = runs_of(sentences)
        order = runs.hashes.argsort(kind="stable")
        self.hashes, self.sentences = runs.hashes[order], runs.owners[order]
        self.borrowed = set(runs_of([text[start:end] for start, end in quoted_spans(text)]).hashes.tolist())
        # Nearly all of a later case's runs come from elsewhere, and this table turns them away at once.
        self.filter = np.zeros(1 << _FILTER_BITS, bool)
        self.filter[self.hashes >> _SHIFT] = True

    def matches(self, quotations: Runs) -> Iterator[Match]:
        hits = np.flatnonzero(self.filter[quotations.hashes >> _SHIFT])
        enough = _LEAST_SHARE * np.bincount(quotations.owners)
        counts = np.bincount(quotations.owners[hits], minlength=len(enough))
        for quotation in np.flatnonzero((counts > 0) & (counts >= enough)).tolist():
            hashes = quotations.hashes[hits[quotations.owners[hits] == quotation]]
            firsts, lasts = (self.hashes.searchsorted(hashes, side).tolist() for side in ("left", "right"))
            found = defaultdict(set)
            for run, first, last in zip(hashes.tolist(), firsts, lasts, strict=True):
                for sentence in self.sentences[first:last].tolist():
                    found[sentence].add(run)
            yield from self._assign(quotation, found)

    def _assign(self, quotation: int, found: dict[int, set[int]]) -> Iterator[Match]:
        """An opinion repeats its phrases, so each run goes to the one sentence that has most of the quotation."""
        taken: set[int] = set()
        for sentence in sorted(found, key=lambda sentence: (-len(found[sentence]), sentence)):
            runs = found[sentence] - taken
            if 2 * len(runs) > len(found[sentence]) and len(runs) + RUN - 1 >= _LEAST_WORDS:
                taken |= runs
                yield Match(quotation, sentence, 2 * len(runs & self.borrowed) < len(runs))

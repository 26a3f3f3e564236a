"""A user's subject, and how much each sentence of an opinion has to do with it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...document import Sentence
from ...errors import InputError
from .terms import term_of, words_of

MAX_CHARACTERS = 1000
_STOP_WORDS = frozenset(
    """a about above after again against all also am an and any anything are aren as at be because been before being
    between both but by can cannot could couldn did didn do does doesn doing don during each either for from had has
    have having he her here him his how i if in into is isn it its may me might more most must my no nor not of off on
    only or other our out over please regarding concerning s said say says shall she should so some such tell than that
    the their them then there these they this those through to too under until up upon us v versus very vs was wasn we
    were what when where whether which while who whom whose why with within without would you your""".split()  # noqa: SIM905
)
# These frame a question, or name a kind of subject. They count for little beside any other word.
_FRAMING = frozenset(
    map(
        term_of,
        """address analysis apply argue argument case claim conclude court decide decision defense discuss doctrine err
        error explain find get happen held hold holding issue judge law legal majority dissent make mean mention need
        opinion proper question require rule section show standard test think treat usc valid violate will""".split(),  # noqa: SIM905
    )
)
_FRAMING_WEIGHT = 0.15
# The share of the subject that the opinion must have, and that one passage of it must.
_IN_OPINION, _IN_PASSAGE = 0.7, 0.6
# Two of the subject's terms make a phrase if no further apart than this.
_PHRASE_REACH = 3
_PHRASE, _CONTEXT, _FADING = 0.3, 0.4, 0.7


class Subject:
    def __init__(self, query: Any) -> None:
        if not isinstance(query, str):
            raise InputError(f'about must be a string, such as "qualified immunity", not {query!r}.')
        if len(query) > MAX_CHARACTERS:
            raise InputError(f"about must be at most {MAX_CHARACTERS:,} characters: name the subject in a few words.")
        self.words = {term_of(word): word for word in words_of(query) if word not in _STOP_WORDS}
        """By term, in the query's order."""
        if not self.words:
            raise InputError(f'about must name a subject, such as "qualified immunity"; {query!r} names none.')

    def relevance(self, sentences: Sequence[Sentence], vocabulary: Mapping[str, int]) -> np.ndarray:
        """From 0 to 1 for each sentence, the best having 1. All are 0 if the opinion has nothing on the subject."""
        present, phrased = self._occurrences(sentences)
        weights = self._weights(vocabulary)
        near = np.maximum(present, 0.5 * _spread(present, np.ones(3)).clip(max=1))
        if present.any(0) @ weights < _IN_OPINION or (near @ weights).max() < _IN_PASSAGE:
            return np.zeros(len(sentences))
        # A term that is all over this opinion does not tell its parts apart.
        weights = weights * np.log1p(len(sentences) / (present.sum(0) + 1)) * present.any(0)
        own = (present + _PHRASE * phrased) @ weights
        around = _spread(own[:, None], _FADING ** np.abs(np.arange(-6, 7)))[:, 0]
        relevance = (1 - _CONTEXT) * own / own.max() + _CONTEXT * around / around.max()
        return relevance / relevance.max()

    def _weights(self, vocabulary: Mapping[str, int]) -> np.ndarray:
        """Each term's share of the subject. A vocabulary is in order of frequency, so a rarer word has a higher id."""
        ids = np.array([vocabulary.get(word, len(vocabulary)) for word in self.words.values()])
        weights = np.log(ids.clip(100, 10_000) / 30) * [_FRAMING_WEIGHT if t in _FRAMING else 1 for t in self.words]
        return weights / weights.sum()

    def _occurrences(self, sentences: Sequence[Sentence]) -> tuple[np.ndarray, np.ndarray]:
        """[sentences, terms]: whether the sentence has the term, and whether close to another of the subject's."""
        columns = {term: column for column, term in enumerate(self.words)}
        present, phrased = np.zeros((2, len(sentences), len(columns)))
        for row, sentence in enumerate(sentences):
            last_place, last_column = -_PHRASE_REACH - 1, 0
            for place, term in enumerate(map(term_of, words_of(sentence.text))):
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

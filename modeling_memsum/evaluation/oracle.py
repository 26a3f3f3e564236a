"""The extracts that score best against a reference: Algorithm 1 of Bauer et al., and its beam form."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .rouge_table import RougeTable

# Well under the smallest real difference between two scores, and well over rounding error.
_MIN_GAIN = 1e-12


class Episode(NamedTuple):
    indices: list[int]
    """In order of extraction."""
    score: float
    """The mean of ROUGE-1 and ROUGE-2 F1."""


def oracle_episodes(
    sentences: Sequence[str],
    reference: Sequence[str],
    beam: int = 2,
    max_episodes: int = 8,
    max_sentences: int | None = None,
    selectable: Sequence[bool] | None = None,
) -> list[Episode]:
    """Distinct extracts that no further sentence improves, best first; none if `reference` shares no word.

    Each extract branches into its `beam` best additions, and the best `max_episodes` branches go on.
    At `beam=1` this is the greedy Algorithm 1.
    """
    table = RougeTable(sentences, reference)
    allowed = np.ones(len(sentences)) if selectable is None else np.asarray(selectable, dtype=float)
    growing, finished = [Episode([], 0.0)] if len(sentences) else [], []
    while growing and len(growing[0].indices) != max_sentences:
        additions = table.score_additions([episode.indices for episode in growing])
        scores = (additions[..., 0] + additions[..., 1]) / 2 * allowed
        branches: dict[frozenset[int], Episode] = {}
        for episode, options in zip(growing, scores, strict=True):
            better = _branch(episode, options, beam)
            if not better:
                finished.append(episode)
            for branch in better:
                branches.setdefault(frozenset(branch.indices), branch)
        growing = _best(list(branches.values()), max_episodes)
    return _best([episode for episode in finished + growing if episode.indices], max_episodes)


def _branch(episode: Episode, scores: np.ndarray, beam: int) -> list[Episode]:
    """The best additions that raise the score, the earlier sentence first on a tie. Uses up `scores`."""
    branches: list[Episode] = []
    while len(branches) < beam and scores[index := int(scores.argmax())] > episode.score + _MIN_GAIN:
        branches.append(Episode([*episode.indices, index], float(scores[index])))
        scores[index] = 0
    return branches


def _best(episodes: list[Episode], count: int) -> list[Episode]:
    return sorted(episodes, key=lambda episode: -episode.score)[:count]

"""What each system picks from the benchmark's rows: a model's pipeline, the baselines, and the oracle."""

import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..records import Row
from .figures import KEY_PASSAGES, has_key_passages
from .oracle import oracle_episodes


class Picked(NamedTuple):
    """The last two arguments of `figures`."""

    overviews: list[list[int]]
    key_passages: list[list[int]]


def model(summarize: Callable[..., Any], rows: Sequence[Row]) -> Picked:
    """The model chooses the length of its overviews."""

    def picks(wanted: Sequence[Any], **options: Any) -> list[list[int]]:
        documents = [{"sentences": row["sentences"]} for row, want in zip(rows, wanted, strict=True) if want]
        results = iter(summarize(documents, **options))
        return [_positions(next(results)) if want else [] for want in wanted]

    return Picked(
        picks([row["syllabus"] for row in rows], focus="overview"),
        picks([has_key_passages(row) for row in rows], focus="key-passages", num_sentences=KEY_PASSAGES),
    )


def lead(rows: Sequence[Row]) -> Picked:
    return _cut([list(range(len(row["sentences"]))) for row in rows], 10)


def at_random(rows: Sequence[Row]) -> Picked:
    sample = random.Random(0).sample
    return _cut([sample(range(len(row["sentences"])), len(row["sentences"])) for row in rows], 10)


def lexrank(rows: Sequence[Row]) -> Picked:
    from .graph_ranking import LEXRANK, rank  # Needs the `benchmark` extra.

    return _cut([rank(LEXRANK, row["sentences"]) for row in rows], 7)


def textrank(rows: Sequence[Row]) -> Picked:
    from .graph_ranking import TEXTRANK, rank

    return _cut([rank(TEXTRANK, row["sentences"]) for row in rows], 5)


def oracle(rows: Sequence[Row]) -> Picked:
    """Sees the references: the greedy extract against the syllabus, and the most quoted sentences."""
    most_quoted = [sorted(row["quoted"], key=lambda pair: -pair[1])[:KEY_PASSAGES] for row in rows]
    return Picked([greedy_extract(row) for row in rows], [[index for index, _ in pairs] for pairs in most_quoted])


def greedy_extract(row: Row) -> list[int]:
    episodes = oracle_episodes(row["sentences"], row["syllabus"], beam=1)
    return episodes[0].indices if episodes else []


def _cut(rankings: list[list[int]], length: int) -> Picked:
    return Picked([ranking[:length] for ranking in rankings], [ranking[:KEY_PASSAGES] for ranking in rankings])


def _positions(result: dict[str, Any]) -> list[int]:
    ranked = sorted(result["opinions"][0]["sentences"], key=lambda sentence: sentence["rank"])
    return [sentence["position"] for sentence in ranked]

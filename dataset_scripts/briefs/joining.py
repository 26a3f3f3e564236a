"""Finds the labelled opinions among a user's copies by their words alone, so no file needs a particular name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from modeling_memsum.evaluation.briefs import SENTENCE_COLUMNS
from modeling_memsum.records import Row

from .fingerprints import checksum, fingerprint, locate
from .label_files import labelled_indices

_SAME_SHARE = 0.4
"""Of the labelled sentences, how many must be whole in a copy that is worth a closer look,"""
_FOUND_SHARE = 0.85
"""and how many must then be found there, whole or not."""
_LONGEST_RATIO = 2


class Copy(NamedTuple):
    sentences: list[str]
    paragraph_starts: list[int]


class Joined(NamedTuple):
    row: Row
    is_exact: bool
    """Whether the sentences are the very ones that were labelled."""
    found: float = 1.0
    """The share of the labelled sentences that the copy has."""


def join(labels: Sequence[Row], copies: Iterable[Copy]) -> dict[str, Joined]:
    """The best copy of each labelled opinion that has one, by id."""
    by_checksum, by_fingerprint = defaultdict(list), defaultdict(list)
    for number, label in enumerate(labels):
        by_checksum[label["checksum"]].append(label)
        for each in set(label["fingerprints"].split()):
            by_fingerprint[each].append(number)
    best: dict[str, Joined] = {}
    for copy in copies:
        if same := by_checksum.get(checksum(copy.sentences)):
            best |= {label["id"]: Joined({**label, **copy._asdict()}, True) for label in same}
            continue
        prints = [fingerprint(sentence) for sentence in copy.sentences]
        for number, count in Counter(number for each in set(prints) for number in by_fingerprint.get(each, ())).items():
            label = labels[number]
            if count >= _SAME_SHARE * len(label["fingerprints"].split()) and (moved := _moved(label, copy, prints)):
                best[label["id"]] = max(best.get(label["id"], moved), moved, key=lambda joined: joined[1:])
    return best


def _moved(label: Row, copy: Copy, prints: Sequence[str]) -> Joined | None:
    """The labels on a copy that is split otherwise, or None if it is not that opinion, or lacks the holding."""
    stretch = len(prints) / label["length"]
    if not 1 / _LONGEST_RATIO <= stretch <= _LONGEST_RATIO:
        return None
    wanted = zip(labelled_indices(label), label["fingerprints"].split(), strict=True)
    places = {index: locate(each, index * stretch, prints) for index, each in wanted}
    found = sum(map(bool, places.values())) / len(places)
    columns = {
        column: list(dict.fromkeys(place for index in label[column] for place in places[index]))
        for column in SENTENCE_COLUMNS
    }
    if found < _FOUND_SHARE or (label["holding"] and not columns["holding"]):
        return None
    return Joined({**label, **columns, **copy._asdict()}, False, found)

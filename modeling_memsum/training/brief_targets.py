"""What `brief_loss` aims at, from a row's labels or from a teacher's reading of the row."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..evaluation.briefs import SENTENCE_COLUMNS
from ..summarizer.batching import Arrays
from ..summarizer.brief.reading import COURTS_OWN, OUTCOMES, PRACTICE_AREAS, ROLES, VOICES, Reading, stance_of

_KEY = ROLES.index("key")
_SUPREME_COURT = "Supreme Court of the United States"
_PARAPHRASE_WEIGHT = 0.3


def has_roles(row: Mapping[str, Any]) -> bool:
    """Whether it names sentences by their role or voice. A corpus may use these common words for other columns."""
    lists = (row.get(column) for column in SENTENCE_COLUMNS)
    return any(isinstance(indices, list) and indices and type(indices[0]) is int for indices in lists)


def targets_from_labels(row: Mapping[str, Any]) -> Arrays:
    """A role's sentences are listed best first. A field that the row lacks teaches nothing."""
    count = len(row["sentences"])
    weights = np.zeros((count, len(ROLES)), np.float32)
    for column, role in enumerate(ROLES[:_KEY]):
        for rank, index in enumerate(row.get(role) or ()):
            weights[index, column] = 2 if rank == 0 and role != "disposition" else 1
    voices, traps = np.zeros((count, len(VOICES)), np.float32), np.zeros((count, 1), np.float32)
    if any(row.get(voice) is not None for voice in VOICES[1:]):
        for column, voice in enumerate(VOICES[1:], 1):
            voices[row.get(voice) or [], column] = 1
        voices[:, 0] = ~voices.any(1)
    traps[row.get("traps") or []] = 1
    return _with_key_passages(
        row,
        {
            "role_shares": _shares(weights, 0),
            "role_chances": (weights > 0).astype(np.float32),
            "known_roles": np.array([row.get(role) is not None for role in ROLES], np.float32),
            "voices": _shares(voices, 1),
            "traps": traps,
            **_case_labels(row),
        },
    )


def targets_from_teacher(row: Mapping[str, Any], reading: Reading) -> Arrays:
    """Where the row has its outcome or area, that is trusted over the teacher."""
    return _with_key_passages(
        row,
        {
            "role_shares": _role_shares(reading),
            "role_chances": reading.roles.sigmoid().numpy(),
            "known_roles": np.ones(len(ROLES), np.float32),
            "voices": reading.voices.softmax(1).numpy(),
            "traps": reading.traps.sigmoid().numpy(),
            "outcome": reading.outcome.softmax(0).numpy() * (stance_of(row.get("kind")) == COURTS_OWN),
            "remanded": reading.remanded.sigmoid().numpy(),
            "area": reading.area.softmax(0).numpy(),
            **{name: target for name, target in _case_labels(row).items() if row.get(name) is not None},
        },
    )


def targets_from_both(row: Mapping[str, Any], reading: Reading) -> Arrays:
    """The row's labels, and a model's own `reading` for the fields that it lacks, so that training leaves those be."""
    own, labelled = targets_from_teacher(row, reading), targets_from_labels(row)
    known = np.array([row.get(role) is not None for role in ROLES[:_KEY]] + [False])
    targets = {
        "role_shares": np.where(known, labelled["role_shares"], _role_shares(reading)),
        "role_chances": np.where(known, labelled["role_chances"], reading.roles.sigmoid().numpy()),
        "known_roles": np.ones(len(ROLES), np.float32),
    }
    # A sentence that no label names may still be in a voice that the row does not label.
    possible = own["voices"].clip(min=1e-6) * [True, *(row.get(voice) is None for voice in VOICES[1:])]
    is_named = labelled["voices"][:, 1:].any(1, keepdims=True)
    targets["voices"] = np.where(is_named, labelled["voices"], _shares(possible, 1))
    for name in ("traps", "outcome", "remanded", "area"):
        targets[name] = (own if row.get(name) is None else labelled)[name]
    return targets


def _role_shares(reading: Reading) -> np.ndarray:
    # An opinion that lacks a role, as a dissent lacks a disposition, should not teach which sentence has it.
    return (reading.roles.softmax(0) * reading.roles.sigmoid().sum(0).clamp_max(1)).numpy()


def _case_labels(row: Mapping[str, Any]) -> Arrays:
    return {
        "outcome": _one_hot(row.get("outcome"), OUTCOMES),
        "remanded": np.array([bool(row.get("remanded"))], np.float32),
        "area": _one_hot(row.get("area"), PRACTICE_AREAS),
    }


def quotation_counts(row: Mapping[str, Any], num_sentences: int) -> np.ndarray:
    """For each sentence, how many later cases quote it, and how many paraphrase it: [2, sentences]."""
    table = np.zeros((2, num_sentences), np.float32)
    for counts, column in zip(table, ("quoted", "cited"), strict=True):
        for index, count in row.get(column) or ():
            counts[index] = count
    return table


def _with_key_passages(row: Mapping[str, Any], targets: Arrays) -> Arrays:
    """What later courts quote. That is known for the Supreme Court alone, so another court's rules stand in for it."""
    quoted, cited = quotation_counts(row, len(row["sentences"]))
    if not quoted.any() and row.get("court") != _SUPREME_COURT:
        for name in ("role_shares", "role_chances", "known_roles"):
            targets[name][..., _KEY] = targets[name][..., ROLES.index("rule")]
        return targets
    importance = np.log1p(quoted) + _PARAPHRASE_WEIGHT * np.log1p(cited)
    # An opinion with one quoted sentence says less than one with many.
    trust = np.sqrt(min(importance.sum(), 16)) / 2
    targets["role_shares"][:, _KEY] = trust * _shares(importance, 0)
    targets["role_chances"][:, _KEY] = quoted > 0
    targets["known_roles"][_KEY] = trust / 3
    return targets


def _shares(weights: np.ndarray, axis: int) -> np.ndarray:
    return weights / weights.sum(axis, keepdims=True).clip(min=1e-9)


def _one_hot(value: str | None, values: Sequence[str]) -> np.ndarray:
    return np.array([value == each for each in values], np.float32)

"""What `brief_loss` aims at, from a row's labels or from a teacher's reading of the row."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..summarizer.batching import Arrays
from ..summarizer.brief.reading import COURTS_OWN, OUTCOMES, PRACTICE_AREAS, ROLES, VOICES, Reading, stance_of

_QUOTED = ROLES.index("quoted")
_PARAPHRASE_WEIGHT = 0.3


def targets_from_labels(row: Mapping[str, Any]) -> Arrays:
    """A role's sentences are listed best first. A field that the row lacks teaches nothing."""
    count = len(row["sentences"])
    weights = np.zeros((count, len(ROLES)), np.float32)
    for column, role in enumerate(ROLES[:_QUOTED]):
        for rank, index in enumerate(row.get(role) or ()):
            weights[index, column] = 2 if rank == 0 and role != "disposition" else 1
    voices, traps = np.zeros((count, len(VOICES)), np.float32), np.zeros((count, 1), np.float32)
    if any(row.get(voice) is not None for voice in VOICES[1:]):
        for column, voice in enumerate(VOICES[1:], 1):
            voices[row.get(voice) or [], column] = 1
        voices[:, 0] = ~voices.any(1)
        traps[row.get("traps") or []] = 1
    return _with_quotations(
        row,
        {
            "role_shares": _shares(weights, 0),
            "role_chances": (weights > 0).astype(np.float32),
            "known_roles": np.array([row.get(role) is not None for role in ROLES], np.float32),
            "voices": _shares(voices, 1),
            "traps": traps,
            "outcome": _one_hot(row.get("outcome"), OUTCOMES),
            "remanded": np.array([bool(row.get("remanded"))], np.float32),
            "area": _one_hot(row.get("area"), PRACTICE_AREAS),
        },
    )


def targets_from_teacher(row: Mapping[str, Any], reading: Reading) -> Arrays:
    chances = reading.roles.sigmoid()
    # An opinion that lacks a role, as a dissent lacks a disposition, should not teach which sentence has it.
    shares = reading.roles.softmax(0) * chances.sum(0).clamp_max(1)
    return _with_quotations(
        row,
        {
            "role_shares": shares.numpy(),
            "role_chances": chances.numpy(),
            "known_roles": np.ones(len(ROLES), np.float32),
            "voices": reading.voices.softmax(1).numpy(),
            "traps": reading.traps.sigmoid().numpy(),
            "outcome": reading.outcome.softmax(0).numpy() * (stance_of(row.get("kind")) == COURTS_OWN),
            "remanded": reading.remanded.sigmoid().numpy(),
            "area": reading.area.softmax(0).numpy(),
        },
    )


def _with_quotations(row: Mapping[str, Any], targets: Arrays) -> Arrays:
    quoted, cited = np.zeros((2, len(row["sentences"])), np.float32)
    for counts, column in ((quoted, "quoted"), (cited, "cited")):
        for index, count in row.get(column) or ():
            counts[index] = count
    importance = np.log1p(quoted) + _PARAPHRASE_WEIGHT * np.log1p(cited)
    # An opinion with one quoted sentence says less than one with many.
    trust = np.sqrt(min(importance.sum(), 16)) / 3
    targets["role_shares"][:, _QUOTED] = trust * _shares(importance, 0)
    targets["role_chances"][:, _QUOTED] = quoted > 0
    targets["known_roles"][_QUOTED] = trust / 2
    return targets


def _shares(weights: np.ndarray, axis: int) -> np.ndarray:
    return weights / weights.sum(axis, keepdims=True).clip(min=1e-9)


def _one_hot(value: str | None, values: Sequence[str]) -> np.ndarray:
    return np.array([value == each for each in values], np.float32)

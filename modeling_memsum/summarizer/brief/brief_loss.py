"""How far a `Reading` is from an opinion's labels, or from a teacher's reading of it."""

import torch
from torch import Tensor
from torch.nn import functional

from ..batching import Batch
from .reading import Reading

# In the order of ROLES.
_ROLE_WEIGHTS = (2.0, 0.5, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0)
_VOICE_WEIGHT = 20.0
_CHANCE_WEIGHT = 15.0
_CASE_WEIGHT = 2.0


def brief_loss(reading: Reading, batch: Batch) -> Tensor:
    """The targets are probabilities; `training.brief_targets` makes them. Where all of one are 0, it counts nothing."""
    mask = batch["sentence_mask"][..., None]
    per_sentence = mask / mask.sum(1, keepdim=True)
    # Which sentence has a role is a choice among them all. The second term makes the logits read as chances.
    ranking = -(batch["role_shares"] * reading.roles.masked_fill(~mask, -1e4).log_softmax(1)).sum(1)
    chances = (_binary(reading.roles, batch["role_chances"]) * per_sentence).sum(1) * batch["known_roles"]
    roles = (ranking + _CHANCE_WEIGHT * chances) @ ranking.new_tensor(_ROLE_WEIGHTS)
    has_voices = batch["voices"].sum(2, keepdim=True)
    voices = _choice(reading.voices, batch["voices"])[..., None] + _binary(reading.traps, batch["traps"]) * has_voices
    case = sum(_choice(getattr(reading, name), batch[name]) for name in ("outcome", "area"))
    remanded = _binary(reading.remanded, batch["remanded"])[:, 0] * batch["outcome"].sum(1)
    return (roles + _VOICE_WEIGHT * (voices * per_sentence).sum((1, 2)) + _CASE_WEIGHT * (case + remanded / 2)).mean()


def _choice(logits: Tensor, targets: Tensor) -> Tensor:
    return -torch.sum(targets * logits.log_softmax(-1), -1)


def _binary(logits: Tensor, targets: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")

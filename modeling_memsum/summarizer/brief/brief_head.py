"""From the states of an opinion's sentences to a `Reading`, in time linear in their number."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..networks.onednn_linear import Linear
from .reading import OUTCOMES, PRACTICE_AREAS, ROLES, STANCES, VOICES, Reading

_NUM_DIGESTS = 8
# Few sentences have any one role.
_PRIOR_LOGIT = -4


def attend(scores: Tensor, mask: Tensor) -> Tensor:
    """For `scores` [opinions, sentences, heads], each head's softmax over the real sentences."""
    return scores.float().masked_fill(~mask[..., None], -1e4).softmax(1)


def sentence_logits(outputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The roles, voices and traps of a `Reading`."""
    roles, voices, traps = outputs.float().split([len(ROLES), len(VOICES), 1], -1)
    return roles + _PRIOR_LOGIT, voices, traps + _PRIOR_LOGIT


class Digest(nn.Module):
    """One state for a whole opinion, each slice of which is drawn from the sentences that it attends to."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.attention = nn.Linear(size, _NUM_DIGESTS)

    def forward(self, sentences: Tensor, mask: Tensor) -> Tensor:
        weights = attend(self.attention(sentences), mask).to(sentences.dtype)
        return (sentences.unflatten(2, (_NUM_DIGESTS, -1)) * weights[..., None]).sum(1).flatten(1)


class ContextLayer(nn.Module):
    """Reads each sentence beside its neighbours at one distance, and in the light of the whole opinion."""

    def __init__(self, size: int, distance: int, dropout: float) -> None:
        super().__init__()
        self.distance = distance
        self.norm = nn.LayerNorm(size)
        self.near = Linear(3 * size, size)
        self.digest = Digest(size)
        self.whole = nn.Linear(size, 2 * size)
        self.dropout = nn.Dropout(dropout)
        self.output = Linear(size, size)

    def forward(self, sentences: Tensor, mask: Tensor) -> Tensor:
        states = self.norm(sentences) * mask[..., None]
        padded = functional.pad(states, (0, 0, self.distance, self.distance))
        near = self.near(torch.cat([padded[:, : -2 * self.distance], states, padded[:, 2 * self.distance :]], -1))
        gain, shift = self.whole(self.digest(states, mask))[:, None].chunk(2, -1)
        return sentences + self.output(self.dropout(functional.gelu(torch.addcmul(shift, near, 1 + gain))))


class BriefHead(nn.Module):
    def __init__(self, size: int, num_layers: int, dropout: float) -> None:
        super().__init__()
        self.stances = nn.Embedding(len(STANCES), size)
        self.layers = nn.ModuleList(ContextLayer(size, 2**layer, dropout) for layer in range(num_layers))
        self.norm = nn.LayerNorm(size)
        self.dropout = nn.Dropout(dropout)
        self.sentence = nn.Linear(size, len(ROLES) + len(VOICES) + 1)
        self.digest = Digest(size)
        self.ruling = nn.Sequential(nn.Linear(2 * size, size), nn.GELU(), nn.Linear(size, len(OUTCOMES) + 1))
        self.area = nn.Linear(2 * size, len(PRACTICE_AREAS))

    def forward(self, alone: Tensor, states: Tensor, mask: Tensor) -> Reading:
        for layer in self.layers:
            states = layer(states, mask)
        states = self.dropout(self.norm(states))
        roles, voices, traps = sentence_logits(self.sentence(states))
        whole = self.digest(states, mask)
        # The outcome is read from the disposition, and the area from the words of every sentence.
        ruling = (attend(roles[..., ROLES.index("disposition"), None].detach(), mask).to(states.dtype) * states).sum(1)
        topic = (alone * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        outcome, remanded = self.ruling(torch.cat([ruling, whole], -1)).float().split([len(OUTCOMES), 1], -1)
        area = self.area(torch.cat([topic, whole], -1)).float()
        return Reading(roles, voices, traps, outcome, remanded, area)

"""How a sentence stands to those that matter, which is what sets the principal holding apart from a lesser one."""

import torch
from torch import Tensor, nn

from ..batching import Batch
from ..configuration_memsum import MemSumConfig
from ..networks.onednn_linear import Linear
from .brief_head import attend, sentence_logits
from .ngram_uses import NgramUses
from .reading import ROLES, VOICES

_NUM_ECHOES = 4
_ECHOED_ROLES = [ROLES.index(role) for role in ROLES if role not in ("facts", "key")]
# How far a sure ruling or question parts the sentences before it from those after.
_PARTING = 3


def shared_words(importance: Tensor, word_weights: nn.Embedding, batch: Batch) -> Tensor:
    """How many words, and word pairs, each sentence shares with the others, for each of their measures of `importance`.

    `importance` is [opinions, sentences, measures]. The result has logarithms, and is twice as wide.
    """
    shared = []
    for order, column in enumerate(word_weights.weight.T):
        uses = NgramUses(batch, order)
        weights = column.contiguous().index_select(0, uses.of(batch["input_ids"])).float().mul(4).sigmoid()
        shared.append(uses.by_sentence(weights, uses.by_ngram(importance)) - importance * uses.by_sentence(weights))
    totals = torch.cat(shared, -1)
    return (totals * (10 / (batch["sentence_lengths"][..., None] + 5)) + 0.01).log()


def discussion_lengths(partings: Tensor, mask: Tensor) -> Tensor:
    """The logarithm of the share of the opinion since the last parting, and until the next, where those are chances."""

    def since(chances: Tensor, real: Tensor) -> Tensor:
        passed = chances.cumsum(1) - chances
        return (passed.masked_fill(~real[..., None], -1e4).logcumsumexp(1) - passed).clamp_min(0)

    partings = _PARTING * partings * mask[..., None]
    lengths = torch.cat([since(partings, mask), since(partings.flip(1), mask.flip(1)).flip(1)], -1)
    return lengths - mask.sum(1).log()[:, None, None]


class Echoes(nn.Module):
    """Compares each sentence with those that it learns to attend to."""

    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        self.attention = nn.Linear(config.hidden_size, _NUM_ECHOES)
        self.word_weights = nn.Embedding(config.vocab_size, 2)
        self.output = nn.Linear(2 * _NUM_ECHOES, config.hidden_size)

    def forward(self, sentences: Tensor, batch: Batch) -> tuple[Tensor, None]:
        echoes = shared_words(attend(self.attention(sentences), batch["sentence_mask"]), self.word_weights, batch)
        return sentences + self.output(echoes.to(sentences.dtype)), None


class Review(nn.Module):
    """Drafts the roles and voices, and then compares each sentence with the draft's question, holdings and ruling."""

    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        size, num_features = config.hidden_size, 5 * len(_ECHOED_ROLES) + len(ROLES) + len(VOICES) + 6
        self.draft = nn.Sequential(nn.LayerNorm(size), nn.Linear(size, len(ROLES) + len(VOICES) + 1))
        self.word_weights = nn.Embedding(config.vocab_size, 2)
        self.output = nn.Sequential(Linear(num_features, size), nn.GELU(), Linear(size, size))

    def forward(self, sentences: Tensor, batch: Batch) -> tuple[Tensor, tuple[Tensor, Tensor, Tensor]]:
        """The new states, and the draft, which has a loss of its own."""
        mask, draft = batch["sentence_mask"], sentence_logits(self.draft(sentences))
        roles, voices = draft[0].detach(), draft[1].detach()
        shares, chances = attend(roles[..., _ECHOED_ROLES], mask), roles.sigmoid()
        echoes = shared_words(shares, self.word_weights, batch)
        holding, lesser, question = chances[..., :3].unbind(-1)
        features = [
            echoes - (echoes * shares[..., :1]).sum(1, keepdim=True),  # Beside the other likely holdings.
            echoes[..., : len(_ECHOED_ROLES)] / 2,
            2 * shares.cumsum(1) - shares - 1,  # Before each role, or after it.
            (shares + 1e-3).log() / 3 + 1,
            3 * chances,
            voices.softmax(-1),
            discussion_lengths(torch.stack([holding + lesser, lesser, question], -1), mask) + 2,
        ]
        return sentences + self.output(torch.cat(features, -1).to(sentences.dtype)), draft

"""How a briefer's reading steers the extraction."""

import torch
from torch import Tensor

from ..batching import Batch
from ..extraction import Scorer
from .guide import Guide
from .reading import COURTS_OWN, ROLES

# What each part is worth to the court's brief and to a separate opinion's, and how much of that a pick uses up.
_PARTS = {
    "holding": (4.0, 4.0, 1.0),
    "other_holdings": (0.5, 0.3, 0.3),
    "question": (1.0, 0.2, 1.0),
    "facts": (1.0, 0.0, 1.0),
    "history": (0.7, 0.0, 1.0),
    "reason": (1.2, 0.8, 1.0),
    "rule": (0.5, 0.3, 1.0),
}
# A sentence costs its words and this many more.
_OVERHEAD = 60
_BREAK_EVEN = 0.25
_REPETITION = 1.0
_LEANING = 0.5
# The key passages' logit is a mean of the network's and the briefer's, with these weights.
_KEY_PASSAGES = {"network": 0.5, "rule": 0.5, "quoted": 0.0}


class BriefScorer:
    """The holding first. After it, a sentence is worth the parts of a brief that it would add, for its length.

    The history of the extraction is the chance that each part is still missing, and which words have been said.
    """

    def __init__(self, batch: Batch, guide: Guide) -> None:
        self.guide, self.sentence_ids, self.words = guide, batch["sentence_ids"], batch["ngram_ids"][..., 0]
        courts, separate, used_up = guide.court_chance.new_tensor(list(_PARTS.values())).T
        self.worths = torch.where(guide.stance == COURTS_OWN, courts, separate)
        self.chances = guide.reading.roles[..., [ROLES.index(role) for role in _PARTS]].sigmoid()
        self.log_missed = (-self.chances * used_up).clamp_min(-0.99).log1p()
        # The vocabulary is in order of frequency, and common words say nothing of repetition.
        self.word_weights = (batch["token_features"][..., -1] - 0.0).clamp(0, 0.5) * (batch["ngram_ranks"][..., 0] == 1)
        self.weight_totals = self._by_sentence(self.word_weights) + 0.5

        lengths, needed = batch["sentence_lengths"], guide.company.antecedents
        leans = needed != torch.arange(needed.shape[1], device=needed.device)
        cost = (lengths + _OVERHEAD + leans * lengths.gather(1, needed)) / (30 + _OVERHEAD)
        # A sentence that is only probably the court's may be a trap.
        trust = torch.where(guide.is_courts, 1 - 3 * guide.reading.traps[..., 0].sigmoid().clamp_max(0.3), 1)
        self.scale = trust * torch.where(leans, _LEANING, 1) / (cost * _BREAK_EVEN)

    def __call__(self, extracted: Tensor) -> tuple[Tensor, None]:
        picked = extracted[:, 0]
        missing = (self.log_missed * picked[..., None]).sum(1).exp()
        gains = (self.chances * (self.worths * missing)[:, None]).sum(2)
        logits = (gains * self.scale * (1 - self._repeated(picked).square()) ** _REPETITION).clamp_min(1e-9).log()
        logits = torch.where(picked.any(1, keepdim=True), logits, self.guide.holding_logits)
        return logits[:, None], None

    def _repeated(self, picked: Tensor) -> Tensor:
        """The share of each sentence's telling words that the picks already have."""
        uses = picked.float().gather(1, self.sentence_ids)
        said = uses.new_zeros(len(uses), uses.shape[1] + 1).scatter_add_(1, self.words, uses).gather(1, self.words) > 0
        return self._by_sentence(self.word_weights * said) / self.weight_totals

    def _by_sentence(self, values: Tensor) -> Tensor:
        return torch.zeros_like(self.guide.court_chance).scatter_add_(1, self.sentence_ids, values)


def favouring_rules(score: Scorer, guide: Guide) -> Scorer:
    """The network knows what the Supreme Court quotes, and the briefer what any court lays down as law."""
    prior = sum(_KEY_PASSAGES[role] * guide.logits(role)[:, None] for role in ("rule", "quoted"))

    def blended(extracted: Tensor) -> tuple[Tensor, Tensor | None]:
        logits, stop_logits = score(extracted)
        return _KEY_PASSAGES["network"] * logits + prior, stop_logits

    return blended

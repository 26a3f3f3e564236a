"""How a briefer's reading steers the extraction. The figures here were chosen on validation."""

from typing import NamedTuple

import torch
from torch import Tensor

from ..batching import Batch
from ..extraction import Company, Scorer
from .guide import Guide
from .ngram_uses import NgramUses
from .reading import COURTS_OWN, ROLES


class _Part(NamedTuple):
    worth: float
    separate_worth: float
    """In a dissent or concurrence."""
    used_up: float
    """The share of its worth that goes with each pick which has it."""
    repetition: float
    """The higher, the more words it may share with the picks before it, as a question does with its answer."""


_PARTS = {
    "holding": _Part(2.0, 2.5, 1.0, 2),
    "other_holdings": _Part(0.7, 0.3, 0.4, 2),
    "question": _Part(1.2, 0.2, 0.9, 8),
    "facts": _Part(1.6, 0.0, 0.8, 3),
    "history": _Part(1.3, 0.0, 0.9, 8),
    "reason": _Part(1.7, 1.2, 0.8, 3),
    "rule": _Part(0.5, 0.4, 1.0, 3),
}
_TYPICAL_SENTENCES = 130
# Within a digest of this many sentences, making sure of the holding is worth this many times more.
_DIGEST, _DIGEST_GAIN, _SEPARATE_DIGEST_GAIN = 3, 10.0, 3.0
# A sentence with rare words of less weight than this, such as "The claim has no merit", names no subject.
_TELLING = 2.5
# A sentence costs its words and this many more, and must be worth this much for a typical one's cost.
_OVERHEAD, _TYPICAL_WORDS, _BREAK_EVEN = 60, 30, 0.25
# A sentence that needs the one before keeps this share of its worth in a brief, and in an overview loses this logit.
_LEANING, _LEANING_LOGIT = 0.7, 0.3
# A key passage's logit is a weighted mean of the network's and the briefer's, and must pass this to be worth taking.
_NETWORKS_SHARE, _KEY_BREAK_EVEN = 0.15, -1.0


class BriefScorer:
    """The holding first. After it, a sentence is worth the parts of a brief that it would add, for its length.

    The history of the extraction is the chance that each part is still missing, and which words have been said.
    """

    def __init__(self, batch: Batch, guide: Guide) -> None:
        self.guide, self.words = guide, NgramUses(batch, 0)
        courts, separate, used_up, self.repetition = guide.court_chance.new_tensor(list(_PARTS.values())).T
        self.worths = torch.where(guide.stance == COURTS_OWN, courts, separate)
        self.digest_gain = torch.where(guide.stance == COURTS_OWN, _DIGEST_GAIN, _SEPARATE_DIGEST_GAIN)
        self.chances = guide.reading.roles[..., [ROLES.index(role) for role in _PARTS]].sigmoid()
        self.log_missed = (-self.chances * used_up).clamp_min(-0.99).log1p()
        # A token's last feature is its rarity. Common words say nothing of repetition.
        self.word_weights = self.words.of(batch["token_features"][..., -1]).clamp(0, 0.5)
        self.weight_totals = self.words.by_sentence(self.word_weights)[..., 0] + 0.5

        lengths, needed, leans = batch["sentence_lengths"], guide.company.antecedents, ~guide.company.alone
        cost = (lengths + leans * lengths.gather(1, needed) + _OVERHEAD) / (_TYPICAL_WORDS + _OVERHEAD)
        # In a long opinion each chance is spread over more sentences, and the brief would end too soon.
        reach = (batch["sentence_mask"].sum(1, keepdim=True) / _TYPICAL_SENTENCES).clamp_min(1).sqrt()
        subject = (self.weight_totals / _TELLING).clamp_max(1)
        self.scale = subject * torch.where(leans, _LEANING, 1) * reach / (cost * _BREAK_EVEN)

    def __call__(self, extracted: Tensor) -> tuple[Tensor, None]:
        picked = extracted[:, 0]
        missing = (self.log_missed * picked[..., None]).sum(1).exp()
        fresh = 1 - self._repeated(picked)[..., None] ** self.repetition
        count = picked.sum(1, keepdim=True)
        missing[:, :1] *= torch.where(count < _DIGEST, self.digest_gain, 1)
        gains = (self.chances * fresh * (self.worths * missing)[:, None]).sum(2)
        logits = (gains * self.scale).clamp_min(1e-9).log()
        return torch.where(count > 0, logits, self.guide.holding_logits)[:, None], None

    def _repeated(self, picked: Tensor) -> Tensor:
        """The telling words that each sentence shares with the picks, as a share of whichever has fewer."""
        said = self.words.by_ngram(picked.float()[..., None]).sign_()
        fewer = self.weight_totals.minimum((self.weight_totals * picked).sum(1, keepdim=True) + 0.5)
        return self.words.by_sentence(self.word_weights, said)[..., 0] / fewer


def favouring_rules(score: Scorer, guide: Guide) -> Scorer:
    """The network knows what the Supreme Court quotes, and the briefer also what any court lays down as law."""
    prior = (1 - _NETWORKS_SHARE) * guide.logits("key") - _KEY_BREAK_EVEN

    def blended(extracted: Tensor) -> tuple[Tensor, None]:
        return _NETWORKS_SHARE * score(extracted)[0] + prior[:, None], None

    return blended


def favouring_whole(score: Scorer, company: Company) -> Scorer:
    """A network scores a sentence without the cost of the one that it would bring along."""

    def discounted(extracted: Tensor) -> tuple[Tensor, Tensor | None]:
        logits, stop_logits = score(extracted)
        brings_another = ~company.alone & ~extracted[:, 0].gather(1, company.antecedents)
        return logits - _LEANING_LOGIT * brings_another[:, None], stop_logits

    return discounted

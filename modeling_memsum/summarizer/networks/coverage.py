"""The compact network's memory of what a summary has said: how much of the reference each sentence would still add.

The reference is unknown when summarizing, so `CoveragePredictor` estimates how often it uses each of the opinion's
unigrams and bigrams. ROUGE credits the k-th use of an n-gram only if the reference has it k times or more.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..batching import Batch
from ..configuration_memsum import MemSumConfig
from .encoders import Chunk, masked_mean
from .onednn_linear import Linear

LENGTH_POWER = 0.75


def worth(matches: Tensor, lengths: Tensor, break_even: Tensor | float, holding_weight: float) -> Tensor:
    """What each sentence adds to a summary, from its new `matches` [opinions, steps, 3, sentences].

    An F1 score rises when a sentence's share of new matches is above half that score, so each word is charged
    `break_even`. Dividing by nearly the length puts dense sentences before merely long ones.
    """
    unigrams, bigrams, holding = matches.unbind(2)
    return (unigrams + bigrams + holding_weight * holding - break_even * lengths) * (2 * lengths**-LENGTH_POWER)


@dataclass
class Ngrams:
    """The unigram and the bigram that end at each token, as [opinions, 2, tokens]."""

    ids: Tensor
    ranks: Tensor
    sentence_ids: Tensor
    is_word: Tensor
    num_sentences: int

    @classmethod
    def of(cls, batch: Batch) -> "Ngrams":
        ids = batch["ngram_ids"].mT.contiguous()
        ranks = batch["ngram_ranks"].mT.clamp_min(1).float().contiguous()
        return cls(ids, ranks, batch["sentence_ids"], (ids[:, :1] > 0).float(), batch["sentence_mask"].shape[1])

    def pool(self, values: Tensor) -> Tensor:
        """For each token, the sum of `values` [opinions, ..., 2, tokens] over every use of its n-gram."""
        ids = self.ids.view(len(self.ids), *[1] * (values.dim() - 3), 2, -1).expand_as(values)
        return values.new_zeros(*values.shape[:-1], values.shape[-1] + 1).scatter_add_(-1, ids, values).gather(-1, ids)

    def next_use(self, extracted: Tensor) -> Tensor:
        """Which use of its n-gram each token would be, if its sentence joined `extracted` at each step."""
        inside = extracted.float().gather(2, self.sentence_ids[:, None].expand(-1, extracted.shape[1], -1))
        return self.pool(inside[:, :, None].expand(-1, -1, 2, -1)).add_(self.ranks[:, None])

    def sum_by_sentence(self, values: Tensor) -> Tensor:
        """[opinions, steps, channels, tokens] to [opinions, steps, channels, sentences], over words alone."""
        index = self.sentence_ids[:, None, None].expand_as(values)
        totals = values.new_zeros(*values.shape[:-1], self.num_sentences)
        return totals.scatter_add_(-1, index, values * self.is_word[:, None])


@dataclass
class Coverage:
    """P(the reference uses a token's n-gram at least k times) = sigmoid(offset - slope * log k)."""

    ngrams: Ngrams
    offsets: Tensor
    slopes: Tensor
    holding_logits: Tensor
    log_length: Tensor

    @torch.no_grad()
    def new_matches(self, extracted: Tensor) -> Tensor:
        """Expected new unigram, bigram and holding-bigram matches, as [opinions, steps, 3, sentences]."""
        uses = self.ngrams.next_use(extracted)
        holding = self.holding_logits.sigmoid()[:, None] * (uses[:, :, 1:] == 1)
        matches = torch.addcmul(self.offsets[:, None], self.slopes[:, None], uses.log_(), value=-1).sigmoid_()
        return torch.cat([self.ngrams.sum_by_sentence(matches), self.ngrams.sum_by_sentence(holding)], 2)

    def loss(self, batch: Batch) -> Tensor:
        """Cross-entropy of every n-gram against the syllabus and its holding, and the error in the length."""
        length, counts = batch["reference_length"][:, 0], batch["reference_counts"].mT
        uses = batch["ngram_occurrences"].mT.clamp_min(1).float()
        has_holding = counts[:, 2:].amax(2, keepdim=True) > 0
        logits = torch.cat([self.offsets - self.slopes * uses.log(), self.holding_logits], 1)
        targets = torch.cat([counts[:, :2] >= uses, counts[:, 2:] > 0], 1).float()
        errors = functional.binary_cross_entropy_with_logits(logits, targets, reduction="none") * self.ngrams.is_word
        errors = errors[:, :2].sum((1, 2)) + (errors[:, 2:] * has_holding).sum((1, 2))
        length_errors = (self.log_length - length.clamp_min(1).log()).square()
        return ((errors / self.ngrams.is_word.sum((1, 2)).clamp_min(1) + 0.05 * length_errors) * (length > 0)).mean()


class CoveragePredictor(nn.Module):
    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        self.token = Linear(config.embedding_size, config.extractor_size)
        self.context = nn.Linear(config.hidden_size, config.extractor_size, bias=False)
        self.output = nn.Linear(config.extractor_size, 5)
        self.length = nn.Linear(config.hidden_size, 1)

    def forward(self, batch: Batch, chunks: Sequence[Chunk], contexts: Tensor) -> Coverage:
        ngrams, context = Ngrams.of(batch), self.context(contexts).flatten(0, 1)
        outputs = torch.zeros(batch["input_ids"].numel(), 5, device=context.device)
        for chunk in chunks:
            hidden = self.token(chunk.tokens) + context.index_select(0, chunk.rows)
            outputs.index_add_(0, chunk.places, self.output(hidden.relu_()).float() * chunk.mask[:, None])
        outputs = outputs.view(len(contexts), -1, 5).mT.contiguous()
        # Each use of an n-gram adds to the rate at which the reference uses it.
        rates = (outputs[:, :3] - 2).clamp(-15, 5).exp()
        log_rates = ngrams.pool(rates[:, :2]).log()
        holding_logits = ngrams.pool(rates[:, 2:].expand(-1, 2, -1))[:, 1:].log() - 2
        slopes = 1 + functional.softplus(outputs[:, 3:] + log_rates)
        words = batch["sentence_lengths"].sum(1).clamp_min(1)
        log_length = self.length(masked_mean(contexts, batch["sentence_mask"]))[:, 0].float() + (6 * words.sqrt()).log()
        return Coverage(ngrams, slopes * log_rates, slopes, holding_logits, log_length)

"""The default network: MemSum's three encoders and extractor, sized to train and run on a CPU."""

from dataclasses import dataclass
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..batching import Batch
from ..configuration_memsum import FOCI, MemSumConfig
from .coverage import Coverage, CoveragePredictor, worth
from .encoders import GlobalContextLayer, LocalSentenceEncoder

NUM_HISTORY_FEATURES = 15
# Half the sum of a typical overview's ROUGE-1 and ROUGE-2.
_BREAK_EVEN = 0.42


@dataclass
class EncodedOpinions:
    coverage: Coverage
    lengths: Tensor
    selectable: Tensor
    matches: Tensor
    """What each sentence is expected to match when it stands alone, as [opinions, 1, 3, sentences]."""
    sentences: dict[str, tuple[Tensor, ...]]
    """By focus, the part of the extractor's work that no step changes."""


class Extractor(nn.Module):
    """Scores every sentence, and stopping, for one focus."""

    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        size = config.extractor_size
        self.dropout = nn.Dropout(config.dropout)
        self.sentence = nn.Linear(2 * config.hidden_size + 3, 3 * size)
        self.history = nn.Linear(NUM_HISTORY_FEATURES, size, bias=False)
        self.score = nn.Linear(size, 2)
        self.stop = nn.Sequential(nn.Linear(size + 3, size), nn.ReLU(), nn.Linear(size, 1))

    def prepare(self, sentences: Tensor, precisions: Tensor) -> tuple[Tensor, ...]:
        states, queries, memories = self.sentence(torch.cat([self.dropout(sentences), precisions], -1)).chunk(3, -1)
        return states[:, None].contiguous(), queries[:, None].tanh(), memories.tanh()

    def forward(
        self,
        prepared: tuple[Tensor, ...],
        history: Tensor,
        prior: Tensor | float,
        extracted: Tensor,
        remaining: Tensor,
        lengths: Tensor,
    ) -> tuple[Tensor, Tensor]:
        states, queries, memories = prepared
        count = extracted.sum(2, keepdim=True)
        memory = (extracted @ memories / (count + 1))[:, :, None]
        hidden = torch.addcmul(self.history(history) + states, queries, memory).relu_()
        per_sentence, per_word = self.score(hidden).float().unbind(-1)
        logits = torch.addcmul(per_sentence + prior, per_word, lengths.clamp_max(200).sqrt() / 5)
        # Whether to stop turns on the best sentence left.
        best_logit, best = logits.detach().masked_fill(~remaining, -20).max(2, keepdim=True)
        best_hidden = hidden.detach().take_along_dim(best[..., None], 2)[:, :, 0]
        stop_logits = self.stop(torch.cat([best_hidden, best_logit, count.log1p(), count / 10], -1))
        return logits, stop_logits[..., 0].float()


class CompactNetwork(nn.Module):
    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        self.config = config
        self.local_encoder = LocalSentenceEncoder(config)
        self.global_encoder = nn.ModuleList(GlobalContextLayer(config) for _ in range(config.num_global_layers))
        self.coverage = CoveragePredictor(config)
        self.extractors = nn.ModuleDict({focus: Extractor(config) for focus in FOCI})

    @property
    def word_embeddings(self) -> nn.Embedding:
        return self.local_encoder.words

    def encode(self, batch: Batch) -> EncodedOpinions:
        chunks, sentences = self.local_encoder(batch, keep_tokens=True)
        contexts = sentences
        for layer in self.global_encoder:
            contexts = layer(contexts, batch["sentence_mask"])
        coverage = self.coverage(batch, chunks, contexts)
        lengths = batch["sentence_lengths"].clamp_min(1)
        matches = coverage.new_matches(torch.zeros_like(lengths)[:, None])
        both, precisions = torch.cat([sentences, contexts], -1), 4 * matches[:, 0].mT / lengths[..., None]
        prepared = {focus: cast(Extractor, self.extractors[focus]).prepare(both, precisions) for focus in FOCI}
        return EncodedOpinions(coverage, lengths, batch["selectable"], matches, prepared)

    def score(self, opinions: EncodedOpinions, extracted: Tensor, focus: str) -> tuple[Tensor, Tensor]:
        remaining = opinions.selectable[:, None] & ~extracted
        remembered, lengths = extracted.float() * self.config.use_history, opinions.lengths[:, None]
        matches = opinions.coverage.new_matches(remembered)
        history = self._history(opinions, remembered, matches)
        prior = worth(matches, lengths, _BREAK_EVEN, self.config.holding_weight) if focus == "overview" else 0.0
        return self.extractors[focus](opinions.sentences[focus], history, prior, remembered, remaining, lengths)

    def auxiliary_loss(self, opinions: EncodedOpinions, batch: Batch) -> Tensor:
        return opinions.coverage.loss(batch)

    @torch.no_grad()
    def _history(self, opinions: EncodedOpinions, extracted: Tensor, matches: Tensor) -> Tensor:
        """The extraction history as each sentence sees it: [opinions, steps, sentences, features]."""
        lengths, picked = opinions.lengths[:, None, None], extracted[:, :, None]
        log_reference = opinions.coverage.log_length[:, None, None, None]
        fullness = ((picked * lengths).sum(3, keepdim=True) / log_reference.exp()).clamp_max(3)
        # The picks overlap, so their matches lie between what each brings alone and what it would bring again.
        matched = (picked * (opinions.matches + matches)[:, :, :2]).sum(3, keepdim=True) / 2
        rouge = (4 * matched / (log_reference.exp() * (1 + fullness))).clamp_max(4)
        beside = functional.pad(picked, (1, 1))
        features = (
            4 * matches / lengths,
            (matches / 10).clamp_max(10),
            4 * (opinions.matches - matches) / lengths,
            beside[..., :-2],
            beside[..., 2:],
            fullness.expand_as(picked),
            rouge.expand(-1, -1, -1, picked.shape[3]),
            (log_reference - 5.5).expand_as(picked),
        )
        return torch.cat(features, 2).mT

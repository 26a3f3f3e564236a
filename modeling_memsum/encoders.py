"""The compact network's view of an opinion before anything is extracted: each sentence alone, then in context."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .batching import Batch
from .configuration_memsum import MemSumConfig
from .features import NUM_SENTENCE_FEATURES, NUM_TOKEN_FEATURES
from .tokenization_memsum import NUM_SHAPES, RESERVED, UNKNOWN


def flat_index(ids: Tensor, size: int) -> Tensor:
    """Per-opinion ids [opinions, tokens] as row numbers of a table with `size` rows an opinion."""
    return (ids + size * torch.arange(len(ids), device=ids.device)[:, None]).flatten()


class LocalSentenceEncoder(nn.Module):
    """Convolutions over the tokens, then multi-head pooling within each sentence."""

    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        size = config.embedding_size
        self.word_dropout = config.word_dropout
        self.words = nn.Embedding(config.vocab_size, size)
        self.features = nn.Linear(NUM_TOKEN_FEATURES + NUM_SHAPES, size)
        self.convolutions = nn.ModuleList(
            nn.Conv2d(size, size, (1, 3), padding=(0, 2**layer), dilation=(1, 2**layer))
            for layer in range(config.num_local_layers)
        )
        self.attention = nn.Linear(size, config.num_pooling_heads)
        self.project = nn.Linear(size + NUM_SENTENCE_FEATURES, config.hidden_size)
        self.norm = nn.LayerNorm(config.hidden_size)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """States of the tokens [opinions, tokens, size] and of the sentences [opinions, sentences, hidden]."""
        ids = batch["input_ids"]
        if self.training:
            ids = ids.masked_fill(torch.rand(ids.shape, device=ids.device) < self.word_dropout, RESERVED.index(UNKNOWN))
        shapes = functional.one_hot(batch["shape_ids"], NUM_SHAPES)
        tokens = self.features(torch.cat([batch["token_features"], shapes], -1))
        tokens = tokens + self.words(ids).to(tokens.dtype)
        mask = batch["attention_mask"][..., None].to(tokens.dtype)
        for convolution in self.convolutions:
            # As a channels-last image one row high, the sequence is convolved without being copied.
            image = (tokens * mask)[:, None].permute(0, 3, 1, 2)
            tokens = tokens + convolution(image).relu_().permute(0, 2, 3, 1)[:, 0]
        pooled = self._pool(tokens, mask, batch["sentence_ids"], batch["sentence_mask"].shape[1])
        return tokens, self.norm(self.project(torch.cat([pooled, batch["sentence_features"]], -1)))

    def _pool(self, tokens: Tensor, mask: Tensor, sentence_ids: Tensor, num_sentences: int) -> Tensor:
        # Bounded scores let the softmax of each sentence be two sums, with no search for its maximum.
        weights = ((4 * self.attention(tokens).float().div(4).tanh()).exp() * mask).flatten(0, 1)[..., None]
        values = tokens.reshape(*weights.shape[:2], -1) * weights
        index, rows = flat_index(sentence_ids, num_sentences), len(tokens) * num_sentences
        sums = values.new_zeros(rows, *values.shape[1:]).index_add_(0, index, values)
        totals = weights.new_zeros(rows, *weights.shape[1:]).index_add_(0, index, weights)
        return (sums / totals.clamp_min(1e-6)).view(len(tokens), num_sentences, -1)


class GlobalContextLayer(nn.Module):
    """A residual bidirectional LSTM over the sentences, whose backward half never reads the padding."""

    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        size = config.hidden_size
        self.forwards = nn.LSTM(size, size // 2, batch_first=True)
        self.backwards = nn.LSTM(size, size // 2, batch_first=True)
        self.whole = nn.Linear(size, size)
        self.dropout = nn.Dropout(config.dropout)
        self.norm = nn.LayerNorm(size)

    def forward(self, sentences: Tensor, mask: Tensor) -> Tensor:
        # Mirroring each opinion within its own length is several times quicker on a CPU than a packed sequence.
        lengths = mask.sum(1, keepdim=True)
        mirror = ((lengths - 1 - torch.arange(mask.shape[1], device=mask.device)) % mask.shape[1])[..., None]
        inputs = self.dropout(sentences)
        ahead = self.forwards(inputs)[0]
        behind = self.backwards(inputs.take_along_dim(mirror, 1))[0].take_along_dim(mirror, 1)
        whole = self.whole(masked_mean(inputs, mask))[:, None]
        return self.norm(sentences + torch.cat([ahead, behind], -1) + whole)


def masked_mean(states: Tensor, mask: Tensor) -> Tensor:
    return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)

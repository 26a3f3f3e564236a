"""The compact network's view of an opinion before anything is extracted: each sentence alone, then in context."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..batching import Batch
from ..configuration_memsum import MemSumConfig
from ..features import NUM_SENTENCE_FEATURES, NUM_TOKEN_FEATURES
from ..tokenization_memsum import NUM_SHAPES, RESERVED, UNKNOWN

# On a CPU, the states of this many tokens stay in the cache from one layer to the next.
_TOKENS_PER_CHUNK = 4096


class Chunk(NamedTuple):
    """A stretch of every opinion in a batch."""

    tokens: Tensor
    rows: Tensor
    """Each token's sentence, numbered through the whole padded batch."""


class LocalSentenceEncoder(nn.Module):
    """Convolutions over the tokens, then multi-head pooling within each sentence."""

    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        size = config.embedding_size
        self.word_dropout = config.word_dropout
        self.pooled_shape = config.num_pooling_heads, size // config.num_pooling_heads
        self.words = nn.Embedding(config.vocab_size, size)
        self.features = nn.Linear(NUM_TOKEN_FEATURES + NUM_SHAPES, size)
        self.convolutions = nn.ModuleList(
            nn.Conv2d(size, size, (1, 3), padding=(0, 2**layer), dilation=(1, 2**layer))
            for layer in range(config.num_local_layers)
        )
        self.attention = nn.Linear(size, config.num_pooling_heads)
        self.project = nn.Linear(size + NUM_SENTENCE_FEATURES, config.hidden_size)
        self.norm = nn.LayerNorm(config.hidden_size)

    def forward(self, batch: Batch) -> tuple[list[Chunk], Tensor]:
        """States of the tokens, and of the sentences as [opinions, sentences, hidden]."""
        (opinions, length), num_sentences = batch["input_ids"].shape, batch["sentence_mask"].shape[1]
        in_chunks = batch["input_ids"].is_cpu and not torch.is_grad_enabled()
        width = max(_TOKENS_PER_CHUNK // opinions, 64) if in_chunks else length
        rows = batch["sentence_ids"] + num_sentences * torch.arange(opinions, device=self.words.weight.device)[:, None]
        sums = torch.zeros(opinions * num_sentences, *self.pooled_shape, device=rows.device)
        totals, chunks = torch.zeros_like(sums[..., :1]), []
        for start in range(0, length, width):
            span = slice(start, start + width)
            chunks.append(chunk := Chunk(self._convolve(batch, span), rows[:, span].flatten()))
            # Bounded scores let the softmax of each sentence be two sums, with no search for its maximum.
            scores = 4 * self.attention(chunk.tokens).float().div(4).tanh()
            weights = (scores.exp() * batch["attention_mask"][:, span, None]).flatten(0, 1)[..., None]
            sums.index_add_(0, chunk.rows, chunk.tokens.reshape(-1, *self.pooled_shape) * weights)
            totals.index_add_(0, chunk.rows, weights)
        pooled = (sums / totals.clamp_min(1e-6)).view(opinions, num_sentences, -1)
        return chunks, self.norm(self.project(torch.cat([pooled, batch["sentence_features"]], -1)))

    def _convolve(self, batch: Batch, span: slice) -> Tensor:
        reach = 2 ** len(self.convolutions) - 1
        wider = slice(max(span.start - reach, 0), span.stop + reach)
        ids = batch["input_ids"][:, wider]
        if self.training:
            ids = ids.masked_fill(torch.rand(ids.shape, device=ids.device) < self.word_dropout, RESERVED.index(UNKNOWN))
        shapes = functional.one_hot(batch["shape_ids"][:, wider], NUM_SHAPES)
        tokens = self.features(torch.cat([batch["token_features"][:, wider], shapes], -1))
        tokens = tokens + self.words(ids).to(tokens.dtype)
        mask = batch["attention_mask"][:, wider, None].to(tokens.dtype)
        for convolution in self.convolutions:
            # As a channels-last image one row high, the sequence is convolved without being copied.
            image = (tokens * mask)[:, None].permute(0, 3, 1, 2)
            tokens = tokens + convolution(image).relu_().permute(0, 2, 3, 1)[:, 0]
        return tokens[:, span.start - wider.start : span.stop - wider.start].contiguous()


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

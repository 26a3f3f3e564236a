"""The compact network's view of an opinion before anything is extracted: each sentence alone, then in context."""

from collections.abc import Iterable
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..batching import Batch
from ..configuration_memsum import MemSumConfig
from ..features import NUM_SENTENCE_FEATURES, NUM_TOKEN_FEATURES
from ..tokenization_memsum import NUM_SHAPES, RESERVED, UNKNOWN
from .end_to_end import as_image, as_sequence, convolve_end_to_end


class Chunk(NamedTuple):
    """Some of a batch's tokens, one a row."""

    tokens: Tensor
    places: Tensor
    rows: Tensor
    """Each one's place and sentence, numbered through the whole padded batch."""
    mask: Tensor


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

    def forward(self, batch: Batch, keep_tokens: bool = False) -> tuple[list[Chunk], Tensor]:
        """States of the tokens, if they are asked for, and of the sentences as [opinions, sentences, hidden]."""
        opinions, num_sentences = batch["sentence_mask"].shape
        rows = batch["sentence_ids"] + num_sentences * torch.arange(opinions, device=self.words.weight.device)[:, None]
        sums = torch.zeros(opinions * num_sentences, *self.pooled_shape, device=rows.device)
        totals, chunks = torch.zeros_like(sums[..., :1]), []
        for tokens, places, mask in self._convolve(batch):
            chunk = Chunk(tokens, places, rows.take(places), mask)
            # Bounded scores let the softmax of each sentence be two sums, with no search for its maximum.
            scores = 4 * self.attention(tokens).float().div(4).tanh()
            weights = (scores.exp() * chunk.mask[:, None])[..., None]
            sums.index_add_(0, chunk.rows, tokens.view(-1, *self.pooled_shape) * weights)
            totals.index_add_(0, chunk.rows, weights)
            if keep_tokens:
                chunks.append(chunk)
        pooled = (sums / totals.clamp_min(1e-6)).view(opinions, num_sentences, -1)
        return chunks, self.norm(self.project(torch.cat([pooled, batch["sentence_features"]], -1)))

    def _convolve(self, batch: Batch) -> Iterable[tuple[Tensor, Tensor, Tensor]]:
        """The tokens, places and mask of each `Chunk`."""
        ids, mask = batch["input_ids"], batch["attention_mask"]
        if self.training:
            ids = ids.masked_fill(torch.rand(ids.shape, device=ids.device) < self.word_dropout, RESERVED.index(UNKNOWN))
        elif ids.is_cpu and self.convolutions and not (torch.is_grad_enabled() or torch.is_autocast_enabled("cpu")):
            return convolve_end_to_end(self.words, self.features, self.convolutions, batch)
        features, shapes = batch["token_features"], functional.one_hot(batch["shape_ids"], NUM_SHAPES)
        tokens = self.features(torch.cat([features, shapes.to(features.dtype)], -1))
        tokens += self.words(ids)
        kept = mask[..., None].to(tokens.dtype)
        for convolution in self.convolutions:
            tokens += as_sequence(convolution(as_image(tokens * kept)).relu_())
        return [(tokens.flatten(0, 1), torch.arange(mask.numel(), device=mask.device), mask.flatten())]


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
        places = torch.arange(mask.numel(), device=mask.device).view_as(mask)
        mirror = places[:, :1] + (lengths - 1 - places) % mask.shape[1]
        inputs = self.dropout(sentences)
        ahead = self.forwards(inputs)[0]
        behind = _rows_at(self.backwards(_rows_at(inputs, mirror))[0], mirror)
        whole = self.whole(masked_mean(inputs, mask))[:, None]
        return self.norm(sentences + torch.cat([ahead, behind], -1) + whole)


def _rows_at(states: Tensor, places: Tensor) -> Tensor:
    """Copies whole rows, where `take_along_dim` would look up each number."""
    return functional.embedding(places, states.flatten(0, 1))


def masked_mean(states: Tensor, mask: Tensor) -> Tensor:
    return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)

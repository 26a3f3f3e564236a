"""The compact network's view of an opinion before anything is extracted: each sentence alone, then in context."""

from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..batching import Batch
from ..configuration_memsum import MemSumConfig
from ..features import NUM_SENTENCE_FEATURES, NUM_TOKEN_FEATURES
from ..tokenization_memsum import NUM_SHAPES, RESERVED, UNKNOWN

# On a CPU, the states of this many tokens stay in the cache from one layer to the next.
_TOKENS_PER_CHUNK = 2048
# Each new width costs the compiling of a convolution, so widths are rounded up.
_WIDTH_STEP = 256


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
        for places, mask, own in self._windows(batch["attention_mask"]):
            tokens = self._convolve(batch, places, mask)[:, own].flatten(0, 1)
            chunk = Chunk(tokens, places[:, own].flatten(), rows.take(places[:, own]).flatten(), mask[:, own].flatten())
            # Bounded scores let the softmax of each sentence be two sums, with no search for its maximum.
            scores = 4 * self.attention(tokens).float().div(4).tanh()
            weights = (scores.exp() * chunk.mask[:, None])[..., None]
            sums.index_add_(0, chunk.rows, tokens.view(-1, *self.pooled_shape) * weights)
            totals.index_add_(0, chunk.rows, weights)
            if keep_tokens:
                chunks.append(chunk)
        pooled = (sums / totals.clamp_min(1e-6)).view(opinions, num_sentences, -1)
        return chunks, self.norm(self.project(torch.cat([pooled, batch["sentence_features"]], -1)))

    def _windows(self, mask: Tensor) -> Iterator[tuple[Tensor, Tensor, slice]]:
        """Rows of places to convolve, which of them hold tokens, and the columns that are not mere context.

        For inference on a CPU, the opinions go end to end in one row, with a short gap in place of their padding.
        """
        places = torch.arange(mask.numel(), device=mask.device).view_as(mask)
        if not mask.is_cpu or torch.is_grad_enabled():
            yield places, mask, slice(None)
            return
        reach = 2 ** len(self.convolutions)
        row = torch.cat(
            [functional.pad(own[real], (reach, 0), value=-1) for own, real in zip(places, mask, strict=True)]
        )
        row = functional.pad(row, (0, reach + -(len(row) - reach) % _WIDTH_STEP), value=-1)
        for start in range(0, len(row) - 2 * reach, _TOKENS_PER_CHUNK):
            window = row[None, start : start + _TOKENS_PER_CHUNK + 2 * reach]
            yield window.clamp_min(0), window >= 0, slice(reach, -reach)

    def _convolve(self, batch: Batch, places: Tensor, mask: Tensor) -> Tensor:
        ids = batch["input_ids"].take(places)
        if self.training:
            ids = ids.masked_fill(torch.rand(ids.shape, device=ids.device) < self.word_dropout, RESERVED.index(UNKNOWN))
        shapes = functional.one_hot(batch["shape_ids"].take(places), NUM_SHAPES)
        features = functional.embedding(places, batch["token_features"].flatten(0, 1))
        tokens = self.features(torch.cat([features, shapes.to(features.dtype)], -1))
        tokens += self.words(ids)
        mask = mask[..., None].to(tokens.dtype)
        for convolution in self.convolutions:
            # As a channels-last image one row high, the sequence is convolved without being copied.
            image = (tokens * mask)[:, None].permute(0, 3, 1, 2)
            tokens += convolution(image).relu_().permute(0, 2, 3, 1)[:, 0]
        return tokens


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

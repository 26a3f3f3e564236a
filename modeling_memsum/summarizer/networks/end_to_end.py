"""The local encoder's convolutions for inference on a CPU: the same states for about half of the work.

The opinions go end to end in one row, with a short gap in place of their padding. And the first convolution is linear
in the embeddings, so their part of it is computed once for each distinct word.
"""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..batching import Batch
from ..features import NUM_TOKEN_FEATURES
from ..tokenization_memsum import NUM_SHAPES
from .onednn_linear import linear

# The states of this many tokens stay in the cache from one layer to the next.
_TOKENS_PER_CHUNK = 4096
# Each new width costs the compiling of a convolution, so widths are rounded up.
_WIDTH_STEP = 256
_TAPS = 3


def convolve_end_to_end(
    words: nn.Embedding, features: nn.Linear, convolutions: Any, batch: Batch
) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
    """Chunks of states, with their places in the padded batch, and whether each is a token's or a gap's."""
    reach = 2 ** len(convolutions) - 1
    places, mask = _in_one_row(batch["attention_mask"], reach)
    spellings = (batch["input_ids"] * NUM_SHAPES + batch["shape_ids"]).flatten().index_select(0, places)
    distinct, word_of = spellings.masked_fill_(~mask, -1).unique(return_inverse=True)
    of_features, of_shapes = features.weight.split([NUM_TOKEN_FEATURES, NUM_SHAPES], 1)
    vectors = words(distinct.clamp_min(0) // NUM_SHAPES) + (of_shapes.T + features.bias)[distinct % NUM_SHAPES]
    vectors[0] = 0  # The gap.

    first, *others = convolutions
    taps = first.weight[:, :, 0].permute(2, 0, 1)
    word_taps = linear(vectors, taps.flatten(0, 1)).view(-1, vectors.shape[1])
    feature_taps = (taps @ of_features).transpose(0, 1).flatten(1)
    for start in range(0, len(places) - 2 * reach, _TOKENS_PER_CHUNK):
        where, real, word = (row[start : start + _TOKENS_PER_CHUNK + 2 * reach] for row in (places, mask, word_of))
        kept = real[:, None].to(vectors.dtype)
        inputs = batch["token_features"].flatten(0, 1).index_select(0, where).to(vectors.dtype).mul_(kept)
        near_words = _TAPS * word.unfold(0, _TAPS, 1) + torch.arange(_TAPS)
        near_features = inputs.flatten().unfold(0, _TAPS * NUM_TOKEN_FEATURES, NUM_TOKEN_FEATURES)
        tokens = linear(near_features.contiguous(), feature_taps, first.bias)
        tokens.add_(functional.embedding_bag(near_words, word_taps, mode="sum")).relu_()
        tokens.add_(vectors.index_select(0, word[1:-1])).addmm_(inputs[1:-1], of_features.T)
        for layer in others:
            # A chunk brings its own context, so each layer leaves it narrower.
            step = layer.dilation[1]
            image = as_image(tokens.mul_(kept[step - 1 : 1 - step])[None])
            outputs = functional.conv2d(image, layer.weight, layer.bias, dilation=layer.dilation)
            tokens = as_sequence(outputs.relu_())[0].add_(tokens[step:-step])
        yield tokens, where[reach:-reach], real[reach:-reach]


def as_image(sequences: Tensor) -> Tensor:
    """As a channels-last image one row high, a sequence is convolved without being copied."""
    return sequences[:, None].permute(0, 3, 1, 2)


def as_sequence(images: Tensor) -> Tensor:
    return images.permute(0, 2, 3, 1)[:, 0]


def _in_one_row(mask: Tensor, gap: int) -> tuple[Tensor, Tensor]:
    places = torch.arange(mask.numel()).view_as(mask)
    row = torch.cat([functional.pad(own[real], (gap, 0), value=-1) for own, real in zip(places, mask, strict=True)])
    row = functional.pad(row, (0, gap + -(len(row) - gap) % _WIDTH_STEP), value=-1)
    return row.clamp_min(0), row >= 0

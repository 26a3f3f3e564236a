"""Encoded opinions to padded batches."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import torch

from ..document import Sentence

Batch = dict[str, torch.Tensor]
Arrays = dict[str, np.ndarray]


def encode(tokenizer: Any, sentences: Sequence[Sentence]) -> Arrays:
    """The tokenizer's arrays for one opinion, with the masks that padding will turn to False."""
    arrays = tokenizer.encode_opinion(sentences)
    return {
        "attention_mask": np.ones(len(arrays["input_ids"]), bool),
        "sentence_mask": np.ones(len(sentences), bool),
        "selectable": np.array([sentence.selectable for sentence in sentences]),
    } | arrays


def pad_opinions(opinions: Sequence[Mapping[str, np.ndarray]]) -> Batch:
    """Stack each array over the opinions, padding its first axis with zeros."""
    batch = {}
    for name, first in opinions[0].items():
        longest = max(len(opinion[name]) for opinion in opinions)
        padded = np.zeros((len(opinions), longest, *first.shape[1:]), first.dtype)
        for row, opinion in zip(padded, opinions, strict=True):
            row[: len(opinion[name])] = opinion[name]
        batch[name] = torch.from_numpy(padded)
    return batch


def batches_by_length(
    lengths: Sequence[int], batch_size: int, max_tokens: int, sort_by: Sequence[int] | None = None
) -> Iterator[list[int]]:
    """Indices in batches of like length, each within `max_tokens` when padded, unless one opinion alone is longer."""
    batch: list[int] = []
    longest = 0
    for index in sorted(range(len(lengths)), key=(sort_by or lengths).__getitem__):
        if batch and (len(batch) == batch_size or (len(batch) + 1) * max(longest, lengths[index]) > max_tokens):
            yield batch
            batch, longest = [], 0
        batch.append(index)
        longest = max(longest, lengths[index])
    if batch:
        yield batch

"""An opinion in windows that an encoder can read, so that none of it is cut off."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence

NO_SENTENCE = -1


class Window(NamedTuple):
    input_ids: np.ndarray
    owners: np.ndarray
    """The index of each token's sentence, or NO_SENTENCE for a special token."""


def cut_into_windows(tokenizer: Any, sentences: Sequence[str], size: int) -> list[Window]:
    """The fewest windows of at most `size` tokens, of even length. A sentence may run on into the next."""
    # The space keeps a byte-level tokenizer from joining one sentence to the last.
    texts = [f" {sentence}" for sentence in sentences]
    tokens = tokenizer(texts, add_special_tokens=False, split_special_tokens=True, verbose=False)["input_ids"]
    ids = np.array([token for sentence in tokens for token in sentence], dtype=np.int32)
    owners = np.repeat(np.arange(len(tokens), dtype=np.int32), [len(sentence) for sentence in tokens])
    first, last = ([] if token is None else [token] for token in (tokenizer.cls_token_id, tokenizer.sep_token_id))
    count = max(1, -(-len(ids) // (size - len(first) - len(last))))
    return [
        Window(
            np.array([*first, *part.tolist(), *last], dtype=np.int32),
            np.pad(part_owners, (len(first), len(last)), constant_values=NO_SENTENCE),
        )
        for part, part_owners in zip(np.array_split(ids, count), np.array_split(owners, count), strict=True)
    ]


def pad(arrays: Sequence[np.ndarray], value: int) -> torch.Tensor:
    return pad_sequence([torch.tensor(array, dtype=torch.long) for array in arrays], True, value)


def encoder_inputs(tokenizer: Any, input_ids: Sequence[np.ndarray]) -> dict[str, torch.Tensor]:
    return {
        "input_ids": pad(input_ids, tokenizer.pad_token_id or 0),
        "attention_mask": pad([np.ones_like(ids) for ids in input_ids], 0),
    }

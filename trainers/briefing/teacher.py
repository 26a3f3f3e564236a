"""A pretrained encoder that reads opinions as the briefer does: better, and a thousand times slower."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint
from transformers import AutoModel

from modeling_memsum.summarizer.batching import Arrays, Batch
from modeling_memsum.summarizer.brief.brief_head import BriefHead
from modeling_memsum.summarizer.brief.brief_loss import brief_loss
from modeling_memsum.summarizer.brief.reading import Reading
from modeling_memsum.summarizer.features import NUM_SENTENCE_FEATURES

_HEAD_SIZE, _HEAD_LAYERS, _DROPOUT = 384, 3, 0.1
# The activations of more tokens than this are computed again in the backward pass, to save memory.
_TOKENS_AT_ONCE = 32_768


def encode_pieces(tokenizer: Any, sentences: list[str]) -> Arrays:
    """The encoder's tokens for a whole opinion, in which a separator opens each sentence."""
    pieces = tokenizer([f" {text}" for text in sentences], add_special_tokens=False, verbose=False)["input_ids"]
    ids = np.array([piece for sentence in pieces for piece in (tokenizer.sep_token_id, *sentence)])
    owners = np.repeat(np.arange(len(pieces)), [len(sentence) + 1 for sentence in pieces])
    return {"input_ids": ids, "sentence_ids": owners, "attention_mask": np.ones(len(ids), bool)}


class Teacher(nn.Module):
    def __init__(self, encoder: str, window: int, first_token_id: int) -> None:
        super().__init__()
        self.encoder, self.window, self.first_token_id = AutoModel.from_pretrained(encoder), window, first_token_id
        size = self.encoder.config.hidden_size
        self.project = nn.Sequential(nn.LayerNorm(size), nn.Dropout(_DROPOUT), nn.Linear(size, _HEAD_SIZE))
        self.features = nn.Linear(NUM_SENTENCE_FEATURES, _HEAD_SIZE)
        self.attention = nn.TransformerEncoderLayer(_HEAD_SIZE, 6, 1024, _DROPOUT, batch_first=True, norm_first=True)
        self.head = BriefHead(_HEAD_SIZE, _HEAD_LAYERS, _DROPOUT)
        nn.init.normal_(self.head.stances.weight, std=0.1)

    def forward(self, batch: Batch) -> Reading:
        alone = self.project(self._sentences(batch))
        states = alone + self.features(batch["sentence_features"]) + self.head.stances(batch["stance"])
        states = self.attention(states, src_key_padding_mask=~batch["sentence_mask"])
        return self.head(alone, states, batch["sentence_mask"])

    def loss(self, batch: Batch) -> Tensor:
        return brief_loss(self(batch), batch)

    def _sentences(self, batch: Batch) -> Tensor:
        """The mean state of each sentence's tokens, which are read in equal windows."""
        (opinions, length), num_sentences = batch["input_ids"].shape, batch["sentence_mask"].shape[1]
        count = -(-length // (self.window - 1))
        width = -(-(-(-length // count) + 1) // 64) * 64 - 1
        places = batch["sentence_ids"] + num_sentences * torch.arange(opinions).to(batch["input_ids"])[:, None]
        ids, mask, places = (
            nn.functional.pad(values, (0, count * width - length)).view(-1, width)
            for values in (batch["input_ids"], batch["attention_mask"], places)
        )
        used = mask[:, 0]
        ids, mask, places = ids[used], mask[used], places[used]
        windows = nn.functional.pad(ids, (1, 0), value=self.first_token_id), nn.functional.pad(mask, (1, 0), value=True)
        groups = list(zip(*(values.split(_TOKENS_AT_ONCE // (width + 1)) for values in windows), strict=True))
        recompute = len(groups) > 1 and self.training
        states = torch.cat(
            [
                checkpoint(self._read, *group, use_reentrant=False) if recompute else self._read(*group)
                for group in groups
            ]
        )
        sums = states.new_zeros(opinions * num_sentences, states.shape[2]).index_add(0, places[mask], states[mask])
        return (sums / places[mask].bincount(minlength=len(sums)).clamp_min(1)[:, None]).view(
            opinions, num_sentences, -1
        )

    def _read(self, ids: Tensor, mask: Tensor) -> Tensor:
        return self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state[:, 1:].float()

"""The network of Gu et al. (2021), which Bauer et al. (2023) trained on court opinions."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..batching import Batch
from ..configuration_memsum import FOCI, MemSumConfig
from .onednn_linear import Linear, linear
from .padded_lstm import read_padded, step_by_step

# Bounds the memory that the LSTM takes. A sentence also counts for the padding that is read until its state settles.
_TOKENS_AT_ONCE, _PADDING_READ = 32_000, 30
# Half precision can hold it.
_MASKED = -6e4


@dataclass
class EncodedOpinion:
    sentences: Tensor
    contexts: Tensor
    readable: Tensor
    """False for a blank sentence, to which nothing attends."""


class MultiHeadPooling(nn.Module):
    """One vector for each group of rows: every head takes its own weighted mean."""

    def __init__(self, size: int, heads: int) -> None:
        super().__init__()
        self.attention = nn.Linear(size, heads)
        self.values = Linear(size, size)
        self.project = Linear(size, size)

    def forward(self, states: Tensor, groups: Tensor, count: int, kept: Tensor) -> Tensor:
        scores = self.attention(states).float().masked_fill(~kept[:, None], -1e9)
        zeros = scores.new_zeros(count, scores.shape[1])
        peaks = zeros.scatter_reduce(0, groups[:, None].expand_as(scores), scores.detach(), "amax", include_self=False)
        weights = (scores - peaks[groups]).exp()
        weights = weights / zeros.index_add(0, groups, weights)[groups]
        if states.is_cpu and not torch.is_grad_enabled():
            return self.project(self._values_of_means(states, groups, count, weights))
        values = (self.values(states).view(*weights.shape, -1) * weights[..., None]).flatten(1)
        return self.project(values.new_zeros(count, values.shape[1]).index_add_(0, groups, values))

    def _values_of_means(self, states: Tensor, groups: Tensor, count: int, weights: Tensor) -> Tensor:
        """These equal the means of the values, and spare a matrix product for every row."""
        ordered, rows = groups.sort(stable=True)
        offsets, heads = torch.searchsorted(ordered, torch.arange(count)), weights.T[:, rows].to(states.dtype)
        means = [functional.embedding_bag(rows, states, offsets, mode="sum", per_sample_weights=head) for head in heads]
        values = torch.stack(means) @ self.values.weight.unflatten(0, (len(heads), -1)).mT
        return values.transpose(0, 1).flatten(1) + self.values.bias


class LocalSentenceEncoder(nn.Module):
    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        size = config.hidden_size
        self.pad, self.pad_to = config.pad_token_id, config.sentence_padding
        self.words = nn.Embedding(config.vocab_size, config.embedding_size)
        if config.freeze_embeddings:
            # As a buffer, since loading a model forgets `requires_grad`.
            vectors = self.words.weight.detach()
            del self.words.weight
            self.words.register_buffer("weight", vectors)
        self.lstm = nn.LSTM(config.embedding_size, size, num_layers=2, bidirectional=True)
        self.pool = MultiHeadPooling(2 * size, config.num_pooling_heads)
        self.output = nn.Sequential(nn.LayerNorm(2 * size), nn.ReLU(), Linear(2 * size, size))

    def forward(self, ids: Tensor, lengths: Tensor) -> Tensor:
        """One vector a sentence, from all sentences' tokens end to end."""
        # Among sentences of like length, few steps are left with only a handful of rows.
        order, starts = lengths.argsort(stable=True), lengths.cumsum(0) - lengths
        work = (lengths[order] + _PADDING_READ).cumsum(0)
        parts = (work - 1) * -(-work[-1] // _TOKENS_AT_ONCE) // work[-1]
        pooled = []
        for chunk in order.split(parts.unique(return_counts=True)[1].tolist()):
            sentences, steps = step_by_step(lengths[chunk])
            tokens = ids[starts[chunk][sentences] + steps]
            states = read_padded(self.lstm, self.words, tokens, steps, self.pad_to, self.pad)
            pooled.append(self.pool(states, sentences, len(chunk), tokens != self.pad))
        return self.output(torch.cat(pooled)[order.argsort()])


class GlobalContextEncoder(nn.Module):
    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        size = config.hidden_size
        self.pad_to = config.opinion_padding
        self.lstm = nn.LSTM(size, size, config.num_global_layers, bidirectional=True)
        self.output = nn.Sequential(nn.LayerNorm(2 * size), nn.ReLU(), Linear(2 * size, size))

    def forward(self, sentences: Tensor, blank: Tensor) -> Tensor:
        # Weights trained on padded opinions know the end of one by its padding, so a longer opinion gets padding too.
        padding = self.pad_to - len(sentences) if len(sentences) <= self.pad_to else self.pad_to
        return self.output(self.lstm(torch.cat([sentences, blank.expand(padding, -1)]))[0][: len(sentences)])


class HistoryLayer(nn.TransformerDecoderLayer):
    """The remaining sentences attend to each other, and then to those already extracted."""

    def __init__(self, config: MemSumConfig) -> None:
        size, inner = config.hidden_size, config.feed_forward_size
        super().__init__(size, config.num_pooling_heads, inner, dropout=0)
        self.linear1, self.linear2 = Linear(size, inner), Linear(inner, size)
        # The published network drops out the residual branches alone.
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, states: Tensor, memory: Tensor, others: Tensor, picks: Tensor) -> Tensor:  # type: ignore[override]
        states = self.norm1(states + self.dropout(_attend(self.self_attn, states, states, others)))
        states = self.norm2(states + self.dropout(_attend(self.multihead_attn, states, memory, picks)))
        return self.norm3(states + self.dropout(self.linear2(self.linear1(states).relu_())))


def _attend(attention: nn.MultiheadAttention, states: Tensor, memory: Tensor, mask: Tensor) -> Tensor:
    """What `attention` gives, through the quicker linear layers."""
    weight, bias, size = attention.in_proj_weight, attention.in_proj_bias, attention.embed_dim
    projections = linear(states, weight[:size], bias[:size]), *linear(memory, weight[size:], bias[size:]).chunk(2, 2)
    queries, keys, values = (each.unflatten(2, (attention.num_heads, -1)).transpose(1, 2) for each in projections)
    found = functional.scaled_dot_product_attention(queries, keys, values, mask[:, None, None].to(queries.dtype))
    return linear(found.transpose(1, 2).flatten(2), attention.out_proj.weight, attention.out_proj.bias)


class ExtractionHistoryEncoder(nn.Module):
    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        self.layers = nn.ModuleList(HistoryLayer(config) for _ in range(config.num_history_layers))

    def forward(self, sentences: Tensor, extracted: Tensor, remaining: Tensor) -> Tensor:
        """For masks [steps, sentences], states [steps, sentences, size], which are zero before the first pick."""
        states = sentences.new_zeros(len(extracted), *sentences.shape)
        started, ever = extracted.any(1), extracted.any(0)
        if not ever.any():
            return states
        # With masks of floats, PyTorch takes the attention kernel whose memory is linear in the sentences.
        others, picks = (torch.where(mask[started], 0.0, _MASKED) for mask in (remaining, extracted[:, ever]))
        history, memory = (rows.expand(len(others), -1, -1) for rows in (sentences, sentences[ever]))
        for layer in self.layers:
            history = layer(history, memory, others, picks)
        return states.index_put((started,), history.to(states.dtype))


class Extractor(nn.Module):
    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        size = config.hidden_size
        self.input = nn.Sequential(nn.Dropout(config.dropout), nn.LayerNorm(3 * size))
        self.first = nn.Sequential(Linear(3 * size, 2 * size), *_activation(2 * size, config))
        self.second = nn.Sequential(Linear(2 * size, size), *_activation(size, config))
        self.score = nn.Linear(size, 1)
        self.pool = MultiHeadPooling(size, config.num_pooling_heads)
        self.stop = nn.Sequential(*_activation(size, config), nn.Linear(size, 1))

    def forward(self, states: Tensor, remaining: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.second(self.first(self.input(states)))
        steps = torch.arange(len(hidden), device=hidden.device).repeat_interleave(hidden.shape[1])
        pooled = self.pool(hidden.flatten(0, 1), steps, len(hidden), remaining.flatten())
        return self.score(hidden)[..., 0].float(), self.stop(pooled)[:, 0].float()


def _activation(size: int, config: MemSumConfig) -> list[nn.Module]:
    return [nn.Dropout(config.dropout), nn.LayerNorm(size), nn.ReLU()]


class PaperNetwork(nn.Module):
    """Works on real tokens and sentences alone: at this size, padding would cost more than the opinions do."""

    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        self.end = config.eos_token_id
        self.local_encoder = LocalSentenceEncoder(config)
        self.global_encoder = GlobalContextEncoder(config)
        self.history_encoder = ExtractionHistoryEncoder(config) if config.use_history else None
        self.extractor = Extractor(config)
        # Our one addition, which lets a checkpoint serve both foci. It is zero in the authors' checkpoints.
        self.foci = nn.Embedding(len(FOCI), config.hidden_size)

    @property
    def word_embeddings(self) -> nn.Embedding:
        return self.local_encoder.words

    def encode(self, batch: Batch) -> list[EncodedOpinion]:
        is_token, is_sentence = batch["attention_mask"], batch["sentence_mask"]
        lengths = torch.zeros_like(is_sentence, dtype=torch.long).scatter_add_(
            1, batch["sentence_ids"], is_token.long()
        )
        # One more sentence, which has only its end mark, is what opinions are padded with.
        ids = functional.pad(batch["input_ids"][is_token], (0, 1), value=self.end)
        vectors = self.local_encoder(ids, functional.pad(lengths[is_sentence], (0, 1), value=1))
        *opinions, blank = vectors.split([*is_sentence.sum(1).tolist(), 1])
        readable = ~batch["blank"] if "blank" in batch else is_sentence
        return [
            EncodedOpinion(sentences, self.global_encoder(sentences, blank), mask[: len(sentences)])
            for sentences, mask in zip(opinions, readable, strict=True)
        ]

    def score(self, opinions: list[EncodedOpinion], extracted: Tensor, focus: str) -> tuple[Tensor, Tensor]:
        scores = [self._score(opinion, steps, focus) for opinion, steps in zip(opinions, extracted, strict=True)]
        logits, stop_logits = zip(*scores, strict=True)
        return torch.stack(logits), torch.stack(stop_logits)

    def auxiliary_loss(self, opinions: list[EncodedOpinion], batch: Batch) -> Tensor:
        return opinions[0].sentences.new_zeros(())

    def _score(self, opinion: EncodedOpinion, steps: Tensor, focus: str) -> tuple[Tensor, Tensor]:
        count = len(opinion.sentences)
        # An episode shorter than others in its batch repeats its last step, which is scored once.
        extracted, step_of = steps[:, :count].unique_consecutive(dim=0, return_inverse=True)
        remaining = opinion.readable & ~extracted
        known = torch.cat([opinion.sentences, opinion.contexts + self.foci.weight[FOCI.index(focus)]], 1)
        if self.history_encoder:
            history = self.history_encoder(opinion.sentences, extracted, remaining)
        else:
            history = known.new_zeros(len(extracted), *opinion.sentences.shape)
        logits, stop_logits = self.extractor(torch.cat([known.expand(len(extracted), -1, -1), history], 2), remaining)
        return functional.pad(logits[step_of], (0, steps.shape[1] - count)), stop_logits[step_of]

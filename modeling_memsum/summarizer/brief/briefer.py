"""The network that reads an opinion for its brief. It shares no weights with the one that learns from summaries."""

import torch
from torch import Tensor, nn

from ..batching import Batch
from ..configuration_memsum import MemSumConfig
from ..networks.encoders import LocalSentenceEncoder
from ..tokenization_memsum import RESERVED, UNKNOWN
from .brief_head import BriefHead, attend
from .reading import OUTCOMES, PRACTICE_AREAS, ROLES, Reading

# The vocabulary is the Supreme Court's. Other courts' words share this many further embeddings, by their stems.
_SPARE_EMBEDDINGS = 4096
_NUM_ECHOES = 4
_AREA_GAIN = 4


class Echoes(nn.Module):
    """Tells each sentence how many words and word pairs it shares with those that matter, such as the question.

    That is what sets the principal holding apart from a lesser one.
    """

    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        self.attention = nn.Linear(config.hidden_size, _NUM_ECHOES)
        self.word_weights = nn.Embedding(config.vocab_size, 2)
        self.output = nn.Linear(2 * _NUM_ECHOES, config.hidden_size)

    def forward(self, sentences: Tensor, batch: Batch) -> Tensor:
        importance = attend(self.attention(sentences), batch["sentence_mask"]).mT
        shape = len(sentences), 2, _NUM_ECHOES, -1
        ngrams = batch["ngram_ids"].mT[:, :, None].expand(shape)
        places = batch["sentence_ids"][:, None, None].expand(shape)
        own = importance.gather(2, places[:, 0])[:, None] * (batch["ngram_ranks"].mT[:, :, None] == 1)
        everywhere = own.new_zeros(*own.shape[:3], own.shape[3] + 1).scatter_add(3, ngrams, own).gather(3, ngrams)
        weights = self.word_weights(batch["input_ids"]).float().mul(4).sigmoid() * (batch["ngram_ranks"] == 1)
        shared = (everywhere - own) * weights.mT[:, :, None]
        totals = own.new_zeros(*own.shape[:3], sentences.shape[1]).scatter_add(3, places, shared).flatten(1, 2).mT
        echoes = (totals * (10 / (batch["sentence_lengths"][..., None] + 5)) + 0.01).log()
        return sentences + self.output(echoes.to(sentences.dtype))


class Cues(nn.Module):
    """Each word's own vote: for the practice area wherever it stands, and for the outcome within the disposition."""

    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        self.area = nn.Embedding(config.vocab_size, len(PRACTICE_AREAS))
        self.outcome = nn.Embedding(config.vocab_size, len(OUTCOMES))

    def forward(self, reading: Reading, batch: Batch) -> Reading:
        ids, is_new = batch["input_ids"], batch["ngram_ranks"][..., 0] == 1
        # Every further use of a word says less.
        weights = is_new / batch["ngram_occurrences"][..., 0].clamp_min(1)
        area = (weights * _AREA_GAIN / (weights.sum(1, keepdim=True) + 1).sqrt())[:, None] @ self.area(ids)
        ruling = reading.roles[..., ROLES.index("disposition")].detach().sigmoid().gather(1, batch["sentence_ids"])
        outcome = (ruling * is_new)[:, None] @ self.outcome(ids)
        return reading._replace(area=reading.area + area[:, 0], outcome=reading.outcome + outcome[:, 0])


class Briefer(nn.Module):
    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        self.vocab_size = config.vocab_size
        own = MemSumConfig(vocab_size=config.vocab_size + _SPARE_EMBEDDINGS, **config.briefer or {})
        self.local_encoder = LocalSentenceEncoder(own)
        self.echoes = Echoes(own)
        self.head = BriefHead(own.hidden_size, own.num_global_layers, own.dropout)
        self.cues = Cues(own)

    def forward(self, batch: Batch) -> Reading:
        ids, spare = batch["input_ids"], self.vocab_size + batch["stems"] % _SPARE_EMBEDDINGS
        batch = batch | {"input_ids": torch.where(ids == RESERVED.index(UNKNOWN), spare, ids)}
        alone = self.local_encoder(batch)[1]
        half = len(self.head.layers) // 2
        states = self.head.contextualize(alone + self.head.stances(batch["stance"]), batch, slice(half))
        states = self.head.contextualize(self.echoes(states, batch), batch, slice(half, None))
        return self.cues(self.head(alone, states, batch), batch)

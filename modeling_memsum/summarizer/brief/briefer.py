"""The network that reads an opinion for its brief. It shares no weights with the one that learns from summaries."""

import torch
from torch import Tensor, nn

from ..batching import Batch
from ..configuration_memsum import MemSumConfig
from ..networks.encoders import GlobalContextLayer, LocalSentenceEncoder
from ..tokenization_memsum import RESERVED, UNKNOWN
from .brief_head import BriefHead, attend
from .reading import OUTCOMES, PRACTICE_AREAS, ROLES, Reading
from .votes import NUM_PHRASES, TfidfVotes, count_words, find_phrases, ruling_of

# The vocabulary is the Supreme Court's. Other courts' words share this many further embeddings, by their stems.
_SPARE_EMBEDDINGS = 4096
_NUM_ECHOES = 4
_HEAD_LAYERS = 2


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
        everywhere = own.new_zeros(*own.shape[:3], own.shape[3] + 1).scatter_add_(3, ngrams, own).gather(3, ngrams)
        weights = self.word_weights(batch["input_ids"]).float().mul(4).sigmoid() * (batch["ngram_ranks"] == 1)
        shared = everywhere.sub_(own).mul_(weights.mT[:, :, None])
        totals = own.new_zeros(*own.shape[:3], sentences.shape[1]).scatter_add(3, places, shared).flatten(1, 2).mT
        echoes = (totals * (10 / (batch["sentence_lengths"][..., None] + 5)) + 0.01).log()
        return sentences + self.output(echoes.to(sentences.dtype))


class Briefer(nn.Module):
    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        self.vocab_size = config.vocab_size
        own = MemSumConfig(vocab_size=config.vocab_size + _SPARE_EMBEDDINGS, **config.briefer or {})
        self.local_encoder = LocalSentenceEncoder(own)
        self.global_encoder = nn.ModuleList(GlobalContextLayer(own) for _ in range(own.num_global_layers))
        self.echoes = Echoes(own)
        self.head = BriefHead(own.hidden_size, _HEAD_LAYERS, own.dropout)
        self.area_votes = TfidfVotes(own.vocab_size, len(PRACTICE_AREAS))
        self.outcome_votes = nn.Linear(NUM_PHRASES, len(OUTCOMES))

    def with_spare_ids(self, batch: Batch) -> Batch:
        ids, spare = batch["input_ids"], self.vocab_size + batch["stems"] % _SPARE_EMBEDDINGS
        return batch | {"input_ids": torch.where(ids == RESERVED.index(UNKNOWN), spare, ids)}

    def forward(self, batch: Batch) -> Reading:
        batch = self.with_spare_ids(batch)
        alone = self.local_encoder(batch)[1]
        states, mask = alone + self.head.stances(batch["stance"]), batch["sentence_mask"]
        for layer in self.global_encoder:
            states = layer(states, mask)
        reading = self.head(alone, self.echoes(states, batch), mask)
        ruling = ruling_of(reading.roles[..., ROLES.index("disposition")].sigmoid() * mask)
        outcome = self.outcome_votes(find_phrases(batch, ruling))
        area = self.area_votes(count_words(batch, len(self.area_votes.idf)))
        return reading._replace(outcome=reading.outcome + outcome, area=reading.area + area)

"""The network that reads an opinion for its brief. It shares no weights with the one that learns from summaries."""

import torch
from torch import Tensor, nn

from ..batching import Batch
from ..configuration_memsum import MemSumConfig
from ..networks.encoders import GlobalContextLayer, LocalSentenceEncoder
from ..tokenization_memsum import RESERVED, UNKNOWN
from .brief_head import BriefHead
from .brief_loss import brief_loss
from .echoes import Echoes, Review
from .reading import OUTCOMES, PRACTICE_AREAS, ROLES, Reading
from .votes import NUM_PHRASES, TfidfVotes, count_words, find_phrases, ruling_of

# The vocabulary is the Supreme Court's. Other courts' words share this many further embeddings, by their stems.
_SPARE_EMBEDDINGS = 4096
_HEAD_LAYERS = 2
_DRAFT_WEIGHT = 0.3


class Briefer(nn.Module):
    def __init__(self, config: MemSumConfig) -> None:
        super().__init__()
        self.vocab_size = config.vocab_size
        own = MemSumConfig(vocab_size=config.vocab_size + _SPARE_EMBEDDINGS, **config.briefer or {})
        self.pairs_orders = own.pairs_orders
        self.local_encoder = LocalSentenceEncoder(own)
        self.global_encoder = nn.ModuleList(GlobalContextLayer(own) for _ in range(own.num_global_layers))
        self.echoes = Review(own) if own.reviews_draft else Echoes(own)
        self.head = BriefHead(own.hidden_size, _HEAD_LAYERS, own.dropout)
        self.area_votes = TfidfVotes(own.vocab_size, len(PRACTICE_AREAS))
        self.outcome_votes = nn.Linear(NUM_PHRASES, len(OUTCOMES))

    def with_spare_ids(self, batch: Batch) -> Batch:
        ids, spare = batch["input_ids"], self.vocab_size + batch["stems"] % _SPARE_EMBEDDINGS
        return batch | {"input_ids": torch.where(ids == RESERVED.index(UNKNOWN), spare, ids)}

    def forward(self, batch: Batch) -> Reading:
        return self._read(batch)[0]

    def loss(self, batch: Batch) -> Tensor:
        reading, draft = self._read(batch)
        loss = brief_loss(reading, batch)
        if draft:
            loss = loss + _DRAFT_WEIGHT * brief_loss(Reading(*draft, *(part.detach() for part in reading[3:])), batch)
        return loss

    def _read(self, batch: Batch) -> tuple[Reading, tuple[Tensor, Tensor, Tensor] | None]:
        batch = self.with_spare_ids(batch)
        alone = self.local_encoder(batch)[1]
        states, mask = alone + self.head.stances(batch["stance"]), batch["sentence_mask"]
        for layer in self.global_encoder:
            states = layer(states, mask)
        states, draft = self.echoes(states, batch)
        reading = self.head(alone, states, mask)
        ruling = ruling_of(reading.roles[..., ROLES.index("disposition")].sigmoid() * mask)
        outcome = self.outcome_votes(find_phrases(batch, ruling, self.pairs_orders))
        area = self.area_votes(count_words(batch, len(self.area_votes.idf)))
        return reading._replace(outcome=reading.outcome + outcome, area=reading.area + area), draft

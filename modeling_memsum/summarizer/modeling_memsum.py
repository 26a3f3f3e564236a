"""MemSum (Gu et al., 2021) as a Transformers model."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol

import torch
from torch import Tensor, nn
from transformers.utils import ModelOutput

from ..errors import InputError
from ..hub.remote_code import PortableModel
from .asking.inquiry import Inquiry
from .batching import Batch
from .brief.briefer import Briefer
from .brief.guide import Guide
from .brief.reading import Reading
from .brief.scorers import BriefScorer, favouring_rules, favouring_whole
from .configuration_memsum import BRIEF, FOCI, MemSumConfig
from .extraction import Limits, Pick, Scorer, roll_out, stack
from .networks.compact_network import CompactNetwork
from .networks.paper_network import PaperNetwork
from .objectives import episode_loss, key_passage_loss, overview_loss
from .pipeline_summarization import SummarizationPipeline
from .tokenization_memsum import MemSumTokenizer


class Network(Protocol):
    """What each `config.architecture` provides."""

    @property
    def word_embeddings(self) -> nn.Embedding: ...

    def encode(self, batch: Batch) -> Any:
        """Everything about the opinions that does not depend on what is extracted."""

    def score(self, opinions: Any, extracted: Tensor, focus: str) -> tuple[Tensor, Tensor]:
        """For `extracted` [opinions, steps, sentences]: logits of that shape, and stop logits [opinions, steps]."""

    def auxiliary_loss(self, opinions: Any, batch: Batch) -> Tensor:
        """The network's own loss term, asked for only if `config.coverage_loss_weight` is not 0."""


NETWORKS: dict[str, Any] = {"compact": CompactNetwork, "paper": PaperNetwork}


@dataclass
class MemSumOutput(ModelOutput):
    loss: Tensor | None = None
    logits: Tensor | None = None


class MemSumModel(PortableModel):
    """Extracts sentences one at a time, each in the light of those before it, and decides when to stop."""

    config_class = MemSumConfig
    base_model_prefix = "memsum"
    pipeline_task = "extractive-summarization"
    # `forward` takes a batch as keywords, but averages its loss itself.
    accepts_loss_kwargs = False

    def __init__(self, config: MemSumConfig) -> None:
        super().__init__(config)
        self.network: Network = NETWORKS[config.architecture](config)
        self.briefer = None if config.briefer is None else Briefer(config)
        self.post_init()

    @staticmethod
    def companions() -> tuple[type, type]:
        return SummarizationPipeline, MemSumTokenizer

    def get_input_embeddings(self) -> nn.Embedding:
        return self.network.word_embeddings

    def _init_weights(self, module: nn.Module) -> None:
        # PyTorch's own defaults suit layers this narrow better than the library's fixed deviation of 0.02.
        if isinstance(module, nn.Embedding):
            nn.init.normal_(module.weight, std=0.1)
        elif reset := getattr(module, "reset_parameters", None):
            reset()

    def forward(self, return_loss: bool = True, **batch: Tensor) -> MemSumOutput:
        """The loss of a batch from `MemSumCollator`; for one without labels, the logits of an overview's first pick."""
        if not (return_loss and batch.keys() & {"episodes", "role_shares"}):
            nothing = torch.zeros_like(batch["selectable"])[:, None]
            return MemSumOutput(logits=self.network.score(self.network.encode(batch), nothing, "overview")[0][:, 0])
        loss = torch.zeros((), device=batch["selectable"].device)
        if "episodes" in batch:
            if self.training:
                # Whoever trains on their own summaries wants those by default, whichever trainer they use.
                self.config.default_focus = "overview"
            loss = loss + self._loss(self.network.encode(batch), batch)
        if "role_shares" in batch:
            if not self.briefer:
                raise InputError("This model has no briefer to learn roles and voices: start from one that has.")
            loss = loss + self.briefer.loss(batch)
        return MemSumOutput(loss=loss)

    @torch.inference_mode()
    def read(self, batch: Batch) -> Reading | None:
        """Roles, voices and the outcome, if the model has a briefer."""
        return self.briefer(batch) if self.briefer else None

    @torch.inference_mode()
    def extract(
        self, batch: Batch, focus: str, limits: Limits, guide: Guide | None = None, inquiry: Inquiry | None = None
    ) -> list[list[Pick]]:
        """Each opinion's picks in order of extraction. With no limit given, the model's own stop decides."""
        if limits.num_sentences is None and limits.max_words is None:
            threshold = self.config.stop_thresholds[focus] if limits.stop_threshold is None else limits.stop_threshold
            limits = replace(limits, stop_threshold=threshold, num_sentences=self.config.max_sentences)
        selectable, company = batch["selectable"], guide.company if guide else None
        score: Scorer
        if inquiry:
            score, company = inquiry, inquiry.company
        elif guide and focus == BRIEF:
            score = BriefScorer(batch, guide)
        else:
            # The stop turns on the best sentence left, so one that can never be picked would keep it from firing.
            usable = selectable & guide.company.usable if guide else selectable
            score = partial(self.network.score, self.network.encode(batch | {"selectable": usable}), focus=focus)
            if guide and focus == "key-passages":
                score, selectable = favouring_rules(score, guide), selectable & guide.is_courts
            elif guide:
                score = favouring_whole(score, guide.company)
        steps = [
            (
                step.active,
                step.picks,
                step.logits.gather(1, step.picks[:, None])[:, 0].sigmoid(),
                step.stop_logits.sigmoid(),
            )
            for step in roll_out(score, selectable, limits, batch.get("word_counts"), company)
        ]
        columns = (torch.stack(column, 1).tolist() for column in zip(*steps, strict=True))
        return [
            [Pick(*pick) for active, *pick in zip(*opinion, strict=True) if active]
            for opinion in zip(*columns, strict=True)
        ]

    def _loss(self, opinions: Any, batch: Batch) -> Tensor:
        config, selectable = self.config, batch["selectable"]
        loss = torch.zeros((), device=selectable.device)
        if config.coverage_loss_weight:
            loss = loss + config.coverage_loss_weight * self.network.auxiliary_loss(opinions, batch)
        for index, (focus, weight) in enumerate(zip(FOCI, (1.0, config.key_passage_weight), strict=True)):
            episodes, rewards = batch["episodes"][..., index], batch["rewards"][:, index, None]
            if not (weight and rewards.any()):
                continue
            score = partial(self.network.score, opinions, focus=focus)
            if config.episode_loss_weight:
                # Shuffled episodes teach a stop that fires too early for greedy picks, so roll-outs come first.
                term = episode_loss(score, selectable, episodes, rewards, teach_stop=not config.roll_out_loss_weight)
                loss = loss + weight * config.episode_loss_weight * term
            if config.roll_out_loss_weight:
                limits = Limits(config.max_sentences, stop_threshold=0.5, overrun=3)
                steps = stack(roll_out(score, selectable & (rewards > 0), limits))
                if focus == "overview":
                    term = overview_loss(steps, batch, config.holding_weight)
                else:
                    term = key_passage_loss(steps, batch, config.citation_weight)
                loss = loss + weight * config.roll_out_loss_weight * term
        return loss

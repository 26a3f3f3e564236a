"""What training the teacher and training the briefer have in common."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import send_to_device
from sklearn.metrics import f1_score
from torch import Tensor, nn

from modeling_memsum.records import Row
from modeling_memsum.summarizer.batching import Arrays, batches_by_length
from modeling_memsum.summarizer.brief.reading import (
    COURTS_OWN,
    OUTCOMES,
    PRACTICE_AREAS,
    ROLES,
    VOICES,
    Reading,
    stance_of,
)
from modeling_memsum.summarizer.features import PARAGRAPH_FEATURES
from modeling_memsum.training import runs
from modeling_memsum.training.recipe import LoopRecipe
from trainers.briefing.data import batch_of

_TOKENS_PER_BATCH = 65_536


class _WithLoss(nn.Module):
    def __init__(self, reader: Any) -> None:
        super().__init__()
        self.reader = reader

    def forward(self, **batch: Tensor) -> dict[str, Tensor]:
        return {"loss": self.reader.loss(batch)}


def learn(
    accelerator: Accelerator,
    recipe: LoopRecipe,
    reader: nn.Module,
    optimizer: torch.optim.Optimizer,
    examples: Sequence[Arrays],
    validate: Callable[[], dict[str, float]],
) -> None:
    def collate(indices: list[int]) -> dict[str, Tensor]:
        batch = batch_of([examples[index] for index in indices])
        # Sentences that come already split have no paragraph breaks.
        batch["sentence_features"][torch.rand(len(indices)) < 0.5, :, PARAGRAPH_FEATURES] = 0
        return batch

    def report(epoch: int) -> None:
        if accelerator.is_main_process:
            print("validation:", ", ".join(f"{name} {value:.1f}" for name, value in validate().items()), flush=True)

    lengths = [len(example["input_ids"]) for example in examples]
    runs.optimize(accelerator, recipe, _WithLoss(reader), lengths, collate, optimizer=optimizer, after_epoch=report)


@torch.no_grad()
def read_all(accelerator: Accelerator, reader: nn.Module, opinions: Sequence[Arrays]) -> list[Reading]:
    readings = {}
    for indices in batches_by_length([len(arrays["input_ids"]) for arrays in opinions], 64, _TOKENS_PER_BATCH):
        with accelerator.autocast():
            batch = send_to_device(batch_of([opinions[index] for index in indices]), accelerator.device)
            reading = send_to_device(reader(batch), "cpu")
        for place, index in enumerate(indices):
            readings[index] = reading.of(place, len(opinions[index]["sentence_mask"]))
    return [readings[index] for index in range(len(opinions))]


def agreement(rows: Sequence[Row], readings: Sequence[Reading]) -> dict[str, float]:
    """In percent: how often a role's likeliest sentence has it, each voice's F1, and the case's accuracy."""
    leads = [pair for pair in zip(rows, readings, strict=True) if stance_of(pair[0].get("kind")) == COURTS_OWN]
    hits = {
        role: [int(reading.roles[:, column].argmax()) in row[role] for row, reading in leads if row.get(role)]
        for column, role in enumerate(ROLES[:-1])
    }
    for name, values in (("outcome", OUTCOMES), ("area", PRACTICE_AREAS)):
        hits[name] = [values[getattr(reading, name).argmax()] == row[name] for row, reading in leads if row.get(name)]
    found = torch.cat([reading.voices.argmax(1) for reading in readings]).numpy()
    for column, voice in enumerate(VOICES[1:], 1):
        labelled = np.concatenate([np.isin(range(len(row["sentences"])), row.get(voice) or []) for row in rows])
        hits[voice] = [f1_score(labelled, found == column, zero_division=0)]
    return {name: 100 * fmean(values) for name, values in hits.items() if values}

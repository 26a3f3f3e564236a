"""Training batches of like length. Each depends only on the seed and its place, whichever worker makes it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset
from transformers import TrainingArguments

# Examples are sorted by length within this many batches: little padding, yet new companions each epoch.
_BATCHES_PER_BUCKET = 40

Collate = Callable[[list[Any]], Mapping[str, Any]]


@dataclass
class Plan:
    """For each step of an epoch, a seed and this process's share of the examples."""

    lengths: Sequence[int]
    batch_size: int
    seed: int
    rank: int = 0
    processes: int = 1
    epoch: int = 0
    skipped: int = 0
    """Steps that a resumed run has already taken in its first epoch."""

    def __len__(self) -> int:
        return -(-len(self.lengths) // self.batch_size)

    def __iter__(self) -> Iterator[tuple[int, list[int]]]:
        random, size = np.random.default_rng((self.seed, self.epoch)), self.batch_size
        # A small dataset is sorted in smaller buckets, or every epoch would have the same batches.
        bucket = size * min(_BATCHES_PER_BUCKET, 1 + len(self.lengths) // (8 * size))
        order = random.permutation(len(self.lengths)).tolist()
        buckets = (order[at : at + bucket] for at in range(0, len(order), bucket))
        order = [index for indices in buckets for index in sorted(indices, key=self.lengths.__getitem__)]
        skipped, self.skipped = self.skipped, 0
        for at in random.permutation(range(0, len(order), size)).tolist()[skipped:]:
            batch = order[at : at + size]
            # In a batch too small to share out, a process repeats another's example rather than miss the step.
            yield hash((self.seed, self.epoch, at, self.rank)), batch[self.rank % len(batch) :: self.processes]


@dataclass
class _Collated(Dataset):
    examples: Sequence[Any]
    collate: Collate

    def __len__(self) -> int:
        return len(self.examples)

    def __getitem__(self, step: tuple[int, list[int]]) -> dict[str, Any]:
        seed, indices = step
        torch.default_generator.manual_seed(seed)
        return dict(self.collate([self.examples[index] for index in indices]))


class Batches(DataLoader):
    sampler: Plan  # type: ignore[assignment]

    def __init__(self, examples: Sequence[Any], collate: Collate, plan: Plan, args: TrainingArguments) -> None:
        super().__init__(
            _Collated(examples, collate),
            batch_size=None,
            sampler=plan,
            num_workers=args.dataloader_num_workers,
            persistent_workers=args.dataloader_num_workers > 0,
            prefetch_factor=args.dataloader_prefetch_factor,
            multiprocessing_context=args.dataloader_multiprocessing_context,
            pin_memory=args.dataloader_pin_memory and args.device.type == "cuda",
        )

    def set_epoch(self, epoch: int) -> None:
        self.sampler.epoch = epoch

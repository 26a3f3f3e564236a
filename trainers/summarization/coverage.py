"""The first stage for a new compact network: it learns only which words a summary uses.

Coverage wants more epochs than key passages can bear, and without roll-outs each takes half the time.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean

import torch
from accelerate import Accelerator
from accelerate.utils import send_to_device

from modeling_memsum.errors import InputError
from modeling_memsum.records import Row
from modeling_memsum.summarizer.batching import Batch
from modeling_memsum.summarizer.modeling_memsum import MemSumModel
from modeling_memsum.summarizer.tokenization_memsum import MemSumTokenizer
from modeling_memsum.training.collator import MemSumCollator
from modeling_memsum.training.data import Data
from modeling_memsum.training.ranks import select, shared
from modeling_memsum.training.recipe import SummarizerRecipe
from modeling_memsum.training.rows import COLUMNS
from modeling_memsum.training.runs import optimize
from modeling_memsum.training.trainer import weight_groups


def learn_coverage(
    accelerator: Accelerator, recipe: SummarizerRecipe, model: MemSumModel, tokenizer: MemSumTokenizer, data: Data
) -> None:
    if not model.config.coverage_loss_weight:
        raise InputError("coverage_epochs needs the compact network, with a coverage_loss_weight above 0.")
    rows, validation, collator = _summarized(data.train), _summarized(data.validation), MemSumCollator(tokenizer)

    def collate(examples: Iterable[Row]) -> Batch:
        return collator([{name: row[name] for name in COLUMNS} | {"episodes": []} for row in examples])

    @torch.no_grad()
    def losses(examples: Sequence[Row]) -> list[float]:
        return [model(**send_to_device(collate([row]), model.device)).loss.item() for row in examples]

    def report(epoch: int) -> None:
        accelerator.print(f"validation: loss {fmean(shared(losses, validation)):.4g}", flush=True)

    weights = {name: getattr(model.config, name) for name in ("episode_loss_weight", "roll_out_loss_weight")}
    model.config.update(dict.fromkeys(weights, 0.0))
    groups = weight_groups(model.to(accelerator.device), recipe)
    optimize(
        accelerator,
        replace(recipe, epochs=recipe.coverage_epochs),
        model,
        [sum(map(len, row["sentences"])) for row in rows],
        lambda indices: collate(rows[index] for index in indices),
        optimizer=torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=recipe.weight_decay, fused=True),
        after_epoch=report if validation else None,
        stage="coverage",
    )
    model.config.update(weights)


def _summarized(rows: Sequence[Row]) -> Sequence[Row]:
    return select(rows, [index for index, row in enumerate(rows) if row["syllabus"]])

"""The one training loop, on Accelerate: seeded, alike on any number of processes, and resumable."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import DistributedDataParallelKwargs, send_to_device, set_seed
from tqdm import tqdm

from modeling_memsum.hub.uploads.publishing import check_access, publish
from modeling_memsum.errors import InputError
from trainers.output import Output
from trainers.recipe import LoopRecipe
from trainers.state import TrainingState

# Examples are sorted by length within this many batches: little padding, yet new companions each epoch.
_BATCHES_PER_BUCKET = 40


def start(recipe: LoopRecipe) -> Accelerator:
    """Seeds the run, and refuses before any work is done if its result could not be kept."""
    accelerator = Accelerator(
        cpu=not torch.accelerator.is_available(),
        mixed_precision=recipe.mixed_precision,
        # A batch may have no labels for some of a model's heads.
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
    )
    output = Output(recipe.output, recipe.written_files())
    if output.folder.is_file():
        raise InputError(f"{output.folder} is a file: --output takes a folder.")
    output.refuse_foreign_files()
    if (output.folder / "config.json").exists() and not (recipe.overwrite or output.checkpoints()):
        raise InputError(f"{output.folder} already holds a model: choose another --output, or add --overwrite.")
    if recipe.push_to_hub:
        check_access(recipe.push_to_hub, "model")
    output.create()
    set_seed(recipe.seed)
    return accelerator


@contextmanager
def saving(recipe: LoopRecipe) -> Iterator[None]:
    """Surrounds each writing of results. The user may have added files since the start, and the run may yet die."""
    output = Output(recipe.output, recipe.written_files())
    output.refuse_foreign_files()
    try:
        yield
    finally:
        output.note_files()


def finish(accelerator: Accelerator, recipe: LoopRecipe) -> None:
    """Once the model is saved: drops the checkpoints, and publishes if the recipe says to."""
    accelerator.wait_for_everyone()
    accelerator.end_training()
    if accelerator.is_main_process:
        output = Output(recipe.output, recipe.written_files())
        output.note_files()
        for checkpoint in output.checkpoints():
            checkpoint.unlink()
        if recipe.push_to_hub:
            print(publish(recipe.output, recipe.push_to_hub, "model", private=not recipe.public))


def optimize(
    accelerator: Accelerator,
    recipe: LoopRecipe,
    model: torch.nn.Module,
    lengths: Sequence[int],
    collate: Callable[[list[int]], Mapping[str, Any]],
    *,
    optimizer: torch.optim.Optimizer | None = None,
    after_epoch: Callable[[int], None] | None = None,
    stage: str = "",
    resumable: bool = True,
) -> list[float]:
    """Trains `model` in place on the examples of these `lengths`, and returns every step's loss.

    `collate` turns example indices into the keywords of `model(...)`, whose output has a `loss`. It may draw on
    torch's generator. `after_epoch` sees the model in evaluation mode, with the averaged weights. A run that calls
    this more than once names each `stage`.
    """
    epochs = _plan(lengths, recipe)
    steps, epoch_ends = [batch for epoch in epochs for batch in epoch], list(accumulate(map(len, epochs)))
    weights = [weight for weight in model.to(accelerator.device).parameters() if weight.requires_grad]
    optimizer = optimizer or torch.optim.AdamW(
        weights, recipe.learning_rate, weight_decay=recipe.weight_decay, fused=True
    )
    rates = [group["lr"] for group in optimizer.param_groups]
    state = TrainingState(model, optimizer, weights, recipe, lengths, stage)
    if resumable:
        state.resume()
    prepared, prepared_optimizer = accelerator.prepare(model, optimizer)
    saved_at, first = time.monotonic(), len(state.losses)
    quiet = None if accelerator.is_main_process else True
    for step in tqdm(range(first, len(steps)), initial=first, total=len(steps), unit="step", disable=quiet):
        # Seeded by the step alone, a resumed run draws what an unbroken one would.
        torch.manual_seed(hash((recipe.seed, step, accelerator.process_index)))
        share = steps[step][accelerator.process_index % len(steps[step]) :: accelerator.num_processes]
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * _rate_share(recipe, (step + 0.5) / len(steps))
        prepared.train()
        loss = prepared(**send_to_device(dict(collate(share)), accelerator.device))["loss"]
        accelerator.backward(loss)
        if recipe.max_grad_norm:
            accelerator.clip_grad_norm_(weights, recipe.max_grad_norm)
        prepared_optimizer.step()
        prepared_optimizer.zero_grad()
        state.record(loss.item())
        if step + 1 in epoch_ends:
            epoch = epoch_ends.index(step + 1) + 1
            mean_loss = np.mean(state.losses[-len(epochs[epoch - 1]) :])
            accelerator.print(f"epoch {epoch}/{recipe.epochs}: loss {mean_loss:.4f}", flush=True)
            if after_epoch:
                state.swap_average()
                model.eval()
                after_epoch(epoch)
                state.swap_average()
        is_due = step + 1 == len(steps) or time.monotonic() - saved_at >= recipe.checkpoint_seconds
        if resumable and is_due and accelerator.is_main_process:
            state.save()
            saved_at = time.monotonic()
    state.swap_average()
    accelerator.unwrap_model(prepared, keep_fp32_wrapper=False).eval()
    accelerator.free_memory()
    return state.losses


def _plan(lengths: Sequence[int], recipe: LoopRecipe) -> list[list[list[int]]]:
    """Each epoch's batches of example indices."""
    if not len(lengths):
        raise InputError("There is nothing to train on.")
    random, size = np.random.default_rng(recipe.seed), recipe.batch_size
    # A small dataset is sorted in smaller buckets, or every epoch would have the same batches.
    bucket = size * min(_BATCHES_PER_BUCKET, 1 + len(lengths) // (8 * size))
    epochs = []
    for _ in range(recipe.epochs):
        order = random.permutation(len(lengths)).tolist()
        order = [
            i for at in range(0, len(order), bucket) for i in sorted(order[at : at + bucket], key=lengths.__getitem__)
        ]
        epochs.append([order[at : at + size] for at in random.permutation(range(0, len(order), size))])
    return epochs


def _rate_share(recipe: LoopRecipe, progress: float) -> float:
    if progress < recipe.warmup:
        return progress / recipe.warmup
    return 1 - (1 - recipe.final_rate) * (progress - recipe.warmup) / (1 - recipe.warmup)

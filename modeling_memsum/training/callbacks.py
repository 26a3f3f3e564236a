"""What happens around each step of `LoopTrainer`."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import fmean
from typing import Any

import torch
from accelerate.utils import broadcast_object_list
from tqdm import tqdm
from transformers import TrainerCallback, TrainerControl, TrainerState

from ..errors import InputError
from .arguments import LoopArguments
from .validation import TITLES

_AVERAGE = "moving_average"


class SeededSteps(TrainerCallback):
    """Seeded by the step alone, a resumed run draws what an unbroken one would, with or without workers."""

    def on_step_begin(self, args: LoopArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        torch.manual_seed(hash((args.seed, state.global_step, args.process_index)))


class MovingAverage(TrainerCallback):
    """Kept in the optimizer's state, so that checkpoints hold it, and weights that never had a gradient have none."""

    @torch.no_grad()
    def on_step_end(self, args: Any, state: TrainerState, control: TrainerControl, optimizer: Any, **_: Any) -> None:
        for weight, kept in optimizer.state.items():
            if kept and _AVERAGE not in kept:
                kept[_AVERAGE] = weight.clone()
        if pairs := _averages(optimizer):
            # The average starts short, so that it soon forgets the initial weights.
            decay = min(args.moving_average, state.global_step / (state.global_step + 9))
            torch._foreach_lerp_(list(pairs.values()), list(pairs), 1 - decay)

    @torch.no_grad()
    def on_train_end(self, *_: Any, optimizer: Any, **__: Any) -> None:
        for weight in _averages(optimizer):
            weight.copy_(optimizer.state[weight].pop(_AVERAGE))


@contextmanager
def averaged(optimizer: Any) -> Iterator[None]:
    """Meanwhile the model has the average of its weights, if one is being kept."""

    @torch.no_grad()
    def swap() -> None:
        for weight, average in _averages(optimizer).items() if optimizer else ():
            current = weight.clone()
            weight.copy_(average)
            average.copy_(current)

    swap()
    try:
        yield
    finally:
        swap()


def _averages(optimizer: Any) -> dict[torch.Tensor, torch.Tensor]:
    return {weight: kept[_AVERAGE] for weight, kept in optimizer.state.items() if _AVERAGE in kept}


class Watch(TrainerCallback):
    """Acts only at a log, when the device has been waited for anyway: ends a run that diverges, and saves on time."""

    def on_train_begin(self, *_: Any, **__: Any) -> None:
        self.saved_at = time.monotonic()

    on_save = on_train_begin

    def on_step_end(self, args: LoopArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        control.should_log |= state.epoch.is_integer()
        if args.save_seconds is not None and control.should_log:
            is_due = control.should_training_stop or time.monotonic() - self.saved_at >= args.save_seconds
            control.should_save |= broadcast_object_list([is_due])[0]

    def on_log(self, args: Any, state: TrainerState, control: TrainerControl, logs: dict, **_: Any) -> None:
        if not math.isfinite(loss := logs.get("loss", 0)):
            raise InputError(f"The loss is {loss} by step {state.global_step}: try a lower learning rate.")


class Progress(TrainerCallback):
    """A bar on a terminal, and a line for each epoch and each evaluation."""

    def on_train_begin(self, args: LoopArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        self.bar = tqdm(initial=state.global_step, total=state.max_steps, unit="step", disable=None)

    def on_step_end(self, *_: Any, **__: Any) -> None:
        self.bar.update()

    def on_log(self, args: LoopArguments, state: TrainerState, control: TrainerControl, logs: dict, **_: Any) -> None:
        if "loss" in logs and state.epoch.is_integer():
            losses = [log["loss"] for log in state.log_history if "loss" in log and log["epoch"] > state.epoch - 1]
            tqdm.write(f"epoch {state.epoch:.0f}/{state.num_train_epochs}: loss {fmean(losses):.4f}")

    def on_evaluate(self, *_: Any, metrics: dict[str, float], **__: Any) -> None:
        named = [(*name.partition("_")[::2], value) for name, value in metrics.items() if name != "epoch"]
        if figures := ", ".join(f"{TITLES.get(name, name)} {value:.4g}" for _, name, value in named):
            tqdm.write(f"{'validation' if named[0][0] == 'eval' else named[0][0]}: {figures}")

    def on_train_end(self, *_: Any, **__: Any) -> None:
        self.bar.close()

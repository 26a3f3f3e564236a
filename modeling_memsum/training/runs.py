"""A recipe's run: `start`, train one stage or more, write the results while `saving`, and `finish`."""

import json
import os
import shutil
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import set_seed
from joblib import cpu_count
from transformers import TrainerCallback, TrainerControl, TrainerState

from ..errors import InputError
from ..hub.uploads.publishing import check_access, publish
from .arguments import LoopArguments
from .batches import Collate
from .callbacks import averaged
from .loop import LoopTrainer
from .output import Output
from .recipe import FREE_SETTINGS, LoopRecipe

_MOST_WORKERS = 6
_SETTINGS_FILE = "settings.json"


def start(recipe: LoopRecipe) -> Accelerator:
    """Seeds the run, and refuses before any work is done if its result could not be kept."""
    accelerator = Accelerator(cpu=not torch.accelerator.is_available(), mixed_precision=recipe.mixed_precision)
    output = Output(recipe.output, recipe.written_files())
    if output.folder.is_file():
        raise InputError(f"{output.folder} is a file: --output takes a folder.")
    output.refuse_foreign_files()
    if (output.folder / "config.json").exists() and not (recipe.overwrite or output.stages()):
        raise InputError(f"{output.folder} already holds a model: choose another --output, or add --overwrite.")
    if recipe.report_to and not find_spec(recipe.report_to):
        raise InputError(f"Logging to {recipe.report_to} needs it: pip install {recipe.report_to}")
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
        for stage in output.stages():
            shutil.rmtree(stage)
        if recipe.push_to_hub:
            print(publish(recipe.output, recipe.push_to_hub, "model", private=not recipe.public))


def optimize(
    accelerator: Accelerator,
    recipe: LoopRecipe,
    model: torch.nn.Module,
    lengths: Sequence[int],
    collate: Collate,
    *,
    optimizer: torch.optim.Optimizer | None = None,
    after_epoch: Callable[[int], None] | None = None,
    stage: str = "",
    resumable: bool = True,
) -> list[float]:
    """Trains `model` in place on the examples of these `lengths`, and returns the losses that were logged.

    `collate` turns example indices into the keywords of `model(...)`, whose output has a `loss`. It may draw on
    torch's generator, and may run in a worker. `after_epoch` sees the model in evaluation mode, with the averaged
    weights. A run that calls this more than once names each `stage`.
    """
    weights = [weight for weight in model.to(accelerator.device).parameters() if weight.requires_grad]
    optimizer = optimizer or torch.optim.AdamW(
        weights, recipe.learning_rate, weight_decay=recipe.weight_decay, fused=True
    )
    trainer = LoopTrainer(
        model,
        stage_arguments(accelerator, recipe, stage, **({} if resumable else {"save_seconds": None})),
        lengths,
        data_collator=collate,
        train_dataset=range(len(lengths)),
        optimizers=(optimizer, None),
        callbacks=[_AfterEpoch(after_epoch)] if after_epoch else None,
    )
    train_stage(trainer, recipe)
    return [log["loss"] for log in trainer.state.log_history if "loss" in log]


def stage_arguments(accelerator: Accelerator, recipe: LoopRecipe, stage: str = "", **others: Any) -> LoopArguments:
    on_cpu, precision = accelerator.device.type == "cpu", accelerator.mixed_precision
    workers = _workers(accelerator) if recipe.workers is None else recipe.workers
    settings = {
        "num_train_epochs": recipe.epochs,
        "total_batch_size": recipe.batch_size,
        "warmup_steps": recipe.warmup,
        **{name: getattr(recipe, name) for name in ("learning_rate", "weight_decay", "max_grad_norm", "seed")},
        **{name: getattr(recipe, name) for name in ("moving_average", "final_rate")},
        "use_cpu": on_cpu,
        "accelerator_config": {"use_configured_state": True},
        "dataloader_num_workers": workers,
        "dataloader_multiprocessing_context": "fork" if workers else None,  # A `collate` need not be picklable.
        "ddp_find_unused_parameters": True,  # A batch may have no labels for some of a model's heads.
        "save_strategy": "no",
        "save_seconds": recipe.checkpoint_seconds,
        "save_total_limit": 2,  # The last whole checkpoint stays until the next is whole.
        "logging_steps": 1 if on_cpu else LoopArguments.logging_steps,
        "report_to": recipe.report_to or "none",
        "project": "memsum",
        "run_name": "-".join(filter(None, (Path(recipe.output).resolve().name, stage))),
    }
    arguments = LoopArguments(str(Output(recipe.output).stage(stage)), **settings | others)
    arguments.mixed_precision = precision
    return arguments


def train_stage(trainer: LoopTrainer, recipe: LoopRecipe) -> None:
    """Trains with `stage_arguments`, from the last checkpoint if the same recipe and data made it."""
    settings = {name: repr(value) for name, value in asdict(recipe).items() if name not in FREE_SETTINGS}
    settings["examples"] = str(zlib.crc32(np.asarray(trainer.lengths, np.int64).tobytes()))
    checkpoint = _checkpoint(Path(trainer.args.output_dir), settings, recipe)
    trainer.accelerator.wait_for_everyone()
    if not checkpoint and trainer.args.should_save:
        for stale in Path(trainer.args.output_dir).glob("checkpoint-*"):
            shutil.rmtree(stale)
    for callback in trainer.callback_handler.callbacks:
        if getattr(callback, "logging_dir", "") is None:  # TensorBoard's logs would go with the checkpoints.
            callback.logging_dir = str(Path(recipe.output, "logs", trainer.args.run_name))
    trainer.add_callback(_Seal(settings))
    trainer.train(checkpoint and str(checkpoint))


def _checkpoint(stage: Path, settings: dict[str, str], recipe: LoopRecipe) -> Path | None:
    if not (seals := list(stage.glob(f"checkpoint-*/{_SETTINGS_FILE}"))):
        return None
    seal = max(seals, key=lambda path: int(path.parent.name.removeprefix("checkpoint-")))
    saved = json.loads(seal.read_bytes())
    if (changed := [name for name, value in settings.items() if saved.get(name) != value]) and not recipe.overwrite:
        raise InputError(
            f"{recipe.output} holds an unfinished run with other {', '.join(changed)}: "
            "repeat its command to resume it, choose another --output, or add --overwrite."
        )
    return None if changed else seal.parent


def _workers(accelerator: Accelerator) -> int:
    """On a CPU the network has a use for every core."""
    if accelerator.device.type == "cpu" or sys.platform != "linux":
        return 0
    return max(0, min(_MOST_WORKERS, cpu_count() // int(os.environ.get("LOCAL_WORLD_SIZE", 1)) - 1))


class _Seal(TrainerCallback):
    """Marks a checkpoint as whole, with the settings that made it."""

    def __init__(self, settings: dict[str, str]) -> None:
        self.settings = settings

    def on_save(self, args: LoopArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        if args.world_size > 1:
            torch.distributed.barrier()
        if args.should_save:
            partial = Path(args.output_dir, f"checkpoint-{state.global_step}", "settings.partial")
            partial.write_text(json.dumps(self.settings), encoding="utf-8")
            partial.replace(partial.with_name(_SETTINGS_FILE))


class _AfterEpoch(TrainerCallback):
    def __init__(self, action: Callable[[int], None]) -> None:
        self.action = action

    def on_epoch_end(self, args: Any, state: TrainerState, control: Any, model: Any, optimizer: Any, **_: Any) -> None:
        with averaged(optimizer):
            model.eval()
            self.action(round(state.epoch))

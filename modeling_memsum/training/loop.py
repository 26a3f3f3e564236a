"""The one training loop: `transformers.Trainer`, with batches of like length, a moving average and exact resuming."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import torch
from accelerate.utils import send_to_device
from transformers import PrinterCallback, ProgressCallback, Trainer, TrainingArguments
from transformers.utils import WEIGHTS_NAME

from ..errors import InputError
from .arguments import LoopArguments
from .batches import Batches, Plan
from .callbacks import MovingAverage, Progress, SeededSteps, Watch


class LoopTrainer(Trainer):
    """Trains any module whose output has a `loss`, on examples of these `lengths`."""

    args: LoopArguments
    model_wrapped: Any
    lr_scheduler: Any
    train_dataset: Any
    control: Any

    def __init__(self, model: torch.nn.Module, args: TrainingArguments, lengths: Sequence[int], **options: Any) -> None:
        for field in fields(LoopArguments):  # Stock arguments get our additions at their defaults.
            if not hasattr(args, field.name):
                setattr(args, field.name, field.default)
        # A batch is not split among one process's GPUs: several take a launcher.
        args._n_gpu = min(args.n_gpu, 1)
        super().__init__(model, args, **options)
        self.lengths = lengths
        self.model_accepts_loss_kwargs = False  # Every loss is a mean over its own batch.
        self.remove_callback(PrinterCallback if args.disable_tqdm else ProgressCallback)
        wanted = {SeededSteps: True, MovingAverage: args.moving_average, Watch: True, Progress: args.should_log}
        for callback in filter(wanted.get, wanted):
            self.add_callback(callback)

    def train(self, *args: Any, **kwargs: Any) -> Any:
        output = super().train(*args, **kwargs)
        self.model_wrapped = self.accelerator.unwrap_model(self.model_wrapped, keep_fp32_wrapper=False).eval()
        return output

    def get_train_dataloader(self) -> Batches:
        if not len(self.lengths):
            raise InputError("There is nothing to train on.")
        args = self.args
        size = args.total_batch_size or self._train_batch_size * args.world_size
        seed = args.seed if args.data_seed is None else args.data_seed
        plan = Plan(self.lengths, size, seed, args.process_index, args.world_size)
        return Batches(self.train_dataset, self.data_collator, plan, args)

    def get_resumed_dataloader(self, dataloader: Batches, num_batches: int) -> Batches:
        dataloader.sampler.skipped = num_batches
        return dataloader

    def create_scheduler(self, num_training_steps: int, optimizer: Any = None) -> Any:
        if self.lr_scheduler is None and self.args.lr_scheduler_type == "linear":
            warmup, fall = self.args.get_warmup_steps(num_training_steps), 1 - self.args.final_rate

            def share(step: int) -> float:
                past = step + 0.5 - warmup  # From the middle of the step, so that none has a rate of 0.
                return 1 + past / warmup if past < 0 else 1 - fall * past / max(num_training_steps - warmup, 1)

            self.lr_scheduler = torch.optim.lr_scheduler.LambdaLR(optimizer or self.optimizer, share)
            self._created_lr_scheduler = True
        return super().create_scheduler(num_training_steps, optimizer)

    def training_step(self, model: torch.nn.Module, inputs: dict[str, Any], *args: Any, **kwargs: Any) -> torch.Tensor:
        inputs = send_to_device(inputs, self.args.device, non_blocking=self.args.device.type == "cuda")
        return super().training_step(model, inputs, *args, **kwargs)

    def floating_point_ops(self, inputs: dict[str, Any]) -> int:
        return 0  # The stock estimate counts the weights again at every step.

    def save_model(self, output_dir: str | None = None, _internal_call: bool = False) -> None:
        """For a checkpoint. `save_pretrained` may rename weights, which resuming would then pass over."""
        if self.args.should_save:
            folder = Path(output_dir or self.args.output_dir)
            folder.mkdir(parents=True, exist_ok=True)
            torch.save(self.model.state_dict(), folder / WEIGHTS_NAME)

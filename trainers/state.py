"""All that a training run must remember: weights, their moving average, the optimizer and the losses so far."""

import zlib
from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
import torch

from modeling_memsum.errors import InputError
from trainers.output import Output
from trainers.recipe import LoopRecipe

# These may change between a run and its resumption, since they do not bear on the weights.
_FREE_SETTINGS = {"output", "checkpoint_seconds", "overwrite", "push_to_hub", "public"}


class TrainingState:
    def __init__(
        self,
        model: torch.nn.Module,
        optimizer: torch.optim.Optimizer,
        weights: Sequence[torch.Tensor],
        recipe: LoopRecipe,
        lengths: Sequence[int],
        stage: str,
    ) -> None:
        self.model, self.optimizer, self.weights, self.recipe = model, optimizer, weights, recipe
        self.averages = [weight.detach().clone() for weight in weights] if recipe.moving_average else []
        self.losses: list[float] = []
        self.path = Output(recipe.output).checkpoint(stage)
        self.settings = {name: repr(value) for name, value in asdict(recipe).items() if name not in _FREE_SETTINGS}
        self.settings["examples"] = str(zlib.crc32(np.asarray(lengths, np.int64).tobytes()))

    @torch.no_grad()
    def record(self, loss: float) -> None:
        if not np.isfinite(loss):
            raise InputError(f"The loss is {loss} at step {len(self.losses) + 1}: try a lower --learning-rate.")
        self.losses.append(loss)
        if self.averages:
            # The average starts short, so that it soon forgets the initial weights.
            decay = min(self.recipe.moving_average, len(self.losses) / (len(self.losses) + 9))
            torch._foreach_lerp_(self.averages, list(self.weights), 1 - decay)

    @torch.no_grad()
    def swap_average(self) -> None:
        for weight, average in zip(self.weights, self.averages, strict=False):
            current = weight.clone()
            weight.copy_(average)
            average.copy_(current)

    def save(self) -> None:
        parts = {"model": self.model.state_dict(), "optimizer": self.optimizer.state_dict(), "averages": self.averages}
        partial = self.path.with_suffix(".partial")
        partial.parent.mkdir(parents=True, exist_ok=True)
        torch.save(parts | {"losses": self.losses, "settings": self.settings}, partial)
        partial.replace(self.path)

    def resume(self) -> None:
        if not self.path.exists():
            return
        saved = torch.load(self.path, map_location=self.weights[0].device, weights_only=True)
        if changed := [name for name, value in self.settings.items() if saved["settings"].get(name) != value]:
            if self.recipe.overwrite:
                return
            raise InputError(
                f"{self.recipe.output} holds an unfinished run with other {', '.join(changed)}: "
                "repeat its command to resume it, choose another --output, or add --overwrite."
            )
        self.model.load_state_dict(saved["model"])
        self.optimizer.load_state_dict(saved["optimizer"])
        self.averages, self.losses = saved["averages"], saved["losses"]

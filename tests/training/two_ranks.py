"""Run by torchrun: trains whole, then is broken off and resumes, and leaves what each rank saw beside the model."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import torch
from accelerate import Accelerator

from modeling_memsum.training import trainer
from modeling_memsum.training.recipe import SummarizerRecipe
from trainers.recipe import parse_recipe
from trainers.summarizer import train

recipe, step = parse_recipe(SummarizerRecipe), trainer.MemSumTrainer.training_step


def dies(self, *given):
    if self.state.global_step == 2:
        raise KeyboardInterrupt
    return step(self, *given)


with (
    patch.object(Accelerator, "end_training"),
    patch.object(trainer, "search_episodes", wraps=trainer.search_episodes) as search,
):
    result = {"unbroken": train(replace(recipe, output=recipe.output + "-unbroken")).state_dict()}
with patch.object(trainer.MemSumTrainer, "training_step", dies), suppress(KeyboardInterrupt):
    train(recipe)
result |= {"resumed": train(recipe).state_dict(), "searched": search.call_count}
torch.save(result, Path(recipe.output).with_name(f"rank-{os.environ['RANK']}.pt"))

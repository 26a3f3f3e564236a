"""Run by torchrun: trains, and leaves each rank's own weights beside the model."""

import os

from safetensors.torch import save_file

from trainers.recipe import parse_recipe
from trainers.summarization.recipe import SummarizerRecipe
from trainers.summarizer import train

recipe = parse_recipe(SummarizerRecipe)
save_file(train(recipe).state_dict(), f"{recipe.output}/rank-{os.environ['RANK']}.safetensors")

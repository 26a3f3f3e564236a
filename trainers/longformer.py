"""The LongFormer baseline: accelerate launch -m trainers.longformer --recipe RECIPE.yaml --data DATA --output DIR"""

from transformers import AutoModel

from modeling_memsum.evaluation.rows import load_rows
from modeling_memsum.training import runs
from trainers.recipe import run
from trainers.tagging.fine_tuning import fine_tune
from trainers.tagging.inputs import load_checkpoint
from trainers.tagging.recipe import TaggerRecipe


def train(recipe: TaggerRecipe) -> None:
    accelerator = runs.start(recipe)
    encoder, tokenizer = load_checkpoint(AutoModel, recipe)
    rows, validation = load_rows(recipe.data, "train"), load_rows(recipe.data, "validation")
    fine_tune(accelerator, recipe, encoder, tokenizer, rows, validation)
    runs.finish(accelerator, recipe)


if __name__ == "__main__":
    run(TaggerRecipe, train)

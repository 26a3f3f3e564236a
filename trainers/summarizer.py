"""Trains a summarizer: `accelerate launch -m trainers.summarizer --recipe FILE.yaml --data DATA --output DIR`."""

from modeling_memsum.summarizer.modeling_memsum import MemSumModel
from modeling_memsum.training.data import load_data
from modeling_memsum.training.recipe import SummarizerRecipe
from modeling_memsum.training.runs import start
from modeling_memsum.training.summarizer_run import train_and_save
from trainers.recipe import run
from trainers.summarization.coverage import learn_coverage
from trainers.summarization.initial import initial_model


def train(recipe: SummarizerRecipe) -> MemSumModel:
    accelerator = start(recipe)
    data = load_data(recipe)
    model, tokenizer = initial_model(recipe, (" ".join(row["sentences"]) for row in data.train))
    if recipe.coverage_epochs:
        learn_coverage(accelerator, recipe, model, tokenizer, data)
    train_and_save(accelerator, recipe, model, tokenizer, data)
    return model


if __name__ == "__main__":
    run(SummarizerRecipe, train)

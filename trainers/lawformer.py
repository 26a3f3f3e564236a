"""The LawFormer baseline: accelerate launch -m trainers.lawformer --recipe RECIPE.yaml --data DATA --output DIR"""

from pathlib import Path

from transformers import AutoModelForSeq2SeqLM

from modeling_memsum.errors import InputError
from modeling_memsum.evaluation.rows import load_rows
from modeling_memsum.training import runs
from trainers.recipe import run
from trainers.tagging.denoising import pretrain
from trainers.tagging.fine_tuning import fine_tune
from trainers.tagging.inputs import check_window, load_checkpoint
from trainers.tagging.recipe import LawFormerRecipe


def train(recipe: LawFormerRecipe) -> None:
    accelerator = runs.start(recipe)
    model, tokenizer = load_checkpoint(AutoModelForSeq2SeqLM, recipe)
    if tokenizer.mask_token_id is None:
        raise InputError(f"{recipe.encoder} has no mask token to denoise with: give a BART or LED checkpoint.")
    check_window("denoising_window", recipe.denoising_window, model.config, "decoder")
    rows, validation = load_rows(recipe.data, "train"), load_rows(recipe.data, "validation")
    pretrain(accelerator, recipe, model, tokenizer, rows)
    if accelerator.is_main_process:
        # The costly half of the run, kept so that `trainers.longformer --encoder` can fine-tune it again.
        with runs.saving(recipe):
            model.save_pretrained(Path(recipe.output, "denoised"))
            tokenizer.save_pretrained(Path(recipe.output, "denoised"))
    fine_tune(accelerator, recipe, model.cpu(), tokenizer, rows, validation)
    runs.finish(accelerator, recipe)


if __name__ == "__main__":
    run(LawFormerRecipe, train)

"""LawFormer's pre-training (Appendix D): restore a passage whose sentences are shuffled and whose tokens are masked."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator

from modeling_memsum.records import Row
from modeling_memsum.token_tagger.modeling import UNLABELLED
from modeling_memsum.token_tagger.windows import NO_SENTENCE, Window, cut_into_windows, encoder_inputs, pad
from modeling_memsum.training import runs
from trainers.tagging.inputs import sample
from trainers.tagging.recipe import LawFormerRecipe


def pretrain(
    accelerator: Accelerator, recipe: LawFormerRecipe, model: Any, tokenizer: Any, rows: Sequence[Row]
) -> list[float]:
    """Trains the encoder-decoder in place, and returns its losses."""
    windows = [
        window
        for row in sample(rows, recipe.max_opinions, recipe.seed)
        for window in cut_into_windows(tokenizer, row["sentences"], recipe.denoising_window)
    ]
    windows = sample(windows, recipe.max_windows, recipe.seed)

    def collate(indices: list[int]) -> dict[str, Any]:
        batch = [windows[index] for index in indices]
        shares = recipe.masked_tokens, recipe.permuted_sentences
        noisy = [corrupt(window, tokenizer.mask_token_id, *shares) for window in batch]
        return encoder_inputs(tokenizer, noisy) | {"labels": pad([window.input_ids for window in batch], UNLABELLED)}

    stage = replace(recipe, epochs=recipe.denoising_epochs, learning_rate=recipe.denoising_learning_rate)
    lengths = [len(window.input_ids) for window in windows]
    losses = runs.optimize(accelerator, stage, model, lengths, collate, stage="denoising")
    model.config.use_cache = True  # Trainer turns it off, and it would be saved so.
    return losses


def corrupt(window: Window, mask_id: int, masked_tokens: float, permuted_sentences: float) -> np.ndarray:
    """The window's ids with those shares of its text disturbed, by torch's generator."""
    random = np.random.default_rng(int(torch.randint(2**31, ())))
    text = np.flatnonzero(window.owners != NO_SENTENCE)
    sentences, sentence_of = np.unique(window.owners[text], return_inverse=True)
    places = np.arange(len(sentences))
    # Rotating a random choice moves every chosen sentence, which a plain shuffle would not.
    moved = random.permutation(places)[: round(permuted_sentences * len(places))]
    places[moved] = np.roll(moved, 1)
    ids = window.input_ids.copy()
    ids[text] = ids[text][np.argsort(places[sentence_of], kind="stable")]
    ids[random.permutation(text)[: round(masked_tokens * len(text))]] = mask_id
    return ids

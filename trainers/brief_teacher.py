"""Fine-tunes a large encoder on the briefs' labels, and saves its readings of other opinions for `trainers.briefer`."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoTokenizer

from modeling_memsum.hub.cards.record import RECORD_FILE
from modeling_memsum.records import Row
from modeling_memsum.summarizer.batching import Arrays
from modeling_memsum.summarizer.brief.reading import encode_stance
from modeling_memsum.summarizer.features import sentence_features
from modeling_memsum.training import runs
from modeling_memsum.training.brief_targets import targets_from_labels
from trainers.briefing.data import READINGS_FILE, BriefingRecipe, encode_all, save_readings, sentences_of
from trainers.briefing.learning import agreement, learn, read_all
from trainers.briefing.records import teacher_record
from trainers.briefing.teacher import Teacher, encode_pieces
from trainers.recipe import run


@dataclass(kw_only=True)
class TeacherRecipe(BriefingRecipe):
    """Trains the briefer's teacher. It wants a GPU."""

    encoder: str
    window: int = 2048
    """The most tokens that the encoder reads at once."""
    head_rate: float = 10.0
    """The new layers' learning rate, as a multiple of the encoder's."""

    def written_files(self) -> list[str]:
        return [READINGS_FILE, RECORD_FILE]


def train(recipe: TeacherRecipe) -> Teacher:
    accelerator = runs.start(recipe)
    # cuDNN's attention plans anew for every shape of batch.
    torch.backends.cuda.enable_cudnn_sdp(False)
    tokenizer = AutoTokenizer.from_pretrained(recipe.encoder)
    rows, validation = recipe.labelled_rows("train"), recipe.labelled_rows("validation")
    encode = partial(_encode, tokenizer)
    encoded, held_out = encode_all(encode, rows), encode_all(encode, validation)
    examples = [arrays | targets_from_labels(row) for arrays, row in zip(encoded, rows, strict=True)]

    teacher = Teacher(recipe.encoder, recipe.window, tokenizer.cls_token_id).to(accelerator.device)
    new = [weight for name, weight in teacher.named_parameters() if not name.startswith("encoder.")]
    groups: list[dict[str, Any]] = [
        {"params": list(teacher.encoder.parameters())},
        {"params": new, "lr": recipe.learning_rate * recipe.head_rate},
    ]
    optimizer = torch.optim.AdamW(groups, recipe.learning_rate, (0.9, 0.98), 1e-6, recipe.weight_decay, fused=True)
    learn(
        accelerator,
        recipe,
        teacher,
        optimizer,
        examples,
        lambda: agreement(validation, read_all(accelerator, teacher, held_out)),
    )
    if accelerator.is_main_process:
        unlabelled = recipe.unlabelled_rows(rows)
        readings = read_all(accelerator, teacher, [*encoded, *encode_all(encode, unlabelled)])
        with runs.saving(recipe):
            save_readings(Path(recipe.output), [*rows, *unlabelled], readings)
            teacher_record(recipe).save(recipe.output)
    runs.finish(accelerator, recipe)
    return teacher


def _encode(tokenizer: Any, row: Row) -> Arrays:
    lengths = np.array([len(text.split()) for text in row["sentences"]], np.float32)
    return encode_pieces(tokenizer, row["sentences"]) | {
        "sentence_mask": np.ones(len(lengths), bool),
        "sentence_features": sentence_features(sentences_of(row), lengths),
        **encode_stance(row.get("kind")),
    }


if __name__ == "__main__":
    run(TeacherRecipe, train)

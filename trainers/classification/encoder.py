"""Fine-tuning of any Hub encoder, as Bleiweiss (2022) fine-tunes DistilBERT and LegalBERT."""

import re
from typing import Any

import torch
from accelerate import Accelerator
from tokenizers import AddedToken
from transformers import (
    AutoConfig,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    DataCollatorWithPadding,
)

from modeling_memsum.classifier.pipeline_classification import ClassificationPipeline
from modeling_memsum.errors import InputError
from modeling_memsum.training import runs
from trainers.classification.data import Experiment
from trainers.classification.recipe import ClassifierRecipe


def fine_tune(
    accelerator: Accelerator, recipe: ClassifierRecipe, experiment: Experiment, names: list[str]
) -> tuple[ClassificationPipeline, list[float]]:
    """The trained model in its pipeline, and the loss of every step."""
    texts = [case[recipe.text_column] for case in experiment.train]
    model, tokenizer = _load(recipe, names)
    if recipe.extend_vocabulary:
        extend_vocabulary(model, tokenizer, texts)
    # A text that is too long for the encoder gives several examples, so that none of it is lost.
    windows = tokenizer(texts, truncation=True, return_overflowing_tokens=True)
    token_ids = windows["input_ids"]
    labels = [names.index(experiment.train[row][recipe.label_column]) for row in windows["overflow_to_sample_mapping"]]
    pad = DataCollatorWithPadding(tokenizer)

    def collate(indices: list[int]) -> dict[str, torch.Tensor]:
        return pad([{"input_ids": token_ids[index], "labels": labels[index]} for index in indices])

    losses = runs.optimize(
        accelerator, recipe, model, [len(ids) for ids in token_ids], collate, stage=f"seed-{recipe.seed}"
    )
    return ClassificationPipeline(model, tokenizer, device=accelerator.device), losses


def extend_vocabulary(model: Any, tokenizer: Any, texts: list[str]) -> None:
    """Makes a token of every word that the tokenizer would cut up. Its embedding starts as the mean of its pieces."""
    backend = tokenizer.backend_tokenizer
    normalize = backend.normalizer.normalize_str if backend.normalizer else str
    words = sorted({word for text in texts for word in re.findall(r"[^\W\d_]+", normalize(text))})
    pieces = {word: tokenizer.encode(f" {word}", add_special_tokens=False) for word in words}
    new_words = [word for word in words if len(pieces[word]) > 1]
    tokenizer.add_tokens([AddedToken(word, single_word=True, lstrip=True) for word in new_words])
    embeddings = model.resize_token_embeddings(len(tokenizer), mean_resizing=False).weight.data
    for word in new_words:
        embeddings[tokenizer.convert_tokens_to_ids(word)] = embeddings[pieces[word]].mean(dim=0)


def _load(recipe: ClassifierRecipe, names: list[str]) -> tuple[Any, Any]:
    try:
        config = AutoConfig.from_pretrained(
            recipe.encoder, id2label=dict(enumerate(names)), label2id={name: i for i, name in enumerate(names)}
        )
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot load the encoder {recipe.encoder!r}. Give a folder or a Hub id in reach.") from error
    # DistilBERT has a name of its own for the dropout before the head.
    config.classifier_dropout = config.seq_classif_dropout = recipe.dropout
    model = AutoModelForSequenceClassification.from_pretrained(
        recipe.encoder, config=config, ignore_mismatched_sizes=True, dtype=torch.float32
    )
    tokenizer = AutoTokenizer.from_pretrained(recipe.encoder)
    tokenizer.model_max_length = min(tokenizer.model_max_length, getattr(config, "max_position_embeddings", 512))
    return model, tokenizer

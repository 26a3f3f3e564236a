"""The model and tokenizer that a run starts from."""

from collections.abc import Iterable, Sequence
from dataclasses import fields

import torch
from transformers import AutoModel, AutoTokenizer

from modeling_memsum.errors import InputError
from modeling_memsum.loading import load_summarizer
from modeling_memsum.summarizer.batching import batches_by_length
from modeling_memsum.summarizer.configuration_memsum import MemSumConfig
from modeling_memsum.summarizer.modeling_memsum import MemSumModel
from modeling_memsum.summarizer.tokenization_memsum import MemSumTokenizer
from trainers.summarization.recipe import SummarizerRecipe

_EMBEDDING_DEVIATION = 0.15


def initial_model(recipe: SummarizerRecipe, texts: Iterable[str]) -> tuple[MemSumModel, MemSumTokenizer]:
    if unknown := recipe.model.keys() - {field.name for field in fields(MemSumConfig)}:
        raise InputError(f"MemSumConfig has no field {', '.join(sorted(unknown))}.")
    if recipe.base_model:
        base = load_summarizer(None if recipe.base_model == "shipped" else recipe.base_model)
        if not isinstance(base.model, MemSumModel):
            raise InputError(f"{recipe.base_model} is not a MemSum model.")
        base.model.config.update(recipe.model)
        model = MemSumModel(base.model.config)
        model.load_state_dict(base.model.state_dict())
        return model, base.tokenizer
    config = MemSumConfig.from_preset(recipe.preset, **recipe.model)
    tokenizer = MemSumTokenizer.train(texts, config.vocab_size)
    config.vocab_size = len(tokenizer)
    model = MemSumModel(config)
    if recipe.embeddings:
        words = tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))
        model.get_input_embeddings().weight.data.copy_(distil(recipe.embeddings, words, config.embedding_size))
    return model, tokenizer


@torch.no_grad()
def distil(encoder_name: str, words: Sequence[str], size: int) -> torch.Tensor:
    """What an encoder makes of each word alone, reduced to its `size` principal components."""
    encoder, tokenizer = AutoModel.from_pretrained(encoder_name), AutoTokenizer.from_pretrained(encoder_name)
    pieces = tokenizer(list(words))["input_ids"]
    vectors = torch.empty(len(words), encoder.config.hidden_size)
    for indices in batches_by_length([len(ids) for ids in pieces], 512, 4096):
        batch = tokenizer.pad({"input_ids": [pieces[index] for index in indices]}, return_tensors="pt")
        vectors[indices] = (encoder(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1)
    vectors = torch.nn.functional.normalize(vectors, dim=1)
    components = torch.linalg.svd(vectors - vectors.mean(0), full_matrices=False).U[:, :size]
    return components * (_EMBEDDING_DEVIATION / components.std())

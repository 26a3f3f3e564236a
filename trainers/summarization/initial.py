"""The model and tokenizer that a run starts from."""

from collections.abc import Iterable, Sequence

import torch
from transformers import AutoModel, AutoTokenizer

from modeling_memsum.summarizer.batching import batches_by_length
from modeling_memsum.summarizer.configuration_memsum import MemSumConfig
from modeling_memsum.summarizer.modeling_memsum import MemSumModel
from modeling_memsum.summarizer.tokenization_memsum import MemSumTokenizer
from modeling_memsum.training.base_model import check_fields, load_base
from modeling_memsum.training.recipe import SummarizerRecipe
from trainers.summarization.word_vectors import read_word_vectors

_EMBEDDING_DEVIATION = 0.15


def initial_model(recipe: SummarizerRecipe, texts: Iterable[str]) -> tuple[MemSumModel, MemSumTokenizer]:
    if recipe.base_model:
        return load_base(recipe.base_model, recipe.model)
    check_fields(recipe.model)
    if recipe.word_vectors:
        return _with_word_vectors(recipe, recipe.word_vectors)
    config = MemSumConfig.from_preset(recipe.preset, **recipe.model)
    tokenizer = MemSumTokenizer.train(texts, config.vocab_size)
    config.vocab_size = len(tokenizer)
    model = MemSumModel(config)
    if recipe.embeddings:
        words = tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))
        model.get_input_embeddings().weight.data.copy_(distil(recipe.embeddings, words, config.embedding_size))
    return model, tokenizer


def _with_word_vectors(recipe: SummarizerRecipe, path: str) -> tuple[MemSumModel, MemSumTokenizer]:
    words, vectors = read_word_vectors(path, recipe.model.get("vocab_size"))
    sizes = {"vocab_size": len(words), "embedding_size": vectors.shape[1]}
    model = MemSumModel(MemSumConfig.from_preset(recipe.preset, **{"freeze_embeddings": True} | recipe.model | sizes))
    model.get_input_embeddings().weight.data.copy_(vectors)
    return model, MemSumTokenizer(words=words)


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

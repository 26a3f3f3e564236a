"""Turns a checkpoint of the MemSum authors into a model of ours, running no code from either of its pickles."""

import pickle
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import torch
from torch import Tensor

from .errors import InputError
from .export import new_folder
from .hub.short_card import short_card
from .summarizer.configuration_memsum import FOCI, MemSumConfig
from .summarizer.modeling_memsum import MemSumModel
from .summarizer.paper_tokens import END, SENTENCE_TOKENS
from .summarizer.tokenization_memsum import PAD, UNKNOWN, MemSumTokenizer


@dataclass(frozen=True)
class Origin:
    """What a release's code or README sets, and its checkpoint does not record."""

    repository: str
    opinion_padding: int
    stop_threshold: float
    max_sentences: int


ORIGINS = {
    "legal_memsum": Origin("bauerem/legal_memsum", 200, 0.7, 10),
    "memsum": Origin("nianlonggu/MemSum", 500, 0.7, 4),
    "memsum-arxiv": Origin("nianlonggu/MemSum", 500, 0.5, 5),
    "memsum-pubmed": Origin("nianlonggu/MemSum", 500, 0.6, 7),
    "memsum-gov-report": Origin("nianlonggu/MemSum", 500, 0.6, 22),
}

_MODULES = {
    "local_sentence_encoder": "local_encoder",
    "global_context_encoder": "global_encoder",
    "extraction_context_decoder": "history_encoder",
    "extractor": "extractor",
}
# Applied in order, these take the authors' names of weights to ours.
_RENAMES = {
    "word_embedding": "words.weight",
    "rnn": "lstm",
    "mh_pool.ln_attention_score": "pool.attention",
    "mh_pool.ln_value": "pool.values",
    "mh_pool.ln_out": "pool.project",
    "encoder.norm_out": "encoder.output.0",
    "encoder.ln_out": "encoder.output.2",
    "layer_list": "layers",
    "masked_mha": "self_attn",
    "mha": "multihead_attn",
    "attn.ln_out": "attn.out_proj",
    "feed_forward.ln": "linear",
    "norm_input": "input.1",
    "ln_hidden1": "first.0",
    "norm_hidden1": "first.2",
    "ln_hidden2": "second.0",
    "norm_hidden2": "second.2",
    "extractor.ln_out": "extractor.score",
    "norm_pool": "stop.1",
    "ln_stop": "stop.3",
}
# A value head that the authors neither train nor use.
_UNUSED = ("mh_pool_2.", "norm_pool_2.", "ln_baseline.")
# Their learning-rate scheduler keeps its best score in the checkpoint, as a NumPy number.
_NUMPY_NUMBERS: list[Any] = [
    *((np.float64(0).__reduce__()[0], f"numpy.{core}.multiarray.scalar") for core in ("core", "_core")),
    np.dtype,
    np.dtypes.Float64DType,
]
_ABOUT = """These weights were converted by `memsum import-checkpoint` from a checkpoint in the format of
[{repository}](https://github.com/{repository}), the MemSum network of Gu, Ash and Hahnloser (arXiv:2107.08929).
The terms of the original weights apply, and the conversion records no training data or results.

The model reads the first {words} words of each sentence that are in its vocabulary. Both foci give the same summary."""


def import_checkpoint(
    weights: str | Path, vocabulary: str | Path, directory: str | Path, origin: str = "legal_memsum"
) -> None:
    """Writes a Hub-ready folder from a checkpoint of the MemSum authors.

    Args:
        weights: Their `model.pt`.
        vocabulary: The pickle of its words, such as `vocabulary_200dim.pkl`.
        directory: The folder to write, which must be new or empty.
        origin: A key of `ORIGINS`: the release whose padding and stop the weights were used with.
    """
    if origin not in ORIGINS:
        raise InputError(f"Unknown origin {origin!r}: choose from {', '.join(ORIGINS)}.")
    with new_folder(directory) as folder:
        tokenizer = MemSumTokenizer(words=(words := _read_words(Path(vocabulary))), known_words_only=True)
        checkpoint = _read_checkpoint(Path(weights))
        try:
            state = _rename(checkpoint)
            if (rows := len(state["local_encoder.words.weight"])) != len(words):
                raise InputError(f"{vocabulary} has {len(words):,} words, but {weights} was trained with {rows:,}.")
            model = MemSumModel(_configure(state, tokenizer, ORIGINS[origin]))
            state["foci.weight"] = torch.zeros(len(FOCI), model.config.hidden_size)
            model.load_state_dict({f"network.{name}": weight for name, weight in state.items()})
        except (AttributeError, IndexError, KeyError, RuntimeError, TypeError) as error:
            raise InputError(f"{weights} does not hold the weights of the authors' MemSum network.") from error
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        about = _ABOUT.format(repository=ORIGINS[origin].repository, words=SENTENCE_TOKENS - 1)
        (folder / "README.md").write_text(short_card(model.pipeline_task, about=about), encoding="utf-8")


class _DataUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError


def _read_words(path: Path) -> list[str]:
    _require_file(path)
    try:
        with path.open("rb") as file:
            words = _DataUnpickler(file).load()
    except Exception:  # A damaged pickle can raise nearly anything.
        words = None
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise InputError(f"{path} is not a MemSum vocabulary, which is a pickled list of words and nothing else.")
    if missing := {END, PAD, UNKNOWN}.difference(words):
        raise InputError(f"{path} is not a MemSum vocabulary: it lacks {' and '.join(sorted(missing))}.")
    return words


def _read_checkpoint(path: Path) -> Any:
    _require_file(path)
    try:
        with torch.serialization.safe_globals(_NUMPY_NUMBERS):
            return torch.load(path, map_location="cpu", weights_only=True)
    except Exception as error:
        raise InputError(
            f"{path} is damaged, is not a PyTorch checkpoint, or holds code, which is never run."
        ) from error


def _require_file(path: Path) -> None:
    if not path.is_file():
        raise InputError(f"{path}: no such file.")


def _rename(checkpoint: dict[str, dict[str, Tensor]]) -> dict[str, Tensor]:
    state = {}
    for theirs, ours in _MODULES.items():
        for name, weight in checkpoint[theirs].items():
            if not name.startswith(_UNUSED):
                name = f"{ours}.{name}"
                for old, new in _RENAMES.items():
                    name = name.replace(old, new)
                state[name] = weight
    # PyTorch's attention keeps the projections of queries, keys and values in one matrix.
    for name in [name for name in state if ".ln_q." in name]:
        parts = [state.pop(name.replace("ln_q", f"ln_{part}")) for part in "qkv"]
        state[name.replace("ln_q.", "in_proj_")] = torch.cat(parts)
    return state


def _configure(state: dict[str, Tensor], tokenizer: MemSumTokenizer, origin: Origin) -> MemSumConfig:
    vocab_size, width = state["local_encoder.words.weight"].shape
    return MemSumConfig.from_preset(
        "paper",
        vocab_size=vocab_size,
        embedding_size=width,
        hidden_size=width,
        num_pooling_heads=len(state["extractor.pool.attention.bias"]),
        num_history_layers=len({match[0] for name in state if (match := re.search(r"layers\.\d+", name))}),
        feed_forward_size=len(state["history_encoder.layers.0.linear1.bias"]),
        freeze_embeddings=True,
        sentence_padding=SENTENCE_TOKENS,
        opinion_padding=origin.opinion_padding,
        pad_token_id=tokenizer.vocab[PAD],
        eos_token_id=tokenizer.vocab[END],
        stop_thresholds=dict.fromkeys(FOCI, origin.stop_threshold),
        max_sentences=origin.max_sentences,
    )

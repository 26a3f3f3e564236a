"""Longformer, LED and BART at a tiny size, on fictional opinions whose summary sentences have words of their own."""

import json
import random

import numpy as np
import pytest
import torch
from accelerate import Accelerator
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM, PreTrainedTokenizerFast

from benchmarks.results.briefing import tagger_answers
from modeling_memsum import InputError, load_summarizer
from modeling_memsum.document import Sentence
from modeling_memsum.evaluation import systems
from modeling_memsum.evaluation.figures import figures
from modeling_memsum.summarizer.extraction import Limits
from modeling_memsum.token_tagger.pipeline import choose
from modeling_memsum.token_tagger.windows import NO_SENTENCE, cut_into_windows
from trainers import lawformer, longformer
from trainers.tagging.denoising import corrupt, pretrain
from trainers.tagging.recipe import LawFormerRecipe, TaggerRecipe

FILLER = "The clerk filed another notice on that day."
HOLDING = "We hold this lease void under state law."
QUOTED = "Equity never rewards one who sleeps too long."
SPECIAL = {"cls_token": "<s>", "pad_token": "<pad>", "sep_token": "</s>", "mask_token": "<mask>", "unk_token": "<unk>"}
WORDS = [*SPECIAL.values(), *f"{FILLER} {HOLDING} {QUOTED}".split()]
_words = Tokenizer(models.WordLevel({word: index for index, word in enumerate(WORDS)}, "<unk>"))
_words.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
TOKENIZER = PreTrainedTokenizerFast(tokenizer_object=_words, **SPECIAL)

_SEQ2SEQ = {"d_model": 16} | {
    f"{part}_{name}": value
    for part in ("encoder", "decoder")
    for name, value in {"layers": 1, "attention_heads": 2, "ffn_dim": 32}.items()
}
_ENCODER = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
TINY = {
    "longformer": _ENCODER | {"attention_window": 8, "max_position_embeddings": 42},
    "bert": _ENCODER | {"max_position_embeddings": 40},
    "led": _SEQ2SEQ | {"attention_window": 8, "max_encoder_position_embeddings": 40},
    "bart": _SEQ2SEQ | {"max_position_embeddings": 40},
}


def opinions(count, seed):
    shuffle = random.Random(seed).sample
    for sentences in (shuffle([FILLER] * 8 + [HOLDING] + [QUOTED] * 3, 12) for _ in range(count)):
        quoted = [[index, 1] for index, sentence in enumerate(sentences) if sentence == QUOTED]
        yield {"sentences": sentences, "syllabus": [HOLDING], "quoted": quoted}


def tiny(kind):
    torch.manual_seed(0)
    config = AutoConfig.for_model(kind, vocab_size=len(WORDS), **TINY[kind])
    return (AutoModelForSeq2SeqLM if config.is_encoder_decoder else AutoModel).from_config(config)


def settings_for(kind, folder):
    tiny(kind).save_pretrained(folder / "base")
    TOKENIZER.save_pretrained(folder / "base")
    for seed, (split, count) in enumerate({"train": 32, "validation": 2}.items()):
        (folder / f"{split}.jsonl").write_text("\n".join(map(json.dumps, opinions(count, seed))))
    paths = {"data": str(folder), "encoder": str(folder / "base"), "output": str(folder / "out")}
    return paths | {"window": 40, "batch_size": 4, "learning_rate": 1e-2}


@pytest.mark.parametrize(
    ("kind", "denoised"), [("longformer", False), ("led", False), ("bert", False), ("led", True), ("bart", True)]
)
def test_a_trained_tagger_finds_both_foci_in_any_window(kind, denoised, tmp_path):
    options = settings_for(kind, tmp_path)
    if denoised:
        lawformer.train(LawFormerRecipe(**options, denoising_window=40))
        assert (tmp_path / "out/denoised/model.safetensors").is_file()
    else:
        longformer.train(TaggerRecipe(**options))
    assert not any(str(tmp_path) in file.read_text() for file in (tmp_path / "out").glob("*.json"))
    summarize, rows = load_summarizer(tmp_path / "out"), list(opinions(4, seed=9))
    measured = figures(rows, *systems.model(summarize, rows))
    assert (measured["rouge2"], measured["precision_at_5"]) == (100, 60)  # All three quoted sentences are among five.
    [answer], sentences = tagger_answers(tmp_path / "out", rows[:1]), rows[0]["sentences"]
    assert answer.summary == answer.first == answer.three[:1] == [sentences.index(HOLDING)]
    assert len(answer.three) == 3 and [sentences[index] for index in answer.key_passages] == [QUOTED] * 3
    assert summarize(" ".join([FILLER] * 60 + [HOLDING]))[0]["summary_text"] == HOLDING
    assert (
        summarize({"sentences": rows[0]["sentences"]}, focus="key-passages")[0]["summary_text"].split("\n")
        == [QUOTED] * 3
    )


def test_denoising_teaches_the_text(tmp_path):
    recipe = LawFormerRecipe(**settings_for("led", tmp_path), denoising_window=40, denoising_learning_rate=2e-2)
    (tmp_path / "out").mkdir()
    losses = pretrain(Accelerator(cpu=True), recipe, tiny("led"), TOKENIZER, list(opinions(48, seed=0)))
    assert np.mean(losses[-5:]) < losses[0] / 3


def test_a_window_too_long_for_the_encoder_is_refused(tmp_path):
    with pytest.raises(InputError, match="at most 40 tokens"):
        longformer.train(TaggerRecipe(**settings_for("longformer", tmp_path) | {"window": 41}))


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.lists(st.sampled_from(WORDS[5:]), max_size=30), min_size=1, max_size=8), st.integers(8, 40))
def test_windows_hold_every_token_once(sentences, size):
    windows = cut_into_windows(TOKENIZER, [" ".join(words) for words in sentences], size)
    tokens = [(owner, WORDS[token]) for window in windows for token, owner in zip(*window, strict=True)]
    assert max(len(window.input_ids) for window in windows) <= size
    assert [token for token in tokens if token[0] != NO_SENTENCE] == [
        (index, word) for index, words in enumerate(sentences) for word in words
    ]


def test_corruption_masks_and_moves_three_in_ten():
    (window,) = cut_into_windows(TOKENIZER, [f"{word} {word}" for word in WORDS[5:15]], 40)
    mask = TOKENIZER.mask_token_id
    masked, permuted = corrupt(window, mask, 0.3, 0), corrupt(window, mask, 0, 0.3)
    assert masked[masked != window.input_ids].tolist() == [mask] * 6
    assert (permuted != window.input_ids).sum() == 6
    assert sorted(permuted) == sorted(window.input_ids)
    assert permuted[1:-1:2].tolist() == permuted[2:-1:2].tolist()


@pytest.mark.parametrize(
    ("limits", "expected"),
    [
        (Limits(), [2, 0]),
        (Limits(num_sentences=3), [2, 0, 1]),
        (Limits(max_words=9), [2]),
        (Limits(stop_threshold=0.1), [2]),
        (Limits(stop_threshold=0.6), [2, 0, 1]),
    ],
)
def test_a_sentence_is_picked_by_its_mean_token_score(limits, expected):
    scores, owners = torch.tensor([0.9, 0.2, 0.8, 0.1, 0.7, 0.99]), torch.tensor([0, 0, 1, 1, 2, 3])
    sentences = [Sentence(FILLER)] * 3 + [Sentence("II", selectable=False)]
    assert [pick.position for pick in choose(sentences, scores.logit(), owners, limits)] == expected

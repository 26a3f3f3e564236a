from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from modeling_memsum import MemSumConfig, MemSumModel, MemSumTokenizer
from modeling_memsum.document import Sentence
from modeling_memsum.summarizer.batching import batches_by_length, encode, pad_opinions
from modeling_memsum.summarizer.brief.ngram_uses import NgramUses
from modeling_memsum.summarizer.networks import onednn_linear
from modeling_memsum.summarizer.networks.coverage import Ngrams
from modeling_memsum.summarizer.objectives import episode_loss

WORDS = ["court", "ferry", "owner", "writ", "notice"]
TOKENIZER = MemSumTokenizer.train([" ".join(WORDS)], 20)
opinions = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=8), min_size=1, max_size=8)


def batch_of(*opinions):
    return pad_opinions([encode(TOKENIZER, [Sentence(" ".join(words)) for words in opinion]) for opinion in opinions])


@given(opinions, st.randoms())
def test_next_use_counts_a_word_in_the_summary_and_then_in_its_sentence(opinion, random):
    extracted = [random.random() < 0.5 for _ in opinion]
    said = Counter(word for words, taken in zip(opinion, extracted, strict=True) if taken for word in words)
    expected = [said[word] + words[: at + 1].count(word) for words in opinion for at, word in enumerate(words)]
    assert Ngrams.of(batch_of(opinion)).next_use(torch.tensor([[extracted]]))[0, 0, 0].tolist() == expected


@given(opinions, opinions, st.sampled_from([0, 1]))
def test_ngram_uses_count_what_each_sentence_shares_with_its_own_opinion(first, second, order):
    batch = batch_of(first, second)
    uses = NgramUses(batch, order)
    found = uses.by_sentence(torch.ones(len(uses.places)), uses.by_ngram(batch["sentence_mask"][..., None].float()))
    for opinion, row in zip((first, second), found[..., 0].tolist(), strict=True):
        ngrams = pairwise([None, *(word for words in opinion for word in words)])
        sets = [{next(ngrams)[1 - order :] for _ in words} for words in opinion]
        expected = [sum(len(own & other) for other in sets) for own in sets]
        assert row == expected + [0] * (len(row) - len(expected))


def test_batches_in_another_order_still_keep_to_the_limit_on_tokens():
    assert list(batches_by_length([10, 50, 10, 10, 10], 8, 100, sort_by=[2, 1, 3, 5, 4])) == [[1, 0], [2, 4, 3]]


@pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="needs oneDNN")
def test_onednn_gives_the_same_product_on_any_processor(monkeypatch):
    monkeypatch.setattr(onednn_linear, "_HELPS", True)
    layer, inputs = onednn_linear.Linear(8, 5), torch.randn(3, 100, 8)
    with torch.no_grad():
        found = layer(inputs)
    torch.testing.assert_close(found, layer(inputs))


@given(opinions, opinions)
def test_scores_do_not_depend_on_the_rest_of_the_batch(first, second):
    torch.manual_seed(0)
    model = MemSumModel(MemSumConfig(vocab_size=len(TOKENIZER), embedding_size=16, hidden_size=16)).eval()
    together = model(**batch_of(second, first, second)).logits[1, : len(first)]
    torch.testing.assert_close(together, model(**batch_of(first)).logits[0], atol=1e-4, rtol=0)


@pytest.mark.parametrize("use_history", [True, False])
def test_only_the_history_encoder_changes_scores_between_steps(use_history):
    network = MemSumModel(MemSumConfig(vocab_size=len(TOKENIZER), use_history=use_history)).eval().network
    extracted = torch.tensor([[[False, False, False], [True, False, False]]])
    logits, _ = network.score(network.encode(batch_of([WORDS, WORDS[:2], WORDS[1:]])), extracted, "overview")
    assert torch.allclose(logits[0, 0], logits[0, 1], atol=1e-6) != use_history


def test_the_episode_loss_is_equation_2():
    scores, stop, reward = np.array([0.8, 0.5, 0.2]), 0.3, 0.6

    def score(extracted):
        return torch.tensor(scores).logit().expand(extracted.shape), torch.full(extracted.shape[:2], stop).logit()

    # The episode takes the third sentence, then the first, then stops.
    chances = [(1 - stop) * 0.2 / 1.5, (1 - stop) * 0.8 / 1.3, stop]
    loss = episode_loss(score, torch.ones(1, 3, dtype=bool), torch.tensor([[2, 0, 1]]), torch.tensor([[reward]]), True)
    assert loss.item() == pytest.approx(-reward / 3 * np.log(chances).sum())


@pytest.mark.parametrize("layers", [1, 2, 3])
def test_reading_in_chunks_changes_no_score(monkeypatch, layers):
    config = MemSumConfig(vocab_size=len(TOKENIZER), embedding_size=16, hidden_size=16, num_local_layers=layers)
    model, random = MemSumModel(config).eval(), np.random.default_rng(0)
    batch = batch_of(*(random.choice([*WORDS, "Court", "12"], (count, 7)).tolist() for count in (40, 23)))
    whole = model(**batch).logits
    monkeypatch.setattr("modeling_memsum.summarizer.networks.end_to_end._TOKENS_PER_CHUNK", 64)
    with torch.no_grad():
        assert len(model.network.local_encoder(batch, keep_tokens=True)[0]) == 8
        torch.testing.assert_close(model(**batch).logits, whole, atol=1e-4, rtol=0)


def test_a_float32_model_is_validated_under_mixed_precision():
    model = MemSumModel(MemSumConfig(vocab_size=len(TOKENIZER), embedding_size=16, hidden_size=16)).eval()
    batch = batch_of(np.random.default_rng(0).choice(WORDS, (12, 7)).tolist())
    exact = model(**batch).logits
    with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
        torch.testing.assert_close(model(**batch).logits.float(), exact, atol=0.2, rtol=0.05)

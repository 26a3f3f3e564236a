import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch import nn
from torch.nn import functional

from modeling_memsum import MemSumCollator, MemSumConfig, MemSumModel, MemSumTokenizer, SummarizationPipeline
from modeling_memsum.summarizer.networks.padded_lstm import read_padded, step_by_step

SENTENCES = [
    "The fictional driver was stopped on a county road.",
    "An officer read the location history in her car.",
    "We hold that the officer needed a warrant.",
    "The State says that the data could be erased.",
    "Officers may secure a car while they apply to a judge.",
]
ROWS = [
    {"sentences": SENTENCES, "syllabus": [SENTENCES[2]], "quoted": [[4, 1]]},
    {"sentences": SENTENCES[:4], "syllabus": SENTENCES[1:3]},
]
TOKENIZER = MemSumTokenizer.train(SENTENCES, 100)


def tiny_model(**settings):
    torch.manual_seed(0)
    sizes = {"vocab_size": len(TOKENIZER), "embedding_size": 12, "hidden_size": 16, "feed_forward_size": 16}
    return MemSumModel(MemSumConfig.from_preset("paper", **sizes, num_pooling_heads=2, **settings))


@settings(max_examples=25)
@given(
    st.lists(st.integers(1, 60), min_size=1, max_size=6), st.sampled_from([0, 60]), st.sampled_from([-2.0, 0.0, 6.0])
)
def test_skipping_the_padding_changes_no_output_or_gradient(lengths, pad_to, memory):
    torch.manual_seed(0)
    lstm, embedding = nn.LSTM(5, 4, 2, bidirectional=True), nn.Embedding(9, 5)
    lstm.bias_hh_l0.data[4:8] += memory  # The forget gate: at 6, no state ever settles.
    ids = torch.randint(9, (sum(lengths),))
    padded = [functional.pad(one, (0, max(pad_to - len(one), 0)), value=3) for one in ids.split(lengths)]
    sentences, steps = step_by_step(torch.tensor(lengths))
    places = torch.tensor([0, *lengths]).cumsum(0)[sentences] + steps
    expected = torch.cat([lstm(embedding(one))[0][:length] for one, length in zip(padded, lengths, strict=True)])
    found = read_padded(lstm, embedding, ids[places], steps, pad_to, 3)[places.argsort()]
    torch.testing.assert_close(found, expected, atol=1e-5, rtol=0)
    gradients = [torch.autograd.grad(states.mean(), list(lstm.parameters())) for states in (found, expected)]
    torch.testing.assert_close(*gradients, atol=1e-5, rtol=1e-3)


def test_inference_in_sorted_parts_gives_each_sentence_its_own_vector(monkeypatch):
    encoder = tiny_model(sentence_padding=12).eval().network.local_encoder
    lengths = torch.tensor([7, 1, 12, 3, 7, 2])
    ids = torch.randint(1, len(TOKENIZER), (int(lengths.sum()),))
    expected = torch.cat([encoder(one, torch.tensor([len(one)])) for one in ids.split(lengths.tolist())])
    monkeypatch.setattr("modeling_memsum.summarizer.networks.paper_network._TOKENS_AT_ONCE", 80)
    with torch.inference_mode():
        torch.testing.assert_close(encoder(ids, lengths), expected, atol=1e-5, rtol=0)


def test_the_preset_has_the_published_size():
    with torch.device("meta"):
        model = MemSumModel(MemSumConfig.from_preset("paper"))
    assert round(model.num_parameters(exclude_embeddings=True) / 1e5) == 63


def test_equation_2_teaches_each_focus_its_picks_and_its_stop():
    model, collate = tiny_model(dropout=0.0, num_history_layers=1), MemSumCollator(TOKENIZER)
    optimizer = torch.optim.Adam(model.parameters(), 0.003)
    for _ in range(120):
        model(**collate(ROWS[:1])).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    summarize = SummarizationPipeline(model.eval(), TOKENIZER)
    assert summarize({"sentences": SENTENCES})[0]["summary_text"] == SENTENCES[2]
    assert summarize({"sentences": SENTENCES}, focus="key-passages")[0]["summary_text"] == SENTENCES[4]


@pytest.mark.parametrize("settings", [{}, {"use_history": False}, {"sentence_padding": 20, "opinion_padding": 4}])
@pytest.mark.parametrize("half_precision", [False, True])
def test_every_weight_gets_a_finite_gradient(settings, half_precision):
    model = tiny_model(**settings)
    with torch.autocast("cpu", torch.bfloat16, enabled=half_precision):
        loss = model(**MemSumCollator(TOKENIZER)(ROWS)).loss
    loss.backward()
    assert all(weight.grad is not None and weight.grad.isfinite().all() for weight in model.parameters())


def test_a_result_does_not_depend_on_the_batch():
    summarize = SummarizationPipeline(tiny_model().eval(), TOKENIZER)
    documents = [{"sentences": SENTENCES[:count]} for count in (5, 1, 3)]
    assert summarize(documents, num_sentences=3) == summarize(documents, num_sentences=3, batch_size=1)

"""The forms of input that both pipelines take."""

from pathlib import Path

import pandas as pd
import pytest
import torch

from modeling_memsum import (
    InputError,
    MemSumConfig,
    MemSumModel,
    SummarizationPipeline,
    load_classifier,
    load_summarizer,
)
from modeling_memsum.document import Document, Opinion, Sentence
from modeling_memsum.readers import read

FILE = Path(__file__).parents[2] / "examples" / "fictional-opinion.txt"
TEXT = FILE.read_text(encoding="utf-8")
LABOUR = "The employer committed an unfair labor practice by refusing to bargain with the union."
TAX = " The taxpayer may not deduct the loss from gross income under the Internal Revenue Code." * 9


@pytest.fixture(scope="module")
def classify():
    return load_classifier()


@pytest.fixture(params=["summarize", "classify"])
def run(request):
    return request.getfixturevalue(request.param)


def test_a_file_gives_one_result_in_every_form(run):
    forms = [FILE, read(FILE), read(FILE).parse(), {"text": TEXT, "asides": []}]
    assert run(forms) == [run(form)[0] for form in forms] == run(TEXT) * len(forms)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        *((name, "only a file's name.*Path") for name in ("opinion.pdf", "Roe v. Doe.DOCX\n", r"C:\roe", "../a/roe")),
        *((url, "only a URL") for url in ("https://example.org/roe", {"text": "www.example.org/roe.pdf"})),
        (pd.DataFrame({"text": [LABOUR]}), "DataFrame's column"),
        (Path("absent.pdf"), "absent.pdf: no such file"),
        ({"sentences": [LABOUR], "kind": "minority"}, "must be one of majority"),
        *(({"text": LABOUR, "asides": spans}, "offsets") for spans in ([0, 4], [[4, 0]], [[0, 999]], [["0", "4"]], 4)),
    ],
)
def test_a_mistaken_input_is_told_what_to_pass(run, document, message):
    with pytest.raises(InputError, match=message):
        run(document)


@pytest.mark.parametrize("text", ["The order is at https://example.org/roe.pdf.", "Vacated and/or reversed."])
def test_prose_may_hold_an_address(summarize, text):
    assert summarize(text)[0]["summary_text"] == text


def test_a_column_is_a_collection(run):
    assert run(pd.DataFrame({"text": [LABOUR, TAX]})["text"]) == run([LABOUR, TAX])


def test_split_sentences_take_a_kind(summarize):
    results = summarize([{"sentences": [LABOUR], "kind": "Dissent"}, {"sentences": [LABOUR]}])
    assert [result["opinions"][0]["kind"] for result in results] == ["dissent", "opinion"]


def test_the_classifier_reads_the_lead_opinion_without_its_asides(classify):
    with_asides = {"text": LABOUR + TAX, "asides": [(len(LABOUR), len(LABOUR + TAX))]}
    with_dissent = Document([Opinion([Sentence(LABOUR)]), Opinion([Sentence(TAX)], "dissent")])
    assert classify([with_asides, with_dissent]) == classify([LABOUR, LABOUR])


def test_the_result_has_what_the_document_knows(summarize):
    case = {"court": "5th Cir.", "date": "2004-03-25", "docket": "03-1", "citation": "1 F.9th 2", "published": True}
    opinion = Opinion([Sentence(LABOUR, pin="3")], "concurrence", joined_by=["Oakhurst"], stance="concurring")
    (result,) = summarize(Document([opinion], warnings=["Page 2 is blank."], **case))
    assert result.items() >= case.items() and result["warnings"] == ["Page 2 is blank."]
    assert result["opinions"][0].items() >= {"joined_by": ["Oakhurst"], "stance": "concurring"}.items()
    assert result["opinions"][0]["sentences"][0]["pin"] == "3"
    assert "warnings" not in summarize(Document([opinion]))[0]


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_half_precision_runs_when_asked(summarize, classify, dtype):
    half = load_summarizer(dtype=dtype)
    assert half.model.dtype == dtype
    assert half(TEXT, num_sentences=1)[0]["summary_text"] == summarize(TEXT, num_sentences=1)[0]["summary_text"]
    assert load_classifier(dtype=dtype)(TEXT)[0]["label"] == classify(TEXT)[0]["label"]
    sizes = {"embedding_size": 8, "hidden_size": 8, "num_pooling_heads": 2, "feed_forward_size": 8}
    paper = MemSumModel(MemSumConfig.from_preset("paper", **sizes)).to(dtype).eval()
    (result,) = SummarizationPipeline(paper, summarize.tokenizer)(TEXT, num_sentences=3)
    assert len(result["opinions"][0]["sentences"]) == 3


def test_the_classifier_stays_on_the_cpu_of_a_mac(monkeypatch):
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    monkeypatch.setattr("transformers.pipelines.base.is_torch_mps_available", lambda: True)
    assert load_classifier().device.type == "cpu"

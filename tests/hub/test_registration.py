import subprocess
import sys

import pytest
import torch
from transformers import AutoConfig, AutoModel, AutoModelForSequenceClassification, AutoTokenizer, pipeline

import modeling_memsum
from modeling_memsum import IssueAreaModel, MemSumModel, SummarizationPipeline, load_classifier
from modeling_memsum.text.sentences import split_sentences
from tests.hub.steps import OPINION


def test_one_imported_name_registers_the_task_and_none_waits_for_torch():
    script = """
import sys
from modeling_memsum import InputError
import modeling_memsum.app.cli
assert "torch" not in sys.modules
from modeling_memsum import MemSumModel
from transformers import pipeline
assert pipeline("extractive-summarization")("We affirm.")[0]["summary_text"] == "We affirm."
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_every_export_resolves():
    assert [getattr(modeling_memsum, name).__name__ for name in modeling_memsum.__all__] == modeling_memsum.__all__


@pytest.mark.parametrize("task", ["extractive-summarization", None])
def test_a_saved_summarizer_opens_without_its_code(summarize, tmp_path, task):
    summarize.save_pretrained(tmp_path / "saved")
    for path in (tmp_path / "saved").glob("*.py"):
        path.write_text("raise SystemExit")
    opened = pipeline(task, model=tmp_path / "saved")
    assert type(opened) is SummarizationPipeline and opened(OPINION) == summarize(OPINION)
    assert type(AutoModel.from_pretrained(tmp_path / "saved")) is MemSumModel
    opened.save_pretrained(tmp_path / "again")
    assert (tmp_path / "again/config.json").read_text() == (tmp_path / "saved/config.json").read_text()


def test_a_model_is_built_from_its_type():
    assert type(AutoModel.from_config(AutoConfig.for_model("memsum", vocab_size=9))) is MemSumModel


def test_a_saved_classifier_opens_with_the_auto_classes(tmp_path):
    (classify := load_classifier()).save_pretrained(tmp_path)
    assert type(AutoModelForSequenceClassification.from_pretrained(tmp_path)) is IssueAreaModel
    assert AutoTokenizer.from_pretrained(tmp_path)(OPINION) == classify.tokenizer(OPINION)


@torch.no_grad()
def test_the_model_takes_the_tokenizers_output(summarize):
    model, tokenizer = summarize.model, summarize.tokenizer
    sentences = [sentence.text for sentence in split_sentences(OPINION)]
    logits = model(**tokenizer(OPINION, return_tensors="pt")).logits
    assert logits.shape == (1, len(sentences))
    batch = model(**tokenizer([OPINION, sentences[:3]], padding=True, return_tensors="pt")).logits
    torch.testing.assert_close(batch[:1], logits, atol=1e-4, rtol=0)

import json
from html import unescape

import pytest
from huggingface_hub import ModelCard
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from modeling_memsum import InputError
from modeling_memsum.hub.cards.model_card import write_model_card
from modeling_memsum.hub.cards.record import Metric, TrainingRecord
from modeling_memsum.loading import CHECKPOINTS
from modeling_memsum.text.escaping import escape

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKUP = "---\n# <b>x</b> | [a](http://a.test) {{ 1 + 1 }} ```\x1b[31m"


@given(st.text("ab1 .)-+=#>*_`~[]()<>!&;|\\\n:/", min_size=1).filter(str.strip))
@example("1.")
def test_a_users_text_renders_as_itself(text):
    rendered = MARKDOWN.render(escape(text)).removeprefix("<p>").removesuffix("</p>\n")
    assert "<" not in rendered and unescape(rendered) == " ".join(text.split())


def test_a_card_shows_its_record_as_text(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"architectures": ["BertForSequenceClassification"]}))
    TrainingRecord(
        name=MARKUP,
        task="text-classification",
        dataset=MARKUP,
        sources=["scdb"],
        recipe={"note": MARKUP, "data": [tmp_path / "private" / "cases"], "output": str(tmp_path / "run")},
        metrics=[Metric("Accuracy", 0.75, split="test")],
    ).save(tmp_path)
    write_model_card(tmp_path)
    card = ModelCard.load(tmp_path / "README.md")
    (result,) = card.data.eval_results
    assert (result.metric_name, result.metric_value, result.dataset_split) == ("Accuracy", 0.75, "test")
    page = MARKDOWN.render(card.text)
    assert page.count("&lt;b&gt;x&lt;/b&gt; | [a](http://a.test) {{ 1 + 1 }}") == 4
    assert "Spaeth" in page and "\x1b" not in page
    assert TrainingRecord.load(tmp_path).recipe == {"note": MARKUP, "data": ["cases"], "output": "run"}


@pytest.mark.parametrize("name", ["summarizer", "classifier"])
def test_a_shipped_card_reports_its_records_results(name):
    card, record = ModelCard.load(CHECKPOINTS / name / "README.md"), TrainingRecord.load(CHECKPOINTS / name)
    reported = sorted(result.metric_value for result in card.data.eval_results)
    assert reported == pytest.approx(sorted(metric.value for metric in record.metrics), abs=1e-4)
    assert card.data.license == "apache-2.0"


def test_a_card_replaces_only_an_earlier_card(tmp_path):
    (tmp_path / "config.json").write_text("{}")
    TrainingRecord("A model", "text-classification", "cases", ["user"], {}).save(tmp_path)
    write_model_card(tmp_path)
    write_model_card(tmp_path)
    (tmp_path / "README.md").write_text("My notes on memsum")
    with pytest.raises(InputError, match="not a card that memsum wrote"):
        write_model_card(tmp_path)
    assert (tmp_path / "README.md").read_text() == "My notes on memsum"


def test_a_card_links_only_what_came_from_the_hub_and_shows_no_reprs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data/mine").mkdir(parents=True)
    (tmp_path / "config.json").write_text("{}")
    recipe = {"configs": ["lead", "other"], "model": {"use_history": False}, "limit": None}
    metrics = [Metric("Macro F1", 0.5, split) for split in ("validation", "test")]
    record = TrainingRecord(
        "A model", "text-classification", "cases", ["user"], recipe, metrics, base_model="user/bert"
    )
    record.note_origins("user/cases", "data/mine", "https://example.test/a.csv").save(tmp_path)
    write_model_card(tmp_path)
    card = ModelCard.load(tmp_path / "README.md")
    assert (card.data.datasets, card.data.base_model, card.data.metrics) == (["user/cases"], "user/bert", ["f1"])
    assert card.data.license is None and "| cases | Macro F1 | 0.5 | 0.5 |" in card.text
    assert "| configs | lead, other |\n| model.use\\_history | false |\n\n" in card.text

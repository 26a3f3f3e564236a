import shutil

import pytest

from modeling_memsum import InputError, load_summarizer
from modeling_memsum.export import copy_without_code, export
from modeling_memsum.loading import CHECKPOINTS
from tests.hub.steps import OPINION


@pytest.mark.parametrize("name", ["summarizer", "classifier"])
def test_a_shipped_checkpoint_holds_no_code_and_asks_for_none(name):
    assert not list((CHECKPOINTS / name).glob("*.py"))
    for path in (CHECKPOINTS / name).glob("*config.json"):
        assert b"auto_map" not in path.read_bytes() and b"custom_pipelines" not in path.read_bytes()


def test_a_saved_model_can_be_shipped(summarize, tmp_path):
    summarize.model.save_pretrained(tmp_path / "run")
    copy_without_code(tmp_path / "run", tmp_path / "shipped")
    assert not any(b"auto_map" in path.read_bytes() for path in (tmp_path / "shipped").iterdir())
    assert load_summarizer(tmp_path / "shipped")(OPINION) == summarize(OPINION)


def test_export_overwrites_nothing(tmp_path):
    (notes := tmp_path / "README.md").write_text("Mine")
    for target in (tmp_path, notes):
        with pytest.raises(InputError, match="not an empty folder"):
            export(target)
    with pytest.raises(InputError, match="would be replaced"):
        copy_without_code(CHECKPOINTS / "summarizer", tmp_path)
    assert list(tmp_path.iterdir()) == [notes] and notes.read_text() == "Mine"


@pytest.mark.parametrize(
    ("missing", "message"),
    [("config.json", "holds no MemSum"), ("tokenizer*", "no tokenizer"), ("*.safetensors", "no weights")],
)
def test_export_refuses_a_model_that_is_not_whole(missing, message, tmp_path):
    shutil.copytree(CHECKPOINTS / "summarizer", tmp_path / "model", ignore=shutil.ignore_patterns(missing))
    with pytest.raises(InputError, match=message):
        export(tmp_path / "exported", tmp_path / "model")

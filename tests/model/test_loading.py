import shutil

import pytest
import torch
from safetensors.torch import load_file, save_file

from modeling_memsum import InputError, MemSumConfig, MemSumModel, load_summarizer
from modeling_memsum.loading import CHECKPOINTS


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(CHECKPOINTS / "summarizer", tmp_path / "model")


def test_the_shipped_model_is_small_and_holds_no_code():
    files = list((CHECKPOINTS / "summarizer").iterdir())
    assert sum(path.stat().st_size for path in files) <= 25e6
    assert {path.suffix for path in files} == {".json", ".md", ".safetensors"}


def test_saved_weights_come_back_whole(tmp_path):
    model = MemSumModel(MemSumConfig(vocab_size=50, stop_thresholds={"overview": 0.3}))
    model.save_pretrained(tmp_path)
    loaded = MemSumModel.from_pretrained(tmp_path)
    torch.testing.assert_close(loaded.state_dict(), model.state_dict(), rtol=0, atol=0)
    assert loaded.config.stop_thresholds == {"brief": 0.5, "overview": 0.3, "key-passages": 0.5}


def test_missing_weights_are_refused(folder):
    weights = load_file(folder / "model.safetensors")
    weights.popitem()
    save_file(weights, folder / "model.safetensors")
    with pytest.raises(InputError, match="lacks 1 of its weights"):
        load_summarizer(folder)


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "vocab.json"])
@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_bytes(b"\0 broken")])
def test_a_damaged_folder_gets_one_line(folder, name, damage):
    damage(folder / name)
    with pytest.raises(InputError, match=r"\A.*model.*\Z"):
        load_summarizer(folder)


def test_what_is_not_a_summarizer_is_named(folder):
    with pytest.raises(InputError, match="neither a folder"):
        load_summarizer(folder / "absent")
    with pytest.raises(InputError, match="is a file"):
        load_summarizer(folder / "config.json")
    (folder / "config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(InputError, match="bert model, not a summarizer"):
        load_summarizer(folder)

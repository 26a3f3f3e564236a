import sys

import pytest
import torch

from benchmarks import gpu


@pytest.fixture
def quick(pairs_file):
    return [str(pairs_file), "--quick", "--opinions", "2"]


def test_every_part_runs_without_datasets(quick, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "datasets", None)
    monkeypatch.setattr("transformers.trainer.is_datasets_available", lambda: False)
    gpu.main(quick)
    printed = capsys.readouterr().out
    for line in ("overview, float32 | 2 of 2", "one opinion a call", "Archive of 16", "compact, 0", "paper, 0"):
        assert line in printed


def test_a_device_that_picks_otherwise_fails(quick, monkeypatch):
    load = gpu.load_summarizer

    def faulty(dtype=None, **options):
        summarize = load(**options)
        if dtype:
            for weight in summarize.model.parameters():
                torch.nn.init.zeros_(weight)
        return summarize

    monkeypatch.setattr(gpu, "load_summarizer", faulty)
    with pytest.raises(SystemExit, match="picks failed"):
        gpu.main([*quick, "--only", "picks"])

import json
import re
import sys
from pathlib import Path

import numpy as np
import pytest

from benchmarks.pages import table
from benchmarks.results import keeping, stopping, tables
from benchmarks.results.__main__ import main
from benchmarks.results.cache import cached
from benchmarks.speed.measuring import JobError, measure, measure_command
from modeling_memsum.evaluation import systems
from modeling_memsum.evaluation.figures import figures
from modeling_memsum.loading import CHECKPOINTS

# Fictional.
SENTENCES = (Path(__file__).parents[2] / "modeling_memsum/hub/cards/templates/example.txt").read_text(encoding="utf-8")
SENTENCES = re.split(r"(?<=[a-z]{3}\.)\s+", SENTENCES.strip())
ROWS = [
    {"sentences": SENTENCES[start:], "syllabus": SENTENCES[start::3], "quoted": [[0, 1], [1, 1], [2, 2]]}
    for start in range(3)
]


def test_one_command_writes_the_page_and_its_figures(tmp_path):
    for split in ("validation", "test"):
        (tmp_path / f"{split}.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    data, briefs = str(tmp_path / "test.jsonl"), tmp_path / "briefs.jsonl"
    labels = {"court": "Erewhon Supreme Court", "holding": [0], "rule": [1], "party": [2]}
    briefs.write_text(json.dumps({"sentences": SENTENCES, **labels}))
    folders, twins = ["--cache", str(tmp_path), "--output", str(tmp_path)], [str(CHECKPOINTS / "summarizer")] * 2
    main([str(tmp_path), "--corpus", data, "--alaska", data, "--briefs", str(briefs), "--ablation", *twins, *folders])
    page = (tmp_path / "results.md").read_text(encoding="utf-8")
    assert page.count(f"| Lead | {figures(ROWS, *systems.lead(ROWS))['rouge1']:.1f} <sub>") == 2
    assert "| Lead | 100 / 100 / 33 |" in page
    assert "| *With history − Without* | +0.0 <sub>0.0 to 0.0</sub> |" in page
    assert all((tmp_path / image).stat().st_size for image in re.findall(r"\((\S+\.png)\)", page))


def test_a_block_that_was_not_measured_stays_until_the_weights_change():
    old, options = {"weights": "a", "alaska": "figures", "corpus": "counts"}, {"alaska": "--alaska"}
    assert keeping.merged({"weights": "a"}, old, options) == {"weights": "a"}
    assert keeping.merged({"weights": "b"}, old, options) == {
        "weights": "b",
        "alaska": "Not measured: the command was run without `--alaska`.",
    }


def test_a_baseline_keeps_its_row_while_the_opinions_are_the_same():
    def block(opinions, **rows):
        return {"weights": str(rows), "x": table(["", "F1"], [*rows.items(), ("opinions", opinions)])}

    old = block("9", Lead="1", Tagger="2", MemSum="3")
    assert (
        keeping.merged(block("9", Lead="1", MemSum="4"), old, {})["x"]
        == block("9", Lead="1", Tagger="2", MemSum="4")["x"]
    )
    assert "Tagger" not in keeping.merged(block("8", Lead="1", MemSum="4"), old, {})["x"]


def test_the_sweep_gives_what_the_pipeline_gives_at_each_threshold(summarize):
    for threshold, swept in stopping.sweep(summarize, ROWS, [0.05, 0.5, 0.95]).items():
        results = summarize(
            [{"sentences": row["sentences"]} for row in ROWS], focus="overview", stop_threshold=threshold
        )
        picks = [[sentence["position"] for sentence in result["opinions"][0]["sentences"]] for result in results]
        assert swept == figures(ROWS, picks)


def test_the_interval_is_about_two_standard_errors_each_way():
    assert tables.interval([0, 100] * 200) == pytest.approx((45.1, 54.9), abs=0.5)


def test_the_cache_runs_only_new_rows_and_forgets_when_a_file_changes(tmp_path):
    weights, seen = tmp_path / "weights", []

    def run(rows):
        system = cached(lambda rows: seen.append(len(rows)) or systems.lead(rows), "lead", [weights], tmp_path)
        assert system(rows) == systems.lead(rows)

    weights.write_text("first")
    run(ROWS[:2])
    run(ROWS[::-1])
    run(ROWS)
    weights.write_text("second")
    run(ROWS)
    assert seen == [2, 1, 3]


@pytest.mark.skipif(sys.platform != "linux", reason="the speed benchmark is for Linux")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_job_is_charged_its_own_memory_and_reports_its_failure():
    large, small = measure(lambda _: np.ones(100 * 2**20, np.uint8).size), measure(lambda _: None)
    assert large.result == 100 * 2**20
    assert large.megabytes - small.megabytes == pytest.approx(100, abs=20)
    assert measure_command([sys.executable, "-c", "pass"]).megabytes < 50
    with pytest.raises(JobError, match="ZeroDivisionError"):
        measure(lambda _: 1 / 0)

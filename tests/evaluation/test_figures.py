import json
import lzma
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from modeling_memsum.errors import InputError
from modeling_memsum.evaluation import systems
from modeling_memsum.evaluation.comparison import compare
from modeling_memsum.evaluation.figures import figures, scores
from modeling_memsum.evaluation.rows import load_rows

BENCHMARK = Path(__file__).parents[3] / "shared/data/benchmark"
# A fictional case.
SENTENCES = [
    "The tenant sued over a flooded cellar.",
    "A landlord must keep the drains clear.",
    "Notice of a defect need not be in writing.",
    "We hold that the landlord is liable for the flood in the cellar.",
    "A lease cannot waive that duty.",
    "The judgment is reversed.",
]
HELD = "Held: the landlord is liable for the flood in the cellar."
ROW = {"sentences": SENTENCES, "syllabus": [SENTENCES[0], HELD], "quoted": [[1, 1], [2, 4], [4, 2]]}


def test_an_overview_is_scored_in_document_order():
    assert figures([ROW], [[3, 0]]) == figures([ROW], [[0, 3]])
    assert figures([ROW], [[3, 0]])["holding_recall"] == pytest.approx(90)  # All its ten bigrams but "held the".


def test_only_the_first_five_key_passages_count():
    assert figures([ROW], None, [[0, 1, 2, 3, 5, 4]])["precision_at_5"] == pytest.approx(40)
    assert figures([ROW], None, [[4, 1, 2]]) == pytest.approx(
        {"precision_at_5": 60, "key_rouge1": 100, "key_rouge2": 100, "key_rougeL": 100}
    )


def test_a_figure_leaves_out_the_rows_that_lack_its_reference():
    rows = [ROW, ROW | {"syllabus": []}, ROW | {"syllabus": ["Held: liable.", HELD], "quoted": [[1, 1], [2, 1]]}]
    counts = {name: len(values) for name, values in scores(rows, *systems.lead(rows)).items()}
    assert (counts["rouge1"], counts["holding_recall"], counts["precision_at_5"]) == (2, 1, 2)


def test_the_oracle_takes_the_most_quoted_first():
    assert systems.oracle([ROW]) == ([[3, 0]], [[2, 4, 1]])


@pytest.mark.parametrize("system", [systems.lexrank, systems.textrank])
def test_graph_baselines_rank_the_most_connected_sentence_first(system):
    sentences = [
        "Tenants flooded.",
        "Cellars drained.",
        "Tenants flooded, cellars drained, leases waived.",
        "Leases waived.",
    ]
    assert system([{"sentences": sentences}]).overviews[0][0] == 2


def test_compare_sets_a_model_between_lead_and_the_oracle(summarize):
    compared = compare(summarize, [ROW, ROW | {"quoted": []}])
    assert list(compared) == ["Lead-10", "model", "oracle"]
    assert compared["model"] == pytest.approx(figures([ROW], *systems.model(summarize, [ROW])))
    assert compared["oracle"]["rouge2"] > compared["Lead-10"]["rouge2"]
    assert (compared["Lead-10"]["sentences"], compared["oracle"]["precision_at_5"]) == (6, 60)


def test_every_form_of_data_gives_the_same_rows(tmp_path):
    line = json.dumps(ROW)
    (tmp_path / "test.jsonl.xz").write_bytes(lzma.compress(f"{line}\n{line}\n".encode()))
    (tmp_path / "windows.JSONL").write_bytes(f"\ufeff{line}\r\n\r\n{line}".encode())
    (tmp_path / "dataset").mkdir()
    pq.write_table(pa.Table.from_pylist([ROW, ROW]), tmp_path / "dataset/test-00000.parquet")
    for name in ("", "test.jsonl.xz", "windows.JSONL", "dataset", "dataset/test-00000.parquet"):
        assert load_rows(tmp_path / name) == [ROW, ROW]
        assert load_rows(tmp_path / name, limit=1) == [ROW]
    with pytest.raises(InputError, match="no split 'train', only test"):
        load_rows(tmp_path / "dataset", "train")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no such file"),
        ("", "no row with a `syllabus`"),
        ("{", "line 1 is not valid JSON"),
        ('{"text": "A."}', "line 1 needs `sentences`.*dataset_scripts.pairs"),
        ('{"sentences": ["A."], "syllabus": "A."}', "must be a list of sentences"),
        ('{"sentences": ["A."], "quoted": [[1, 1]]}', "sentence index"),
    ],
)
def test_bad_data_is_named(tmp_path, content, message):
    if content is not None:
        (tmp_path / "rows.jsonl").write_text(content)
    with pytest.raises(InputError, match=message):
        load_rows(tmp_path / "rows.jsonl")


@pytest.mark.skipif(not BENCHMARK.exists(), reason="needs the benchmark")
def test_lead_has_the_figures_that_the_benchmark_publishes():
    rows = load_rows(BENCHMARK)
    measured = figures(rows, *systems.lead(rows))
    rounded = [round(value, 1) for name, value in measured.items() if name not in ("sentences", "words")]
    assert rounded == [42.5, 17.6, 37.6, 27.5, 2.0, 30.3, 8.2, 26.4]

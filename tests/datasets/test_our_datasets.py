import json

import pytest

from dataset_scripts import __main__ as everything
from dataset_scripts import ids, veterans_appeals
from dataset_scripts.splits import LANDMARKS, split_of

SCDB = "caseId,docket,usCite,term,caseName,issue,issueArea,decisionDirection,decisionType\n1,1,,1905,A,1,1,1,1"
SYLLABUS = (
    "A ferryman turned away a miller who offered the usual price, and the state court denied all relief. "
    "Held: A public ferry may not choose among its passengers."
)
FACTS = "The miller came to the landing at noon, and the ferryman would not take him across the river. " * 6


def test_one_command_builds_the_listed_cases_and_the_benchmark_from_them(tmp_path, capsys):
    corpus, benchmark = (ids.read_ids(ids.FOLDER / name) for name in ("corpus.txt", "benchmark.txt"))
    held_out = [next(id for id in benchmark if split_of(id) == split) for split in ("validation", "test")]
    for name in ("us-reports", "slip-opinions", "scdb"):
        (tmp_path / name).mkdir()
    (tmp_path / "scdb/SCDB_2025_01_caseCentered_Docket.csv").write_text(SCDB)
    for id in (*held_out, corpus[-1], "163 U.S. 537"):
        text = f"Syllabus\n\n{SYLLABUS}\n\nMR. JUSTICE ALDER delivered the opinion of the Court.\n\n{FACTS}"
        (tmp_path / f"us-reports/{id}.txt").write_text(f"::decision_cite:: {id}\n::opinion::\n{text}")
    everything.main([str(tmp_path), "-o", str(tmp_path / "data")])
    assert sorted(path.name for path in (tmp_path / "data").iterdir()) == ["benchmark", "landmarks", "opinions"]
    out, errors = capsys.readouterr()
    assert "1 files of cases that are not listed: 163 U.S. 537.txt" in out
    assert f"{len(corpus) - 3:,} listed cases that the sources lack" in out
    assert "# benchmark\ndefault: 1 validation, 1 test" in out
    assert "# landmarks" in out and "default: 1 test" in out
    assert "docket-entries: not built, since there is no" in errors
    with pytest.raises(SystemExit, match="sources are missing"):
        everything.main([str(tmp_path), "-o", str(tmp_path / "data"), "--only", "billsum"])


def test_the_lists_agree():
    corpus, benchmark, landmarks = (
        ids.read_ids(ids.FOLDER / f"{name}.txt") for name in ("corpus", "benchmark", "landmarks")
    )
    assert len(set(corpus)) == len(corpus) and set(benchmark) <= set(corpus)
    assert "train" not in map(split_of, benchmark)
    assert sorted(LANDMARKS[id] for id in landmarks) == sorted(set(LANDMARKS.values()))


def test_the_veterans_appeals_become_pairs_and_replace_no_file(tmp_path):
    (tmp_path / "summarization/ref_summaries").mkdir(parents=True)
    documents = [{"name": f"{n}.txt", "plainText": f"Claim {n} is denied. It is late."} for n in (1, 2)]
    (tmp_path / "summarization/20190125_bva.json").write_text(json.dumps({"documents": documents}))
    (tmp_path / "summarization/ref_summaries/2.txt").write_text("It is  late.\n\n")
    arguments = [str(tmp_path), "-o", str(tmp_path / "pairs.jsonl")]
    veterans_appeals.main(arguments)
    pair = {"id": "2", "text": "Claim 2 is denied. It is late.", "summary": ["It is late."]}
    assert json.loads((tmp_path / "pairs.jsonl").read_text()) == pair
    with pytest.raises(SystemExit, match="exists"):
        veterans_appeals.main(arguments)

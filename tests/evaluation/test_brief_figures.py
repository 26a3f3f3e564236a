import importlib.util
import json
from pathlib import Path

import pytest

from modeling_memsum.app.cli import run
from modeling_memsum.errors import InputError
from modeling_memsum.evaluation import briefs
from modeling_memsum.evaluation.briefs import Answer
from modeling_memsum.evaluation.courts import kind_of_court
from modeling_memsum.evaluation.rows import load_rows

SHARED = Path(__file__).parents[3] / "shared"
# A fictional case.
ROW = {column: [] for column in briefs.SENTENCE_COLUMNS} | {
    "kind": "lead",
    "court": "Court of Appeals of Erewhon",
    "sentences": [
        "The tenant sued over a flooded cellar.",
        "The landlord argues that he had no notice.",
        "Only written notice will do.",
        "A landlord must keep the drains clear.",
        "We hold that the landlord is liable for the flood.",
        "The judgment is reversed, with costs.",
    ],
    "holding": [4],
    "facts": [0],
    "rule": [3],
    "disposition": [5],
    "party": [1, 2],
    "traps": [2],
    "outcome": "reversed",
    "area": "torts",
}
RULING = {"disposition": "The judgment is REVERSED", "outcome": "reversed", "practice_area": "tax"}
ANSWER = Answer([2, 4], [3], [2, 3, 4], [0, 1, 3], 15, ["court", "party", "court", "court", "court", "court"], RULING)


def figures(rows, answers):
    return briefs.totals(briefs.ratios(rows, answers))


def test_each_figure_of_one_opinion():
    assert figures([ROW], [ANSWER]) == pytest.approx(
        {"holding_first": 0, "holding_in_three": 100, "has_holding": 100, "has_facts": 0, "words": 15}
        | {"rule_precision_at_3": 100 / 3, "party_f1": 200 / 3, "no_trap": 0}
        | {"disposition": 100, "outcome": 100, "practice_area": 0}
    )


def test_a_trap_that_is_attributed_is_no_fault_and_voices_are_pooled():
    marked = ANSWER._replace(voices=["party"] * 6)
    assert figures([ROW], [marked])["no_trap"] == 100
    assert figures([ROW, ROW], [ANSWER, marked])["party_f1"] == pytest.approx(100 * (2 + 4) / (3 + 8))


@pytest.mark.parametrize("stated", [None, "Reversed."])
def test_a_scrap_of_the_ruling_is_not_the_disposition(stated):
    assert figures([ROW], [ANSWER._replace(ruling=RULING | {"disposition": stated})])["disposition"] == 0


def test_a_dissent_counts_only_for_its_position_and_voices():
    assert list(figures([ROW | {"kind": "dissent"}], [ANSWER])) == ["party_f1", "position_in_three"]


@pytest.mark.parametrize(
    ("court", "kind"),
    [
        ("Supreme Court of the United States", "U.S. Supreme Court"),
        ("Court of Appeals for the D.C. Circuit", "federal appeals"),
        ("4th District Court of Appeal, Division One", "state appeals"),
        ("New York Supreme Court, Appellate Division", "state appeals"),
        ("New York Supreme Court", "trial and other"),
        ("United States Board of Tax Appeals", "trial and other"),
        ("District Court, D. Maine", "trial and other"),
    ],
)
def test_kinds_of_court(court, kind):
    assert kind_of_court(court) == kind


def test_the_command_reports_by_kind_of_court(tmp_path, capsys):
    (tmp_path / "test.jsonl").write_text(json.dumps(ROW))
    assert run(["evaluate", str(tmp_path), "--format", "json"]) == 0
    scores = json.loads(capsys.readouterr().out)
    assert scores["model"] == scores["model, state appeals"]
    assert (scores["Lead-10"]["holding_first"], scores["LexRank"]["has_holding"]) == (0, 100)
    assert run(["evaluate", str(tmp_path)]) == 0
    assert "state appeals Lead-10 LexRank model Holding first 0.0" in " ".join(capsys.readouterr().out.split())


def test_a_label_outside_the_opinion_is_refused(tmp_path):
    (tmp_path / "test.jsonl").write_text(json.dumps({"sentences": ["We affirm."], "holding": [1]}))
    with pytest.raises(InputError, match="line 1: `holding` must be a list of sentence indices"):
        load_rows(tmp_path)


@pytest.mark.skipif(not (SHARED / "score.py").exists(), reason="needs the reference scorer")
def test_the_figures_are_the_reference_scorers(summarize, tmp_path):
    spec = importlib.util.spec_from_file_location("score", SHARED / "score.py")
    spec.loader.exec_module(reference := importlib.util.module_from_spec(spec))
    rows = load_rows(SHARED / "data/briefs", "validation", 16)
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    ours = [round(value, int(name != "words")) for name, value in briefs.brief_figures(summarize, rows).items()]
    assert sorted(ours) == sorted(reference.briefs(tmp_path / "rows.jsonl").values())

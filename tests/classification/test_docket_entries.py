import numpy as np
import pytest
from datasets import load_dataset
from hypothesis import given
from hypothesis import strategies as st

from dataset_scripts.docket_entries import splitting
from dataset_scripts.docket_entries.join import clean_up, join_summaries
from dataset_scripts.docket_entries.scdb import ISSUE_AREAS, Decision, five_class, normalize_docket, read_scdb
from modeling_memsum.errors import InputError
from modeling_memsum.records.skipped import Skipped
from modeling_memsum.records.tables import Cells


@pytest.mark.parametrize(
    ("spellings", "docket"),
    [
        (["00-949", "No. 00–949", " no.00 — 949.", "Docket No. 00-949", "#00-949", "00-0949"], "00-949"),
        (["128 ORIG", "No. 128, Original", "128, Orig.", "22O128", "Orig. 128"], "128 ORIG"),
        (["15A1", "No. 15a1"], "15A1"),
        (["71 M", "71, Misc."], "71 M"),
        (["71", "71.0"], "71"),
        (["", "unknown"], ""),
    ],
)
def test_docket_spellings(spellings, docket):
    assert {normalize_docket(spelling) for spelling in spellings} == {docket}


@given(st.text("0123456789-–AMO., origNo"))
def test_a_normal_docket_stays_as_it_is(text):
    docket = normalize_docket(text)
    assert normalize_docket(docket) == docket


def test_the_five_classes_of_table_2():
    classes = [five_class(area) for area in ISSUE_AREAS]
    assert five_class("First Amendment") == "Judicial Power"
    assert (len(set(classes)), classes.count("Other")) == (5, 9)


def test_clean_up():
    assert clean_up("Under 42 USC 1983,\nWe Reverse.") == "under usc , we reverse."


def test_join_names_what_it_leaves_out():
    def decision(case_id, dockets, term, area="Unions"):
        return Decision(case_id, dockets, "", term, "FICTIONAL v. STATE", area, None, None, None)

    decisions = [
        decision("a", ["01-1", "01-2"], 2001),
        decision("b", ["7"], 1950),
        decision("c", ["7"], 1960),
        decision("d", ["01-4"], 2001, area=None),
    ]
    rows = [("No. 01–2", ""), ("01-1", ""), ("7", ""), ("7", "1960"), ("01-4", ""), ("01-9", "")]
    rows = [Cells.of(f"row {n}", {"docket": d, "term": t, "summary": f"S{n}"}) for n, (d, t) in enumerate(rows)]
    entries = join_summaries(rows, decisions, skipped := Skipped())
    assert [(entry["case_id"], entry["summary"]) for entry in entries] == [("a", "S0"), ("c", "S3")]
    assert [(name[-6:-1], reason[:12]) for name, reason in skipped] == [
        ("row 1", "repeats an e"),
        ("row 2", "fits several"),
        ("row 4", "SCDB gives i"),
        ("row 5", "not in SCDB"),
    ]


def test_an_unknown_code_names_its_row_and_column(tmp_path):
    (path := tmp_path / "scdb.csv").write_text(
        "caseId,docket,usCite,term,caseName,issue,issueArea,decisionDirection,decisionType\na,1,,2001,A v. B,,15,1,1\n"
    )
    with pytest.raises(InputError, match="row 2: '15' in column 'issueArea'"):
        read_scdb(str(path))


def test_the_built_dataset(docket_entries):
    jos, scotus = load_dataset(docket_entries, "jos"), load_dataset(docket_entries, "scotus")
    assert (jos.num_rows, scotus.num_rows) == ({"train": 48, "test": 12}, {"train": 50, "test": 10})
    first, features = scotus["train"][0], scotus["train"].features
    assert (first["docket_number"], features["issue_area"].int2str(first["issue_area"])) == ("81-1", ISSUE_AREAS[0])
    assert features["summary_source"].int2str(list(scotus["test"]["summary_source"])[-2:]) == ["syllabus", "overview"]
    assert scotus["test"][-1]["summary"].startswith("We hold that")


def entries_of(count):
    return [
        {"case_id": str(n), "docket_number": "", "dockets": [f"01-{n // 2}"], "label": n // 2 % 2, "term": 2000 + n}
        for n in range(count)
    ]


def test_resamples_are_seeded_and_stratified_and_keep_a_case_whole():
    masks = splitting.stratified_resamples(entries_of(40), "label", seed=1)
    assert (masks == splitting.stratified_resamples(entries_of(40), "label", seed=1)).all()
    assert (masks[:, ::2] == masks[:, 1::2]).all()
    assert masks[:, ::4].sum(axis=1).tolist() == masks[:, 2::4].sum(axis=1).tolist() == [2] * 10


def test_the_adversarial_split_is_algorithm_1(monkeypatch):
    points = np.random.default_rng(0).normal(size=(40, 3))
    monkeypatch.setattr(splitting, "embed", lambda texts, encoder: points)
    masks = splitting.stratified_resamples(entries_of(40), "label", seed=3)
    sums = [sum(np.linalg.norm(x - y) for y in points[test] for x in points[~test]) for test in masks]
    assert splitting.summed_distances(points, masks) == pytest.approx(sums)
    assert (splitting.adversarial_splits(entries_of(40), "case_id", "label", [3])[0] == masks[np.argmax(sums)]).all()


def test_a_class_too_small_to_split_is_named():
    entries = [*entries_of(8), {"label": "Rare", "place": "row 9"}]
    with pytest.raises(InputError, match=r"'Rare' of column 'label' is too small.*row 9"):
        splitting.stratified_resamples(entries, "label", seed=0)


def test_a_case_across_the_last_term_is_held_out_whole():
    assert splitting.term_split(entries_of(6), 2002).tolist() == [False, False, True, True, True, True]


def test_the_distributions_count_the_five_classes(docket_entries, tmp_path, capsys):
    from benchmarks.classification import distributions

    distributions(["--dataset", docket_entries, "--output", str(tmp_path / "figure.png")])
    assert "| 12 | 12 | 12 | 12 | 12 |\n\nConservative: 60" in capsys.readouterr().out
    assert (tmp_path / "figure.png").stat().st_size

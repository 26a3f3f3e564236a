import json
import re

import pytest

from benchmarks import landmarks
from benchmarks.rating.__main__ import main as rating
from dataset_scripts.schema import SCHEMA
from dataset_scripts.writing import write_dataset

# Fictional, though filed below under the names of real cases.
SENTENCES = ["The miller sued the <b>ferryman</b> for leaving him.", "We hold that a ferry must carry all comers."]


@pytest.fixture
def study(tmp_path):
    rows = [
        {"name": f"Quill {n}", "sentences": SENTENCES, "syllabus": ["A ferry is public."][: 4 - n]} for n in range(5)
    ]
    (tmp_path / "test.jsonl").write_text("\n".join(map(json.dumps, rows)))
    rating(["sheet", str(tmp_path), "lead", "reference", "-o", str(tmp_path / "study"), "--seed", "1"])
    return tmp_path / "study"


def test_a_rater_who_prefers_one_system_is_counted_for_it_on_either_side(study, capsys):
    sheet = (study / "sheet.html").read_text(encoding="utf-8")
    assert not re.search("lead|reference|<b>ferry", sheet)
    is_first = [opening.startswith("The miller") for opening in re.findall("<h3>A</h3><p>(.*?)</p>", sheet)]
    assert sorted(is_first) == [False, False, True, True]
    lines = [f"{n};{'−2' if first else '+2'};0;;{1 if first else -1},0;" for n, first in enumerate(is_first, 1)]
    form = "\r\n".join(["My ratings", "Case;Facts;Law;Policy;Concision;Overall", *lines[::-1]])
    (study / "ratings.csv").write_text(form, encoding="utf-16")
    rating(["tally", str(study)])
    assert capsys.readouterr().out.splitlines()[-3:] == [
        "| facts | 0 | 0 | 0 | 0 | 4 | +2.00 |",
        "| law | 0 | 0 | 4 | 0 | 0 | +0.00 |",
        "| concision | 0 | 4 | 0 | 0 | 0 | -1.00 |",
    ]
    assert (study / "tally.png").stat().st_size


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("", "Nothing has been rated"),
        ("1,3", "case 1 is rated twice"),
        ("9,1", "case must be a whole number from 1 to 4"),
    ],
)
def test_a_faulty_form_is_named(study, lines, message):
    with (study / "ratings.csv").open("a") as form:
        form.write(lines)
    with pytest.raises(SystemExit, match=message):
        rating(["tally", str(study)])


def test_a_study_is_never_overwritten(study):
    with pytest.raises(SystemExit, match="may hold ratings"):
        rating(["sheet", str(study.parent), "brief", "lead", "-o", str(study)])


def test_a_model_is_named_by_its_focus(study, summarize):
    rating(["sheet", str(study.parent), "brief", "key-passages", "-o", str(study / "second"), "--limit", "1"])
    sheet = (study / "second/sheet.html").read_text(encoding="utf-8")
    assert f"<p>{SENTENCES[1]}</p>" in sheet


def test_landmarks_are_summarized_and_the_missing_named(tmp_path, capsys):
    def rows(*cases):
        return [("test", {"id": id, "kind": kind, "sentences": SENTENCES}) for id, kind in cases]

    configs = {
        "default": rows(("19-1392", "majority"), ("9 U.S. 9", "majority")),
        "separate-opinions": rows(("19-1392", "concurrence"), ("19-1392", "dissent")),
    }
    card = {"name": "x", "task": "summarization", "description": "", "sources": [], "columns": {}, "recipe": ""}
    write_dataset(tmp_path, configs, SCHEMA, card)
    landmarks.main([str(tmp_path)])
    page = capsys.readouterr().out
    assert re.findall(r"## Dobbs.*: (\w+)", page) == ["majority", "dissent"] and page.count("## ") == 2
    assert re.search(r"^\| \d \| 2 \|.*carry all comers", page, re.M) and "Not in the data: Brown" in page

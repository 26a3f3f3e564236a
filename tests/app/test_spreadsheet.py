import csv
import json
import re
from pathlib import Path

import pytest

from modeling_memsum.app.views import spreadsheet
from modeling_memsum.app.views.entries import render
from tests.app.briefs import HOLDING, case_of
from tests.readers.fictional import TEXT


def rows_in(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def row_of(case):
    return next(csv.DictReader([render(case, "csv", "brief", None).text], spreadsheet.COLUMNS))


def test_a_row_has_the_case_its_ruling_and_its_authors():
    row = row_of(case_of())
    assert [row[name] for name in ("court", "date", "docket", "published", "outcome", "remanded", "authors")] == [
        *("5th Cir.", "2030-05-02", "30-41234", "true", "reversed", "true", "Quill")
    ]
    assert row["holding"] == HOLDING and "slip op. at 12" in row["holding_citation"]
    assert row["separate_opinions"] == "Orlen, concurring in the judgment, joined by Tamsin"


def test_every_key_of_a_result_is_a_column(summarize):
    assert set(summarize(TEXT)[0]) <= set(spreadsheet.COLUMNS)


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        *((text, f"'{text.strip()}") for text in ("=1+1", " \t=A1", "+1", "-1+A1", "@SUM(A1)")),
        *((text, f"{text}\t") for text in ("10-2001", "3-12", "0123", "12E3", "2004-12")),
        ("19-1392", "19-1392"),
        ('a "b",\r\nc; d', 'a "b", c; d'),
    ],
)
def test_a_cell_stays_the_text_that_it_is(value, cell):
    assert row_of(case_of(docket=value))["docket"] == cell


def test_a_cell_that_is_too_long_for_excel_says_that_it_was_cut():
    cell = row_of(case_of(summary_text="𝒜 " * 20_000))["summary_text"]
    assert len(cell.encode("utf-16-le")) // 2 <= 32_767 and cell.endswith("--format json.]")


def test_a_corpus_keeps_its_ids_and_its_errors(memsum):
    Path("rows.jsonl").write_text(f"{json.dumps({'id': 'a', 'text': TEXT})}\n{json.dumps({'id': 'b', 'text': ''})}\n")
    assert memsum("summarize rows.jsonl -o out.csv").status == 1
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbfsource,")
    assert [(row["id"], bool(row["error"])) for row in rows_in("out.csv")] == [("a", False), ("b", True)]


@pytest.mark.parametrize("name", ["out.csv", "out.html"])
def test_the_head_outlasts_an_error_that_came_first(memsum, name):
    Path("a.txt").write_bytes(b"\xffWPC")
    assert memsum(f"summarize a.txt opinion.txt -o {name}").status == 1
    assert "WordPerfect" in Path(name).read_text(encoding="utf-8")
    Path("a.txt").write_text(TEXT, encoding="utf-8")
    outcome = memsum(f"summarize a.txt opinion.txt -o {name}")
    assert outcome.status == 0 and "keeps the rows" not in outcome.err
    memsum(f"summarize opinion.txt a.txt -o whole-{name}")
    resumed, whole = (re.sub(b"<title>.*", b"", Path(each).read_bytes()) for each in (name, f"whole-{name}"))
    assert resumed == whole


@pytest.mark.parametrize("kept", [2, 40, -40])
def test_a_torn_spreadsheet_resumes(memsum, kept):
    Path("a.txt").write_text(TEXT, encoding="utf-8")
    memsum("summarize a.txt opinion.txt -o out.csv")
    whole = Path("out.csv").read_bytes()
    Path("out.csv").write_bytes(whole[:kept])
    assert memsum("summarize a.txt opinion.txt -o out.csv").status == 0
    assert Path("out.csv").read_bytes() == whole

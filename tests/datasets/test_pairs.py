import csv
import gzip
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dataset_scripts import billsum, pairs
from modeling_memsum.records.tables import read_table

SENTENCES = ["The café’s lease ran out in May.", 'The tenant said "no", and stayed; the owner sued.', "We affirm."]
SUMMARY = ["A tenant who stays on must pay.", "The owner wins."]
PAIR = {"text": " ".join(SENTENCES), "summary": " ".join(SUMMARY)}
LISTS = {"text": SENTENCES, "summary": SUMMARY}


def as_csv(*rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def as_parquet(record):
    file = io.BytesIO()
    pq.write_table(pa.Table.from_pylist([record]), file)
    return file.getvalue()


FILES = {
    "plain.csv": as_csv(PAIR, PAIR.values()).encode(),
    "excel.csv": as_csv(["My cases"], [], ["Text", " SUMMARY"], PAIR.values(), ["", ""], delimiter=";").encode(
        "cp1252"
    ),
    "unicode.tsv": as_csv(PAIR, PAIR.values(), delimiter="\t").encode("utf-16"),
    "pandas.csv": as_csv(LISTS, map(repr, LISTS.values())).encode("utf-8-sig"),
    "numpy.csv": as_csv(LISTS, [f"[{' '.join(map(repr, cell))}]" for cell in LISTS.values()]).encode(),
    "strings.jsonl": f"{json.dumps(PAIR)}\r\n\r\n".encode(),
    "authors.jsonl.gz": gzip.compress(json.dumps(LISTS | {"indices": [[0]], "score": [0.4]}).encode()),
    "array.json": json.dumps([PAIR], indent=2).encode(),
    "lists.parquet": as_parquet(LISTS),
}


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_row(build, tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    (row,) = build(pairs, tmp_path / name).rows()
    assert (row["sentences"], row["syllabus"], row["split"]) == (SENTENCES, SUMMARY, "train")


def write_lines(path, records):
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records), encoding="utf-8")
    return path


def test_unusable_rows_are_named(build, tmp_path):
    faulty = [
        PAIR | {"text": " "},
        PAIR | {"summary": None},
        PAIR | {"text": 7},
        {"text": "No."},
        PAIR | {"split": "x"},
    ]
    path = write_lines(tmp_path / "cases.jsonl", [PAIR, *faulty])
    path.write_text(path.read_text() + '{"text": "cut sh')
    built = build(pairs, path)
    assert len(built.rows()) == 1
    assert sorted(built.skipped()) == [f"cases.jsonl, line {number}" for number in range(2, 8)]


def test_a_tenth_is_held_out_unless_there_is_a_validation_file(build, tmp_path):
    def splits():
        return sorted(row["split"] for row in build(pairs, tmp_path).rows())

    write_lines(tmp_path / "my_train.jsonl", [PAIR] * 20)
    write_lines(tmp_path / "TEST.jsonl", [PAIR])
    assert splits() == ["test"] + ["train"] * 18 + ["validation"] * 2
    write_lines(tmp_path / "val.jsonl", [PAIR])
    assert splits() == ["test"] + ["train"] * 20 + ["validation"]


def test_a_citation_column_lets_rows_quote_each_other(build, tmp_path):
    later = {"citation": "9 P.3d 1", "body": f"“{SENTENCES[0]}” 4 P.3d, at 8.", "gist": ""}
    path = write_lines(tmp_path / "cases.jsonl", [{"citation": "4 P.3d 7", "body": SENTENCES, "gist": SUMMARY}, later])
    built = build(pairs, path, "--text-column", "body", "--summary-column", "Gist", "--split", "train")
    assert built.quoted("4 P.3d 7") == {SENTENCES[0]: 1}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no such file"),
        (b"", "has no rows"),
        (b"body,gist\nA.,B.\n", "no column 'sentences' or 'text'.*It has: 'body', 'gist'"),
        (b'{"text": "A."}\n', "no column 'summary'"),
        (b'text,summary\n"A.,B.\n', "row 2 has unbalanced quotes"),
        (b"text,summary\n,\n ,B.\n", "No row could be used"),
        (b"PK\x03\x04", "Save the table as CSV"),
        (b"PAR1 cut short", "damaged"),
    ],
)
def test_a_bad_file_gets_one_line(build, tmp_path, content, message):
    if content is not None:
        (tmp_path / "cases.csv").write_bytes(content)
    with pytest.raises(SystemExit, match=f"^error: .*{message}"):
        build(pairs, tmp_path / "cases.csv")


def test_a_failed_build_loses_nothing(build, tmp_path):
    path = write_lines(tmp_path / "cases.jsonl", [PAIR])
    with pytest.raises(SystemExit, match="not an earlier build"):
        pairs.main([str(path), "--output", str(tmp_path)])
    built = build(pairs, path)
    with pytest.raises(SystemExit, match="No row could be used"):
        pairs.main([str(write_lines(path, [PAIR | {"text": ""}])), "--output", str(built.folder)])
    assert built.rows()[0]["sentences"] == SENTENCES


def test_a_missing_token_shows_before_any_work(build, monkeypatch):
    monkeypatch.setattr("modeling_memsum.hub.uploads.publishing.get_token", lambda: None)
    with pytest.raises(SystemExit, match="needs a Hub token"):
        build(pairs, "absent.csv", "--push-to-hub", "someone/cases")


def test_a_bill_is_read_whole(build, tmp_path):
    text = "SECTION 1. SHORT TITLE.\n\n    This Act may be cited as the ``Ferry \nFares Act''.\n\nSEC. 2. FARES.\n\n"
    text += "    (a) A ferry shall post its fares under subsection \n(b) of this section.\n    (b) No fare may change."
    path = write_lines(tmp_path / "us_test_data.jsonl", [PAIR | {"bill_id": "1_hr1", "title": "Fares", "text": text}])
    row = build(billsum, path).row("1_hr1")
    assert (row["name"], row["split"]) == ("Fares", "test")
    assert row["text"].split("\n") == [
        "SECTION 1. SHORT TITLE.",
        'This Act may be cited as the "Ferry Fares Act".',
        "SEC. 2. FARES.",
        "(a) A ferry shall post its fares under subsection (b) of this section.",
        "(b) No fare may change.",
    ]


@given(cells=st.lists(st.text('ab,;"\n\t é', max_size=9).map(lambda text: f"x{text}x"), min_size=2, max_size=2))
def test_any_cell_survives_a_csv_file(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "cells.csv"
    path.write_bytes(as_csv(["text", "summary"], cells).encode())
    (row,) = read_table(str(path), ["text", "summary"])
    assert [row["text"], row["summary"]] == cells

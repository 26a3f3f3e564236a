import gzip
import json
import lzma
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.readers import fictional

TEXTS = [f"The café paid {amount} dollars in “rent” to the town." for amount in (10, 20, 30)]
RECORDS = [{"id": f"case-{number}", "text": text} for number, text in enumerate(TEXTS)]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


def ids_and_summaries(outcome):
    return [{"id": row.get("id"), "text": row.get("summary_text")} for row in outcome.rows]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.jsonl", LINES.encode()),
        ("A.JSONL", LINES.strip().encode("utf-8-sig")),
        ("a.jsonl", LINES.replace("\n", "\r\n\r\n").encode("utf-16")),
        ("a.ndjson", LINES.replace("\n", "\r").encode("cp1252")),
        ("a.jsonl", LINES.replace('"text"', '"Text"').replace('"id"', '"ID"').encode()),
        ("a.jsonl.gz", gzip.compress(LINES.encode())),
        ("a.jsonl.xz", lzma.compress(LINES.encode())),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_json_lines_as_people_save_them(memsum, name, data):
    Path(name).write_bytes(data)
    assert ids_and_summaries(memsum(f"summarize {name} --format json")) == RECORDS


def test_parquet_with_named_columns(memsum):
    pq.write_table(pa.Table.from_pylist(RECORDS).rename_columns(["docket", "body"]), "a.parquet")
    assert ids_and_summaries(memsum("summarize a.parquet --format json --text-field body --id-field docket")) == RECORDS
    assert 'choose from ["docket", "body"] with --text-field' in memsum("summarize a.parquet").err


def test_a_row_may_hold_sentences_a_case_or_a_file(memsum):
    records = [{"sentences": TEXTS[:1], "bill_id": 7}, {"id": 8, "type": "020lead", "html": f"<p>{TEXTS[1]}</p>"}]
    Path("a.jsonl").write_text("\n".join(map(json.dumps, records)))
    pq.write_table(pa.table({"text": [fictional.as_docx()]}), "b.parquet")
    split, case, file = memsum("summarize a.jsonl b.parquet --format json").rows
    assert (split["source"], split["bill_id"], split["summary_text"]) == ("a.jsonl:1", 7, TEXTS[0])
    assert (case["id"], case["summary_text"]) == (8, TEXTS[1])
    assert [opinion["kind"] for opinion in file["opinions"]] == ["majority", "dissent"]


def test_bad_rows_and_damaged_corpora_become_error_rows(memsum):
    Path("a.jsonl").write_text('{"text": \n{"id": 1, "text": null}\n{"text": 5}\n[1]\n' + json.dumps(RECORDS[0]))
    Path("b.parquet").write_bytes(b"PAR1")
    Path("c.jsonl.xz").write_bytes(lzma.compress(LINES.encode())[:40])
    outcome = memsum("summarize a.jsonl b.parquet c.jsonl.xz --format json")
    assert outcome.status == 1 and outcome.rows[1]["id"] == 1
    assert [row["source"] for row in outcome.rows if "error" not in row] == ["a.jsonl:5"] and len(outcome.rows) == 7


def test_a_json_array_is_read_too(memsum):
    Path("a.jsonl").write_text(json.dumps(RECORDS, indent=1))
    assert ids_and_summaries(memsum("summarize a.jsonl --format json")) == RECORDS


def test_a_folder_is_read_in_order_without_its_clutter(memsum):
    for name in ("b.txt", "a/z.TXT", ".git/config", ".DS_Store", "Thumbs.db", "~$draft.docx", "README.md"):
        Path("cases", name).parent.mkdir(parents=True, exist_ok=True)
        Path("cases", name).write_text(TEXTS[0], encoding="utf-8")
    Path("cases/a/up").symlink_to("..")
    Path("cases/gone").symlink_to("nowhere")
    rows = memsum("summarize cases/ --format json").rows
    assert {row["source"]: "error" in row for row in rows} == {"cases/a/z.TXT": 0, "cases/b.txt": 0, "cases/gone": 1}
    assert rows[0]["source"] == "cases/a/z.TXT"


def test_a_dataset_is_streamed_split_by_split(memsum, tmp_path, monkeypatch):
    # load_dataset takes a folder where it takes a Hub id.
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
    Path("court/opinions").mkdir(parents=True)
    pq.write_table(pa.Table.from_pylist(RECORDS[:1]), "court/opinions/train.parquet")
    pq.write_table(pa.Table.from_pylist(RECORDS[1:]), "court/opinions/test.parquet")
    command = "summarize hf://datasets/court/opinions --format json"
    assert ids_and_summaries(memsum(command)) == RECORDS
    assert ids_and_summaries(memsum(f"{command} --split test")) == RECORDS[1:]
    assert "has no split 'other', only train, test" in memsum(f"{command} --split other").err

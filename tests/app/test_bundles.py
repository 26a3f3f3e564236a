import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from modeling_memsum.readers import Source
from tests.readers.test_containers import A, B, as_tar, as_zip

CLUSTERS = [{"id": n, "cluster_id": n, "type": "020lead", "plain_text": text.decode()} for n, text in enumerate((A, B))]


def summaries(rows):
    return {row["source"]: row.get("summary_text") for row in rows}


def test_an_archive_gives_a_row_for_each_document(memsum):
    pq.write_table(pa.table({"text": [B.decode()]}), "c.parquet")
    corpora = [("c.jsonl", json.dumps({"text": A.decode()}).encode()), ("c.parquet", Path("c.parquet").read_bytes())]
    Path("b.zip").write_bytes(data := as_zip(("a.txt", A), ("old.wpd", b"\xffWPC"), ("app.js", b"go()"), *corpora))
    expected = {"a.txt": A.decode(), "c.jsonl:1": A.decode(), "c.parquet:1": B.decode(), "old.wpd": None}
    for source in ("b.zip", "-"):
        outcome = memsum(f"summarize {source} --format json", stdin=data)
        assert summaries(outcome.rows) == {f"{source}/{name}": text for name, text in expected.items()}
        assert outcome.status == 1 and "app.js: passed over" in outcome.err


def test_an_archive_that_was_cut_short_resumes_once_it_is_whole(memsum):
    data = as_tar(("a.txt", A), ("b.txt", B))
    for size, status in ((1100, 1), (None, 0)):
        Path("b.tar").write_bytes(data[:size])
        outcome = memsum("summarize b.tar -o out.jsonl")
        assert outcome.status == status
    assert "1 from an earlier run" in outcome.err
    rows = map(json.loads, Path("out.jsonl").read_text().splitlines())
    assert summaries(rows) == {"b.tar/a.txt": A.decode(), "b.tar/b.txt": B.decode()}


def test_a_file_of_several_cases_gives_a_row_for_each(memsum):
    Path("page.json").write_text(json.dumps({"next": "?cursor=b", "results": CLUSTERS}))
    assert [memsum("summarize page.json -o out.jsonl").status for _ in range(2)] == [0, 0]
    rows = [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]
    assert len(rows) == 2 and summaries(rows) == {"page.json#1": A.decode(), "page.json#2": B.decode()}
    assert any("next" in warning for warning in rows[0]["warnings"])
    assert memsum("summarize page.json --format html").out.count("<!doctype") == 1


def test_an_earlier_report_is_passed_over_unless_it_is_named(memsum):
    memsum("summarize opinion.txt -o report.html")
    outcome = memsum("summarize . --format json")
    assert outcome.status == 0 and list(summaries(outcome.rows)) == ["opinion.txt"]
    assert memsum("summarize report.html").status == 1


def test_a_documents_warnings_and_scanned_pages_are_shown(memsum, monkeypatch):
    parse = Source.parse

    def warn(source):
        document = parse(source)
        source.ocr_pages, document.warnings = [2], ["a byline did not parse"]
        return document

    monkeypatch.setattr(Source, "parse", warn)
    assert memsum("summarize opinion.txt --format json").rows[0]["ocr_pages"] == [2]
    assert "a byline did not parse" in memsum("summarize opinion.txt").err
    for format in ("json", "markdown", "html"):
        assert "a byline did not parse" in memsum(f"summarize opinion.txt --format {format}").out


def test_a_download_of_two_cases_gives_each_its_own_title(memsum):
    first = (Path(__file__).parents[2] / "examples/fictional-opinion.txt").read_text(encoding="utf-8")
    second = first.replace("BRENNICK", "TOLLIVER").replace("Brennick", "Tolliver").replace("31-208", "31-977")
    Path("b.zip").write_bytes(as_zip(("download.txt", f"{first}\n\n{second}".encode())))
    rows = memsum("summarize b.zip --format json").rows
    assert [row["source"] for row in rows] == ["b.zip/download.txt#1", "b.zip/download.txt#2"]
    assert "brennick" in rows[0]["title"].lower() and "tolliver" in rows[1]["title"].lower()

import json
import os
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling_memsum.app import workers
from modeling_memsum.app.items import Entry
from modeling_memsum.app.output import OutputFile
from modeling_memsum.app.shards import Shard

CORPUS = "summarize cases.jsonl --output out.jsonl"
OUT = Path("out.jsonl")


def text(number):
    return f"The tenant paid {number} dollars in rent. We affirm the judgment of the trial court."


def write_corpus(*ids):
    Path("cases.jsonl").write_text("".join(json.dumps({"id": id, "text": text(id)}) + "\n" for id in ids))


def column(name):
    return [json.loads(line).get(name) for line in OUT.read_text().splitlines()]


@pytest.mark.parametrize(("ids", "written"), [((1, 2, 3), [2, 3, 1]), ((3, 2), [2, 3]), ((2, 2, 3, 2), [2, 3, 2, 2])])
def test_a_corpus_resumes_wherever_its_lines_have_moved(memsum, ids, written):
    write_corpus(2, 3)
    memsum(CORPUS)
    write_corpus(*ids)
    assert [memsum(CORPUS).status for _ in range(2)] == [0, 0] and column("id") == written


def test_shards_resume_a_corpus_whose_lines_have_moved(memsum, monkeypatch):
    monkeypatch.setenv("WORLD_SIZE", "2")
    for ids, ranks in (([*range(1, 9), 1], "0"), ([*range(9), 1], "10")):
        write_corpus(*ids)
        for rank in ranks:
            monkeypatch.setenv("RANK", rank)
            assert "changed" not in memsum(CORPUS).err
    assert sorted(column("id")) == sorted(ids)


def test_an_output_of_another_version_is_refused_and_left_whole(memsum):
    write_corpus(2, 3)
    memsum(CORPUS)
    with closing(sqlite3.connect(".out.jsonl.memsum")) as journal, journal:
        journal.execute("""UPDATE job SET settings = json_set(settings, '$."version of memsum"', '0.0.1')""")
    before = OUT.read_bytes()
    write_corpus(1, 2, 3)
    refused = memsum(CORPUS)
    assert refused.status and "different version of memsum" in refused.err and OUT.read_bytes() == before


def test_the_result_of_a_line_that_is_gone_stays_and_is_reported(memsum):
    write_corpus(1, 2)
    memsum(CORPUS)
    write_corpus(4, 2)
    assert "keeps the rows of 1 document since changed" in memsum(CORPUS).err and column("id") == [1, 2, 4]


def test_a_failed_document_that_has_changed_is_tried_again(memsum):
    command = "summarize a.txt opinion.txt cases.jsonl --output out.jsonl"
    Path("a.txt").write_bytes(b"\xffWPC")
    Path("cases.jsonl").write_text('{"id": 1, "text": ""}')
    assert [memsum(command).status for _ in range(2)] == [1, 1] and len(column("source")) == 3
    Path("a.txt").write_text(text(1))
    write_corpus(1)
    assert [memsum(command).status for _ in range(2)] == [0, 0]
    assert column("source") == ["opinion.txt", "a.txt", "cases.jsonl:1"] and not any(column("error"))


@settings(max_examples=40)
@given(st.lists(st.tuples(st.text(min_size=1), st.booleans()), min_size=1, max_size=8), st.floats(0, 1))
def test_dropping_errors_leaves_an_output_that_resumes(rows, cut):
    entries = [Entry(str(number), b"", text, failures=failed) for number, (text, failed) in enumerate(rows)]
    kept = [entry for entry in entries if not entry.failures]
    with tempfile.TemporaryDirectory() as folder:
        output = OutputFile(Path(folder, "out"), {}, [])
        output.append(entries)
        assert output.drop_old_errors(lambda key: True) == len(kept)
        whole = "".join(entry.text for entry in kept).encode()
        assert output.path.read_bytes() == whole
        os.truncate(output.path, int(cut * len(whole)))
        output.append(kept)
        assert output.path.read_bytes() == whole


def test_overwrite_makes_a_report_again(memsum):
    command = "summarize . --output report.html --sentences"
    memsum(f"{command} 1")
    short = Path("report.html").read_bytes()
    assert "--overwrite" in memsum(f"{command} 3").err and Path("report.html").read_bytes() == short
    assert memsum(f"{command} 3 --overwrite").status == 0 and Path("report.html").read_bytes() != short
    assert memsum(f"{command} 1 --overwrite").status == 0 and Path("report.html").read_bytes() == short


def test_overwrite_waits_for_something_to_write(memsum):
    Path("old.wpd").write_bytes(b"\xffWPC")
    Path("notes.txt").write_text("Mine.")
    for arguments in ("old.wpd", "opinion.txt --model ./absent"):
        assert memsum(f"summarize {arguments} -o notes.txt --overwrite").status == 1
        assert Path("notes.txt").read_text() == "Mine."
    assert memsum("summarize opinion.txt -o notes.txt --overwrite").status == 0
    assert "Disposition" in Path("notes.txt").read_text()


@pytest.mark.parametrize(
    "arguments",
    ["opinion.txt -o opinion.txt", ". -o opinion.txt", "opinion.txt -o soft", "opinion.txt -o hard", "f -o hard"],
)
def test_overwrite_never_replaces_an_input(memsum, arguments):
    before = Path("opinion.txt").read_bytes()
    Path("soft").symlink_to("opinion.txt")
    Path("hard").hardlink_to("opinion.txt")
    Path("f").mkdir()
    Path("f/link.txt").symlink_to("../opinion.txt")
    assert "is also an input" in memsum(f"summarize {arguments} --overwrite").err
    assert Path("opinion.txt").read_bytes() == before


def test_an_input_saved_over_an_old_output_is_still_an_input(memsum):
    memsum("summarize . -o a.txt")
    Path("a.txt").write_text(text(1))
    assert "is also an input" in memsum("summarize . -o a.txt --overwrite").err and Path("a.txt").read_text() == text(1)


@pytest.mark.parametrize(
    "arguments",
    [
        *(f"summarize -o x.{end}" for end in ("pdf", "DOCX", "jsonl.gz", "xlsx", "pdf --format html")),
        "classify -o x.html",
        "classify -o x.csv",
    ],
)
def test_a_name_that_promises_another_format_is_refused(memsum, arguments):
    outcome = memsum(f"{arguments} opinion.txt")
    assert outcome.status == 1 and "does not write" in outcome.err and os.listdir() == ["opinion.txt"]  # noqa: PTH208


@pytest.mark.parametrize("output", ["loop", "loop/out.jsonl"])
def test_an_output_on_a_loop_of_links_gets_one_line(memsum, output):
    Path("loop").symlink_to("loop")
    outcome = memsum(f"summarize opinion.txt -o {output}")
    assert outcome.status == 1 and outcome.err.count("\n") == 1 and "symbolic links" in outcome.err


def test_a_pool_on_windows_has_at_most_61_workers(monkeypatch):
    assert len(workers._devices(Shard(), 128)) == 128
    monkeypatch.setattr(sys, "platform", "win32")
    assert len(workers._devices(Shard(), 128)) == 61

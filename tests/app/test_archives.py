import json
import multiprocessing
import os
import resource
import signal
import tempfile
from pathlib import Path

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling_memsum.app import cli, job
from modeling_memsum.app.case import Case
from modeling_memsum.app.items import Entry
from modeling_memsum.app.output import OutputFile

COMMAND = "summarize cases --output out.jsonl --workers 2"
NAMES = [f"cases/{number:02}.txt" for number in range(24)]
OUT = Path("out.jsonl")


@pytest.fixture(autouse=True)
def cases(memsum, monkeypatch):
    monkeypatch.setattr(job, "_BATCH_DOCUMENTS", 4)
    Path("cases").mkdir()
    for number, name in enumerate(NAMES):
        Path(name).write_text(f"The tenant paid {number} dollars in rent. The landlord never replied to the letter.")


def rows():
    return [json.loads(line) for line in OUT.read_text().splitlines()]


def sources():
    return [row["source"] for row in rows()]


def start(prepare):
    """The command in a process of its own, forked so that it need not import torch again."""

    def run():
        torch.set_num_threads(1)  # OpenMP's threads do not survive a fork, and it would wait for them for ever.
        prepare()
        os._exit(cli.run(COMMAND.split()))

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    return process


def exit_code(process):
    process.join(120)
    code = process.exitcode
    process.kill()
    return code


def test_a_finished_job_is_not_repeated_but_takes_in_new_files(memsum):
    assert memsum(COMMAND).status == 0 and sources() == NAMES
    before = OUT.read_bytes()
    Path("cases/0.txt").write_text("The appeal is dismissed as moot.")
    assert "25 documents, 24 from an earlier run" in memsum(COMMAND).err
    assert OUT.read_bytes().startswith(before) and sources() == [*NAMES, "cases/0.txt"]


def test_a_killed_job_resumes(memsum):
    def die_between_the_journal_and_the_disk():
        calls = iter(range(100))

        def fsync(descriptor):
            if next(calls) == 2:
                os.ftruncate(descriptor, os.fstat(descriptor).st_size - 99)
                os.kill(os.getpid(), signal.SIGKILL)

        os.fsync = fsync

    assert exit_code(start(die_between_the_journal_and_the_disk)) == -signal.SIGKILL
    assert OUT.read_text().count("\n") == 11
    assert memsum(COMMAND).status == 0 and sources() == NAMES


@pytest.mark.parametrize("room", [3_000, 40_000])
def test_a_job_that_fills_the_disk_resumes(memsum, room):
    memsum("summarize opinion.txt")
    for name in NAMES:
        Path(name).write_text("The landlord " + "never " * 300 + "replied.")
    assert exit_code(start(lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))) == 1
    assert memsum(COMMAND).status == 0 and sources() == NAMES


def test_shards_share_one_output(memsum):
    def as_rank(rank):
        return lambda: os.environ.update(RANK=str(rank), WORLD_SIZE="3")

    assert [exit_code(process) for process in [start(as_rank(0)), start(as_rank(2))]] == [0, 0]
    assert 0 < len(set(sources())) == len(sources()) < len(NAMES)
    assert exit_code(start(as_rank(1))) == 0 and sorted(sources()) == NAMES


def test_two_copies_of_a_job_double_nothing():
    assert [exit_code(process) for process in [start(dict), start(dict)]] == [0, 0]
    assert sorted(sources()) == NAMES


@pytest.mark.parametrize("fault", [lambda: 1 / 0, lambda: os.kill(os.getpid(), signal.SIGKILL)], ids=["bug", "crash"])
def test_a_document_that_breaks_its_worker_becomes_an_error_row(memsum, monkeypatch, fault):
    read = Case.read
    monkeypatch.setattr(Case, "read", lambda item: fault() if item.source == NAMES[5] else read(item))
    assert memsum(COMMAND).status == 1 and sources() == NAMES
    assert [row["source"] for row in rows() if "error" in row] == [NAMES[5]]
    assert memsum(COMMAND).status == 1


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"{COMMAND} --sentences 1", "different num_sentences"),
        (f"{COMMAND} --focus key-passages", "different focus"),
        (f"{COMMAND} --format html", "different format"),
        (f"{COMMAND} --model other", "different model"),
        ("summarize opinion.txt --output out.jsonl", "other input (cases)"),
    ],
)
def test_another_job_may_not_resume(memsum, command, message):
    if "--model" in command:
        from modeling_memsum import load_summarizer

        other = load_summarizer()
        next(other.model.parameters()).data += 1
        other.model.save_pretrained("other")
        other.tokenizer.save_pretrained("other")
    memsum(COMMAND)
    before = OUT.read_bytes()
    outcome = memsum(command)
    assert outcome.status == 1 and message in outcome.err and OUT.read_bytes() == before
    OUT.unlink()
    assert memsum(command).status == 0


@pytest.mark.parametrize(
    "edit",
    [lambda text: "My notes.", lambda text: text + "My notes.\n", lambda text: text.replace("tenant", "lessee")],
    ids=["replaced", "appended", "edited"],
)
def test_an_output_that_someone_changed_is_left_alone(memsum, edit):
    memsum(COMMAND + " --sentences 2")
    OUT.write_text(edited := edit(OUT.read_text()))
    assert "has been changed" in memsum(COMMAND + " --sentences 2").err and OUT.read_text() == edited


def test_a_foreign_file_is_left_alone(memsum):
    OUT.write_text('{"source": "mine"}\n')
    assert memsum(COMMAND).status == 1 and sources() == ["mine"]
    assert not list(Path().glob(".*"))


def test_an_input_that_changed_is_reported(memsum):
    memsum(COMMAND)
    Path(NAMES[3]).write_text("The appeal is dismissed as moot.")
    outcome = memsum(COMMAND)
    assert outcome.status == 1 and f"{NAMES[3]}: changed since" in outcome.err and sources() == NAMES


def test_an_output_inside_the_folder_is_not_an_input(memsum):
    assert [memsum("summarize cases --output cases/out.jsonl").status for _ in range(2)] == [0, 0]
    assert Path("cases/out.jsonl").read_text().count("\n") == len(NAMES)


@settings(max_examples=40)
@given(st.lists(st.text(min_size=1), min_size=1, max_size=5), st.lists(st.floats(0, 1), max_size=3))
def test_an_output_cut_at_any_byte_is_completed(texts, cuts):
    rows = [Entry(str(number), b"", text, preamble="<head>") for number, text in enumerate(texts)]
    with tempfile.TemporaryDirectory() as folder:
        output = OutputFile(Path(folder, "out"), {}, [])
        output.append(rows)
        for cut in cuts:
            os.truncate(output.path, int(cut * output.path.stat().st_size))
            written = output.written([row.key for row in rows])
            output.append([row for row in rows if row.key not in written])
        assert output.path.read_bytes() == ("<head>" + "".join(texts)).encode()

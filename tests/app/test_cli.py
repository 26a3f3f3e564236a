import json
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from modeling_memsum.app import cli
from modeling_memsum.app.views import markdown, wording
from modeling_memsum.summarizer.configuration_memsum import FOCI
from tests.readers import fictional
from tests.readers.fictional import TEXT

DISPOSITION = "The judgment of the Court of Appeals is reversed."


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--focus key-passages --sentences 2", {"focus": "key-passages", "num_sentences": 2}),
        ("--words 30", {"max_words": 30}),
        ("--stop-threshold 0.9", {"stop_threshold": 0.9}),
    ],
)
def test_json_is_the_pipelines_result_and_its_source(memsum, summarize, flags, options):
    outcome = memsum(f"summarize opinion.txt --format json {flags}")
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.rows == [{"source": "opinion.txt", **summarize(TEXT, **options)[0]}]


def test_a_terminal_gets_wrapped_lines(memsum, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "50")
    monkeypatch.setenv("NO_COLOR", "1")
    assert 40 < max(map(len, memsum("summarize opinion.txt").out.splitlines())) <= 50


@pytest.mark.parametrize("command", ["summarize --format json", "summarize - --format json"])
def test_standard_input_takes_any_format(memsum, command):
    (row,) = memsum(command, stdin=fictional.as_docx()).rows
    assert (row["source"], row["disposition"]) == ("-", DISPOSITION)


def test_one_sentence_is_its_own_summary(memsum):
    assert memsum("summarize --format json", stdin=DISPOSITION.encode()).rows[0]["summary_text"] == DISPOSITION


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("summarize", 1, "standard input: there is no text"),
        ("summarize absent.txt", 1, "absent.txt: no such file"),
        ("summarize court/opinions", 1, "hf://datasets/court/opinions"),
        ("summarize empty", 1, "no documents in empty"),
        ("summarize opinion.txt --model ./empty", 1, "empty"),
        ("summarize opinion.txt --sentences 0", 2, "--sentences"),
        ("summarize opinion.txt --words many", 2, "--words"),
        ("summarize opinion.txt --focus gist", 2, "key-passages"),
        ("summarize opinion.txt --stop-threshold nan", None, "threshold"),
        ("summarize opinion.txt --colour", 2, "--colour"),
        ("summarize opinion.txt --output empty", 1, "is a folder"),
        ("summarize opinion.txt --output absent/out.jsonl", 1, "no folder absent"),
        ("summarize opinion.txt --output opinion.txt", 1, "is also an input"),
        ("evaluate absent.jsonl", 1, "absent.jsonl"),
        ("import-checkpoint absent.pt absent.pkl out", 2, "absent.pt"),
        ("summarise", 2, "summarise"),
    ],
)
def test_a_mistake_gets_one_line(memsum, command, status, message):
    Path("empty").mkdir()
    outcome = memsum(command)
    assert outcome.status in ([status] if status else [1, 2]) and not outcome.out
    assert outcome.err.startswith("memsum: ") and outcome.err.count("\n") == 1 and message in outcome.err


def test_a_bad_file_does_not_stop_the_others(memsum):
    Path("old.wpd").write_bytes(b"\xffWPC")
    outcome = memsum("summarize old.wpd absent.txt opinion.txt --format json")
    assert outcome.status == 1 and outcome.err.count("\n") == 2
    assert ["error" in row for row in outcome.rows] == [True, True, False]


def test_help_and_usage_errors_import_no_model_code():
    program = (
        "import sys; from modeling_memsum.app.cli import run\n"
        "print([run(c.split()) for c in ('--help', 'summarize --help', 'classify --words', 'summarize absent.txt')])\n"
        "print({'torch', 'transformers', 'gradio'} & set(sys.modules))"
    )
    out = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert out.endswith("[0, 0, 2, 1]\nset()\n")


def test_the_command_offers_every_focus():
    assert set(FOCI) <= set(cli.Focus) == set(wording.FOCI)


@pytest.mark.parametrize("format", list(cli.Format))
def test_control_codes_stay_text(memsum, format):
    name = "a\x1b[2J\x9b\u202e.txt"
    Path(name).write_text("The clerk \x1b]0;title\x07 wrote \x9b31m to the tenant about the rent.", encoding="utf-8")
    outcome = memsum(f"summarize {name} --format {format}")
    assert "about the rent" in outcome.out and not set(outcome.out) & set("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize(
    "text", ["<img src=x> &amp; [a](b) ![c](d)", "*so* _it_ `is` ~~not~~ \\*", "1. First", "# 2", "- a", "+ b", "> c"]
)
def test_markdown_renders_as_the_same_text(text):
    tokens = MarkdownIt("commonmark").enable("strikethrough").parse(f"- {markdown.escape(text)}")
    assert len(tokens) == 7 and [(child.type, child.content) for child in tokens[3].children] == [("text", text)]


@pytest.mark.parametrize(("name", "start"), [("a.md", "# "), ("a.html", "<!doctype"), ("a.jsonl", '{"source"')])
def test_the_outputs_name_implies_its_format(memsum, name, start):
    assert memsum(f"summarize opinion.txt --output {name}") == (0, "", "")
    assert Path(name).read_text(encoding="utf-8").startswith(start)


def test_classify_gives_the_pipelines_answer(memsum):
    from modeling_memsum import load_classifier

    (expected,) = load_classifier()(TEXT)
    assert memsum("classify opinion.txt --format json").rows == [{"source": "opinion.txt", **expected}]
    assert memsum("classify opinion.txt").out.startswith(expected["label"])


def test_evaluate_scores_the_model_beside_its_baselines(memsum):
    sentences = [f"The tenant paid the rent for month {month} on time." for month in range(12)] + [DISPOSITION]
    Path("rows.jsonl").write_text(json.dumps({"sentences": sentences, "syllabus": [DISPOSITION], "quoted": []}))
    assert memsum("evaluate rows.jsonl --format json").rows[0]["oracle"]["rouge2"] == 100
    assert memsum("evaluate rows.jsonl").out.split()[:3] == ["Lead-10", "model", "oracle"]


def test_an_exported_folder_serves_as_a_model(memsum):
    assert memsum("export folder").status == 0
    assert memsum("summarize opinion.txt --model folder") == memsum("summarize opinion.txt")


def test_a_subject_is_passed_on_and_is_part_of_the_job(memsum):
    assert "Nothing on “easements”" in memsum("summarize opinion.txt --about easements").out
    assert "permit will be renewed" in memsum("summarize opinion.txt --about permits").out
    refused = memsum("summarize opinion.txt --about the")
    assert refused.status and not refused.out and "must name a subject" in refused.err
    assert memsum("summarize opinion.txt --about permits -o out.csv").status == 0
    assert "different about" in memsum("summarize opinion.txt -o out.csv").err

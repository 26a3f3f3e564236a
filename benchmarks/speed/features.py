"""Every feature, through the interface that users call, on short, typical and very long opinions."""

import html
import http.client
import json
import runpy
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from tempfile import mkdtemp
from typing import Any
from urllib.parse import urlsplit

import datasets
import docx

from benchmarks.speed.materials import Materials, by_length
from benchmarks.speed.measuring import Cost, JobError, measure
from benchmarks.speed.ratios import duration
from modeling_memsum.app import cli
from modeling_memsum.loading import load_classifier
from modeling_memsum.records import Row

_OPINIONS = 8
_SIZES = ("short", "typical", "very long")
HEADINGS = (
    "eight opinions",
    *(f"{court}, {size}" for court in ("Supreme Court", "lower courts") for size in _SIZES),
    "peak MB",
)
Feature = Callable[[Materials, Sequence[Row], Path], Cost]
"""Takes the opinions and an empty folder."""


def columns(run: Materials) -> Iterator[list[Row]]:
    """Of each kind of court: the opinions from the 5th percentile of length, those from the median, and the longest."""
    for rows in map(by_length, (run.rows, run.lower_courts)):
        for start in (len(rows) // 20, len(rows) // 2, max(len(rows) - _OPINIONS, 0)):
            yield rows[start : start + _OPINIONS]


def lines(features: dict[str, Feature], run: Materials) -> Iterator[list[str]]:
    samples = list(columns(run))
    yield ["words an opinion", *(f"{fmean(len(row['text'].split()) for row in rows):,.0f}" for rows in samples), ""]
    for name, feature in features.items():
        costs = [feature(run, rows, Path(mkdtemp(dir=run.scratch))) for rows in samples]
        yield [name, *map(duration, costs), f"{max(cost.megabytes for cost in costs):,.0f}"]


def _summarizer(run: Materials, rows: Sequence[Row], folder: Path, **options: Any) -> Cost:
    return measure(lambda summarize: [summarize(row["text"], **options) for row in rows], run.warm_summarizer)


def _classifier(run: Materials, rows: Sequence[Row], folder: Path) -> Cost:
    def warm() -> Any:
        classify = load_classifier(device="cpu")
        classify("The court below was right. We affirm.")
        return classify

    return measure(lambda classify: [classify(row["text"]) for row in rows], warm)


def _endpoint(run: Materials, rows: Sequence[Row], folder: Path) -> Cost:
    def post(connection: http.client.HTTPConnection, text: str) -> int:
        connection.request("POST", "/summarize", json.dumps({"text": text}), {"Content-Type": "application/json"})
        if "opinions" not in (answer := json.load(connection.getresponse())):
            raise JobError(answer)
        return len(answer["opinions"])

    def connect() -> http.client.HTTPConnection:
        connection = http.client.HTTPConnection(urlsplit(serve(run.model, block=False).local_url).netloc)
        post(connection, "The court below was right. We affirm.")
        return connection

    from modeling_memsum.app.demo.server import serve  # Gradio would add to the memory of the rows before this one.

    return measure(lambda connection: [post(connection, row["text"]) for row in rows], connect)


def _memsum(*arguments: object) -> Cost:
    def work(_: Any) -> None:
        if status := cli.run([str(argument) for argument in arguments]):
            raise JobError(f"memsum exited with status {status}.")

    return measure(work)


def _files(command: str, suffix: str, output: str, run: Materials, rows: Sequence[Row], folder: Path) -> Cost:
    (inputs := folder / "opinions").mkdir()
    for number, row in enumerate(rows):
        _write(inputs / f"{number}.{suffix}", row["text"].splitlines())
    model = ["--model", run.model] if run.model and command == "summarize" else []
    return _memsum(command, inputs, "--output", folder / output, "--workers", 1, *model)


def _write(path: Path, paragraphs: list[str]) -> None:
    if path.suffix == ".docx":
        document = docx.Document()
        for paragraph in paragraphs:
            document.add_paragraph(paragraph)
        document.save(str(path))
    elif path.suffix == ".rtf":
        escaped = ("".join(c if c.isascii() and c not in "\\{}" else f"\\u{ord(c)}?" for c in p) for p in paragraphs)
        path.write_text("{\\rtf1 " + "\\par\n".join(escaped) + "}", encoding="ascii")
    elif path.suffix == ".html":
        path.write_text("".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs), encoding="utf-8")
    else:
        path.write_text("\n".join(paragraphs), encoding="utf-8")


def _evaluate(run: Materials, rows: Sequence[Row], folder: Path) -> Cost:
    (folder / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return _memsum("evaluate", folder / "rows.jsonl", *(["--model", run.model] if run.model else []))


def _script(module: str, *arguments: object, cache: Path) -> Cost:
    def work(_: Any) -> None:
        sys.argv, datasets.config.HF_DATASETS_CACHE = [module, *map(str, arguments)], cache
        runpy.run_module(module, run_name="__main__", alter_sys=True)

    return measure(work)


def _dataset_script(run: Materials, rows: Sequence[Row], folder: Path) -> Cost:
    (inputs := folder / "reports").mkdir()
    for page, row in enumerate(rows, 1):
        head = f"::decision_cite:: 400 U.S. {page} (1970)\n::opinion::\n\nSyllabus\n\n{' '.join(row['syllabus'])}"
        byline = "JUSTICE DOE delivered the opinion of the Court."  # A fictional judge.
        (inputs / f"{page}.txt").write_text(f"{head}\n\n{byline}\n\n{row['text']}", encoding="utf-8")
    return _script("dataset_scripts.opinions", inputs, "--output", folder / "corpus", cache=folder)


def _train(run: Materials, rows: Sequence[Row], folder: Path) -> Cost:
    pairs = (json.dumps({"text": row["text"], "summary": " ".join(row["syllabus"])}) for row in rows)
    (file := folder / "pairs.jsonl").write_text("\n".join(pairs), encoding="utf-8")
    return _memsum("train", file, "--output", folder / "model", "--epochs", 1, "--model", run.model or "shipped")


FEATURES: dict[str, dict[str, Feature]] = {
    "pipelines": {
        "`load_summarizer()`, briefs": _summarizer,
        "`load_summarizer()`, `about` a subject": partial(_summarizer, about="the standard of review"),
        "`load_summarizer()`, overviews": partial(_summarizer, focus="overview"),
        "`load_summarizer()`, five key passages": partial(_summarizer, focus="key-passages", num_sentences=5),
    },
    "classifier": {
        "`load_classifier()`": _classifier,
        "`memsum classify`, text to JSON": partial(_files, "classify", "txt", "out.jsonl"),
    },
    "commands": {
        "`memsum summarize`, text to JSON": partial(_files, "summarize", "txt", "out.jsonl"),
        "`memsum summarize`, text to CSV": partial(_files, "summarize", "txt", "out.csv"),
        "`memsum summarize`, HTML to Markdown": partial(_files, "summarize", "html", "out.md"),
        "`memsum summarize`, RTF to text": partial(_files, "summarize", "rtf", "out.txt"),
        "`memsum summarize`, Word to one HTML report": partial(_files, "summarize", "docx", "out.html"),
        "`memsum evaluate`": _evaluate,
    },
    "scripts": {"`dataset_scripts.opinions`": _dataset_script, "`memsum train`, one epoch": _train},
    "endpoint": {"`memsum serve`, the JSON endpoint": _endpoint},
}

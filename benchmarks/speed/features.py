"""Every feature, through the interface that users call, on short, typical and very long opinions."""

import html
import json
import runpy
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import datasets
import docx
import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.speed.materials import Materials, by_length
from benchmarks.speed.measuring import Cost, JobError, measure
from benchmarks.speed.targets import duration
from modeling_memsum.app import cli
from modeling_memsum.loading import load_classifier
from modeling_memsum.records import Row

_OPINIONS = 8
Feature = Callable[[Materials, Sequence[Row], Path], Cost]
"""Takes the opinions and an empty folder."""


def sizes(rows: Sequence[Row]) -> dict[str, list[Row]]:
    ordered = by_length(rows)
    starts = {"short": len(rows) // 20, "typical": len(rows) // 2, "very long": max(len(rows) - _OPINIONS, 0)}
    return {size: ordered[start : start + _OPINIONS] for size, start in starts.items()}


def headings(run: Materials) -> list[str]:
    words = {size: sum(len(row["text"].split()) for row in rows) / len(rows) for size, rows in sizes(run.rows).items()}
    return [f"{_OPINIONS} opinions", *(f"{size}, {count:,.0f} words each" for size, count in words.items())]


def lines(features: dict[str, Feature], run: Materials) -> Iterator[list[str]]:
    for name, feature in features.items():
        costs = [feature(run, rows, Path(mkdtemp(dir=run.scratch))) for rows in sizes(run.rows).values()]
        yield [name, *(f"{duration(cost)}, {cost.megabytes:,.0f} MB" for cost in costs)]


def _summarizer(run: Materials, rows: Sequence[Row], folder: Path, **options: Any) -> Cost:
    return measure(lambda summarize: [summarize(row["text"], **options) for row in rows], run.warm_summarizer)


def _classifier(run: Materials, rows: Sequence[Row], folder: Path) -> Cost:
    def warm() -> Any:
        classify = load_classifier(device="cpu")
        classify("The court below was right. We affirm.")
        return classify

    return measure(lambda classify: [classify(row["text"]) for row in rows], warm)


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


def _trainer(run: Materials, rows: Sequence[Row], folder: Path) -> Cost:
    (data := folder / "data").mkdir()
    for split, part in {"train": rows, "validation": rows[:1]}.items():
        table = pa.Table.from_pylist([row | {"paragraph_starts": [0]} for row in part])
        pq.write_table(table, data / f"{split}.parquet")
    paths = "--data", data, "--output", folder / "model", "--base-model", run.model or "shipped"
    return _script("trainers.summarizer", *paths, "--epochs", 1, "--batch-size", 4, cache=folder)


FEATURES: dict[str, dict[str, Feature]] = {
    "pipelines": {
        "`load_summarizer()`, overviews": _summarizer,
        "`load_summarizer()`, five key passages": partial(_summarizer, focus="key-passages", num_sentences=5),
    },
    "classifier": {
        "`load_classifier()`": _classifier,
        "`memsum classify`, text to JSON": partial(_files, "classify", "txt", "out.jsonl"),
    },
    "commands": {
        "`memsum summarize`, text to JSON": partial(_files, "summarize", "txt", "out.jsonl"),
        "`memsum summarize`, HTML to Markdown": partial(_files, "summarize", "html", "out.md"),
        "`memsum summarize`, RTF to text": partial(_files, "summarize", "rtf", "out.txt"),
        "`memsum summarize`, Word to the HTML report": partial(_files, "summarize", "docx", "out.html"),
        "`memsum evaluate`": _evaluate,
    },
    "scripts": {"`dataset_scripts.opinions`": _dataset_script, "`trainers.summarizer`, one epoch": _trainer},
}

"""Measure every system, and refresh the tables and figures of docs/results.md."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks.pages import DOCS, write_page
from benchmarks.results import stopping, tables
from benchmarks.results.cache import System, cached
from modeling_memsum import load_summarizer
from modeling_memsum.app.views.markdown import escape
from modeling_memsum.errors import InputError
from modeling_memsum.evaluation import graph_ranking, systems
from modeling_memsum.evaluation.figures import scores
from modeling_memsum.evaluation.rows import load_rows
from modeling_memsum.hub.cards.record import TrainingRecord
from modeling_memsum.records import Row
from modeling_memsum.summarizer.pipeline_summarization import SummarizationPipeline

OTHER_SOURCES = ("alaska", "veterans", "billsum")


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.results", description=__doc__)
    add = parser.add_argument
    add("benchmark", help="a folder with validation.jsonl.xz and test.jsonl.xz, or a dataset with those splits")
    add("--split", default="test", help="of the comparison and the ablation; default: test")
    add("--model", help="default: the shipped model")
    add("--baseline", type=Path, action="append", default=[], metavar="DIR", help="a transformer baseline; repeatable")
    add("--ablation", nargs=2, metavar=("WITH", "WITHOUT"), help="two models that differ only in the history encoder")
    add("--corpus", metavar="DATA", help="the opinion corpus, for its statistics")
    for source in OTHER_SOURCES:
        add(f"--{source}", metavar="DATA", help="that dataset, all splits, for the zero-shot table")
    add("--cache", type=Path, default=Path.home() / ".cache/memsum/results", metavar="DIR", help="of slow picks")
    add("--output", type=Path, default=DOCS, metavar="DIR", help="default: docs")
    return parser.parse_args(arguments)


def blocks(options: argparse.Namespace) -> Iterator[tuple[str, str]]:
    """The page's blocks by name. One whose option is missing says so, lest it keep another model's figures."""
    summarize, rows = load_summarizer(options.model), load_rows(options.benchmark, options.split)
    memsum, sumy_files = partial(systems.model, summarize), [Path(graph_ranking.__file__), Path(systems.__file__)]
    lexrank = cached(systems.lexrank, "lexrank", sumy_files, options.cache)
    textrank = cached(systems.textrank, "textrank", sumy_files, options.cache)
    baselines = dict(_baseline(folder, options.cache) for folder in options.baseline)

    floors = {"Random": systems.at_random, "Lead": systems.lead, "TextRank": textrank, "LexRank": lexrank}
    contenders: dict[str, System] = floors | baselines | {"MemSum": memsum, "Oracle": systems.oracle}
    measured = _measure(contenders, rows)
    overviews = tables.comparison(measured, tables.OVERVIEW, ("MemSum", "LexRank"))
    yield "overviews", f"On the {escape(options.split)} split:\n\n{overviews}"
    yield "key-passages", tables.comparison(measured, tables.KEY_PASSAGES, ("MemSum", "TextRank"))
    yield "stopping", _stopping(summarize, load_rows(options.benchmark, "validation"), options.output)
    yield "ablation", _ablation(options.ablation, rows) if options.ablation else _unmeasured("ablation")
    yield (
        "corpus",
        tables.corpus_statistics(load_rows(options.corpus, "all")) if options.corpus else _unmeasured("corpus"),
    )
    zero_shot = {name: contenders[name] for name in ("Lead", "LexRank", "MemSum", "Oracle")}
    for source in OTHER_SOURCES:
        if data := getattr(options, source):
            measured = _measure(zero_shot, load_rows(data, "all"))
            figures = [name for name in tables.OVERVIEW if name != "holding_recall"]
            yield source, tables.comparison(measured, figures, ("MemSum", "LexRank"))
        else:
            yield source, _unmeasured(source)


def _measure(contenders: dict[str, System], rows: Sequence[Row]) -> dict[str, tables.Scores]:
    return {name: scores(rows, *system(rows)) for name, system in contenders.items()}


def _baseline(folder: Path, cache: Path) -> tuple[str, System]:
    def system(rows: Sequence[Row]) -> systems.Picked:
        return systems.model(load_summarizer(folder), rows)

    files = [*folder.glob("*.safetensors"), folder / "config.json"]
    return escape(TrainingRecord.load(folder).name), cached(system, "baseline", files, cache)


def _stopping(summarize: SummarizationPipeline, rows: Sequence[Row], output: Path) -> str:
    chosen = summarize.model.config.stop_thresholds["overview"]
    results = stopping.sweep(summarize, rows, [*stopping.THRESHOLDS, chosen])
    stopping.plot(results, ("rouge1", "rouge2", "rougeL"), "F1", chosen, output / "threshold-rouge.png")
    stopping.plot(results, ("sentences",), "Sentences an overview", chosen, output / "threshold-length.png")
    best = results[chosen]
    return (
        f"The default threshold, {chosen:g}, gives {best['sentences']:.1f} sentences and ROUGE "
        f"{best['rouge1']:.1f} / {best['rouge2']:.1f} / {best['rougeL']:.1f}."
    )


def _ablation(models: Sequence[str], rows: Sequence[Row]) -> str:
    names = ("With history", "Without")
    pair = {name: partial(systems.model, load_summarizer(model)) for name, model in zip(names, models, strict=True)}
    return tables.comparison(_measure(dict(pair), rows), (*tables.OVERVIEW, "precision_at_5"), names)


def _unmeasured(option: str) -> str:
    return f"Not measured: the command was run without `--{option}`."


def main(arguments: Sequence[str] | None = None) -> None:
    options, done = parse_arguments(arguments), {}
    try:
        options.output.mkdir(parents=True, exist_ok=True)
        for name, text in blocks(options):
            print(f"## {name}\n{text}\n", flush=True)
            done[name] = text
        write_page("results.md", done, options.output)
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()

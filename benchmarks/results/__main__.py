"""Measure every system, and refresh the tables and figures of docs/results.md."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks.pages import DOCS, read_blocks, write_page
from benchmarks.results import briefing, keeping, stopping, tables
from benchmarks.results.cache import System, cached, cached_by_row
from benchmarks.results.keeping import MODEL
from modeling_memsum import load_summarizer
from modeling_memsum.app.views.markdown import escape
from modeling_memsum.errors import InputError
from modeling_memsum.evaluation import briefs, graph_ranking, systems
from modeling_memsum.evaluation.figures import scores
from modeling_memsum.evaluation.rows import load_rows
from modeling_memsum.hub.cards.record import TrainingRecord
from modeling_memsum.records import Row
from modeling_memsum.summarizer.pipeline_summarization import SummarizationPipeline

OTHER_SOURCES = ("alaska", "veterans", "billsum")
_OPTIONS = {
    **dict.fromkeys(briefing.BLOCKS, "--briefs"),
    **dict.fromkeys(("overviews", "key-passages", "stopping"), "BENCHMARK"),
    **{name: f"--{name}" for name in ("rebuilt", *OTHER_SOURCES)},
}
"""What fills each block that measures the model."""


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.results", description=__doc__)
    add = parser.add_argument
    add("benchmark", nargs="?", help="a dataset with validation and test splits, or a folder of JSON Lines so named")
    add("--briefs", metavar="DATA", help="the briefs dataset")
    add("--rebuilt", metavar="DATA", help="what dataset_scripts.benchmark wrote, to set beside the benchmark")
    add("--split", default="test", help="of those three; default: test")
    add("--model", help="default: the shipped model")
    add("--baseline", type=Path, action="append", default=[], metavar="DIR", help="a transformer baseline; repeatable")
    add("--ablation", nargs=2, metavar=("WITH", "WITHOUT"), help="two models that differ only in the history encoder")
    add("--corpus", metavar="DATA", help="the opinion corpus, for its statistics")
    for source in OTHER_SOURCES:
        add(f"--{source}", metavar="DATA", help="that dataset, all splits, for the zero-shot table")
    add("--cache", type=Path, default=Path.home() / ".cache/memsum/results", metavar="DIR", help="of slow picks")
    add("--output", type=Path, default=DOCS, metavar="DIR", help="default: docs")
    options = parser.parse_args(arguments)
    if not any(getattr(options, name) for name in ("benchmark", "briefs", "rebuilt", "corpus", *OTHER_SOURCES)):
        parser.error("give a dataset to measure on")
    if options.ablation and not options.benchmark:
        parser.error("--ablation needs the benchmark")
    return options


def blocks(options: argparse.Namespace) -> Iterator[tuple[str, str]]:
    """By name, the page's blocks whose inputs were given."""
    summarize, sumy_files = load_summarizer(options.model), [Path(graph_ranking.__file__), Path(systems.__file__)]
    memsum = partial(systems.model, summarize)
    lexrank = cached(systems.lexrank, "lexrank", sumy_files, options.cache)
    textrank = cached(systems.textrank, "textrank", sumy_files, options.cache)
    yield "weights", keeping.weights_block(summarize.model)
    if options.briefs:
        yield from _briefs(summarize, {"Lead": systems.lead, "LexRank": lexrank}, options)
    if options.benchmark:
        rows = load_rows(options.benchmark, options.split)
        floors = {"Random": systems.at_random, "Lead": systems.lead, "TextRank": textrank, "LexRank": lexrank}
        baselines = {_name(folder): _baseline(folder, options.cache) for folder in options.baseline}
        measured = _measure(floors | baselines | {MODEL: memsum, "Oracle": systems.oracle}, rows)
        overviews = tables.comparison(measured, tables.OVERVIEW, (MODEL, "LexRank"))
        yield "overviews", f"On the {escape(options.split)} split:\n\n{overviews}"
        yield "key-passages", tables.comparison(measured, tables.KEY_PASSAGES, (MODEL, "TextRank"))
        yield "stopping", _stopping(summarize, load_rows(options.benchmark, "validation"), options.output)
        if options.ablation:
            yield "ablation", _ablation(options.ablation, rows)
    if options.corpus:
        yield "corpus", tables.corpus_statistics(load_rows(options.corpus, "all"))
    few: dict[str, System] = {"Lead": systems.lead, "LexRank": lexrank, MODEL: memsum}
    if options.rebuilt:
        measured = _measure(few, load_rows(options.rebuilt, options.split))
        yield "rebuilt", tables.comparison(measured, (*tables.OVERVIEW[:4], "precision_at_5"))
    for source in OTHER_SOURCES:
        if data := getattr(options, source):
            measured = _measure(few | {"Oracle": systems.oracle}, load_rows(data, "all"))
            figures = [name for name in tables.OVERVIEW if name != "holding_recall"]
            yield source, tables.comparison(measured, figures, (MODEL, "LexRank"))


def _briefs(
    summarize: SummarizationPipeline, floors: dict[str, System], options: argparse.Namespace
) -> Iterator[tuple[str, str]]:
    rows = load_rows(options.briefs, options.split)
    if not all(map(briefs.is_labelled, rows)):
        raise InputError(f"{options.briefs} is not a briefs dataset: build one with dataset_scripts.briefs.")
    answers = {name: briefs.from_picks(rows, *system(rows)) for name, system in floors.items()}
    for folder in options.baseline:
        tagger = cached_by_row(partial(briefing.tagger_answers, folder), "briefs", _files(folder), options.cache)
        answers[_name(folder)] = [briefs.Answer(*fields) for fields in tagger(rows)]
    yield from briefing.blocks(rows, answers | {MODEL: briefs.ask(summarize, rows)})


def _measure(contenders: dict[str, System], rows: Sequence[Row]) -> dict[str, tables.Scores]:
    return {name: scores(rows, *system(rows)) for name, system in contenders.items()}


def _baseline(folder: Path, cache: Path) -> System:
    return cached(lambda rows: systems.model(load_summarizer(folder), rows), "baseline", _files(folder), cache)


def _name(folder: Path) -> str:
    return escape(TrainingRecord.load(folder).name)


def _files(folder: Path) -> list[Path]:
    return [*folder.glob("*.safetensors"), folder / "config.json"]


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


def main(arguments: Sequence[str] | None = None) -> None:
    options, done = parse_arguments(arguments), {}
    try:
        options.output.mkdir(parents=True, exist_ok=True)
        for name, text in blocks(options):
            print(f"## {name}\n{text}\n", flush=True)
            done[name] = text
        write_page("results.md", keeping.merged(done, read_blocks("results.md"), _OPTIONS), options.output)
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()

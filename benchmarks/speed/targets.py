"""The project's speed targets, each a ratio of two jobs that are timed side by side."""

import re
import sys
from collections.abc import Callable, Sequence
from itertools import chain, islice
from pathlib import Path
from runpy import run_path
from statistics import fmean
from typing import Any

import torch

from benchmarks.speed import pdfs
from benchmarks.speed.materials import Materials, spread
from benchmarks.speed.measuring import Cost, measure, measure_command
from benchmarks.speed.ratios import Lines, alone, each, faster, within
from modeling_memsum.checkpoint_import import import_checkpoint
from modeling_memsum.evaluation.graph_ranking import LEXRANK, rank
from modeling_memsum.evaluation.oracle import oracle_episodes
from modeling_memsum.evaluation.rouge import rouge
from modeling_memsum.readers import read
from modeling_memsum.readers.limits import MAX_CHARACTERS
from modeling_memsum.records import Row
from modeling_memsum.structure.parsing import parse_document
from modeling_memsum.summarizer.configuration_memsum import MemSumConfig
from modeling_memsum.summarizer.modeling_memsum import MemSumModel
from modeling_memsum.summarizer.tokenization_memsum import MemSumTokenizer
from modeling_memsum.training.collator import MemSumCollator, search_episodes

_MEMSUM = [sys.executable, str(Path(sys.executable).with_name("memsum"))]
_TRAINING_BATCH, _TRAINING_STEPS = 2, 5


def pipeline(run: Materials) -> Lines:
    yield from _pipeline(run, run.rows, "Raw text to a brief")


def lower_courts(run: Materials) -> Lines:
    yield from _pipeline(run, run.lower_courts, "A lower court's text to a brief")


def _pipeline(run: Materials, rows: Sequence[Row], job: str) -> Lines:
    texts, authors = [row["text"] for row in rows], run.authors("legal_memsum")
    ours = each(measure(lambda summarize: len(summarize(texts)), run.warm_summarizer, repeats=2), len(texts))
    few, files = spread(rows, run.sample), authors.write_checkpoint(run.scratch, run.words)
    theirs = measure(
        lambda model: [authors.picks(model, row["sentences"]) for row in few], lambda: authors.summarizer(*files)
    )
    note = f"{len(texts)} opinions; the peer reads"
    yield faster(f"{job}, against `legal_memsum`", ours, each(theirs, len(few)), 100, f"{note} {len(few)}")
    more = spread(rows, 4 * run.sample)
    sumy = measure(lambda _: [rank(LEXRANK, row["sentences"]) for row in more])
    yield faster(f"{job}, against sumy LexRank", ours, each(sumy, len(more)), 9, f"{note} {len(more)}")


def imported(run: Materials) -> Lines:
    yield _imported(run, "legal_memsum", "legal_memsum", 3)
    yield _imported(run, "memsum", "MemSum", 5)


def _imported(run: Materials, checkout: str, name: str, target: int) -> list[str]:
    authors, folder = run.authors(checkout), run.scratch / f"imported-{checkout}"
    files = authors.write_checkpoint(run.scratch, run.words)
    import_checkpoint(*files, folder, authors.origin)
    opinions = _filling(run.rows, authors.limit, run.sample)

    def our_picks(summarize: Any) -> list[list[int]]:
        results = summarize([{"sentences": sentences} for sentences in opinions])
        return [[sentence["position"] for sentence in result["opinions"][0]["sentences"]] for result in results]

    ours = measure(our_picks, lambda: run.warm_summarizer(folder))
    theirs = measure(lambda model: [authors.picks(model, one) for one in opinions], lambda: authors.summarizer(*files))
    same = sum(mine == sorted(other) for mine, other in zip(ours.result, theirs.result, strict=True))
    costs, note = (each(ours, len(opinions)), each(theirs, len(opinions))), f"same picks in {same} of {len(opinions)}"
    return faster(
        f"An imported checkpoint, {authors.limit} sentences, against `{name}`",
        *costs,
        target,
        note,
        same == len(opinions),
    )


def _filling(rows: Sequence[Row], limit: int, count: int) -> list[list[str]]:
    """The longest opinions, cut at `limit` sentences. Few reach 500, so the next one fills up any that falls short."""
    longest = sorted((row["sentences"] for row in rows), key=len, reverse=True)
    return [list(islice(chain(*longest[first:]), limit)) for first in range(min(count, len(rows)))]


def oracle(run: Materials) -> Lines:
    search, rows = run_path(str(run.given("memsum") / "data_preprocessing/utils.py")), spread(run.rows, run.sample)
    pairs = [(row["sentences"], row["syllabus"]) for row in rows]
    ours = measure(lambda _: [oracle_episodes(*pair, beam=2)[0].indices for pair in pairs], repeats=3)
    theirs = measure(lambda _: [search["greedy_extract"](*pair, beamsearch_size=2)[0][0] for pair in pairs])

    def rouge2(cost: Cost) -> float:
        best = zip(pairs, cost.result, strict=True)
        return 100 * fmean(rouge([text[i] for i in sorted(picks)], reference)[1] for (text, reference), picks in best)

    note = f"best episode's ROUGE-2 {rouge2(ours):.1f} against {rouge2(theirs):.1f}"
    costs = each(ours, len(rows)), each(theirs, len(rows))
    yield faster("Oracle episodes at beam 2, against `MemSum`", *costs, 100, note)


def training(run: Materials) -> Lines:
    authors, limit = run.authors("memsum"), 200
    few = spread(run.rows, min(run.sample, _TRAINING_BATCH * _TRAINING_STEPS))
    rows = [{"sentences": row["sentences"][:limit], "syllabus": row["syllabus"]} for row in few]
    rows = [row | search_episodes(row) for row in rows]
    batches = [rows[start : start + _TRAINING_BATCH] for start in range(0, len(rows), _TRAINING_BATCH)]

    def our_step() -> Callable[[list[Any]], None]:
        tokenizer = MemSumTokenizer.train([row["text"] for row in run.rows], len(run.words))
        model = MemSumModel(MemSumConfig.from_preset("paper", vocab_size=len(tokenizer))).train()
        collate, optimizer = MemSumCollator(tokenizer), torch.optim.AdamW(model.parameters(), fused=True)

        def step(batch: list[Any]) -> None:
            model(**collate(batch)).loss.backward()
            optimizer.step()
            optimizer.zero_grad()

        return step

    ours, theirs = (
        each(measure(lambda step: [step(batch) for batch in batches], setup), len(rows))
        for setup in (our_step, lambda: authors.training_step(run.words, limit))
    )
    note = f"{len(batches)} steps of {_TRAINING_BATCH} opinions, at most {limit} sentences"
    yield faster("Training the `paper` preset, against `MemSum`", ours, theirs, 3, note)


def start_up(run: Materials) -> Lines:
    (file := run.scratch / "typical.txt").write_text(spread(run.rows, 1)[0]["text"], encoding="utf-8")
    summarize = [*_MEMSUM, "summarize", str(file), *(["--model", run.model] if run.model else [])]
    commands = summarize, [sys.executable, "-c", "from transformers import pipeline"]
    ours, bare = map(min, zip(*([measure_command(command) for command in commands] for _ in range(3)), strict=True))
    yield within("`memsum summarize`, whole process, against importing `pipeline`", ours, bare, 0.8, "a median opinion")
    for job, arguments in {"`memsum --help`": ["--help"], "A usage error": ["summarize", "--sentences", "0"]}.items():
        imports = measure_command([sys.executable, "-X", "importtime", _MEMSUM[1], *arguments]).result
        heavy = re.findall(r"\| +(torch|transformers)$", imports, re.MULTILINE)
        cost, note = measure_command([*_MEMSUM, *arguments]), f"imports {' and '.join(heavy) or 'neither'}"
        yield alone(job, cost, "no torch or transformers", not heavy, note)


def scaling(run: Materials) -> Lines:
    source = read(run.given("dobbs"))
    opinions = parse_document(source.text, source.asides).opinions
    text = "".join(
        ("\n" if sentence.starts_paragraph else " ") + sentence.text for one in opinions for sentence in one.sentences
    )

    def cost(text: str, repeats: int) -> Cost:
        return measure(lambda summarize: len(summarize(text)[0]["opinions"]), run.warm_summarizer, repeats)

    once, tenfold = cost(text, 3), cost(text * 10, 2)
    note = f"{10 * len(text.split()):,} words as {tenfold.result} opinion; under 1 GB is part of the target"
    holds = tenfold.result == 1 and tenfold.megabytes < 1000
    yield within("Ten times *Dobbs* as one opinion, against once", tenfold, once, 11, note, holds)
    most = cost((text * (MAX_CHARACTERS // len(text) + 1))[:MAX_CHARACTERS], 1)
    job, note = f"A text at the limit of {MAX_CHARACTERS:,} characters", f"read as {most.result} opinion"
    yield alone(job, most, "under 2 GB", most.result == 1 and most.megabytes < 2000, note)


_ROWS = pipeline, lower_courts, imported, oracle, training, pdfs.dobbs, pdfs.centralia, pdfs.ocr, start_up, scaling
TARGETS: dict[str, Callable[[Materials], Lines]] = {row.__name__.replace("_", "-"): row for row in _ROWS}

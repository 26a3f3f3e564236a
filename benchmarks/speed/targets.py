"""The project's speed targets, each a ratio of two jobs that are timed side by side."""

import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from runpy import run_path
from statistics import fmean
from typing import Any

import nupunkt
import pypdfium2
import torch

from benchmarks.speed.materials import Materials, spread
from benchmarks.speed.measuring import Cost, measure, measure_command
from modeling_memsum.checkpoint_import import import_checkpoint
from modeling_memsum.evaluation.graph_ranking import LEXRANK, rank
from modeling_memsum.evaluation.oracle import oracle_episodes
from modeling_memsum.evaluation.rouge import rouge
from modeling_memsum.loading import load_summarizer
from modeling_memsum.readers import read
from modeling_memsum.structure.parsing import parse_document
from modeling_memsum.summarizer.configuration_memsum import MemSumConfig
from modeling_memsum.summarizer.modeling_memsum import MemSumModel
from modeling_memsum.summarizer.tokenization_memsum import MemSumTokenizer
from modeling_memsum.training.collator import MemSumCollator, search_episodes

HEADINGS = ("job", "memsum", "beside", "ratio", "target", "met", "peak MB", "checked")
Lines = Iterator[list[str]]
_MEMSUM = [sys.executable, str(Path(sys.executable).with_name("memsum"))]
_TRAINING_BATCH = 2


def pipeline(run: Materials) -> Lines:
    texts, authors = [row["text"] for row in run.rows], run.authors("legal_memsum")
    ours = _each(measure(lambda summarize: len(summarize(texts)), run.warm_summarizer, repeats=2), len(texts))
    few, files = spread(run.rows, run.sample), authors.write_checkpoint(run.scratch, run.words)
    theirs = measure(
        lambda model: [authors.picks(model, row["sentences"]) for row in few], lambda: authors.summarizer(*files)
    )
    job, note = "Raw text to summary, an opinion, against", f"{len(texts)} opinions; the peer reads"
    yield _faster(f"{job} `legal_memsum`", ours, _each(theirs, len(few)), 50, f"{note} {len(few)}")
    more = spread(run.rows, 20 * run.sample)
    sumy = measure(lambda _: [rank(LEXRANK, row["sentences"]) for row in more])
    yield _faster(f"{job} sumy LexRank", ours, _each(sumy, len(more)), 5, f"{note} {len(more)}")


def imported(run: Materials) -> Lines:
    yield _imported(run, "legal_memsum", "legal_memsum", 2)
    yield _imported(run, "memsum", "MemSum", 4)


def _imported(run: Materials, checkout: str, name: str, target: int) -> list[str]:
    authors, folder = run.authors(checkout), run.scratch / f"imported-{checkout}"
    files = authors.write_checkpoint(run.scratch, run.words)
    import_checkpoint(*files, folder, authors.origin)
    opinions = [row["sentences"][: authors.limit] for row in spread(run.rows, run.sample)]

    def our_picks(summarize: Any) -> list[list[int]]:
        results = summarize([{"sentences": sentences} for sentences in opinions])
        return [[sentence["position"] for sentence in result["opinions"][0]["sentences"]] for result in results]

    ours = measure(our_picks, lambda: load_summarizer(folder, device="cpu"))
    theirs = measure(lambda model: [authors.picks(model, one) for one in opinions], lambda: authors.summarizer(*files))
    same = sum(mine == sorted(other) for mine, other in zip(ours.result, theirs.result, strict=True))
    costs, note = (_each(ours, len(opinions)), _each(theirs, len(opinions))), f"same picks in {same} of {len(opinions)}"
    return _faster(f"Imported checkpoint, an opinion, against `{name}`", *costs, target, note, same == len(opinions))


def oracle(run: Materials) -> Lines:
    search, rows = run_path(str(run.given("memsum") / "data_preprocessing/utils.py")), spread(run.rows, run.sample)
    pairs = [(row["sentences"], row["syllabus"]) for row in rows]
    ours = measure(lambda _: [oracle_episodes(*pair, beam=2)[0].indices for pair in pairs], repeats=3)
    theirs = measure(lambda _: [search["greedy_extract"](*pair, beamsearch_size=2)[0][0] for pair in pairs])

    def rouge2(cost: Cost) -> float:
        best = zip(pairs, cost.result, strict=True)
        return 100 * fmean(rouge([text[i] for i in sorted(picks)], reference)[1] for (text, reference), picks in best)

    note = f"best episode's ROUGE-2 {rouge2(ours):.1f} against {rouge2(theirs):.1f}"
    costs = _each(ours, len(rows)), _each(theirs, len(rows))
    yield _faster("Oracle episodes at beam 2, an opinion, against `MemSum`", *costs, 100, note)


def training(run: Materials) -> Lines:
    authors, limit = run.authors("memsum"), 200
    rows = [{"sentences": row["sentences"][:limit], "syllabus": row["syllabus"]} for row in spread(run.rows, 4)]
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
        _each(measure(lambda step: [step(batch) for batch in batches], setup), len(rows))
        for setup in (our_step, lambda: authors.training_step(run.words, limit))
    )
    note = f"{len(batches)} steps of {_TRAINING_BATCH} opinions, at most {limit} sentences"
    yield _faster("Training the `paper` preset, an opinion, against `MemSum`", ours, theirs, 3, note)


def pdf(run: Materials) -> Lines:
    path = run.given("dobbs")

    def summarize_file(summarize: Any) -> int:
        source = read(path)
        return len(summarize({"text": source.text, "asides": source.asides})[0]["opinions"])

    def extract_and_split(_: Any) -> None:
        nupunkt.sent_tokenize("\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)))

    ours = measure(summarize_file, run.warm_summarizer, repeats=3)
    bare = measure(extract_and_split, lambda: nupunkt.sent_tokenize("We affirm."), repeats=3)
    job = "*Dobbs*, PDF to summaries, against pypdfium2 and nupunkt alone"
    yield _within(job, ours, bare, 4, f"{ours.result} summaries", ours.result == 5)


def start_up(run: Materials) -> Lines:
    (file := run.scratch / "typical.txt").write_text(spread(run.rows, 1)[0]["text"], encoding="utf-8")
    summarize = [*_MEMSUM, "summarize", str(file), *(["--model", run.model] if run.model else [])]
    commands = summarize, [sys.executable, "-c", "from transformers import pipeline"]
    ours, bare = map(min, zip(*([measure_command(command) for command in commands] for _ in range(3)), strict=True))
    yield _within(
        "`memsum summarize`, whole process, against importing `pipeline`", ours, bare, 1.2, "a median opinion"
    )
    for job, arguments in {"`memsum --help`": ["--help"], "A usage error": ["summarize", "--sentences", "0"]}.items():
        imports = measure_command([sys.executable, "-X", "importtime", _MEMSUM[1], *arguments]).result
        heavy = re.findall(r"\| +(torch|transformers)$", imports, re.MULTILINE)
        cost, note = measure_command([*_MEMSUM, *arguments]), f"imports {' and '.join(heavy) or 'neither'}"
        yield [job, duration(cost), "", "", "no torch or transformers", _yes(not heavy), f"{cost.megabytes:,.0f}", note]


def scaling(run: Materials) -> Lines:
    source = read(run.given("dobbs"))
    opinions = parse_document(source.text, source.asides).opinions
    text = "".join(
        ("\n" if sentence.starts_paragraph else " ") + sentence.text for one in opinions for sentence in one.sentences
    )

    def cost(times: int) -> Cost:
        return measure(lambda summarize: len(summarize(text * times)[0]["opinions"]), run.warm_summarizer, repeats=2)

    once, tenfold = cost(1), cost(10)
    note = f"{10 * len(text.split()):,} words as {tenfold.result} opinion; under 2 GB is part of the target"
    holds = tenfold.result == 1 and tenfold.megabytes < 2000
    yield _within("Ten times *Dobbs* as one opinion, against once", tenfold, once, 12, note, holds)


TARGETS: dict[str, Callable[[Materials], Lines]] = {
    row.__name__.replace("_", "-"): row for row in (pipeline, imported, oracle, training, pdf, start_up, scaling)
}


def duration(cost: Cost) -> str:
    return f"{cost.seconds:.2f} s" if cost.seconds >= 0.1 else f"{1000 * cost.seconds:.1f} ms"


def _each(cost: Cost, count: int) -> Cost:
    return cost._replace(seconds=cost.seconds / count)


def _faster(job: str, ours: Cost, theirs: Cost, target: float, note: str, holds: bool = True) -> list[str]:
    ratio = theirs.seconds / ours.seconds
    return _line(job, ours, theirs, f"{ratio:.1f}× as fast", f"at least {target}", holds and ratio >= target, note)


def _within(job: str, ours: Cost, floor: Cost, target: float, note: str, holds: bool = True) -> list[str]:
    ratio = ours.seconds / floor.seconds
    return _line(job, ours, floor, f"{ratio:.2f}× the time", f"at most {target}", holds and ratio <= target, note)


def _line(job: str, ours: Cost, other: Cost, ratio: str, target: str, met: bool, note: str) -> list[str]:
    memory = f"{ours.megabytes:,.0f} against {other.megabytes:,.0f}"
    return [job, duration(ours), duration(other), ratio, target, _yes(met), memory, note]


def _yes(met: bool) -> str:
    return "yes" if met else "**no**"

"""Checks a GPU's picks against the CPU's, and times the pipeline, an archive and a training step of both presets.

Without a GPU it runs on the CPU. Times are wall-clock, so run it on an idle machine.
"""

import argparse
import json
import os
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import torch
from joblib import cpu_count
from transformers import TrainerCallback

from benchmarks.pages import table
from modeling_memsum import InputError, MemSumCollator, MemSumConfig, MemSumModel, load_summarizer
from modeling_memsum.evaluation.rows import load_rows
from modeling_memsum.records import Row
from modeling_memsum.summarizer.configuration_memsum import FOCI, PRESETS
from modeling_memsum.training import runs
from modeling_memsum.training.collator import search_episodes
from modeling_memsum.training.loop import LoopTrainer
from modeling_memsum.training.recipe import LoopRecipe

DEVICE = str(torch.accelerator.current_accelerator(check_available=True) or "cpu")
# Rounding may swap two picks whose scores all but tie.
_LEAST_AGREEMENT = 0.9
_BATCH_SIZE = 8
_WARM_UP_STEPS = 2

Line = tuple[str, str]


class MismatchError(Exception):
    pass


@dataclass
class Run:
    rows: list[Row]
    copies: int
    """Of each opinion, in the archive."""
    seconds: float
    """For each timing of training."""
    scratch: Path

    @property
    def texts(self) -> list[str]:
        return [row.get("text") or " ".join(row["sentences"]) for row in self.rows]


def picks(run: Run) -> Iterator[Line]:
    on_cpu = load_summarizer(device="cpu")
    others = {name: load_summarizer(device=DEVICE, dtype=name) for name in ("float32", "bfloat16")}
    for focus in dict.fromkeys((getattr(on_cpu, "focus", FOCI[0]), *FOCI)):
        expected = _positions(on_cpu(run.texts, focus=focus))
        for name, summarize in others.items():
            found = _positions(summarize(run.texts, focus=focus))
            same = sum(ours == theirs for ours, theirs in zip(found, expected, strict=True))
            yield f"Same picks as the CPU: {focus}, {name}", f"{same} of {len(expected)} opinions"
            if name == "float32" and same < _LEAST_AGREEMENT * len(expected):
                raise MismatchError(f"{DEVICE} does not pick what the CPU picks.")


def pipeline(run: Run) -> Iterator[Line]:
    for device in dict.fromkeys(("cpu", DEVICE)):
        summarize = load_summarizer(device=device)
        summarize(run.texts)
        singly = median(_seconds(partial(summarize, text)) for text in run.texts)
        yield f"Pipeline, one opinion a call, {device}", f"{1000 * singly:.1f} ms, the median"
        together = _seconds(partial(summarize, run.texts))
        yield f"Pipeline, all in one call, {device}", f"{len(run.rows) / together:.0f} opinions a second"


def archive(run: Run) -> Iterator[Line]:
    corpus, texts = run.scratch / "archive.jsonl", run.texts * run.copies
    corpus.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), encoding="utf-8")
    for device in dict.fromkeys(("cpu", DEVICE)):
        command = [sys.executable, "-m", "modeling_memsum.app", "summarize", str(corpus)]
        command += ["--output", str(run.scratch / f"{device}.jsonl")]
        environment = os.environ | ({"CUDA_VISIBLE_DEVICES": ""} if device == "cpu" else {})
        seconds = _seconds(partial(subprocess.run, command, env=environment, check=True))
        yield (
            f"Archive of {len(texts):,}, {device}",
            f"{seconds:.1f} s with start-up, {len(texts) / seconds:.0f} a second",
        )


def training(run: Run) -> Iterator[Line]:
    tokenizer = load_summarizer(device="cpu").tokenizer
    rows = [{**row, **search_episodes(row)} for row in run.rows]
    # One epoch is long enough to fill the time, so that no step waits for workers to start another.
    rows *= 1 + 4096 // len(rows)
    precision = "no" if DEVICE == "cpu" else "bf16"
    for preset in PRESETS:
        for workers in (0,) if DEVICE == "cpu" else (0, None):
            recipe = LoopRecipe(
                output=str(run.scratch / preset),
                batch_size=min(_BATCH_SIZE, len(run.rows)),
                learning_rate=1e-4,
                max_grad_norm=1.0,
                moving_average=0.99,
                mixed_precision=precision,
                workers=workers,
            )
            arguments, clock = runs.stage_arguments(runs.start(recipe), recipe, save_seconds=None), _Clock(run.seconds)
            LoopTrainer(
                MemSumModel(MemSumConfig.from_preset(preset, vocab_size=len(tokenizer))),
                arguments,
                [sum(map(len, row["sentences"])) for row in rows],
                data_collator=MemSumCollator(tokenizer),
                train_dataset=rows,
                callbacks=[clock],
            ).train()
            yield (
                f"Training step of {recipe.batch_size} opinions: {preset}, {arguments.dataloader_num_workers} workers",
                f"{1000 * clock.elapsed / clock.steps:.0f} ms, over {clock.steps} steps",
            )


class _Clock(TrainerCallback):
    """Times the steps after the first few, and stops the run when its time is up."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self.steps = state.global_step - _WARM_UP_STEPS
        if self.steps == 0:
            self.start = _now()
        elif self.steps > 0 and time.perf_counter() - self.start >= self.seconds:
            control.should_training_stop = True

    def on_train_end(self, *_: Any, **__: Any) -> None:
        self.elapsed = _now() - self.start


def _now() -> float:
    if DEVICE != "cpu":
        torch.accelerator.synchronize()
    return time.perf_counter()


def _seconds(work: Callable[[], object]) -> float:
    start = _now()
    work()
    return _now() - start


def _positions(results: Sequence[dict[str, Any]]) -> list[list[list[int]]]:
    return [
        [[sentence["position"] for sentence in opinion["sentences"]] for opinion in result["opinions"]]
        for result in results
    ]


PARTS = {part.__name__: part for part in (picks, pipeline, training, archive)}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.gpu", description=__doc__)
    parser.add_argument(
        "data", help="a JSON Lines file of opinions with `sentences` and `syllabus`, or a folder of them"
    )
    parser.add_argument("--quick", action="store_true", help="fewer opinions and steps: about a minute")
    parser.add_argument("--opinions", type=int, metavar="N", help="default: 200, or 24 with --quick")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    given = parser.parse_args(arguments)
    try:
        rows = load_rows(given.data, "test", given.opinions or (24 if given.quick else 200))
    except InputError as error:
        sys.exit(f"error: {error}")
    name = torch.cuda.get_device_name() if DEVICE == "cuda" else DEVICE
    print(f"{name}, {cpu_count()} cores, torch {torch.__version__}, {len(rows)} opinions", flush=True)
    lines, failed = [], []
    with TemporaryDirectory() as scratch:
        run = Run(rows, copies=8 if given.quick else 20, seconds=2 if given.quick else 20, scratch=Path(scratch))
        for part in given.only:
            try:
                for line in PARTS[part](run):
                    print(*line, sep=": ", file=sys.stderr, flush=True)
                    lines.append(line)
            except Exception:  # Time on a GPU is dear, so the other parts still run.
                traceback.print_exc()
                failed.append(part)
    print(table(("measure", "result"), lines))
    if failed:
        sys.exit(f"error: {', '.join(failed)} failed")


if __name__ == "__main__":
    main()

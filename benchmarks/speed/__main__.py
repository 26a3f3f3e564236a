"""Time every feature and every peer on one core, and refresh the tables of docs/speed.md."""

import os

# Before the libraries start their thread pools.
os.environ.update(OMP_NUM_THREADS="1", RAYON_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false", CUDA_VISIBLE_DEVICES="")
os.environ.update(HF_HUB_DISABLE_PROGRESS_BARS="1")

import argparse
import gc
import platform
import re
import sys
import time
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.pages import DOCS, read_rows, table, write_page
from benchmarks.speed import features, ratios, targets
from benchmarks.speed.materials import Materials, NotGivenError
from benchmarks.speed.measuring import JobError
from modeling_memsum.errors import InputError

ROWS = [*targets.TARGETS, *features.FEATURES]


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    add = parser.add_argument
    add("benchmark", help="a folder with test.jsonl.xz, or an opinion dataset")
    add("--split", default="test", help="default: test")
    add("--model", help="default: the shipped model")
    add("--briefs", type=Path, metavar="DIR", help="the briefs dataset, for its lower courts' opinions")
    add("--reading", type=Path, metavar="DIR", help="lower courts' PDFs, with their labels.jsonl")
    add("--centralia", type=Path, metavar="PYTHON", help="an interpreter that has centralia, which needs Python 3.12")
    add("--dobbs", type=Path, metavar="PDF", help="the slip opinion in Dobbs, 19-1392_6j37.pdf")
    add("--legal-memsum", type=Path, metavar="DIR", help="a checkout of bauerem/legal_memsum")
    add("--memsum", type=Path, metavar="DIR", help="a checkout of nianlonggu/MemSum")
    add("--sample", type=int, choices=range(1, 101), default=30, metavar="N", help="opinions for a slow peer")
    add("--only", nargs="+", choices=ROWS, default=ROWS, help="rows to run; the page keeps its others")
    add("--output", type=Path, default=DOCS, metavar="DIR", help="default: docs")
    return parser.parse_args(arguments)


def measure_rows(run: Materials, names: Sequence[str], output: Path) -> bool:
    """Prints each line as it is measured, writes the page, and says whether no job failed."""
    tables = {block: {cells[0]: cells for cells in read_rows("speed.md", block)} for block in ("targets", "features")}
    headings, all_ran = {"targets": ratios.HEADINGS, "features": features.HEADINGS}, True
    for name in names:
        gc.freeze()  # Or each fork's first collection would copy every page of this process.
        block = "targets" if name in targets.TARGETS else "features"
        start = time.monotonic()
        try:
            for cells in (
                targets.TARGETS[name](run) if block == "targets" else features.lines(features.FEATURES[name], run)
            ):
                print(" | ".join(cells), flush=True)
                tables[block][cells[0]] = cells
            print(f"{name} took {time.monotonic() - start:.0f} s", flush=True)
        except NotGivenError as option:
            print(f"{name}: skipped, since it needs {option}", flush=True)
        except JobError as error:
            print(f"{name} failed:\n{error}", file=sys.stderr, flush=True)
            all_ran = False
    blocks = {block: table(headings[block], rows.values()) for block, rows in tables.items()}
    write_page("speed.md", blocks | {"machine": machine()}, output)
    return all_ran


def machine() -> str:
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    libraries = ", ".join(f"{name} {version(name)}" for name in ("torch", "transformers", "sumy"))
    processor = named[1] if named else platform.machine()
    return f"Measured on one core of {processor}, with Python {platform.python_version()}, {libraries}."


def main(arguments: Sequence[str] | None = None) -> None:
    options = vars(parse_arguments(arguments))
    names, output = options.pop("only"), options.pop("output")
    try:
        output.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory() as scratch:
            sys.exit(0 if measure_rows(Materials(**options, scratch=Path(scratch)), names, output) else 1)
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()

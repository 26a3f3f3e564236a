"""Compare two systems' summaries blind: write a rating sheet, and tally it once it is filled in."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.rating.sheet import FORM, write_study
from benchmarks.rating.tally import tally
from modeling_memsum.errors import InputError
from modeling_memsum.evaluation.rows import load_rows


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rating", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    add = commands.add_parser("sheet", help="write a study").add_argument
    add("data", help="a dataset, as for memsum evaluate")
    add("systems", nargs=2, metavar="SYSTEM", help="a focus, MODEL:FOCUS, lead, lexrank or reference")
    add("--output", "-o", type=Path, required=True, metavar="DIR", help="a new folder")
    add("--split", default="test", help="default: test")
    add("--limit", type=int, help="take only the first so many opinions")
    add("--seed", type=int, help="of which system is A; by default, one that nobody can guess")
    add = commands.add_parser("tally", help="count its ratings").add_argument
    add("study", type=Path, help="the folder")
    add("ratings", type=Path, nargs="*", help=f"a file for each rater; default: its {FORM}")
    return parser.parse_args(arguments)


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse_arguments(arguments)
    try:
        if options.command == "tally":
            print(tally(options.study, options.ratings or [options.study / FORM]))
        else:
            rows = load_rows(options.data, options.split, options.limit)
            count = write_study(options.output, rows, options.systems, options.seed)
            print(f"{count} cases. Give the rater sheet.html and {FORM} from {options.output}, and keep the key.")
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()

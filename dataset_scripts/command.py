"""What the dataset scripts share on the command line: the output, publishing, the report, and one-line errors."""

import argparse
import sqlite3
import sys
from collections.abc import Callable
from pathlib import Path

from modeling_memsum.errors import InputError
from modeling_memsum.hub.uploads import publishing
from modeling_memsum.records.skipped import Skipped
from modeling_memsum.text.escaping import printable

from .rebuilding import SKIPPED_FILE, check_output
from .splits import SPLITS
from .writing import Counts


def make_parser(description: str | None, *, with_split: bool = False) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--output", "-o", type=Path, required=True, metavar="DIR", help="the dataset folder to write")
    if with_split:
        parser.add_argument("--split", choices=SPLITS, help="put every row in this split, as for a zero-shot test")
    publishing.add_arguments(parser)
    return parser


def run(build: Callable[[argparse.Namespace, Skipped], Counts], arguments: argparse.Namespace) -> None:
    """Check what can be checked first, build, say what was written and skipped, and publish if asked."""
    skipped = Skipped()
    try:
        check_output(arguments.output)
        if arguments.push_to_hub:
            publishing.check_access(arguments.push_to_hub, "dataset")
        for config, splits in build(arguments, skipped).items():
            print(f"{config}: " + ", ".join(f"{count:,} {split}" for split, count in splits.items()))
        if lines := skipped.summary():
            print(f"Skipped (all named in {arguments.output / SKIPPED_FILE}):", *map(printable, lines), sep="\n  ")
        if arguments.push_to_hub:
            print(publishing.publish(arguments.output, arguments.push_to_hub, "dataset", private=not arguments.public))
    except (InputError, OSError) as error:
        sys.exit(f"error: {printable(str(error))}")
    except sqlite3.OperationalError as error:
        sys.exit(f"error: the temporary database failed ({error}). Set SQLITE_TMPDIR to a folder with more room.")

"""Measures a shipped model again, and rewrites its record's figures and its card."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from modeling_memsum.errors import InputError
from modeling_memsum.hub.cards.model_card import write_model_card
from modeling_memsum.hub.cards.record import TrainingRecord
from modeling_memsum.loading import CHECKPOINTS, load_summarizer
from trainers.briefing.records import measure
from trainers.classification.figures import measure_again


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="+", help="the briefs and the benchmark, or for a classifier its one dataset")
    parser.add_argument("--model", type=Path, default=CHECKPOINTS / "summarizer", metavar="DIR")
    given = parser.parse_args(arguments)
    try:
        record = TrainingRecord.load(given.model)
        if record.task != "text-classification":
            metrics = measure(load_summarizer(given.model), given.data)
        elif len(given.data) == 1:
            metrics = measure_again(given.model, given.data[0])
        else:
            parser.error("a classifier is measured on one dataset")
        replace(record, metrics=metrics).save(given.model)
        write_model_card(given.model)
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()

"""Build the Supreme Court benchmark: the listed validation and test opinions of the opinion corpus."""

import argparse
from collections.abc import Iterator

from modeling_memsum.evaluation.rows import load_rows
from modeling_memsum.records import Row
from modeling_memsum.records.skipped import Skipped

from . import command, ids
from .schema import COLUMNS, SCHEMA
from .writing import Counts, write_dataset

CARD = {
    "name": "Supreme Court benchmark for extractive summaries",
    "task": "summarization",
    "description": "Held-out opinions of the Supreme Court of the United States, in sentences, each with its syllabus "
    "and the sentences that later cases quote.",
    "sources": ["us-reports"],
    "columns": COLUMNS,
    "recipe": "`python -m dataset_scripts.benchmark` takes a fixed list of cases from the opinion corpus.",
}


def build(arguments: argparse.Namespace, skipped: Skipped) -> Counts:
    def rows() -> Iterator[tuple[str, Row]]:
        wanted = dict.fromkeys(ids.read_ids(ids.FOLDER / "benchmark.txt"), ids.MISSING)
        for split in ("validation", "test"):
            for row in load_rows(arguments.corpus, split):
                if row.get("id") in wanted and row["syllabus"]:
                    del wanted[row["id"]]
                    yield split, row
                elif row.get("id") in wanted:
                    wanted[row["id"]] = "listed cases that have no syllabus in the corpus"
        for name, reason in wanted.items():
            skipped.add(name, reason)

    return write_dataset(arguments.output, {"default": rows()}, SCHEMA, CARD, skipped)


def main(argv: list[str] | None = None) -> None:
    parser = command.make_parser(__doc__)
    parser.add_argument("corpus", help="what dataset_scripts.opinions wrote (folder or Hub id)")
    command.run(build, parser.parse_args(argv))


if __name__ == "__main__":
    main()

"""Rewrite the label files from labelled opinions, leaving out their text: run it once you have labelled more."""

import argparse
import json
import sys
from pathlib import Path

from modeling_memsum.errors import InputError
from modeling_memsum.evaluation.briefs import SENTENCE_COLUMNS, is_labelled
from modeling_memsum.evaluation.rows import load_rows
from modeling_memsum.records import Row

from ..splits import SPLITS
from .fingerprints import checksum, fingerprint
from .schema import SCHEMA

LABELS = Path(__file__).with_name("labels")


def read_labels(folder: Path = LABELS) -> list[Row]:
    files = {split: (folder / f"{split}.jsonl").read_bytes().splitlines() for split in SPLITS}
    return [json.loads(line) | {"split": split} for split, lines in files.items() for line in lines]


def labelled_indices(row: Row) -> list[int]:
    return sorted({index for column in SENTENCE_COLUMNS for index in row[column]})


def without_text(row: Row) -> Row:
    """`fingerprints` has one for each of the `labelled_indices`."""
    sentences = row["sentences"]
    return {name: row.get(name) for name in SCHEMA.names if name not in ("split", "sentences", "paragraph_starts")} | {
        "length": len(sentences),
        "checksum": checksum(sentences),
        "fingerprints": " ".join(fingerprint(sentences[index]) for index in labelled_indices(row)),
    }


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="a briefs dataset, or a folder of JSON Lines files named by split")
    parser.add_argument("--output", "-o", type=Path, required=True, metavar="DIR", help=f"ours are in {LABELS}")
    arguments = parser.parse_args(argv)
    try:
        splits = {split: load_rows(arguments.data, split) for split in SPLITS}
        if not all(is_labelled(row) for rows in splits.values() for row in rows):
            raise InputError(f"{arguments.data} has rows without the labels of GUIDE.md.")
        arguments.output.mkdir(parents=True, exist_ok=True)
        for split, rows in splits.items():
            lines = [json.dumps(without_text(row), separators=(",", ":")) + "\n" for row in rows]
            (arguments.output / f"{split}.jsonl").write_bytes("".join(lines).encode())
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()

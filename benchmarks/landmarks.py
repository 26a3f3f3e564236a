"""Print our summaries of the landmark cases in Tables 1 and 5 of Bauer et al. (2023), in Markdown."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.pages import table
from dataset_scripts.splits import LANDMARKS
from modeling_memsum import load_summarizer
from modeling_memsum.errors import InputError
from modeling_memsum.records import Row
from modeling_memsum.records.hub_datasets import read_splits
from modeling_memsum.text.escaping import escape

_WITH_DISSENT = LANDMARKS["19-1392"]


def landmark_rows(data: str) -> list[Row]:
    """The lead opinions, and the dissent that Table 1 shows."""

    def rows(config: str) -> list[Row]:
        return [row for _, _, row in read_splits(data, config, "test")["test"] if row["id"] in LANDMARKS]

    found = rows("default")
    has_separate = not Path(data).exists() or Path(data, "separate-opinions").exists()
    separate = rows("separate-opinions") if has_separate else []
    return found + [row for row in separate if LANDMARKS[row["id"]] == _WITH_DISSENT and row["kind"] == "dissent"]


def sections(rows: Sequence[Row], model: str | None, focus: str | None) -> Iterator[str]:
    documents = [{"sentences": row["sentences"], "kind": row["kind"]} for row in rows]
    for row, result in zip(rows, load_summarizer(model)(documents, focus=focus), strict=True):
        picks = result["opinions"][0]["sentences"]
        lines = [
            [
                str(pick["rank"]),
                str(pick["position"] + 1),
                pick["role"] or "",
                pick["voice"] or "",
                escape(pick["text"]),
            ]
            for pick in picks
        ]
        yield f"## {LANDMARKS[row['id']]}, {row['id']}: {escape(row['kind'])} ({len(row['sentences']):,} sentences)"
        yield table(["Rank", "Position", "Role", "Voice", "Sentence"], lines)
    if missing := set(LANDMARKS.values()) - {LANDMARKS[row["id"]] for row in rows}:
        yield f"Not in the data: {'; '.join(sorted(missing))}."


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.landmarks", description=__doc__)
    parser.add_argument("data", help="the landmarks dataset, or any that dataset_scripts.opinions wrote")
    parser.add_argument("--model", help="default: the shipped model")
    parser.add_argument("--focus", help="default: the model's own")
    options = parser.parse_args(arguments)
    try:
        print(*sections(landmark_rows(options.data), options.model, options.focus), sep="\n\n")
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()

"""Build the briefs dataset: join the project's labels to your copies of the opinions."""

import argparse
from collections.abc import Iterable, Iterator
from pathlib import Path

from modeling_memsum.app.items import Item, is_corpus, item_from_record
from modeling_memsum.errors import InputError
from modeling_memsum.readers.containers import Found, files_at, walk
from modeling_memsum.records.files import read_records
from modeling_memsum.records.paths import existing
from modeling_memsum.records.skipped import Skipped
from modeling_memsum.records.tables import Cells

from .. import command
from ..progress import show_progress
from ..rebuilding import SKIPPED_FILE
from ..writing import Counts, write_dataset
from .joining import Copy, join
from .label_files import LABELS, read_labels
from .schema import CARD, SCHEMA

_UNREADABLE = "files or rows that cannot be read"


def build(arguments: argparse.Namespace, skipped: Skipped) -> Counts:
    labels = read_labels(arguments.labels)
    joined = join(labels, show_progress(_copies(existing(arguments.sources), skipped), "Reading opinions"))
    for label in labels:
        if label["id"] not in joined:
            place = (label["name"], label["court"], *(label["source"] or {}).values())
            skipped.add(f"{label['id']} ({', '.join(filter(None, place))})", "labelled opinions with no copy")
    exact = sum(each.is_exact for each in joined.values())
    tally = (
        f"Of {len(labels):,} labelled opinions, {exact:,} have the very sentences that were labelled. "
        f"In {len(joined) - exact:,} the copy differs, and the labels were moved to its sentences."
    )
    print(tally)
    rows = ((label["split"], joined[label["id"]].row) for label in labels if label["id"] in joined)
    card = CARD | {"recipe": f"{CARD['recipe']} {tally}"}
    return write_dataset(arguments.output, {"default": rows}, SCHEMA, card, skipped)


def _copies(paths: Iterable[Path], skipped: Skipped) -> Iterator[Copy]:
    for found in (found for path in paths for found in walk(path)):
        for file in [found] if isinstance(found, Found) else files_at(found):
            name = Path(file.name).name  # The list of what was skipped travels with the dataset.
            try:
                if is_corpus(name):
                    for unit, number, record in read_records(file.open(), name):
                        yield from _in_record(f"{name}, {unit} {number}", record, skipped)
                elif name != SKIPPED_FILE:
                    yield from _parsed(Item(name, file.read()), skipped)
            except InputError as error:
                skipped.add(f"{name} ({error})", _UNREADABLE)


def _in_record(place: str, record: object, skipped: Skipped) -> Iterator[Copy]:
    """A row that is already in sentences is taken as it is."""
    cells = Cells.of(place, record if isinstance(record, dict) else {})
    sentences, starts = cells.value("sentences"), cells.value("paragraph_starts")
    if sentences and isinstance(sentences, list) and all(isinstance(sentence, str) for sentence in sentences):
        yield Copy(sentences, [i for i in starts if isinstance(i, int)] if isinstance(starts, list) else [])
    else:
        yield from _parsed(item_from_record(place, record, None, None), skipped)


def _parsed(item: Item, skipped: Skipped) -> Iterator[Copy]:
    try:
        opinions = [opinion.sentences for source in item.read() for opinion in source.parse().opinions]
    except InputError as error:
        skipped.add(f"{item.source} ({error})", _UNREADABLE)
        return
    for sentences in opinions:
        starts = [index for index, sentence in enumerate(sentences) if sentence.starts_paragraph or not index]
        yield Copy([sentence.text for sentence in sentences], starts)


def main(argv: list[str] | None = None) -> None:
    parser = command.make_parser(__doc__)
    parser.add_argument("sources", nargs="+", help="files that `memsum summarize` reads, or a dataset's folder")
    parser.add_argument("--labels", type=Path, default=LABELS, metavar="DIR", help="default: the project's")
    command.run(build, parser.parse_args(argv))


if __name__ == "__main__":
    main()

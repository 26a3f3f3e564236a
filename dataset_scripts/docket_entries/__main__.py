"""Builds the docket-entry dataset: summaries of Supreme Court cases joined to the Supreme Court Database (SCDB)."""

import argparse
from collections.abc import Iterable, Iterator

from datasets import load_dataset

from dataset_scripts import command
from dataset_scripts.docket_entries import schema, splitting
from dataset_scripts.docket_entries.join import Entry, clean_up, join_summaries
from dataset_scripts.docket_entries.scdb import read_scdb
from dataset_scripts.docket_entries.scotus import scotus_entries
from dataset_scripts.writing import Counts, write_dataset
from modeling_memsum.errors import InputError
from modeling_memsum.records.skipped import Skipped
from modeling_memsum.records.tables import read_table

Sides = Iterable[tuple[str, Entry]]


def main(argv: list[str] | None = None) -> None:
    parser = command.make_parser(__doc__)
    add = parser.add_argument
    add("--scdb", required=True, metavar="CSV", help="SCDB's case-centred file, organised by docket (path or URL)")
    add("--jos", metavar="JSON", help="config jos: the paper's SC_data.json (path or URL)")
    add("--summaries", metavar="FILE", help="config custom: your CSV or JSON Lines with docket and summary columns")
    add("--opinions", metavar="DATASET", help="config scotus: a dataset of opinions (folder or Hub id)")
    add("--summarizer", metavar="MODEL", help="writes overviews where there is no syllabus (default: the shipped one)")
    add("--clean-up", action="store_true", help="lower-case the summaries and remove numbers, as the paper does")
    add("--split", choices=["adversarial", "term", "none"], default="adversarial", help="of jos and custom")
    add("--seed", type=int, default=0, help="of the adversarial split")
    add("--embedder", default=splitting.EMBEDDER, metavar="MODEL", help="measures the adversarial split's distances")
    add("--last-train-term", type=int, default=2014, metavar="YEAR", help="of the split by term")
    arguments = parser.parse_args(argv)
    if not (arguments.jos or arguments.summaries or arguments.opinions):
        parser.error("give at least one of --jos, --summaries and --opinions")
    command.run(build, arguments)


def build(arguments: argparse.Namespace, skipped: Skipped) -> Counts:
    decisions = read_scdb(arguments.scdb)
    configs: dict[str, Sides] = {}
    sources, notes = ["scdb"], []
    for config, source, credit in (("jos", arguments.jos, "jos"), ("custom", arguments.summaries, "user")):
        if source:
            entries = join_summaries(read_table(source, ["docket", "summary"]), decisions.values(), skipped)
            configs[config] = _split(entries, arguments) if entries else []
            sources.append(credit)
            notes.append(f"`{config}`: summaries joined to SCDB by docket number. {_describe_split(arguments)}")
    if arguments.opinions:
        configs["scotus"] = scotus_entries(_load_opinions(arguments.opinions), decisions, skipped, arguments.summarizer)
        sources.append("us-reports")
        notes.append("`scotus`: every SCDB case whose text is in the corpus, on the side given by its citation's hash.")
    if arguments.clean_up:
        notes.append("Summaries are in lower case, with numbers removed.")
    rows = {config: _encoded(sides, arguments.clean_up) for config, sides in configs.items()}
    return write_dataset(arguments.output, rows, schema.FEATURES.arrow_schema, schema.card(sources, notes), skipped)


def _split(entries: list[Entry], arguments: argparse.Namespace) -> Sides:
    if arguments.split == "none":
        return [("train", entry) for entry in entries]
    try:
        if arguments.split == "term":
            test = splitting.term_split(entries, arguments.last_train_term)
        else:
            [test] = splitting.adversarial_splits(
                entries, "summary", "issue_class", [arguments.seed], arguments.embedder
            )
    except InputError as error:
        raise InputError(f"{error} `--split none` writes the entries unsplit.") from error
    return [("test" if held_out else "train", entry) for entry, held_out in zip(entries, test, strict=True)]


def _describe_split(arguments: argparse.Namespace) -> str:
    return {
        "adversarial": f"Test is the farthest from train of ten stratified 20% resamples (seed {arguments.seed}).",
        "term": f"Test holds the terms after {arguments.last_train_term}.",
        "none": "They are not split.",
    }[arguments.split]


def _load_opinions(source: str) -> dict:
    try:
        return load_dataset(source).select_columns(["id", "scdb_id", "text", "sentences", "syllabus"])
    except (OSError, ValueError) as error:
        raise InputError(f"{source} is not a dataset of opinions: {str(error).splitlines()[0]}") from error


def _encoded(sides: Sides, clean: bool) -> Iterator[tuple[str, Entry]]:
    for split, entry in sides:
        yield split, schema.encode({**entry, "summary": clean_up(entry["summary"])} if clean else entry)


if __name__ == "__main__":
    main()

"""Build a summarization dataset from BillSum's bills and their summaries."""

import argparse
import re

from modeling_memsum.document import Opinion
from modeling_memsum.records.skipped import Skipped
from modeling_memsum.text.sentences import split_sentences

from . import command
from .pairs import write_pairs
from .writing import Counts

CARD = {
    "name": "BillSum in sentences",
    "description": "Bills in sentences, with their official summaries, for extractive summarization.",
    "sources": ["billsum"],
    "recipe": "`python -m dataset_scripts.billsum` takes each numbered provision as a paragraph, and splits it with "
    "the code that the summarizer uses. The splits are the source's, and every tenth training bill is held out for "
    "validation.",
    "limitations": ["A bill's sentence can run through many provisions, and its summary is not extractive."],
}

_PROVISION = re.compile(r"\n[ \t]*(?=(?:``)?(?:\(\w{1,5}\) (?!of |and |or )|SEC(?:TION|\.) \d))")


def read_bill(text: str) -> list[Opinion]:
    """A bill has no byline, notes or syllabus to set apart, but its lines are wrapped and its quotes typewritten."""
    paragraphs = re.split(r"\n\s*\n", _PROVISION.sub("\n\n", text))
    prose = "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
    return [Opinion(split_sentences(prose.replace("``", '"').replace("''", '"')))]


def build(arguments: argparse.Namespace, skipped: Skipped) -> Counts:
    return write_pairs(
        arguments.output, arguments.sources, split=arguments.split, skipped=skipped, card=CARD, read_text=read_bill
    )


def main(argv: list[str] | None = None) -> None:
    parser = command.make_parser(__doc__, with_split=True)
    parser.add_argument("sources", nargs="+", help="BillSum's JSON Lines or Parquet files, or its Hub id")
    command.run(build, parser.parse_args(argv))


if __name__ == "__main__":
    main()

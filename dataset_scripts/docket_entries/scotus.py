"""An entry for every SCDB case whose lead opinion is in a dataset of opinions."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

import modeling_memsum
from dataset_scripts.docket_entries.join import Entry, entry_of
from dataset_scripts.docket_entries.scdb import Decision
from dataset_scripts.splits import SPLITS
from modeling_memsum.records.skipped import Skipped


def scotus_entries(
    opinions: Mapping[str, Iterable[Mapping[str, Any]]],
    decisions: Mapping[str, Decision],
    skipped: Skipped,
    summarizer: str | None = None,
) -> Iterator[tuple[str, Entry]]:
    """Each entry with the side that its opinion has, which is the side that the shipped models honour."""
    load_summarizer = cache(lambda: modeling_memsum.load_summarizer(summarizer))
    taken = set()
    # A case that the source files under two names keeps the more held-out side.
    for split in (split for split in reversed(SPLITS) if split in opinions):
        for opinion in opinions[split]:
            if not (decision := decisions.get(opinion["scdb_id"])):
                continue
            if decision.case_id in taken:
                skipped.add(opinion["id"], "repeats an earlier opinion's case")
                continue
            taken.add(decision.case_id)
            if opinion["syllabus"]:
                entry = entry_of(decision, "\n".join(opinion["syllabus"]), "syllabus")
            else:
                [result] = load_summarizer()({"sentences": opinion["sentences"]}, focus="overview")
                entry = entry_of(decision, result["summary_text"], "overview")
            yield split, {**entry, "text": opinion["text"]}

"""Summaries matched to SCDB decisions by docket number."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from dataset_scripts.docket_entries.scdb import Decision, five_class, normalize_docket, read_term
from modeling_memsum.records.columns import column_key
from modeling_memsum.records.skipped import Skipped
from modeling_memsum.records.tables import Cells

Entry = dict[str, Any]


def join_summaries(rows: Iterable[Cells], decisions: Iterable[Decision], skipped: Skipped) -> list[Entry]:
    """One entry a decision: its first summary. Every other row is named in `skipped`."""
    by_docket = defaultdict(list)
    for decision in decisions:
        for docket in dict.fromkeys(decision.dockets):
            by_docket[docket].append(decision)

    entries = []
    taken: set[str] = set()
    for row in rows:
        docket = normalize_docket(row["docket"])
        matches = _narrow(by_docket[docket], row)
        if fault := _fault(row, matches, taken):
            skipped.add(f"docket {row['docket']!r} ({row.place})", fault)
            continue
        taken |= {matches[0].case_id, docket + row["summary"]}
        entries.append({**entry_of(matches[0], row["summary"], "given"), "docket_number": docket})
    return entries


def entry_of(decision: Decision, summary: str, summary_source: str) -> Entry:
    return {
        "docket_number": decision.dockets[0] if decision.dockets else None,
        "term": decision.term,
        "name": decision.name,
        "issue_area": decision.issue_area,
        "issue_class": five_class(decision.issue_area) if decision.issue_area else None,
        "issue": decision.issue,
        "direction": decision.direction,
        "decision_type": decision.decision_type,
        "case_id": decision.case_id,
        "dockets": decision.dockets,
        "citation": decision.citation or None,
        "summary": summary,
        "summary_source": summary_source,
        "text": None,
    }


def clean_up(summary: str) -> str:
    """The paper's preparation: lower case, and no numbers."""
    return " ".join(re.sub(r"\d+", "", summary.lower()).split())


def _narrow(matches: list[Decision], row: Cells) -> list[Decision]:
    """Numbers were reused until 1970, and one docket may be decided twice: the term and decision type tell which."""
    if row["term"]:
        term = read_term(row)
        matches = [decision for decision in matches if decision.term == term]
    kind = column_key(row["decision_type"] or row["decision"])
    return [decision for decision in matches if kind and column_key(decision.decision_type or "") == kind] or matches


def _fault(row: Cells, matches: list[Decision], taken: set[str]) -> str | None:
    if not row["summary"]:
        return "the summary is empty"
    if not matches:
        return "not in SCDB for that term" if row["term"] else "not in SCDB"
    if len(matches) > 1:
        return "fits several SCDB decisions; add a 'term' or 'decision_type' column"
    if matches[0].case_id in taken or normalize_docket(row["docket"]) + row["summary"] in taken:
        return "repeats an earlier row's case"
    return None if matches[0].issue_area else "SCDB gives it no issue area"

"""The columns of the briefs dataset, and its card. GUIDE.md defines the labels."""

import pyarrow as pa

_TEXT, _INDICES = pa.string(), pa.list_(pa.int32())
_COLUMNS = {
    "id": (_TEXT, "The opinion's citation, or its source's prefix and an identifier"),
    "split": (_TEXT, "`train`, `validation` or `test`"),
    "kind": (_TEXT, "`lead`, `dissent`, `concurrence` or `concurrence-dissent`"),
    "court": (_TEXT, "As the source names it"),
    "name": (_TEXT, "The case's name, or null"),
    "year": (pa.int32(), "The year of the decision, or null"),
    "source": (pa.struct(dict.fromkeys(("from", "citation", "docket", "date"), _TEXT)), "Where it is published"),
    "sentences": (pa.list_(_TEXT), "The opinion, without footnotes. Each list of numbers below holds indices of these"),
    "paragraph_starts": (_INDICES, "The sentences that open a paragraph"),
    "holding": (_INDICES, "The answer to the principal issue, or a separate opinion's position; best first"),
    "other_holdings": (_INDICES, "The answers to the lesser issues"),
    "question": (_INDICES, "The issue to be decided"),
    "facts": (_INDICES, "The facts that the holding needs"),
    "history": (_INDICES, "What was decided below, or what motion is before the court"),
    "reason": (_INDICES, "The decisive reason"),
    "rule": (_INDICES, "Statements of law that a headnote editor would take"),
    "disposition": (_INDICES, "The court's order"),
    "party": (_INDICES, "Every sentence that reports a party's contentions"),
    "below": (_INDICES, "Every sentence that reports the decision under review"),
    "other": (_INDICES, "Every sentence that narrates another case or opinion"),
    "traps": (_INDICES, "Those of the last three that, read alone, pass for the court's own view"),
    "outcome": (_TEXT, "`affirmed`, `reversed`, `vacated`, `mixed`, `granted`, `denied`, `dismissed`, `other` or null"),
    "remanded": (pa.bool_(), "Null for a separate opinion"),
    "area": (_TEXT, "One of twenty practice areas"),
}
SCHEMA = pa.schema({name: kind for name, (kind, _) in _COLUMNS.items()})

CARD = {
    "name": "U.S. court opinions, model-labelled for briefing",
    "task": "summarization",
    "description": "Opinions of federal and state courts, in sentences, with each one's holding, question, facts, "
    "rules, voices, outcome and practice area. The opinions are **model-labelled**: a language model read each one "
    "whole, and no lawyer has checked its labels.",
    "sources": ["briefs", "caselaw-access-project", "courtlistener", "us-reports", "court-sites"],
    "columns": {name: meaning for name, (_, meaning) in _COLUMNS.items()},
    "recipe": "The labels follow `dataset_scripts/briefs/GUIDE.md` of the memsum project, and "
    "`python -m dataset_scripts.briefs` joins them to copies of the opinions.",
    "limitations": [
        "Labelled twice, 47 opinions agreed on the first holding and the outcome in all, and on voices at F1 88 to 94. "
        "That shows consistency, not that lawyers would agree.",
        "Opinions run to 10,000 words, and most are under 6,000, so very long ones are not represented.",
    ],
}

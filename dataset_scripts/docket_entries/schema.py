"""The columns that every config shares, and what the card says of them."""

from typing import Any

from datasets import ClassLabel, Features, List, Value

from dataset_scripts.docket_entries.join import Entry
from dataset_scripts.docket_entries.scdb import DECISION_TYPES, DIRECTIONS, FIVE_CLASSES, ISSUE_AREAS

_TEXT = Value("string")
_COLUMNS = {
    "docket_number": (_TEXT, "As in `00-949` or `128 ORIG`"),
    "term": (Value("int32"), "The year in which the Court's term began"),
    "name": (_TEXT, "The parties"),
    "issue_area": (ClassLabel(names=ISSUE_AREAS), "One of SCDB's fourteen areas; null where it gives none"),
    "issue_class": (ClassLabel(names=FIVE_CLASSES), "The area in the five classes of Bleiweiss's Table 2"),
    "issue": (_TEXT, "SCDB's code for the finer issue"),
    "direction": (ClassLabel(names=DIRECTIONS), "The ideological direction of the decision"),
    "decision_type": (ClassLabel(names=list(DECISION_TYPES.values())), "How the case was decided"),
    "case_id": (_TEXT, "SCDB's `caseId`"),
    "dockets": (List(_TEXT), "Every docket that was decided with this one"),
    "citation": (_TEXT, "As in `531 U.S. 98`; null where SCDB has none yet"),
    "summary": (_TEXT, "A summary of the case"),
    "summary_source": (
        ClassLabel(names=["given", "syllabus", "overview"]),
        "`given` in the file of summaries, the Reporter's `syllabus`, or an `overview` extracted by memsum",
    ),
    "text": (_TEXT, "The lead opinion (`scotus` only)"),
}
FEATURES = Features({name: feature for name, (feature, _) in _COLUMNS.items()})


def encode(entry: Entry) -> Entry:
    """Label names become their numbers."""
    return {
        name: feature.str2int(entry[name]) if isinstance(feature, ClassLabel) and entry[name] else entry[name]
        for name, feature in FEATURES.items()
    }


def card(sources: list[str], notes: list[str]) -> dict[str, Any]:
    return {
        "name": "Supreme Court docket entries",
        "task": "text-classification",
        "description": "Summaries of U.S. Supreme Court cases, each with its record in the Supreme Court Database "
        "(SCDB), after Bleiweiss, *Issue Area Discovery from Legal Opinion Summaries* (2022).",
        "sources": sources,
        "columns": {name: meaning for name, (_, meaning) in _COLUMNS.items()},
        "recipe": "\n\n".join(["A decision has one row in a config, and a case sits on one side of it.", *notes]),
        "limitations": [
            "Configs overlap and are split apart from each other: leave one's test cases out before you add another.",
            "SCDB gives a case one area, for its subject as a matter of public policy, and some areas are very rare.",
        ],
    }

"""How well a system briefs the opinions of the briefs dataset: holdings, roles, voices and outcomes, in percent."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..records import Row

ROLE_COLUMNS = ("holding", "other_holdings", "question", "facts", "history", "reason", "rule", "disposition")
VOICE_COLUMNS = ("party", "below", "other")
SENTENCE_COLUMNS = (*ROLE_COLUMNS, *VOICE_COLUMNS, "traps")
"""Each holds indices of `sentences`."""

_WANTED_ROLES = ("holding", "question", "facts", "history", "reason")
HEADINGS = {
    "holding_first": "Holding first",
    "holding_in_three": "Holding in three",
    **{f"has_{role}": f"Has {role}" for role in _WANTED_ROLES},
    "words": "Words",
    "rule_precision_at_3": "Rule P@3",
    **{f"{voice}_f1": f"Voice F1: {voice}" for voice in VOICE_COLUMNS},
    "no_trap": "No trap as the court's",
    "disposition": "Disposition",
    "outcome": "Outcome",
    "practice_area": "Practice area",
    "position_in_three": "Separate: position in three",
}
BY_COURT = ("holding_first", "holding_in_three", "rule_precision_at_3", "no_trap", "disposition", "outcome")
"""The figures that tables repeat for each kind of court."""

Ratios = dict[str, list[tuple[float, int]]]
"""For each figure, a numerator and a denominator from each opinion that it applies to."""


class Answer(NamedTuple):
    """What a system makes of one opinion. The first four hold indices of sentences."""

    summary: list[int]
    """Of the length that the system chooses."""
    first: list[int]
    three: list[int]
    key_passages: list[int]
    words: int
    """In the summary."""
    voices: list[str | None] | None = None
    """Of each sentence, or None from a system that only picks."""
    ruling: Mapping[str, str | None] | None = None
    """Its `disposition`, `outcome` and `practice_area`, or None likewise."""


def brief_figures(summarize: Callable[..., Any], rows: Sequence[Row]) -> dict[str, float]:
    """The figures of a pipeline at its default focus, under the keys of HEADINGS."""
    return totals(ratios(rows, ask(summarize, rows)))


def is_labelled(row: Row) -> bool:
    """Whether it is a row of the briefs dataset, as `load_rows` gives them."""
    return row.keys() >= set(SENTENCE_COLUMNS)


def separate_kind(row: Row) -> str | None:
    """None for the court's own opinion."""
    return row["kind"] if row.get("kind") in ("dissent", "concurrence", "concurrence-dissent", "statement") else None


def ask(summarize: Callable[..., Any], rows: Sequence[Row]) -> list[Answer]:
    """Calls the pipeline as a user would, once for each length, and once for every sentence's voice."""
    documents = [{"sentences": row["sentences"], "kind": separate_kind(row)} for row in rows]
    longest = max(len(row["sentences"]) for row in rows)
    calls: list[dict] = [
        {},
        {"num_sentences": 1},
        {"num_sentences": 3},
        {"num_sentences": 3, "focus": "key-passages"},
        {"num_sentences": longest},
    ]
    answers = []
    for row, *results in zip(rows, *(summarize(documents, **options) for options in calls), strict=True):
        summary, first, three, keys, every = (_picks(result) for result in results)
        voices = [every.get(index, {}).get("voice") for index in range(len(row["sentences"]))]
        ruling = {name: results[0].get(name) for name in ("disposition", "outcome", "practice_area")}
        words = len(results[0]["summary_text"].split())
        answers.append(Answer([*summary], [*first], [*three], [*keys], words, voices, ruling))
    return answers


def from_picks(rows: Sequence[Row], summaries: list[list[int]], key_passages: list[list[int]]) -> list[Answer]:
    """For a baseline, whose picks come best first."""
    return [
        Answer(picks, picks[:1], picks[:3], keys[:3], sum(len(row["sentences"][index].split()) for index in picks))
        for row, picks, keys in zip(rows, summaries, key_passages, strict=True)
    ]


def ratios(rows: Sequence[Row], answers: Sequence[Answer], only: Sequence[int] | None = None) -> Ratios:
    """Of all the rows, or `only` of those with these indices."""
    pairs, found = list(zip(rows, answers, strict=True)), defaultdict(list)
    for row, answer in pairs if only is None else (pairs[index] for index in only):
        for name, share in _shares(row, answer):
            found[name].append((100.0 * share, 1))
        if not separate_kind(row):
            found["words"].append((answer.words, 1))
        for voice in VOICE_COLUMNS if answer.voices else ():
            named = {index for index, said in enumerate(answer.voices or ()) if said == voice}
            labelled = set(row[voice])
            found[f"{voice}_f1"].append((200.0 * len(named & labelled), len(named) + len(labelled)))
    return {name: found[name] for name in HEADINGS if name in found}


def totals(ratios: Ratios) -> dict[str, float]:
    sums = {name: [sum(column) for column in zip(*pairs, strict=True)] for name, pairs in ratios.items()}
    return {name: above / below for name, (above, below) in sums.items() if below}


def _shares(row: Row, answer: Answer) -> Iterator[tuple[str, float]]:
    """A figure passes over an opinion that has no label for it."""
    holdings = set(row["holding"])
    if separate_kind(row):
        yield "position_in_three", not holdings.isdisjoint(answer.three)
        return
    if holdings:
        yield "holding_first", not holdings.isdisjoint(answer.first)
        yield "holding_in_three", not holdings.isdisjoint(answer.three)
    for role in _WANTED_ROLES:
        if row[role]:
            yield f"has_{role}", not set(row[role]).isdisjoint(answer.summary)
    if row["rule"]:
        yield "rule_precision_at_3", len(set(row["rule"]).intersection(answer.key_passages)) / 3
    traps = set(row["traps"]).intersection(answer.summary)
    yield "no_trap", all(answer.voices and answer.voices[index] in VOICE_COLUMNS for index in traps)
    if not answer.ruling:
        return
    if row["disposition"]:
        stated = _letters(answer.ruling["disposition"] or "")
        yield "disposition", any(_states(stated, _letters(row["sentences"][index])) for index in row["disposition"])
    if row.get("outcome") not in (None, "other"):
        yield "outcome", answer.ruling["outcome"] == row["outcome"]
    if row.get("area"):
        yield "practice_area", answer.ruling["practice_area"] == row["area"]


def _picks(result: Mapping[str, Any]) -> dict[int, Mapping[str, Any]]:
    return {sentence["position"]: sentence for sentence in result["opinions"][0]["sentences"]}


def _letters(text: str) -> str:
    return re.sub("[^0-9a-z]+", "", unicodedata.normalize("NFKD", text).lower())


def _states(ruling: str, sentence: str) -> bool:
    """Whether the ruling has the sentence, or is at least half of it."""
    return sentence in ruling or (ruling in sentence and 2 * len(ruling) >= len(sentence))

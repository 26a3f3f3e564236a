"""Rows as people write them, to rows as the collator and validation read them."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..errors import InputError
from ..evaluation.briefs import SENTENCE_COLUMNS
from ..readers import Source
from ..records import Row
from ..records.skipped import UnusableError
from ..records.tables import Cells
from ..summarizer.brief.reading import OUTCOMES, PRACTICE_AREAS
from ..text.sentences import as_sentences
from .brief_targets import has_roles
from .pairs import SUMMARY_COLUMNS, TEXT_COLUMNS, as_summary, as_words, is_held_out
from .ranks import select

LABELS = ("syllabus", "quoted", "cited")
COLUMNS = ("sentences", "paragraph_starts", *LABELS)
_CHOICES = {"outcome": OUTCOMES, "area": PRACTICE_AREAS, "remanded": ("true", "false")}


def is_corpus(columns: Sequence[str] | None) -> bool:
    """Whether these are the columns that the dataset scripts give to summaries."""
    return set(COLUMNS) <= set(columns or ()) and set(SENTENCE_COLUMNS).isdisjoint(columns or ())


def training_rows(rows: Any) -> Sequence[Row]:
    """A corpus stays on disk, less its rows with nothing to learn from."""
    if hasattr(rows, "select") and is_corpus(rows.column_names):
        return rows.select_columns(list(COLUMNS)).filter(_has_any, input_columns=list(LABELS), desc="Finding labels")
    if isinstance(rows, dict | str):
        raise InputError('Give a list of rows or a Dataset: of a DatasetDict, one split, such as dataset["train"].')
    made = []
    for number, row in enumerate(rows, 1):
        try:
            made.append(training_row(Cells.of("", row)))
        except UnusableError as error:
            raise InputError(f"Row {number} is among the {error}. It has: {', '.join(row)}.") from None
    return made


def training_row(
    row: Cells, text_columns: Sequence[str] = TEXT_COLUMNS, summary_columns: Sequence[str] = SUMMARY_COLUMNS
) -> Row:
    """A string is parsed as the pipeline would parse it, and the summary goes with its lead opinion."""
    text = as_words(row.value(*text_columns), "text", keep_blanks=True)
    roles = {name: _parsed(row.value(name)) for name in SENTENCE_COLUMNS}
    labels: dict[str, Any]
    if isinstance(text, list):
        sentences = text
        labels = {name: _indices(name, row.value(name), text) or [] for name in ("paragraph_starts", "quoted", "cited")}
        if has_roles(roles):
            labels |= {name: _indices(name, value, text) for name, value in roles.items()} | _case(row)
    elif has_roles(roles):
        raise UnusableError("rows whose labels are indices, but whose text is not a list of sentences")
    else:
        opinions = Source(text).parse().opinions if text else []
        lead = next((opinion.sentences for opinion in opinions if opinion.sentences), [])
        sentences = [sentence.text for sentence in lead]
        starts = [index for index, sentence in enumerate(lead) if not index or sentence.starts_paragraph]
        labels = {"paragraph_starts": starts, "quoted": [], "cited": []}
    if not any(sentence.selectable for sentence in as_sentences(sentences)):
        raise UnusableError("rows with no text")
    made = {"sentences": sentences, "syllabus": as_summary(row.value(*summary_columns)), **labels}
    if not (has_summary(made) or has_roles(made)):
        raise UnusableError("rows with no summary")
    return made


def has_summary(row: Row) -> bool:
    """Whether it teaches the overview or key passages."""
    return any(row[name] for name in LABELS)


def hold_out(rows: Sequence[Row]) -> tuple[Sequence[Row], Sequence[Row]]:
    """Training and validation rows."""
    numbers = range(len(rows))
    return select(rows, [n for n in numbers if not is_held_out(n)]), select(rows, list(filter(is_held_out, numbers)))


def _has_any(*labels: Any) -> bool:
    return any(labels)


def _parsed(value: Any) -> Any:
    """A CSV cell has a list as JSON. An empty one says nothing."""
    if isinstance(value, str) and value.startswith("["):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return None if value == "" else value


def _indices(column: str, value: Any, sentences: Sequence[str]) -> list[Any] | None:
    """A list of sentence indices, or of [index, count] pairs."""
    value, in_pairs = _parsed(value), column in ("quoted", "cited")

    def is_sound(item: Any) -> bool:
        numbers = item if in_pairs and isinstance(item, list | tuple) else [item]
        are_counts = all(type(number) is int and number >= 0 for number in numbers)
        return are_counts and len(numbers) == 1 + in_pairs and numbers[0] < len(sentences)

    if value is None or (isinstance(value, list) and all(map(is_sound, value))):
        return value
    kind = "[sentence index, count] pairs" if in_pairs else "indices of its sentences, from 0"
    raise UnusableError(f"rows whose {column} is not a list of {kind}")


def _case(row: Cells) -> dict[str, Any]:
    found: dict[str, Any] = {name: row[name].lower() or None for name in ("kind", *_CHOICES)}
    for name, choices in _CHOICES.items():
        if found[name] not in (None, *choices):
            raise UnusableError(f"rows whose {name} is not one of {', '.join(choices)}")
    return found | {"remanded": found["remanded"] and found["remanded"] == "true"}

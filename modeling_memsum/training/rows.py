"""Rows as people write them, to rows as the collator and validation read them."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..errors import InputError
from ..readers import Source
from ..records import Row
from ..records.skipped import UnusableError
from ..records.tables import Cells
from .pairs import SUMMARY_COLUMNS, TEXT_COLUMNS, as_summary, as_words, is_held_out
from .ranks import select

LABELS = ("syllabus", "quoted", "cited")
COLUMNS = ("sentences", "paragraph_starts", *LABELS)


def training_rows(rows: Any) -> Sequence[Row]:
    """A `Dataset` that has our columns stays on disk, less its rows with nothing to learn from."""
    if set(COLUMNS) <= set(getattr(rows, "column_names", None) or ()) and hasattr(rows, "select"):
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
    if isinstance(text, list):
        sentences = text
        places = {name: _indices(row, name, len(text)) for name in ("paragraph_starts", "quoted", "cited")}
    else:
        opinions = Source(text).parse().opinions if text else []
        lead = next((opinion.sentences for opinion in opinions if opinion.sentences), [])
        sentences = [sentence.text for sentence in lead]
        starts = [index for index, sentence in enumerate(lead) if not index or sentence.starts_paragraph]
        places = {"paragraph_starts": starts, "quoted": [], "cited": []}
    if not any(sentences):
        raise UnusableError("rows with no text")
    made = {"sentences": sentences, "syllabus": as_summary(row.value(*summary_columns)), **places}
    if not any(made[name] for name in LABELS):
        raise UnusableError("rows with no summary")
    return made


def hold_out(rows: Sequence[Row]) -> tuple[Sequence[Row], Sequence[Row]]:
    """Training and validation rows."""
    numbers = range(len(rows))
    return select(rows, [n for n in numbers if not is_held_out(n)]), select(rows, list(filter(is_held_out, numbers)))


def _has_any(*labels: Any) -> bool:
    return any(labels)


def _indices(row: Cells, column: str, count: int) -> list[Any]:
    """A list of sentence indices, or of [index, count] pairs. A CSV cell has it as JSON."""
    if isinstance(value := row.value(column), str):
        with suppress(ValueError):
            value = json.loads(value)
    in_pairs = column in ("quoted", "cited")

    def is_sound(item: Any) -> bool:
        numbers = item if in_pairs and isinstance(item, list | tuple) else [item]
        are_counts = all(type(number) is int and number >= 0 for number in numbers)
        return are_counts and len(numbers) == 1 + in_pairs and numbers[0] < count

    if value in (None, "") or (isinstance(value, list) and all(map(is_sound, value))):
        return value or []
    kind = "[sentence index, count] pairs" if in_pairs else "indices of its sentences, from 0"
    raise UnusableError(f"rows whose {column} is not a list of {kind}")

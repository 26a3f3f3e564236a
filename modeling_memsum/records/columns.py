"""Finds columns by name, however people spell them."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain

from ..errors import InputError

Columns = Sequence[str | tuple[str, ...]]
"""A tuple stands for any one of its names."""

_OTHER_NAMES = {"docketnumber": "docket", "docketno": "docket", "opinionsummary": "summary"}


def column_key(name: str) -> str:
    """`Docket Number`, `docket_number` and `docket` are one column."""
    key = re.sub(r"[\W_]", "", name.lower())
    return _OTHER_NAMES.get(key, key)


def missing_columns(names: Iterable[str], required: Columns) -> list[str]:
    keys = set(map(column_key, names))
    absent = [wanted for wanted in map(_alternatives, required) if keys.isdisjoint(map(column_key, wanted))]
    return [" or ".join(map(repr, wanted)) for wanted in absent]


def check_columns(names: Sequence[str], required: Columns) -> None:
    if missing := missing_columns(names, required):
        raise InputError(f"there is no column {missing[0]}. It has: {', '.join(map(repr, names))[:300]}")


def find_header(lines: Sequence[str], required: Columns) -> tuple[str, int, list[str]]:
    """The separator, number and names of the first line that has the required columns. A title may stand above."""
    candidates = [
        (delimiter, number, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []))
        for number, line in enumerate(lines, 1)
        for delimiter in ",;\t|"
    ]
    delimiter, number, names = min(
        candidates, key=lambda found: (len(missing_columns(found[2], required)), len(found[2]) < 2)
    )
    check_columns(names, required)
    keys = [column_key(name) for name in names]
    for name in chain.from_iterable(map(_alternatives, required)):
        if keys.count(column_key(name)) > 1:
            raise InputError(f"there is more than one column {name!r}; keep one")
    return delimiter, number, names


def _alternatives(column: str | tuple[str, ...]) -> tuple[str, ...]:
    return (column,) if isinstance(column, str) else column

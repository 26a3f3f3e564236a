"""Records as a table, every row of which has the columns that a script needs."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, Self

from ..errors import InputError
from . import Row
from .columns import Columns, check_columns, column_key, missing_columns
from .files import Record, open_bytes, read_records

Skip = Callable[[str, str], None]
"""Takes the place of a row that cannot be used, and the reason."""


@dataclass(frozen=True)
class Cells:
    """A row whose columns answer to any spelling of their names."""

    place: str
    """The file and row, for messages."""
    by_key: Row

    @classmethod
    def of(cls, place: str, row: Row) -> Self:
        return cls(place, {column_key(name): value for name, value in row.items()})

    def __getitem__(self, column: str) -> str:
        return _as_text(self.value(column))

    def value(self, *names: str) -> Any:
        """Of the first of these columns that the row has, as the file typed it."""
        return next((self.by_key[key] for key in map(column_key, names) if key in self.by_key), None)


def read_table(source: str, required: Columns) -> list[Cells]:
    """The rows of a path or URL, each of which has the required columns."""
    if rows := list(stream_table(source, required)):
        return rows
    raise InputError(f"{source}: it has no rows")


def stream_table(source: str, required: Columns, skip: Skip | None = None, **dialect: Any) -> Iterator[Cells]:
    """A malformed row goes to `skip`, or raises an `InputError` if there is none. `dialect` is `csv`'s."""
    with open_bytes(source) as file:
        # Without the folder, since the list of skipped rows travels with the dataset.
        yield from as_table(read_records(file, source, required, **dialect), PurePath(source).name, required, skip)


def as_table(records: Iterable[Record], name: str, required: Columns, skip: Skip | None = None) -> Iterator[Cells]:
    """A row may lack a column, but a file in which every row does was misunderstood."""
    lacking, any_whole = None, False
    for unit, number, row in records:
        place = f"{name}, {unit} {number}"
        if isinstance(row, InputError):
            fault = str(row).partition(" (")[0]  # Without the details, so that like faults are counted together.
        elif not isinstance(row, dict):
            fault = "not a JSON object"
        elif missing := missing_columns(row, required):
            lacking, fault = lacking or list(row), f"no column {missing[0]}"
        else:
            any_whole = True
            yield Cells.of(place, row)
            continue
        if not skip:
            raise InputError(f"{unit} {number}: {fault}")
        skip(place, fault)
    if lacking and not any_whole:
        check_columns(lacking, required)


def _as_text(value: object) -> str:
    if isinstance(value, list):  # A summary in sentences.
        return " ".join(map(_as_text, value))
    return "" if value is None else str(value).strip()

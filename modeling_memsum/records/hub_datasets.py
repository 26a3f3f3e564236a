"""The records of a dataset on the Hub or in a folder, streamed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..errors import InputError
from .files import Record


def read_splits(name: str, config: str | None = None, split: str | None = None) -> dict[str, Iterator[Record]]:
    """Every split, or only the one that is named."""
    try:
        from datasets import load_dataset  # Slow to import, and a file does not need it.
    except ImportError:
        raise InputError("reading a dataset needs `datasets`: install memsum with its [evaluate] extra") from None

    with _reading(name):
        splits = load_dataset(name, config, streaming=True)
    if split and split not in splits:
        raise InputError(f"{name} has no split {split!r}, only {', '.join(splits)}")
    return {each: _records(name, splits[each]) for each in ([split] if split else splits)}


def _records(name: str, rows: Any) -> Iterator[Record]:
    with _reading(name):
        for number, row in enumerate(rows.decode(False) if rows.features else rows, 1):  # A PDF stays its bytes.
            yield Record("row", number, row)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The library's failures share no base class.
        raise InputError(f"cannot read the dataset {name}: {' '.join(str(error).split())}") from error

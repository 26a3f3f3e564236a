"""From the command's arguments to a stream of documents, in the same order on every run."""

import os
import re
import sqlite3
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..errors import InputError
from ..readers.containers import Found, files_at, files_in, walk
from ..records.files import Record, read_records
from ..records.hub_datasets import read_splits
from .items import HUB, Item, is_corpus, item_from_record, row_key

STANDARD_INPUT = "-"
_CONTAINER = re.compile(r"\.(?:zip|tar|tgz|txz|tbz2?|gz|xz|bz2|eml)$", re.I)


@dataclass
class Inputs:
    arguments: list[str]
    text_field: str | None = None
    id_field: str | None = None
    config: str | None = None
    split: str | None = None

    def __post_init__(self) -> None:
        self.arguments = [name if name.startswith(HUB) or not name else str(Path(name)) for name in self.arguments]

    @cached_property
    def _named(self) -> set[str]:
        return set(self.arguments)

    def faults(self) -> list[str]:
        """A line for each argument that names nothing."""
        return [f"{name}: {_missing(name)}" for name in self.arguments if not _exists(name)]

    def items(self, is_mine: Callable[[str], bool], output: Path | None) -> Iterator[Item]:
        for found in self._find():
            if isinstance(found, str):
                for split, records in read_splits(found.removeprefix(HUB), self.config, self.split).items():
                    yield from self._from_records(f"{found}:{split}", records, is_mine)
            elif isinstance(found, Found):
                yield from self.items_of([found], is_mine)
            elif str(found) == STANDARD_INPUT:
                yield from self.items_of(files_in(STANDARD_INPUT, sys.stdin.buffer), is_mine)
            elif not _is_same(found, output):
                yield from self.items_of(files_at(found), is_mine)

    def items_of(self, files: Iterable[Found], is_mine: Callable[[str], bool] = lambda key: True) -> Iterator[Item]:
        for file in files:
            try:
                if is_corpus(file.name):
                    yield from self._from_records(file.name, read_records(file.open(), file.name), is_mine)
                elif is_mine(file.name):
                    yield Item(file.name, file.read(), is_stray=file.name not in self._named)
            except InputError as error:
                if is_mine(file.name):
                    yield Item(file.name, error)

    def count(self, is_mine: Callable[[str], bool], output: Path | None) -> int | None:
        """The number of files, unless a name shows that one is a corpus or a container."""
        total = 0
        for found in self._find():
            if isinstance(found, Path) and _is_same(found, output):
                continue
            name = found.name if isinstance(found, Found) else str(found)
            if isinstance(found, str) or is_corpus(name) or _CONTAINER.search(name):
                return None
            total += is_mine(name)
        return total

    def names(self, path: Path) -> bool:
        """Whether an argument is this file, by any of its names."""
        return any(_is_same(0 if name == STANDARD_INPUT else Path(name), path) for name in self.arguments)

    def holds(self, path: Path) -> bool:
        """Whether this file is named, or is in a folder that is."""
        return any(isinstance(found, Path) and _is_same(found, path) for found in self._find())

    def _find(self) -> Iterator[Path | str | Found]:
        """Files, Hub addresses, and whatever cannot be opened."""
        for name in self.arguments:
            if not _exists(name):
                yield Found(name, InputError(_missing(name)))
            elif name.startswith(HUB):
                yield name
            else:
                yield from [Path(name)] if name == STANDARD_INPUT else walk(Path(name))

    def _from_records(self, corpus: str, records: Iterable[Record], is_mine: Callable[[str], bool]) -> Iterator[Item]:
        with closing(sqlite3.connect("")) as copies:  # On disk, since there may be many millions.
            copies.execute("CREATE TABLE copies (digest BLOB PRIMARY KEY, count INT) WITHOUT ROWID")
            query = (
                "INSERT INTO copies VALUES (?, 1) ON CONFLICT (digest) DO UPDATE SET count = count + 1 RETURNING count"
            )
            for record in records:
                item = item_from_record(f"{corpus}:{record.number}", record.value, self.text_field, self.id_field)
                item.key = row_key(corpus, item.digest, *copies.execute(query, [item.digest]).fetchone())
                if is_mine(item.key):
                    yield item


def _exists(name: str) -> bool:
    return name == STANDARD_INPUT or name.startswith(HUB) or os.path.lexists(name)


def _missing(name: str) -> str:
    if re.match(r"https?:", name):
        return "web addresses are not fetched; download the file first"
    hint = f"; for a Hub dataset, write {HUB}{name}" if re.fullmatch(r"[\w-]+/[\w-]+", name) else ""
    return f"no such file or folder{hint}"


def _is_same(file: Path | int, other: Path | None) -> bool:
    try:
        return other is not None and os.path.samefile(other, file)  # noqa: PTH121 (Path's takes no descriptor)
    except OSError:
        return False

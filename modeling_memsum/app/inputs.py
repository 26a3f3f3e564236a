"""From the command's arguments to a stream of documents, in the same order on every run."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..readers.formats import file_bytes
from ..readers.limits import MAX_FILE_BYTES
from .corpora import HUB, Rows, file_rows, hub_rows, is_corpus
from .items import Item, item_from_record

STANDARD_INPUT = "-"
# Hidden files, Word's lock files, and what systems and datasets keep beside documents.
_NOT_A_DOCUMENT = re.compile(r"\.|~\$|(?:thumbs\.db|desktop\.ini|__macosx|readme\.md)$", re.I)


@dataclass
class Inputs:
    arguments: list[str]
    text_field: str | None = None
    id_field: str | None = None
    config: str | None = None
    split: str | None = None

    def __post_init__(self) -> None:
        self.arguments = [name if name.startswith(HUB) or not name else str(Path(name)) for name in self.arguments]

    def faults(self) -> list[str]:
        """A line for each argument that names nothing."""
        return [f"{name}: {_missing(name)}" for name in self.arguments if not _exists(name)]

    def items(self, is_mine: Callable[[str], bool], output: Path | None) -> Iterator[Item]:
        for found in self._find(output):
            if isinstance(found, Item):
                if is_mine(found.source):
                    yield found
            elif isinstance(found, str):
                yield from self._from_rows(hub_rows(found, self.config, self.split), is_mine)
            elif is_corpus(found):
                try:
                    yield from self._from_rows(file_rows(found), is_mine)
                except InputError as error:
                    if is_mine(str(found)):
                        yield Item(str(found), error)
            elif is_mine(str(found)):
                yield _from_file(found)

    def count(self, is_mine: Callable[[str], bool], output: Path | None) -> int | None:
        """The number of documents, if that is known without reading a corpus."""
        total = 0
        for found in self._find(output):
            if isinstance(found, str) or (isinstance(found, Path) and is_corpus(found)):
                return None
            total += is_mine(found.source if isinstance(found, Item) else str(found))
        return total

    def _find(self, output: Path | None) -> Iterator[Path | str | Item]:
        """Files, Hub addresses, and an item for whatever cannot be opened."""
        for name in self.arguments:
            if not _exists(name):
                yield Item(name, InputError(_missing(name)))
            elif name.startswith(HUB):
                yield name
            elif name != STANDARD_INPUT and Path(name).is_dir():
                yield from (found for found in _walk(Path(name)) if not _is_same(found, output))
            elif not _is_same(Path(name), output):
                yield Path(name)

    def _from_rows(self, rows: Rows, is_mine: Callable[[str], bool]) -> Iterator[Item]:
        for source, record in rows:
            if is_mine(source):
                try:
                    yield item_from_record(source, record(), self.text_field, self.id_field)
                except InputError as error:
                    yield Item(source, error)


def _exists(name: str) -> bool:
    return name == STANDARD_INPUT or name.startswith(HUB) or os.path.lexists(name)


def _missing(name: str) -> str:
    if re.match(r"https?:", name):
        return "web addresses are not fetched; download the file first"
    hint = f"; for a Hub dataset, write {HUB}{name}" if re.fullmatch(r"[\w-]+/[\w-]+", name) else ""
    return f"no such file or folder{hint}"


def _is_same(found: Path | Item, output: Path | None) -> bool:
    return bool(
        output and isinstance(found, Path) and found.name == output.name and found.resolve() == output.resolve()
    )


def _walk(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path | Item]:
    if folder.resolve() in above:  # A link back up the tree.
        return
    try:
        names = sorted(path.name for path in folder.iterdir() if not _NOT_A_DOCUMENT.match(path.name))
    except OSError as error:
        yield Item(str(folder), InputError(str(error.strerror).lower()))
        return
    for name in names:
        path = folder / name
        if os.path.isdir(path):  # noqa: PTH112 (Path's raises for want of permission)
            yield from _walk(path, (*above, folder.resolve()))
        elif os.path.isfile(path):  # noqa: PTH113
            yield path
        else:
            yield Item(str(path), InputError("this is a broken link or not an ordinary file"))


def _from_file(path: Path) -> Item:
    try:
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if str(path) == STANDARD_INPUT else file_bytes(path)
    except InputError as error:
        return Item(str(path), error)
    return Item(str(path), data)

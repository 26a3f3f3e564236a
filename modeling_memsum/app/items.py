"""One document of a job, from the moment it is found to the entry that it becomes."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from ..errors import InputError
from ..readers import Source, cases_in_bytes
from ..readers.case_json import is_case
from ..readers.formats import cases_in_record, cases_in_text, checked

HUB = "hf://datasets/"
_CORPUS = re.compile(r"\.(?:parquet|(?:jsonl|ndjson)(?:\.(?:gz|xz|bz2))?)$", re.I)


@dataclass(slots=True)
class Item:
    source: str
    """A file's path, or a corpus and the number of a row."""
    content: bytes | str | list[str] | dict[str, Any] | InputError
    """A file, a text, one opinion's sentences, a database's case, or the reason that there is nothing."""
    ids: dict[str, Any] = field(default_factory=dict)
    is_stray: bool = False
    """Found in a folder or container, so it is no fault if it is not an opinion."""
    key: str = field(init=False)
    """Unique in its job, and the same on every run: a file's source, or a row's `row_key`."""
    size: int = field(init=False)
    digest: bytes = field(init=False)

    def __post_init__(self) -> None:
        data = self.content if isinstance(self.content, bytes) else ascii([self.content, self.ids]).encode()
        self.key, self.size, self.digest = self.source, len(data), hashlib.sha256(data).digest()[:8]

    @property
    def name(self) -> str:
        """Where it came from, without the folders of the machine that read it."""
        return "Standard input" if self.source == "-" else str(self.ids.get("id", PurePath(self.source).name))

    def read(self) -> list[Source]:
        """One for each case."""
        match self.content:
            case bytes():
                return cases_in_bytes(self.content, self.source)
            case str():
                return cases_in_text(self.content)
            case dict():
                return cases_in_record(self.content)
            case list():
                return [checked(Source(" ".join(self.content)))]
        raise self.content


@dataclass(slots=True)
class Entry:
    """What an item gives: a result or an error for each case in it."""

    key: str
    digest: bytes
    text: str
    """What to write, in the job's format."""
    cases: int = 1
    failures: int = 0
    messages: list[str] = field(default_factory=list)
    """Errors and warnings, each with its source."""
    preamble: str = ""
    """What the output begins with, if this entry is its first."""
    names: list[str] = field(default_factory=list)
    """Of the cases that were read."""

    def encode(self, is_first: bool) -> bytes:
        return (self.preamble + self.text if is_first else self.text).encode(errors="replace")


def is_corpus(name: str) -> bool:
    return _CORPUS.search(name) is not None


def row_key(corpus: str, digest: bytes, copy: int) -> str:
    """A row is known by what it holds, since its number changes when another is inserted."""
    return f"{corpus}\0{digest.hex()}\0{copy}"


def item_from_record(source: str, record: Any, text_field: str | None, id_field: str | None) -> Item:
    """A corpus's row. Its columns are found whatever their letter case."""
    if not isinstance(record, Mapping):
        return Item(
            source, record if isinstance(record, str | InputError) else InputError('a row must have a "text" field')
        )
    columns = {name.strip().lower(): value for name, value in record.items()}
    ids = {name: value for name, value in columns.items() if name == "id" or name.endswith("_id")}
    if id_field:
        if id_field.lower() not in columns:
            return Item(source, _no_column(id_field, record, "--id-field"), ids)
        ids["id"] = columns[id_field.lower()]
    names = [text_field.lower()] if text_field else ["text", "sentences"]
    content = next((columns[name] for name in names if columns.get(name)), "")
    if content == "" and not text_field and is_case(record):
        return Item(source, dict(record), ids)
    if not any(name in columns for name in names):
        return Item(source, _no_column(names[0], record, "--text-field"), ids)
    if isinstance(content, dict) and isinstance(content.get("bytes"), bytes):  # As datasets stores a PDF.
        content = content["bytes"]
    if isinstance(content, str | bytes) or (isinstance(content, list) and all(isinstance(s, str) for s in content)):
        return Item(source, content, ids)
    return Item(source, InputError("the opinion must be a text, a list of sentences or a file's bytes"), ids)


def _no_column(name: str, record: Mapping[str, Any], option: str) -> InputError:
    return InputError(f'there is no "{name}" field; choose from {json.dumps(list(record)[:20])} with {option}')

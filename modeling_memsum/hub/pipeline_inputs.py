"""The forms in which both pipelines take their input."""

import re
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from numbers import Integral
from os import PathLike, fspath
from typing import Any, get_args

import numpy as np

from ..document import Document, Kind, Opinion, Span
from ..errors import InputError
from ..structure.parsing import parse_document
from ..text.sentences import as_sentences

_URL = re.compile(r"(?:[a-z][a-z0-9]{1,7}://|www\.)\S+", re.IGNORECASE)
_FILE_NAME = re.compile(
    r"""(?:~|\.{0,2}|[a-z]:)[/\\]\S+  # ./opinion, C:\opinion
    | .{1,250}\.(?:pdf|docx?|odt|wpd|rtf|x?html?|xml|txt|md|jsonl?|[ct]sv|xlsx|parquet|zip|gz|bz2|xz)  # Roe v. Doe.pdf
    """,
    re.IGNORECASE | re.VERBOSE,
)


def is_one_document(inputs: Any) -> bool:
    """As against a collection of them."""
    if hasattr(inputs, "columns"):
        raise InputError(f'Pass a {type(inputs).__name__}\'s column of texts, as in table["text"], not the table.')
    # A torch dataset, such as KeyDataset, is iterated by index.
    is_collection = isinstance(inputs, Iterable) or hasattr(inputs, "__getitem__")
    return isinstance(inputs, str | bytes | Mapping) or not is_collection


def is_split(given: Any) -> bool:
    return isinstance(given, Mapping) and given.get("sentences") is not None


def as_document(given: Any) -> Document:
    """A string, `{"text", "asides"}`, `{"sentences", "kind"}`, a `Path`, a reader's `Source`, or a `Document`."""
    if isinstance(given, str):
        given = {"text": given}
    elif isinstance(given, PathLike):
        given = _read(given)
    if is_split(given):
        return Document([Opinion(as_sentences(_sentences(given["sentences"])), _kind(given.get("kind")))])
    if isinstance(given, Mapping) and isinstance(text := given.get("text"), str):
        refuse_address(text)
        return parse_document(text, _asides(given.get("asides"), len(text)))
    # Not isinstance: remote code has its own copy of `Document`, and none of `Source`.
    if hasattr(given, "asides") and hasattr(given, "parse"):
        return given.parse()
    if hasattr(given, "opinions"):
        return given
    raise InputError(
        f'A document is a string, a Path, or a dict with a string as "text" or a list as "sentences", '
        f"not {type(given).__name__}."
    )


def refuse_address(text: str) -> None:
    """A string is never opened: a server may have had it from anyone."""
    if _URL.fullmatch(line := text.strip()):
        raise InputError("The text is only a URL: download the document, and pass its text or its Path.")
    if _FILE_NAME.fullmatch(line):
        raise InputError(f"The text is only a file's name: pass the document's text, or pathlib.Path({line!r}).")


def _read(path: PathLike[str]) -> Any:
    try:
        readers = import_module("modeling_memsum.readers")
    except ImportError:
        raise InputError("Reading a file needs the memsum package: install it, or pass the document's text.") from None
    try:
        return readers.read(path)
    except ValueError as error:  # The package's InputError, which is not remote code's.
        raise InputError(f"{fspath(path)}: {error}") from None


def _is_list(value: Any, of: Any) -> bool:
    is_list = isinstance(value, Sequence | np.ndarray) and not isinstance(value, str)
    return is_list and all(isinstance(item, of) for item in value)


def _sentences(texts: Any) -> list[str]:
    if not _is_list(texts, of=str):
        raise InputError('"sentences" must be a list of strings.')
    return list(texts)


def _kind(kind: Any) -> Any:
    name = "opinion" if kind is None else str(kind).strip().lower()
    if name not in get_args(Kind):
        raise InputError(f'"kind" must be one of {", ".join(get_args(Kind))}, not {kind!r}.')
    return name


def _asides(spans: Any, length: int) -> list[Span]:
    spans = () if spans is None else spans
    if not (
        _is_list(spans, of=object)
        and all(_is_list(span, of=Integral) and len(span) == 2 and 0 <= span[0] <= span[1] <= length for span in spans)
    ):
        raise InputError('"asides" must be a list of [start, end] offsets within the text.')
    return [(int(start), int(end)) for start, end in spans]

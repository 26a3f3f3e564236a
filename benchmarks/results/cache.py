"""Slow systems' picks, kept under a hash of all that decides them: the rows, and the code or the weights."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from modeling_memsum.evaluation.systems import Picked
from modeling_memsum.records import Row

System = Callable[[Sequence[Row]], Picked]
EachRow = Callable[[Sequence[Row]], list[Any]]


def cached(system: System, name: str, files: Iterable[Path], folder: Path) -> System:
    each_row = cached_by_row(lambda rows: list(zip(*system(rows), strict=True)), name, files, folder)
    return lambda rows: Picked(*map(list, zip(*each_row(rows), strict=True)))


def cached_by_row(function: EachRow, name: str, files: Iterable[Path], folder: Path) -> EachRow:
    """`function`, run only on the rows that it has not seen since `files` last changed. Its values go through JSON."""
    version = hashlib.sha256(b"".join(hashlib.sha256(file.read_bytes()).digest() for file in sorted(files)))
    path = folder / f"{name}-{version.hexdigest()[:16]}.json"

    def run(rows: Sequence[Row]) -> list[Any]:
        known = json.loads(path.read_bytes()) if path.exists() else {}
        keys = [_key(row) for row in rows]
        if new := {key: row for key, row in zip(keys, rows, strict=True) if key not in known}:
            known |= dict(zip(new, function(list(new.values())), strict=True))
            folder.mkdir(parents=True, exist_ok=True)
            path.with_suffix(".partial").write_text(json.dumps(known))
            path.with_suffix(".partial").replace(path)
        return [known[key] for key in keys]

    return run


def _key(row: Row) -> str:
    return hashlib.sha256(json.dumps([row["sentences"], row["syllabus"], row["quoted"]]).encode()).hexdigest()[:24]

"""The opinions that the teacher and the briefer read, and the teacher's readings on disk."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from joblib import Parallel, delayed

from modeling_memsum.document import Sentence
from modeling_memsum.errors import InputError
from modeling_memsum.evaluation.rows import read_rows
from modeling_memsum.records import Row
from modeling_memsum.summarizer.batching import Arrays, Batch, pad_opinions
from modeling_memsum.summarizer.brief.reading import Reading
from modeling_memsum.text.sentences import as_sentences
from modeling_memsum.training.recipe import LoopRecipe

READINGS_FILE = "readings.npz"
_FEWEST_QUOTED = 3
# Logits are kept as bytes, in steps of this.
_STEP = 1 / 8
_ROWS_PER_JOB = 200
_WIDE = {"b": bool, "i": np.int64, "u": np.int64, "f": np.float32}


@dataclass(kw_only=True)
class BriefingRecipe(LoopRecipe):
    data: str
    """The briefs dataset, with its `train` and `validation` splits."""
    unlabelled: list[str] = field(default_factory=list)
    """Files or datasets of further training-side opinions, for the teacher to read."""
    quoted: list[str] = field(default_factory=list)
    """Likewise, of which only those are taken that later courts quote."""
    case_labels: str | None = None
    """JSON Lines that give some of the unlabelled opinions, by `id`, an `area`, `outcome` and `remanded`."""
    limit: int | None = None
    """Read only the first rows of each."""

    def labelled_rows(self, split: str) -> list[Row]:
        return read_rows(self.data, split, self.limit)

    def unlabelled_rows(self, labelled: Iterable[Row]) -> list[Row]:
        """An opinion that several sources hold is taken from the last, and one that is `labelled` from none."""
        lines = Path(self.case_labels).read_bytes().splitlines() if self.case_labels else []
        cases = {case["id"]: case for case in map(json.loads, lines)}
        given = (row for source in self.unlabelled for row in read_rows(source, "train", self.limit))
        rows: list[Row] = [{**row, **cases.get(row.get("id"), {})} for row in given]
        for source in self.quoted:
            rows += (row for row in read_rows(source, "train", self.limit) if len(row["quoted"]) >= _FEWEST_QUOTED)
        taken = set(map(key_of, labelled))
        return [row for key, row in {key_of(row): row for row in rows}.items() if key not in taken]


def key_of(row: Row) -> str:
    return hashlib.sha256("\n".join(row["sentences"]).encode()).hexdigest()[:16]


def sentences_of(row: Row) -> list[Sentence]:
    return as_sentences(row["sentences"], row.get("paragraph_starts"))


def encode_all(encode: Callable[[Row], Arrays], rows: Sequence[Row]) -> list[Arrays]:
    """In narrow types, which take a third of the memory. `batch_of` widens them again."""

    def job(part: Sequence[Row]) -> list[Arrays]:
        return [{name: _narrow(values) for name, values in encode(row).items()} for row in part]

    parts = [rows[start : start + _ROWS_PER_JOB] for start in range(0, len(rows), _ROWS_PER_JOB)]
    return list(chain(*Parallel(-1 if len(parts) > 1 else 1)(map(delayed(job), parts))))


def batch_of(opinions: Sequence[Arrays]) -> Batch:
    return pad_opinions(
        [{name: values.astype(_WIDE[values.dtype.kind]) for name, values in arrays.items()} for arrays in opinions]
    )


def _narrow(values: np.ndarray) -> np.ndarray:
    """No integer here is negative."""
    kind = values.dtype.kind
    return values.astype(np.min_scalar_type(values.max()) if kind == "i" else np.float16 if kind == "f" else bool)


def save_readings(folder: Path, rows: Iterable[Row], readings: Sequence[Reading]) -> None:
    columns = (torch.cat(parts).div(_STEP).round().clamp(-127, 127).char() for parts in zip(*readings, strict=True))
    arrays: dict = {name: column.numpy() for name, column in zip(Reading._fields, columns, strict=True)}
    arrays |= {"keys": [key_of(row) for row in rows], "lengths": [len(reading.roles) for reading in readings]}
    np.savez_compressed(folder / READINGS_FILE, **arrays)


def load_readings(teachers: Sequence[str], rows: Sequence[Row]) -> list[Reading]:
    """The mean of the teachers' logits."""
    by_teacher = [_load(Path(teacher, READINGS_FILE)) for teacher in teachers]
    found = [[readings[key] for readings in by_teacher if key in readings] for key in map(key_of, rows)]
    if missing := found.count([]):
        raise InputError(f"No teacher has read {missing} of the opinions: give it the same --data and --unlabelled.")
    return [Reading(*(torch.stack(parts).mean(0) for parts in zip(*readings, strict=True))) for readings in found]


def _load(path: Path) -> dict[str, Reading]:
    if not path.is_file():
        raise InputError(f"{path.parent} has no {READINGS_FILE}: name the --output of a teacher's run.")
    with np.load(path) as saved:
        keys, lengths = saved["keys"].tolist(), saved["lengths"].tolist()
        columns = [torch.from_numpy(saved[name]) * _STEP for name in Reading._fields]
    parts = [*(column.split(lengths) for column in columns[:3]), *(column.chunk(len(keys)) for column in columns[3:])]
    return dict(zip(keys, map(Reading._make, zip(*parts, strict=True)), strict=True))

"""Rows to a dataset folder that `load_dataset` opens and streams: Parquet, a card, and the list of what was skipped."""

import csv
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from model_cards.rendering import write_dataset_card
from modeling_memsum.errors import InputError
from modeling_memsum.records import Row
from modeling_memsum.records.skipped import Skipped

from .rebuilding import SKIPPED_FILE, check_output, replace_build
from .splits import SPLITS

Counts = dict[str, dict[str, int]]
"""Rows by config and split."""

ROWS_A_GROUP = 200
"""What the writer, and a streaming reader, hold in memory at once."""


def write_dataset(
    folder: str | Path,
    configs: Mapping[str, Iterable[tuple[str, Row]]],
    schema: pa.Schema,
    card: Mapping[str, Any],
    skipped: Skipped | None = None,
) -> Counts:
    """Write each config's `(split, row)` pairs as they come. The first config is the default.

    `card` holds the arguments of `write_dataset_card` that describe the data. An earlier build in `folder` is
    replaced only once this one is whole.
    """
    folder = Path(folder)
    skipped = Skipped() if skipped is None else skipped
    check_output(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".building-", dir=folder) as temporary:
        draft = Path(temporary)
        counts = {name: _write_config(draft / name, rows, schema) for name, rows in configs.items()}
        counts = {name: splits for name, splits in counts.items() if splits}
        if not counts:
            raise InputError(" ".join(["No row could be used, so nothing was written.", *skipped.summary(1)]))
        _write_skipped(draft / SKIPPED_FILE, skipped)
        write_dataset_card(draft, skipped=skipped.counts(), default_config=next(iter(counts)), **card)
        replace_build(folder, draft)
    return counts


class _SplitWriter:
    def __init__(self, path: Path, schema: pa.Schema) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self.parquet = pq.ParquetWriter(path, schema, compression="zstd")
        self.waiting: list[Row] = []
        self.count = 0

    def add(self, row: Row) -> None:
        self.waiting.append(row)
        self.count += 1
        if len(self.waiting) == ROWS_A_GROUP:
            self.flush()

    def flush(self) -> None:
        if self.waiting:
            self.parquet.write_table(pa.Table.from_pylist(self.waiting, self.parquet.schema))
            self.waiting = []

    def close(self) -> None:
        self.flush()
        self.parquet.close()


def _write_config(folder: Path, rows: Iterable[tuple[str, Row]], schema: pa.Schema) -> dict[str, int]:
    writers: dict[str, _SplitWriter] = {}
    with ExitStack() as stack:
        for split, row in rows:
            if split not in writers:
                path = folder / f"{split}-00000.parquet"
                writers[split] = stack.enter_context(closing(_SplitWriter(path, schema)))
            writers[split].add(row)
    usual_first = dict.fromkeys([*SPLITS, *writers])
    return {split: writers[split].count for split in usual_first if split in writers}


def _write_skipped(path: Path, skipped: Skipped) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("name", "reason"), *skipped])

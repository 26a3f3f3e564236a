"""Drives `summarize` and `classify`, from one opinion to a whole archive."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import asdict, replace
from pathlib import Path
from typing import BinaryIO

from ..errors import InputError
from ..readers.limits import MEGABYTE
from .inputs import Inputs
from .items import Item, Row
from .output import OutputFile, refuse_if_foreign
from .progress import Progress
from .shards import Shard
from .task import Task
from .views.wording import complain
from .workers import run_batches

_BATCH_DOCUMENTS = 32
_BATCH_BYTES = MEGABYTE


def run_job(inputs: Inputs, task: Task, output: Path | None, workers: int | None) -> int:
    """Returns the exit status."""
    if len(faults := inputs.faults()) == len(inputs.arguments):
        for fault in faults:
            complain(fault)
        return 1
    shard = Shard.from_environment()
    if shard.count > 1 and not output:
        raise InputError(f"this is one of {shard.count} processes of a launcher; give them an --output to share")
    is_device = output and output.exists() and not (output.is_file() or output.is_dir())
    is_printed = not output and sys.stdout.isatty()
    if is_printed and task.format == "text":
        task = replace(task, format="terminal")
    if output and not is_device:
        refuse_if_foreign(output)
    batches = _batches(inputs.items(shard.owns, output))
    with (
        closing(Progress(inputs.count(shard.owns, output), shard, has_output=bool(output))) as progress,
        output.open("wb") if output and is_device else nullcontext(sys.stdout.buffer) as stream,
    ):
        sink: OutputFile | _Stream = _Stream(stream)
        if output and not is_device:
            columns = {name: value for name, value in asdict(inputs).items() if name != "arguments"}
            sink = OutputFile(output, task.settings() | columns, inputs.arguments)
            batches = _unwritten(batches, sink, progress)
        with closing(run_batches(task, batches, shard, workers)) as results:
            for rows in results:
                sink.append(rows)
                progress.add(rows)
    if not progress.seen and shard.count == 1:
        raise InputError(f"there are no documents in {', '.join(inputs.arguments)}")
    if output:
        progress.sum_up(output)
    # A launcher kills the processes that are still at work as soon as one reports failure.
    return int(progress.failed > 0 and shard.count == 1)


class _Stream:
    def __init__(self, stream: BinaryIO) -> None:
        self.stream, self.is_empty = stream, True

    def append(self, rows: Sequence[Row]) -> None:
        for row in rows:
            if row.text:
                self.stream.write(row.encode(is_first=self.is_empty))
                self.is_empty = False
        self.stream.flush()


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    for item in items:
        batch.append(item)
        if len(batch) == _BATCH_DOCUMENTS or sum(item.size for item in batch) >= _BATCH_BYTES:
            yield batch
            batch = []
    if batch:
        yield batch


def _unwritten(batches: Iterable[list[Item]], output: OutputFile, progress: Progress) -> Iterator[list[Item]]:
    for batch in batches:
        written = output.written([item.source for item in batch])
        for item in batch:
            if item.source in written:
                digest, failed = written[item.source]
                progress.skip(failed or digest != item.digest)
                if digest != item.digest:
                    progress.say(f"{item.source}: changed since its row was written; delete {output.path} to redo it")
        if unwritten := [item for item in batch if item.source not in written]:
            yield unwritten

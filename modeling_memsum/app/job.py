"""Drives `summarize` and `classify`, from one opinion to a whole archive."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from pathlib import Path
from typing import BinaryIO

from ..errors import InputError
from ..readers.limits import MEGABYTE
from .destination import check_output, is_device
from .inputs import Inputs
from .items import Entry, Item
from .output import OutputFile
from .progress import Progress
from .resuming import Resumption
from .shards import Shard
from .task import Task
from .views.wording import complain
from .workers import run_batches

_BATCH_DOCUMENTS = 32
_BATCH_BYTES = MEGABYTE


def run_job(inputs: Inputs, task: Task, output: Path | None, workers: int | None, overwrite: bool = False) -> int:
    """Returns the exit status."""
    if len(faults := inputs.faults()) == len(inputs.arguments):
        for fault in faults:
            complain(fault)
        return 1
    shard = Shard.from_environment()
    if shard.count > 1 and not output:
        raise InputError(f"this is one of {shard.count} processes of a launcher; give them an --output to share")
    if shard.count > 1 and overwrite:
        raise InputError("under a launcher, each process would --overwrite the others' work; delete the output instead")
    if not output and sys.stdout.isatty() and task.format == "text":
        task = replace(task, format="terminal")
    file = output if output and not is_device(output) else None
    if file:
        check_output(file, inputs, overwrite)
    batches = _batches(inputs.items(shard.owns, file))
    with ExitStack() as stack:
        progress = stack.enter_context(closing(Progress(inputs.count(shard.owns, file), shard, bool(output))))
        sink: OutputFile | _Stream
        if file:
            columns = {name: value for name, value in asdict(inputs).items() if name != "arguments"}
            sink = OutputFile(file, task.settings() | columns, inputs.arguments, overwrite)
            resumption = stack.enter_context(closing(Resumption(sink, progress)))
            batches = resumption.unwritten(batches)
        else:
            sink = _Stream(stack.enter_context(output.open("wb")) if output else sys.stdout.buffer)
        for entries in stack.enter_context(closing(run_batches(task, batches, shard, workers))):
            sink.append(entries)
            progress.add(entries)
        if file:
            resumption.finish(shard)
    if not progress.seen and shard.count == 1:
        raise InputError(f"there are no documents in {', '.join(inputs.arguments)}")
    if output:
        progress.sum_up(output)
    # A launcher kills the processes that are still at work as soon as one reports failure.
    return int(progress.failed > 0 and shard.count == 1)


class _Stream:
    def __init__(self, stream: BinaryIO) -> None:
        self.stream, self.is_empty = stream, True

    def append(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if entry.text:
                self.stream.write(entry.encode(is_first=self.is_empty))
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

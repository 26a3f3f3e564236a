"""Runs a task on every core or GPU, in order, holding only a few batches at a time."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from .items import Entry, Item
from .shards import Shard
from .task import Task

# Reading and parsing take longer than the network does on a GPU, so several processes feed each.
_WORKERS_PER_GPU = 4
_BATCHES_PER_WORKER = 4
_MOST_WORKERS_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more.
_CRASHED = "the process died on this document, which is damaged or needs more memory than there is"

_device = "cpu"
"""Each worker process sets its own."""


def run_batches(
    task: Task, batches: Iterator[list[Item]], shard: Shard, workers: int | None
) -> Generator[list[Entry], None, None]:
    first = list(islice(batches, 2))
    if len(first) < 2:
        yield from map(task, first)
        return
    task.load()
    devices = _devices(shard, workers)
    pool = _Pool(task, devices)
    pending: deque[tuple[list[Item], Future[list[Entry]]]] = deque()
    try:
        for batch in chain(first, batches):
            pending.append((batch, pool.submit(batch)))
            if len(pending) >= _BATCHES_PER_WORKER * len(devices):
                yield pool.collect(*pending.popleft())
        while pending:
            yield pool.collect(*pending.popleft())
    finally:
        pool.executor.shutdown(cancel_futures=True)


def pool_size(wanted: int) -> int:
    return min(wanted, _MOST_WORKERS_ON_WINDOWS) if sys.platform == "win32" else wanted


def _devices(shard: Shard, workers: int | None) -> list[str]:
    """One for each worker. The processes that a launcher starts on one machine divide its cores and GPUs."""
    import torch
    from joblib import cpu_count  # Unlike os.cpu_count, it knows a container's quota.

    cores = max(1, cpu_count() // shard.local_count)
    gpus = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    if not gpus:
        return ["cpu"] * pool_size(workers or cores)
    mine = gpus[shard.local_rank % len(gpus) :: shard.local_count]
    count = pool_size(workers or min(cores, _WORKERS_PER_GPU * len(mine)))
    return [mine[index % len(mine)] for index in range(count)]


class _Pool:
    """A process pool that outlives the death of a worker."""

    def __init__(self, task: Task, devices: list[str]) -> None:
        self.task, self.devices = task, devices
        self.executor = _start(devices)

    def submit(self, batch: list[Item]) -> Future[list[Entry]]:
        try:
            return self.executor.submit(_work, self.task, batch)
        except BrokenProcessPool:
            self.executor.shutdown()
            self.executor = _start(self.devices)
            return self.submit(batch)

    def collect(self, batch: list[Item], future: Future[list[Entry]]) -> list[Entry]:
        try:
            return future.result()
        except BrokenProcessPool:
            return self._retry(batch)

    def _retry(self, batch: list[Item]) -> list[Entry]:
        """In a process of their own, halving the batch until the document that kills it stands alone."""
        with _start(self.devices[:1]) as alone:
            try:
                return alone.submit(_work, self.task, batch).result()
            except BrokenProcessPool:
                pass
        if len(batch) == 1:
            return [self.task.failure(batch[0], _CRASHED)]
        return self._retry(batch[: len(batch) // 2]) + self._retry(batch[len(batch) // 2 :])


def _start(devices: list[str]) -> ProcessPoolExecutor:
    # A fork shares the loaded model and skips seconds of imports, but CUDA and macOS do not survive one.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" and devices[0] == "cpu" else "spawn")
    free_devices = context.SimpleQueue()
    for device in devices:
        free_devices.put(device)
    return ProcessPoolExecutor(len(devices), context, partial(_begin, free_devices))


def _begin(free_devices: "multiprocessing.SimpleQueue[str]") -> None:
    import torch

    global _device
    _device = free_devices.get()
    torch.set_num_threads(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(task: Task, batch: list[Item]) -> list[Entry]:
    return replace(task, device=_device)(batch)

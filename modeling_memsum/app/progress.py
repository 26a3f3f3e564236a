"""A job's progress, messages and count, on standard error: a bar in a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from .items import Entry
from .shards import Shard
from .views.wording import complain, plural

_UNIT = " documents"
_SECONDS_BETWEEN_LOG_LINES = 30


class Progress:
    def __init__(self, total: int | None, shard: Shard, has_output: bool) -> None:
        self.total, self.seen, self.failed, self.skipped = total, 0, 0, 0
        self.label = f"shard {shard.rank + 1} of {shard.count}" if shard.count > 1 else ""
        is_long = total is None or total > 1
        # A bar would be torn by results on the same terminal, or by another shard's bar.
        has_bar = is_long and sys.stderr.isatty() and shard.count == 1 and (has_output or not sys.stdout.isatty())
        self.bar = tqdm(total=total, unit=_UNIT, leave=False, disable=not has_bar)
        self.is_logged = is_long and has_output and not has_bar
        self.started = self.next_line = time.monotonic()

    def add(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            for message in entry.messages:
                self.say(message)
        self.failed += sum(entry.failures for entry in entries)
        self.seen += sum(entry.cases for entry in entries)
        self.bar.update(len(entries))
        if self.is_logged and (now := time.monotonic()) >= self.next_line:
            self.next_line = now + _SECONDS_BETWEEN_LOG_LINES
            elapsed = now - self.started
            self.say(tqdm.format_meter(self.seen, self.total, elapsed, 0, self.label, unit=_UNIT, initial=self.skipped))

    def skip(self, failed: bool) -> None:
        """Count a document whose row an earlier run wrote."""
        self.seen += 1
        self.skipped += 1
        self.failed += failed
        self.bar.update()

    def say(self, message: str) -> None:
        self.bar.clear()
        complain(message)

    def close(self) -> None:
        self.bar.close()

    def sum_up(self, output: Path) -> None:
        if self.seen > 1 or self.skipped or self.label:
            counts = {"from an earlier run": self.skipped, "failed": self.failed}
            details = [f"{count:,} {what}" for what, count in counts.items() if count]
            complain(", ".join(filter(None, [f"{output}: {plural(self.seen, 'document')}", *details, self.label])))

"""A job's progress bar, messages and count, on standard error."""

import sys
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from .items import Row
from .shards import Shard
from .views.wording import complain, plural

_SECONDS_BETWEEN_LOG_LINES = 30


class Progress:
    def __init__(self, total: int | None, shard: Shard, is_wanted: bool) -> None:
        self.seen = self.failed = self.skipped = 0
        self.label = f"shard {shard.rank + 1} of {shard.count}" if shard.count > 1 else ""
        is_watched = sys.stderr.isatty()
        is_useful = is_wanted or (is_watched and not sys.stdout.isatty())
        self.bar = tqdm(
            desc=self.label,
            total=total,
            unit=" documents",
            position=shard.local_rank if is_watched else 0,
            mininterval=0.2 if is_watched else _SECONDS_BETWEEN_LOG_LINES,
            maxinterval=2 * _SECONDS_BETWEEN_LOG_LINES,
            delay=0.001,  # Nothing is drawn before the first row, so a refusal stays one line.
            disable=not is_useful or (total is not None and total < 2),
        )

    def add(self, rows: Sequence[Row]) -> None:
        for row in rows:
            for message in [row.error] if row.error else row.warnings:
                self.say(f"{'standard input' if row.source == '-' else row.source}: {message}")
        self.failed += sum(row.error is not None for row in rows)
        self.seen += len(rows)
        self.bar.update(len(rows))

    def skip(self, failed: bool) -> None:
        """Count a document whose row an earlier run wrote."""
        self.seen += 1
        self.skipped += 1
        self.failed += failed
        self.bar.update()

    def say(self, message: str) -> None:
        if sys.stderr.isatty():
            self.bar.clear()
        complain(message)

    def close(self) -> None:
        self.bar.close()

    def sum_up(self, output: Path) -> None:
        if self.seen > 1 or self.skipped:
            counts = {"from an earlier run": self.skipped, "failed": self.failed}
            details = [f"{count:,} {what}" for what, count in counts.items() if count]
            complain(", ".join(filter(None, [f"{output}: {plural(self.seen, 'document')}", *details, self.label])))

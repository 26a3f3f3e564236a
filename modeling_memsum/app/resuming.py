"""Compares a job's documents with the entries that earlier runs wrote."""

import sqlite3
from collections.abc import Iterable, Iterator

from .items import Item
from .output import OutputFile, as_bytes
from .progress import Progress
from .shards import Shard
from .views.wording import plural


class Resumption:
    def __init__(self, output: OutputFile, progress: Progress) -> None:
        self.output, self.progress = output, progress
        self.seen = sqlite3.connect("")  # On disk, since there may be many millions.
        self.seen.execute("CREATE TABLE seen (key BLOB PRIMARY KEY) WITHOUT ROWID")

    def unwritten(self, batches: Iterable[list[Item]]) -> Iterator[list[Item]]:
        for batch in batches:
            self.seen.executemany("INSERT OR IGNORE INTO seen VALUES (?)", [[as_bytes(item.key)] for item in batch])
            written = self.output.written([item.key for item in batch])
            if due := [item for item in batch if item.key not in written or self._is_due(item, *written[item.key])]:
                yield due

    def _is_due(self, item: Item, digest: bytes, failed: bool) -> bool:
        has_changed = digest != item.digest
        if failed and has_changed:
            return True
        self.progress.skip(failed or has_changed)
        if has_changed:
            self.progress.say(f"{item.source}: changed since its row was written; --overwrite starts afresh")
        return False

    def finish(self, shard: Shard) -> None:
        """Once every document has been seen: errors that no longer hold are removed, and results never are."""

        def is_gone(key: str) -> bool:
            return (
                shard.owns(key)
                and not self.seen.execute("SELECT 1 FROM seen WHERE key = ?", [as_bytes(key)]).fetchone()
            )

        if kept := self.output.drop_old_errors(is_gone):
            self.progress.say(
                f"{self.output.path} keeps the rows of {plural(kept, 'document')} since changed or removed; "
                "--overwrite starts afresh"
            )

    def close(self) -> None:
        self.seen.close()

"""The account of what a build could not use: nothing is dropped without a name and a reason."""

import sqlite3
import weakref
from collections.abc import Iterator


class UnusableError(ValueError):
    """One file or row cannot be used, for the reason given. The build notes it and goes on."""


class Skipped:
    """Kept on disk, since a large corpus leaves out millions."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE skipped (name TEXT, reason TEXT)")
        weakref.finalize(self, self._database.close)

    def add(self, name: str, reason: str) -> None:
        self._database.execute("INSERT INTO skipped VALUES (?, ?)", (name.encode(errors="replace").decode(), reason))

    def counts(self) -> dict[str, int]:
        return dict(self._database.execute("SELECT reason, count(*) FROM skipped GROUP BY reason ORDER BY min(rowid)"))

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return self._database.execute("SELECT name, reason FROM skipped ORDER BY rowid")

    def summary(self, examples: int = 3) -> list[str]:
        """One line a reason, with the first few names."""
        lines = []
        for reason, count in self.counts().items():
            first = self._database.execute("SELECT name FROM skipped WHERE reason = ? LIMIT ?", (reason, examples))
            names = "; ".join(name for (name,) in first)
            lines.append(f"{count:,} {reason}: {names}{'; ...' if count > examples else ''}")
        return lines

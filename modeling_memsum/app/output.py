"""An output file that a job can resume, and that many processes can share.

A hidden SQLite journal beside the file holds the job's settings and where each row lies. A row is entered there
before it is appended, under the journal's lock. So whatever stops a job, the file is the journal's rows cut short at
some byte; anything else in it is someone else's writing, and is left alone.
"""

import json
import os
import sqlite3
import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import InputError
from .items import Entry

# `source` holds the item's key, or null once the row is an error that no longer holds.
_TABLES = (
    "CREATE TABLE IF NOT EXISTS job (settings TEXT, inputs TEXT)",
    "CREATE TABLE IF NOT EXISTS rows "
    "(stop INTEGER PRIMARY KEY, start INTEGER, source BLOB UNIQUE, digest BLOB, failed INT, head BLOB, crc INT)",
)
_PREAMBLE = "\0"
_HEAD = 32
_BLOCK = 1 << 20
_LOCK_WAIT_SECONDS = 600
_WAY_OUT = "pass --overwrite to replace it, or choose another --output"


def journal_of(path: Path) -> Path:
    path = path.resolve()
    return path.with_name(f".{path.name}.memsum")


def is_ours(path: Path) -> bool:
    """Whether the file is as memsum left it."""
    if not journal_of(path).exists():
        return False
    try:
        with closing(sqlite3.connect(journal_of(path), _LOCK_WAIT_SECONDS)) as journal, path.open("rb") as file:
            journal.execute("BEGIN")
            return _end_of_whole_rows(journal, file) is not None
    except sqlite3.DatabaseError:
        return False


def refuse_if_foreign(path: Path, overwrite: bool = False) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder; give --output the name of a file")
    if not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent} for --output; make it first")
    if _size(path) and not (overwrite or journal_of(path).exists()):
        raise InputError(f"{path} exists, and memsum has no record of writing it; {_WAY_OUT}")


class OutputFile:
    def __init__(self, path: Path, settings: dict[str, Any], inputs: Sequence[str], overwrite: bool = False) -> None:
        self.path, self.settings, self.inputs = path, settings, inputs
        self.is_to_be_replaced = overwrite
        """The old content stays until there is something to put in its place."""

    def written(self, keys: Sequence[str]) -> dict[str, tuple[bytes, bool]]:
        """For each key that has a row, the digest of its input and whether it failed."""
        if self.is_to_be_replaced or not _size(self.path):
            return {}
        with self._locked() as (journal, _):
            query = "SELECT digest, failed FROM rows WHERE source = ?"
            return {key: row for key in keys if (row := journal.execute(query, [as_bytes(key)]).fetchone())}

    def append(self, entries: Sequence[Entry]) -> None:
        if not (entries := [entry for entry in entries if entry.text]):
            return
        with self._locked() as (journal, file):
            start = end = file.seek(0, os.SEEK_END)
            chunks = []
            # A row of its own, so that it stays when an error that came first is removed.
            preamble = [] if end else [Entry(_PREAMBLE, b"", entries[0].preamble)]
            for entry in filter(lambda entry: entry.text, [*preamble, *entries]):
                chunk, identity = entry.encode(is_first=False), [as_bytes(entry.key), entry.digest]
                journal.execute("UPDATE rows SET source = NULL WHERE source = ? AND digest != ? AND failed", identity)
                row = [
                    end + len(chunk),
                    end,
                    *identity,
                    entry.failures == entry.cases,
                    chunk[:_HEAD],
                    zlib.crc32(chunk),
                ]
                if journal.execute("INSERT OR IGNORE INTO rows VALUES (?, ?, ?, ?, ?, ?, ?)", row).rowcount:
                    chunks.append(chunk)
                    end += len(chunk)
            journal.commit()
            try:
                _write(file, b"".join(chunks))
                os.fsync(file.fileno())
            except OSError:
                file.truncate(start)
                raise

    def drop_old_errors(self, is_gone: Callable[[str], bool]) -> int:
        """Remove the errors of documents that were tried again or are gone. Counts the results of those gone."""
        if self.is_to_be_replaced or not _size(self.path):
            return 0
        with self._locked() as (journal, file):
            errors, kept = [], 0
            for start, stop, key, failed in journal.execute(
                "SELECT start, stop, source, failed FROM rows ORDER BY stop"
            ):
                if key is None or (_as_text(key) != _PREAMBLE and is_gone(_as_text(key))):
                    errors += [(start, stop)] if failed else []
                    kept += not failed
            if errors:
                self._cut_out(errors, journal, file)
            return kept

    def _cut_out(self, spans: list[tuple[int, int]], journal: sqlite3.Connection, file: BinaryIO) -> None:
        """The file is cut short first and then refilled, so that it is never out of step with the journal."""
        ends = [start for start, _ in spans[1:]] + [file.seek(0, os.SEEK_END)]
        with tempfile.TemporaryFile(dir=journal_of(self.path).parent) as rest:
            removed = 0
            for (start, stop), end in zip(spans, ends, strict=True):
                file.seek(stop)
                rest.writelines(file.read(min(_BLOCK, end - place)) for place in range(stop, end, _BLOCK))
                removed += stop - start
                journal.execute("DELETE FROM rows WHERE stop = ?", [stop])
                query = "UPDATE rows SET start = start - ?, stop = stop - ? WHERE stop > ? AND stop <= ?"
                journal.execute(query, [removed, removed, stop, end])
            rest.seek(0)
            file.truncate(spans[0][0])
            journal.commit()
            while block := rest.read(_BLOCK):
                _write(file, block)
            os.fsync(file.fileno())

    @contextmanager
    def _locked(self) -> Iterator[tuple[sqlite3.Connection, BinaryIO]]:
        """The journal and the file, in agreement. Both are opened anew, which is when NFS shows others' writes."""
        refuse_if_foreign(self.path, self.is_to_be_replaced)
        try:
            with closing(sqlite3.connect(journal_of(self.path), _LOCK_WAIT_SECONDS, isolation_level=None)) as journal:
                journal.execute("BEGIN EXCLUSIVE")
                journal.execute("PRAGMA locking_mode = EXCLUSIVE")  # Keeps the lock past a commit, until closed.
                for table in _TABLES:
                    journal.execute(table)
                with self.path.open("a+b", buffering=0) as file:
                    if self.is_to_be_replaced:
                        file.truncate(0)
                        self.is_to_be_replaced = False
                    self._enter_job(journal, is_new=not file.seek(0, os.SEEK_END))
                    self._drop_torn_row(journal, file)
                    yield journal, file
                    journal.commit()
        except (OSError, sqlite3.OperationalError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"cannot write {self.path}: {cause}; mend that, and the same command resumes") from None
        except sqlite3.DatabaseError:
            raise InputError(f"{journal_of(self.path)} is damaged or not memsum's; choose another --output") from None

    def _enter_job(self, journal: sqlite3.Connection, is_new: bool) -> None:
        """A job may resume with further inputs, but with nothing else changed."""
        job = [json.dumps(self.settings), json.dumps(self.inputs)]
        earlier = journal.execute("SELECT settings, inputs FROM job").fetchone()
        if earlier == tuple(job):
            return
        if not is_new:
            if earlier is None:
                raise InputError(f"{self.path} exists, and memsum has no record of writing it; {_WAY_OUT}")
            settings, inputs = map(json.loads, earlier)
            if changed := [name for name, value in self.settings.items() if settings.get(name) != value]:
                raise InputError(f"{self.path} was written with a different {changed[0]}; {_WAY_OUT}")
            if dropped := set(inputs).difference(self.inputs):
                raise InputError(f"{self.path} was written from other input ({min(dropped)}); {_WAY_OUT}")
        journal.execute("DELETE FROM job")
        journal.execute("INSERT INTO job VALUES (?, ?)", job)

    def _drop_torn_row(self, journal: sqlite3.Connection, file: BinaryIO) -> None:
        if (end := _end_of_whole_rows(journal, file)) is None:
            raise InputError(f"{self.path} has been changed since memsum wrote it; {_WAY_OUT}")
        if end < file.seek(0, os.SEEK_END):
            file.truncate(end)
        journal.execute("DELETE FROM rows WHERE stop > ?", [end])


def _end_of_whole_rows(journal: sqlite3.Connection, file: BinaryIO) -> int | None:
    """None if the file does not end as the journal's rows do."""
    size = file.seek(0, os.SEEK_END)
    last = journal.execute("SELECT start, stop, crc FROM rows WHERE stop <= ? ORDER BY stop DESC", [size]).fetchone()
    torn = journal.execute("SELECT head FROM rows WHERE stop > ? ORDER BY stop", [size]).fetchone()
    start, stop, crc = last or (0, 0, 0)
    file.seek(start)
    is_intact = zlib.crc32(file.read(stop - start)) == crc
    tail = file.read(_BLOCK)
    is_half_a_line = last and tail.startswith(b'{"') and b"\n" not in tail
    return stop if is_intact and (not tail or is_half_a_line or (torn and torn[0].startswith(tail[:_HEAD]))) else None


def _write(file: BinaryIO, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def as_bytes(key: str) -> bytes:
    """A file's name may hold stray bytes, which SQLite's text may not."""
    return key.encode(errors="surrogatepass")


def _as_text(key: bytes) -> str:
    return key.decode(errors="surrogatepass")

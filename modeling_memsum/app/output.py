"""An output file that a job can resume, and that many processes can share.

A hidden SQLite journal beside the file holds the job's settings and where each row lies. A row is entered there
before it is appended, under the journal's lock. So whatever stops a job, the file is the journal's rows cut short at
some byte; anything else in it is someone else's writing, and is left alone.
"""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import InputError
from .items import Row

_TABLES = (
    "CREATE TABLE IF NOT EXISTS job (settings TEXT, inputs TEXT)",
    "CREATE TABLE IF NOT EXISTS rows "
    "(stop INTEGER PRIMARY KEY, start INTEGER, source BLOB UNIQUE, digest BLOB, failed INT, head BLOB, crc INT)",
)
_HEAD = 32
_LONGEST_TAIL = 1 << 20
_LOCK_WAIT_SECONDS = 600
_WAY_OUT = "delete it, or choose another --output"


def journal_of(path: Path) -> Path:
    path = path.resolve()
    return path.with_name(f".{path.name}.memsum")


def refuse_if_foreign(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder; give --output the name of a file")
    if not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent} for --output; make it first")
    if _size(path) and not journal_of(path).exists():
        raise InputError(f"{path} exists, and memsum has no record of writing it; {_WAY_OUT}")


class OutputFile:
    def __init__(self, path: Path, settings: dict[str, Any], inputs: Sequence[str]) -> None:
        self.path, self.settings, self.inputs = path, settings, inputs

    def written(self, sources: Sequence[str]) -> dict[str, tuple[bytes, bool]]:
        """For each source that has a row, the digest of its input and whether it failed."""
        if not _size(self.path):
            return {}
        with self._locked() as (journal, _):
            query = "SELECT digest, failed FROM rows WHERE source = ?"
            return {source: row for source in sources if (row := journal.execute(query, [_key(source)]).fetchone())}

    def append(self, rows: Sequence[Row]) -> None:
        if not any(row.text for row in rows):
            return
        with self._locked() as (journal, file):
            start = end = file.seek(0, os.SEEK_END)
            chunks = []
            for row in filter(lambda row: row.text, rows):
                chunk = row.encode(is_first=not end)
                entry = [end + len(chunk), end, _key(row.source), row.digest, row.error is not None]
                query = "INSERT OR IGNORE INTO rows VALUES (?, ?, ?, ?, ?, ?, ?)"
                if journal.execute(query, [*entry, chunk[:_HEAD], zlib.crc32(chunk)]).rowcount:
                    chunks.append(chunk)
                    end += len(chunk)
            journal.commit()
            try:
                data = memoryview(b"".join(chunks))
                while data:
                    data = data[file.write(data) :]
                os.fsync(file.fileno())
            except OSError:
                file.truncate(start)
                raise

    @contextmanager
    def _locked(self) -> Iterator[tuple[sqlite3.Connection, BinaryIO]]:
        """The journal and the file, in agreement. Both are opened anew, which is when NFS shows others' writes."""
        refuse_if_foreign(self.path)
        try:
            with closing(sqlite3.connect(journal_of(self.path), _LOCK_WAIT_SECONDS, isolation_level=None)) as journal:
                journal.execute("BEGIN EXCLUSIVE")
                journal.execute("PRAGMA locking_mode = EXCLUSIVE")  # Keeps the lock past a commit, until closed.
                for table in _TABLES:
                    journal.execute(table)
                with self.path.open("a+b", buffering=0) as file:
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
        size = file.seek(0, os.SEEK_END)
        last = journal.execute(
            "SELECT start, stop, crc FROM rows WHERE stop <= ? ORDER BY stop DESC", [size]
        ).fetchone()
        torn = journal.execute("SELECT head FROM rows WHERE stop > ? ORDER BY stop", [size]).fetchone()
        start, stop, crc = last or (0, 0, 0)
        file.seek(start)
        is_intact = zlib.crc32(file.read(stop - start)) == crc
        tail = file.read(_LONGEST_TAIL)
        is_half_a_line = last and tail.startswith(b'{"') and b"\n" not in tail
        if not (is_intact and (not tail or is_half_a_line or (torn and torn[0].startswith(tail[:_HEAD])))):
            raise InputError(f"{self.path} has been changed since memsum wrote it; {_WAY_OUT}")
        if tail:
            file.truncate(stop)
        journal.execute("DELETE FROM rows WHERE stop > ?", [stop])


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _key(source: str) -> bytes:
    return source.encode(errors="surrogatepass")

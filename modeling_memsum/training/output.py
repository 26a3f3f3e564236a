"""A run's folder. It may hold the user's files too, so runs keep a list of their own."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..errors import InputError

BOOKKEEPING = ".memsum"


class Output:
    def __init__(self, folder: str | Path, patterns: Sequence[str] = ()) -> None:
        """`patterns` match the files that the run may write."""
        self.folder, self.patterns = Path(folder), patterns
        self._list = self.folder / BOOKKEEPING / "written.json"

    def stage(self, name: str) -> Path:
        """The folder of a stage's checkpoints."""
        return self.folder / BOOKKEEPING / f"resume-{name or 'training'}"

    def stages(self) -> list[Path]:
        """Those of an unfinished run."""
        return [path for path in self.folder.glob(f"{BOOKKEEPING}/resume-*") if path.is_dir()]

    def create(self) -> None:
        try:
            self._list.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot write {self.folder}: {error.strerror}.") from error

    def refuse_foreign_files(self) -> None:
        written = self._written()
        for name, digest in self._present():
            if written.get(name) != digest:
                raise InputError(
                    f"{self.folder / name} would be replaced, and is not as a trainer wrote it: "
                    "move it, or choose another --output."
                )

    def note_files(self) -> None:
        """Takes for ours all that the patterns match, so `refuse_foreign_files` comes first."""
        self._list.write_text(json.dumps(self._written() | dict(self._present()), indent=1), encoding="utf-8")

    def _written(self) -> dict[str, str]:
        return json.loads(self._list.read_bytes()) if self._list.exists() else {}

    def _present(self) -> Iterator[tuple[str, str]]:
        for path in (path for pattern in self.patterns for path in self.folder.glob(pattern) if path.is_file()):
            with path.open("rb") as file:
                yield path.relative_to(self.folder).as_posix(), hashlib.file_digest(file, "sha256").hexdigest()

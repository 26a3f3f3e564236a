"""The cases that the project's own datasets take from the public sources, one a line."""

from pathlib import Path

from modeling_memsum.readers.decoding import decode

from ..splits import canonical_key

FOLDER = Path(__file__).parent
UNLISTED = "files of cases that are not listed"
MISSING = "listed cases that the sources lack"


def read_ids(path: Path) -> list[str]:
    return [canonical_key(line) for line in decode(path.read_bytes()).splitlines() if line.strip()]

"""Streams of bytes that are decompressed as they are read, and whose every failure is an InputError."""

import bz2
import gzip
import io
import lzma
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from ..errors import InputError
from .limits import MAX_FILE_BYTES, MEGABYTE

_DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b\x08": gzip.open,
    rb"\xfd7zXZ\0": lzma.open,
    rb"BZh\d(?:1AY&SY|\x17rE8P)": bz2.open,
}


def buffered(file: IO[bytes], on_read: Callable[[int], None] | None = None) -> io.BufferedReader:
    """`file` from where it stands, with a `peek` that shows a full buffer. `on_read` is told each count of bytes."""
    return io.BufferedReader(_Reader(file, on_read))


def decompressed(file: io.BufferedReader) -> io.BufferedReader:
    """The content of a gzip, xz or bzip2 stream. Any other is returned as it is."""
    head = file.peek()
    return next((buffered(open_(file)) for mark, open_ in _DECOMPRESSORS.items() if re.match(mark, head)), file)


def whole(file: IO[bytes]) -> bytes:
    data = bytearray()
    while block := file.read(MEGABYTE):
        data += block
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"the file is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB; split it")
    return bytes(data)


def seekable(file: IO[bytes]) -> IO[bytes]:
    """Zip and Parquet are read from their ends."""
    return file if file.seekable() else io.BytesIO(whole(file))


@contextmanager
def as_input_error() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # Decompressors, archives and Arrow share no base class.
        cause = str(getattr(error, "strerror", None) or "").lower()
        raise InputError(cause or f"the file is damaged or cut short ({error}); download it again") from None


class _Reader(io.RawIOBase):
    def __init__(self, file: IO[bytes], on_read: Callable[[int], None] | None) -> None:
        self.file, self.on_read = file, on_read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with as_input_error():
            data = self.file.read(min(len(buffer), MEGABYTE))
        if self.on_read:
            self.on_read(len(data))
        buffer[: len(data)] = data
        return len(data)

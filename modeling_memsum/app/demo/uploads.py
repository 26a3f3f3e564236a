"""Where uploads are kept, and the documents in them."""

import atexit
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

from ...errors import InputError
from ...readers.containers import files_in
from ...readers.limits import MAX_FILE_BYTES, MEGABYTE
from ..inputs import Inputs
from ..items import Item

KEEP_SECONDS = 3600
MAX_DOCUMENTS = 200
LIMITS = f"{MAX_DOCUMENTS} documents and {MAX_FILE_BYTES // MEGABYTE} MB in all"
TOO_MUCH = f"The demo takes {LIMITS}. For more, run memsum summarize."


def folder_until_exit() -> Path:
    """One of our own, since Gradio deletes uploads only if its server has time to shut down."""
    if parent := os.environ.get("GRADIO_TEMP_DIR") or None:
        Path(parent).mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix="memsum-", dir=parent)).resolve()
    os.environ["GRADIO_TEMP_DIR"] = str(folder)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    if threading.current_thread() is threading.main_thread():
        for ending in (getattr(signal, name, None) for name in ("SIGTERM", "SIGHUP", "SIGBREAK")):
            if ending and signal.getsignal(ending) == signal.SIG_DFL:  # Not if nohup or the caller has taken it.
                signal.signal(ending, lambda number, _: sys.exit(128 + number))
    return folder


def documents_in(paths: list[Path]) -> list[Item]:
    items: list[Item] = []
    size = 0
    for item in _items(paths):
        # Two uploads may have one name, and a report's links need a key for each.
        item.key = str(len(items))
        items.append(item)
        size += item.size
        if len(items) > MAX_DOCUMENTS or size > MAX_FILE_BYTES:
            raise InputError(TOO_MUCH)
    return items


def _items(paths: list[Path]) -> Iterator[Item]:
    for path in paths:
        try:
            with path.open("rb") as upload:
                yield from Inputs([path.name]).items_of(files_in(path.name, upload))
        except FileNotFoundError:
            yield Item(path.name, InputError("an upload is deleted after an hour; choose it again"))

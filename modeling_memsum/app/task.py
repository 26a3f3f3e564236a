"""What is done to each batch of documents: read them, run the models, and word the results."""

import gc
import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from typing import Any, Literal

from ..errors import InputError
from .case import Case
from .items import Entry, Item
from .views.entries import failure, joined, render

Command = Literal["summarize", "classify"]


@cache
def load_pipeline(command: Command, model: str | None, device: str | None = "cpu") -> Any:
    # Importing torch makes a million objects that all stay, so collecting garbage meanwhile only costs time.
    gc.disable()
    try:
        from .. import loading

        load = loading.load_summarizer if command == "summarize" else loading.load_classifier
        return load(model, device=device)
    finally:
        gc.freeze()
        gc.enable()


@dataclass(frozen=True)
class Task:
    command: Command
    format: str
    model: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    device: str = "cpu"

    @property
    def pipeline(self) -> Any:
        return load_pipeline(self.command, self.model, self.device)

    @property
    def focus(self) -> str | None:
        """The one that was asked for, or else the model's own."""
        if self.command != "summarize":
            return None
        return self.options.get("focus") or self.pipeline.focus

    def load(self) -> None:
        """Load the models and try the options, so that a fault in either stops the job instead of failing each row."""
        self.pipeline([], **self.options)
        if self.format == "html":
            load_pipeline("classify", None, self.device)

    def settings(self) -> dict[str, Any]:
        """All that decides what a row holds. A model is known by its weights, wherever it lies."""
        model = self.pipeline.model
        config = {name: value for name, value in model.config.to_diff_dict().items() if name != "transformers_version"}
        digest = hashlib.sha256(json.dumps(config, sort_keys=True, default=str).encode())
        for weights in model.state_dict().values():
            digest.update(weights.float().contiguous().numpy())
        identity = {"command": self.command, "model": digest.hexdigest(), "version of memsum": version("memsum")}
        return identity | {"format": self.format} | self.options | {"focus": self.focus}

    def __call__(self, items: Sequence[Item]) -> list[Entry]:
        files = [_attempt(Case.read, item) for item in items]
        cases = [case for file in files if not isinstance(file, str) for case in file]
        if cases:
            self.load()
        entries = _attempt(self._entries, cases)
        if isinstance(entries, str):  # Find which case is at fault.
            singly = [(case, _attempt(self._entries, [case])) for case in cases]
            entries = [self.failure(case.item, one) if isinstance(one, str) else one[0] for case, one in singly]
        made = iter(entries)
        return [
            self.failure(item, file) if isinstance(file, str) else joined(item, [next(made) for _ in file])
            for item, file in zip(items, files, strict=True)
        ]

    def failure(self, item: Item, error: str) -> Entry:
        return failure(item, error, self.format)

    def _entries(self, cases: list[Case]) -> list[Entry]:
        if not cases:
            return []
        results = self.pipeline([case.input for case in cases], **self.options)
        for case, result in zip(cases, results, strict=True):
            case.result = result
            if self.format == "html":
                (case.issue_area,) = load_pipeline("classify", None, self.device)(case.input)
        return [render(case, self.command, self.format, self.focus or "") for case in cases]


def _attempt(function: Callable[[Any], Any], argument: Any) -> Any:
    """The result, or else the error as a string: no document may stop the others."""
    try:
        return function(argument)
    except InputError as error:
        return str(error)
    except MemoryError:
        return "there is not enough memory for this document; split it"
    except Exception as error:
        return f"memsum failed on this document ({type(error).__name__}: {error})"

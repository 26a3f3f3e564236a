"""What is done to each batch of documents: read them, run the model, and word the results."""

import gc
import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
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
        """Load the model and try the options, so that a fault in either stops the job instead of failing each row."""
        self._run([])

    def settings(self) -> dict[str, Any]:
        """All that decides what a row holds. A model is known by its weights, wherever it lies."""
        model = self.pipeline.model
        config = {name: value for name, value in model.config.to_diff_dict().items() if name != "transformers_version"}
        digest = hashlib.sha256(json.dumps(config, sort_keys=True, default=str).encode())
        for weights in model.state_dict().values():
            digest.update(weights.float().contiguous().numpy())
        identity = {"command": self.command, "version of memsum": version("memsum"), "model": digest.hexdigest()}
        return identity | {"format": self.format} | self.options | {"focus": self.focus}

    def __call__(self, items: Sequence[Item]) -> list[Entry]:
        return [self._entry(item, file, self.format) for item, file in zip(items, self._examine(items), strict=True)]

    def outputs(self, items: Sequence[Item], *formats: str) -> list[Entry]:
        """A whole output in each format, from one run of the model."""
        files = list(zip(items, self._examine(items), strict=True))
        return [joined(items[0], [self._entry(item, file, format) for item, file in files]) for format in formats]

    def failure(self, item: Item, error: str) -> Entry:
        return failure(item, error, self.format)

    def _examine(self, items: Sequence[Item]) -> list[list[Case] | str]:
        """Each item's cases with their results, or why it cannot be read."""
        files = [_attempt(Case.read, item) for item in items]
        if cases := [case for file in files if not isinstance(file, str) for case in file]:
            self.load()
            if _attempt(self._run, cases):  # Find which case is at fault.
                for case in cases:
                    case.error = _attempt(self._run, [case])
        return files

    def _run(self, cases: list[Case]) -> None:
        options = {name: value for name, value in self.options.items() if value is not None}
        for case, result in zip(cases, self.pipeline([case.input for case in cases], **options), strict=True):
            case.result = result

    def _entry(self, item: Item, file: list[Case] | str, format: str) -> Entry:
        if isinstance(file, str):
            return failure(item, file, format)
        view = partial(render, format=format, focus=self.focus, about=self.options.get("about"))
        views = [(case, case.error or _attempt(view, case)) for case in file]
        return joined(item, [failure(case.item, one, format) if isinstance(one, str) else one for case, one in views])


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

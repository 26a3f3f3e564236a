"""The account of what a build could not use: nothing is dropped without a name and a reason."""

from collections import defaultdict
from collections.abc import Iterator


class UnusableError(ValueError):
    """One file or row cannot be used, for the reason given. The build notes it and goes on."""


class Skipped:
    def __init__(self) -> None:
        self.names: dict[str, list[str]] = defaultdict(list)

    def add(self, name: str, reason: str) -> None:
        self.names[reason].append(name)

    def counts(self) -> dict[str, int]:
        return {reason: len(names) for reason, names in self.names.items()}

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return ((name, reason) for reason, names in self.names.items() for name in names)

    def summary(self, examples: int = 3) -> list[str]:
        """One line a reason, with the first few names."""
        return [
            f"{len(names):,} {reason}: {'; '.join(names[:examples])}{'; ...' if len(names) > examples else ''}"
            for reason, names in self.names.items()
        ]

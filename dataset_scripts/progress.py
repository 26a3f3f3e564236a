"""A progress bar on standard error."""

from collections.abc import Iterable, Iterator
from operator import length_hint
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

Step = TypeVar("Step")


def show_progress(steps: Iterable[Step], description: str, one_step_for_each_of: object = None) -> Iterator[Step]:
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    # Without a refreshing thread, since workers are forked while the bar shows.
    with Progress(*columns, console=Console(stderr=True), auto_refresh=False) as progress:
        task = progress.add_task(description, total=length_hint(one_step_for_each_of) or None)
        for count, step in enumerate(steps):
            progress.update(task, advance=1, refresh=count % 100 == 0)
            yield step

"""A progress bar on standard error."""

from collections.abc import Iterable
from operator import length_hint
from typing import TypeVar

from tqdm import tqdm

Step = TypeVar("Step")


class _Bar(tqdm):
    monitor_interval = 0  # No thread, since workers are forked while the bar shows.


def show_progress(steps: Iterable[Step], description: str, one_step_for_each_of: object = None) -> Iterable[Step]:
    return _Bar(steps, description, length_hint(one_step_for_each_of) or None, disable=None)

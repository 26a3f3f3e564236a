"""Work that the processes of a launcher share, so that none waits long enough for the others to time out."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from accelerate import PartialState
from accelerate.utils import gather_object

Result = TypeVar("Result")


def shared(work: Callable[[Any], Sequence[Result]], rows: Sequence[Any]) -> list[Result]:
    """`work(rows)`, which gives a result for each row. Every process calls this, and works on its own share."""
    state = PartialState()
    count = state.num_processes
    mine = range(state.process_index, len(rows), count)
    shares = gather_object([list(work(select(rows, mine))) if mine else []])
    return [shares[index % count][index // count] for index in range(len(rows))]


def select(rows: Sequence[Any], indices: Sequence[int]) -> Sequence[Any]:
    """A `Dataset` stays on disk."""
    return rows.select(indices) if hasattr(rows, "select") else [rows[index] for index in indices]

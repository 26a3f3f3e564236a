"""Cases to a summarization dataset: label them on every core, mine their quotations, and write the rows."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from joblib import cpu_count

from modeling_memsum.app.workers import pool_size
from modeling_memsum.errors import InputError
from modeling_memsum.records.skipped import Skipped, UnusableError

from .labelling import LabelledCase
from .progress import show_progress
from .quotations.index import QuotationIndex
from .schema import COLUMNS, SCHEMA
from .writing import Counts, write_dataset

Item = TypeVar("Item")

QUOTATION_RECIPE = """\
A sentence is `quoted` by a later case that cites its case and has seven or more of its words, in order, inside \
quotation marks or in a block quotation. Letter case, punctuation and [b]rackets do not matter. The words go to the \
cases that are cited within 400 characters (in full, in short form or by `Id.`), and to the earliest cited case that \
wrote them as its own. A sentence is `cited` by a later case if it is the nearest, by TF-IDF, to a clause in which or \
after which that case cites this one. Labels of the train split come from train-side cases alone, and those of the \
validation split from no test-side case."""

_CASES_A_TASK = 16


def write_corpus(
    folder: Path,
    items: Iterable[tuple[str, Item]],
    label: Callable[[Item], LabelledCase],
    card: Mapping[str, Any],
    skipped: Skipped,
) -> Counts:
    """Each item comes with a name for the report. `label` runs in other processes, and may raise `UnusableError`."""
    with closing(QuotationIndex()) as index:
        for name, labelled in show_progress(_label_all(label, items), "Reading cases", items):
            if isinstance(labelled, str):
                skipped.add(name, labelled)
            elif index.add(labelled):
                for reason in labelled.omissions:
                    skipped.add(name, reason)
            else:
                skipped.add(name, "second copies of a case")
        deque(show_progress(index.match(), "Matching quotations", index), maxlen=0)
        configs = {"default": index.rows(lead=True), "separate-opinions": index.rows(lead=False)}
        tally = f"References: {index.tally()}."
        print(tally)
        recipe = "\n\n".join([card["recipe"], QUOTATION_RECIPE, tally])
        card = {**card, "task": "summarization", "columns": COLUMNS, "recipe": recipe}
        return write_dataset(folder, configs, SCHEMA, card, skipped)


def _label_all(
    label: Callable[[Item], LabelledCase], items: Iterable[tuple[str, Item]]
) -> Iterator[tuple[str, LabelledCase | str]]:
    """In order, with only a few tasks in flight: `Executor.map` would read the whole corpus ahead."""
    remaining, workers = iter(items), pool_size(cpu_count())
    tasks = iter(lambda: list(islice(remaining, _CASES_A_TASK)), [])
    with ProcessPoolExecutor(workers) as pool:
        futures = (pool.submit(_label_some, label, task) for task in tasks)
        waiting: deque[Future[list[tuple[str, LabelledCase | str]]]] = deque(islice(futures, 4 * workers))
        while waiting:
            waiting.extend(islice(futures, 1))
            yield from waiting.popleft().result()


def _label_some(
    label: Callable[[Item], LabelledCase], items: list[tuple[str, Item]]
) -> list[tuple[str, LabelledCase | str]]:
    results: list[tuple[str, LabelledCase | str]] = []
    for name, item in items:
        try:
            results.append((name, label(item)))
        except UnusableError as error:
            results.append((name, str(error)))
        except InputError as error:
            results.append((f"{name} ({error})", "cases that cannot be read"))
        except (AttributeError, KeyError, TypeError) as error:  # One odd record must not end a build of millions.
            results.append((f"{name} ({error!r})", "cases with a field of the wrong type"))
    return results

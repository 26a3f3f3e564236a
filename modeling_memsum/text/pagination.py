"""The numbers that a court printed on its pages, told from the other numbers in their margins."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from ..document import Part
from .lines import Line
from .running_heads import is_stamp, numbers_in

_SHORTEST_PAGE = 20
_SURE = 0.75
"""The share of a usual page that is surely on it, where only one of its edges is marked."""


def printed_numbers(margins: Sequence[Sequence[str]]) -> list[int | None]:
    """Each page's number, from the lines in its margins. A filing stamp's count serves only for want of another."""
    for stamped in (False, True):
        numbers = _counted(
            [[n for line in lines if is_stamp(line) == stamped for n in numbers_in(line)] for lines in margins]
        )
        if any(numbers):
            break
    return numbers


def _counted(candidates: Sequence[Sequence[int]]) -> list[int | None]:
    """A page's number counts on from a neighbour's, or from a first page, which often bears none."""
    padded = [(), (), *candidates, (), ()]
    numbers: list[int | None] = []
    for index, found in enumerate(candidates):
        agreed = (n for n in found if any(n + step in padded[index + 2 + step] for step in (-2, -1, 1, 2)))
        follows_first = 2 in found and index and not numbers[-1]
        numbers.append(next(agreed, 1 if 1 in found else 2 if follows_first else None))
    for index in range(len(numbers) - 2, -1, -1):
        if not numbers[index] and (after := numbers[index + 1]) and after > 1:
            numbers[index] = after - 1
    return numbers


def find_printed_pages(text: str, furniture: Sequence[Line]) -> Iterator[Part]:
    """An empty part where each page starts. It has no label if the page's number is not known."""
    if furniture:
        pages = _between_feeds(text, furniture) if "\f" in text else list(_between_numbers(text, furniture))
        if any(number for _, number in pages):
            yield from (Part("page", start, start, str(number) if number else None) for start, number in pages)


def _between_feeds(text: str, furniture: Sequence[Line]) -> list[tuple[int, int | None]]:
    starts = [0, *(match.end() for match in re.finditer("\f", text))]
    margins: list[list[str]] = [[] for _ in starts]
    for line in furniture:
        margins[bisect_right(starts, line.start) - 1].append(line.text)
    return list(zip(starts, printed_numbers(margins), strict=True))


def _between_numbers(text: str, furniture: Sequence[Line]) -> Iterator[tuple[int, int | None]]:
    """With no form feeds, it takes the text's two ends to show whether the numbers head their pages or close them."""
    lines = [line for line in furniture if numbers_in(line.text)]
    lines = [line for line in lines if not is_stamp(line.text)] or lines
    counted = _counted([numbers_in(line.text) for line in lines])
    marks = [(line.start, n) for line, n in zip(lines, counted, strict=True) if n and n in numbers_in(line.text)]
    if not marks:
        return
    lengths = [end - start for (start, n), (end, following) in pairwise(marks) if following == n + 1]
    usual = int(median(lengths or [len(text)]))
    # A number at the foot has as many pages before it as it says, and one at the head has one fewer.
    missing = marks[0][1] - marks[0][0] / usual
    rest = len(text[marks[-1][0] :].strip()) - sum(len(line.text) for line in furniture if line.start >= marks[-1][0])
    if marks[0][0] < _SHORTEST_PAGE or any("Cite as" in line.text for line in lines):
        yield from _from_heads(marks, usual, len(text))
    elif lengths and (rest < _SHORTEST_PAGE or (missing < 0.3 and rest > 1.3 * usual)):
        yield from _from_feet(marks, usual)
    elif lengths and 0.65 < missing < 2:
        yield from _from_heads(marks, usual, len(text))


def _from_heads(marks: Sequence[tuple[int, int]], usual: int, length: int) -> Iterator[tuple[int, int | None]]:
    yield 0, 1 if marks[0][1] == 2 else None
    for (start, number), (end, following) in pairwise([*marks, (length, 1)]):
        yield start, number
        if following != number + 1 and end - start > (2 if following == 1 else _SURE) * usual:
            yield start + int(_SURE * usual), None


def _from_feet(marks: Sequence[tuple[int, int]], usual: int) -> Iterator[tuple[int, int | None]]:
    for (start, before), (end, number) in pairwise([(0, 0), *marks]):
        if number not in (1, before + 1):
            yield start, 1 if number == 2 and not start else None
            yield max(start, end - int((2 - _SURE) * usual)), None
            start = max(start, end - int(_SURE * usual))
        yield start, number
    yield marks[-1][0], None

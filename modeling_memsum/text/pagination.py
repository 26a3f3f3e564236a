"""The numbers that a court printed on its pages, told from the other numbers in their margins."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from ..document import Part
from .lines import Line
from .running_heads import is_stamp

# "7", "- 7 -", "Page 7 of 9", "ORDER - 7", "7 PELL v. WICK", "Cite as: 31 U. S. ____ (2032) 7"
_NUMBER = re.compile(
    r"(?i)\b(?:page|pg):? +(\d{1,4})\b|^[-–—\[( ]*(\d{1,4})(?:[-–—\]). ]*$| +of +\d+$| +(?=[a-z]))"
    r"|(?<!no\.)(?<!,)\s[-–—]?(\d{1,4})[-–— ]*$"
)
_WORDED = re.compile(r"\b(?!(?i:page|of)\b)[A-Za-z]{2}")
_SHORTEST_PAGE = 20
_LONGEST_PAGE = 10_000


def printed_numbers(margins: Sequence[Sequence[str]]) -> list[int | None]:
    """Each page's number, from the lines in its margins. A filing stamp's count serves only for want of another."""
    for stamped in (False, True):
        numbers = _counted(
            [[n for line in lines if is_stamp(line) == stamped for n in _numbers_in(line)] for lines in margins]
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
    """An empty part where each page starts."""
    feeds = [match.end() for match in re.finditer("\f", text)] if furniture else []
    starts = [0, *(feeds or _starts_by_numbers(text, furniture))]
    margins: list[list[str]] = [[] for _ in starts]
    for line in furniture:
        margins[bisect_right(starts, line.start) - 1].append(line.text)
    if len(starts) > 1 and any(numbers := printed_numbers(margins)):
        for (start, end), number in zip(pairwise([*starts, len(text)]), numbers, strict=True):
            is_one_page = feeds or end - start < _LONGEST_PAGE
            yield Part("page", start, start, str(number) if number and is_one_page else None)


def _starts_by_numbers(text: str, furniture: Sequence[Line]) -> list[int]:
    """With no form feeds, it takes the text's two ends to show whether the numbers head their pages or close them."""
    numbered = [line for line in furniture if _numbers_in(line.text)]
    numbered = [line for line in numbered if not is_stamp(line.text)] or numbered
    if not numbered:
        return []
    lines = numbered[:1] + [line for before, line in pairwise(numbered) if line.start - before.end > _SHORTEST_PAGE]
    if len(text[lines[-1].end :].strip()) < _SHORTEST_PAGE + sum(len(f.text) for f in furniture if f.start > lines[-1].start):
        return [line.end for line in lines[:-1]]
    if _WORDED.search(lines[-1].text):
        return [line.start for line in lines if line.start]
    # The first number has as many pages before it as it says, or one fewer.
    lengths = [after.start - line.start for line, after in pairwise(lines)]
    first = _numbers_in(lines[0].text)[0]
    if not lengths or first > 2:
        return []
    is_head = lines[0].start < (first - 0.7) * median(lengths)
    return [line.start if is_head else line.end for line in lines if line.start]


def _numbers_in(line: str) -> list[int]:
    return [int(match[match.lastindex or 0]) for match in _NUMBER.finditer(line)]

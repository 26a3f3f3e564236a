"""The numbers that a court printed on its pages, told from the other numbers in their margins."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..document import Part
from .lines import Line
from .running_heads import is_stamp

# "7", "- 7 -", "Page 7 of 9", "ORDER - 7", "7 PELL v. WICK", "Cite as: 31 U. S. ____ (2032) 7"
_NUMBER = re.compile(
    r"(?i)\b(?:page|pg):? +(\d{1,4})\b|^[-–—\[( ]*(\d{1,4})(?:[-–—\]). ]*$| +of +\d+$| +(?=[a-z]))"
    r"|(?<!no\.)(?<!,)\s[-–—]?(\d{1,4})[-–— ]*$"
)


def printed_numbers(margins: Sequence[Sequence[str]]) -> list[int | None]:
    """Each page's number, from the lines in its margins. A filing stamp's count serves only for want of another."""
    for stamped in (False, True):
        candidates = [
            [
                int(match[match.lastindex or 0])
                for line in lines
                if is_stamp(line) == stamped
                for match in _NUMBER.finditer(line)
            ]
            for lines in margins
        ]
        numbers = _counted(candidates)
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
    if not furniture:
        return
    starts = [0, *(match.end() for match in re.finditer("\f", text))]
    if len(starts) == 1:
        starts += _starts_by_numbers(text, furniture)
    margins: list[list[str]] = [[] for _ in starts]
    page = 0
    for line in furniture:
        while page + 1 < len(starts) and starts[page + 1] <= line.start:
            page += 1
        margins[page].append(line.text)
    numbers = printed_numbers(margins)
    if any(numbers):
        yield from (Part("page", at, at, str(n) if n else None) for at, n in zip(starts, numbers, strict=True))


def _starts_by_numbers(text: str, furniture: Sequence[Line]) -> list[int]:
    """With no form feeds, it takes the text's ends to show whether the numbers head their pages or close them."""
    numbered = [line for line in furniture if _NUMBER.search(line.text)]
    numbered = [line for line in numbered if not is_stamp(line.text)] or numbered
    if not numbered:
        return []
    after_last = len(text[numbered[-1].end :].split()) - sum(
        len(line.text.split()) for line in furniture if line.start > numbered[-1].start
    )
    lines = numbered[:1] + [line for before, line in pairwise(numbered) if line.start - before.end > 40]
    if not after_last:
        return [line.end for line in lines[:-1]]
    lengths = sorted(after.start - line.start for line, after in pairwise(lines))
    # The first number, if it is not in a worded head, must stand where its page would start.
    first = _NUMBER.search(lines[0].text)
    pages_before = int(first[first.lastindex or 0]) - 1 if first else 0
    is_head = any(map(str.isalpha, lines[0].text.replace("Page", "").replace("of", ""))) or (
        bool(lengths) and pages_before < 2 and lines[0].start < (pages_before + 0.2) * lengths[len(lengths) // 2]
    )
    return [line.start for line in lines if line.start] if is_head else []

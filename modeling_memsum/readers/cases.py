"""A file of several cases, such as a research service's download, as a Source for each."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from ..document import Span
from ..errors import InputError
from ..structure.case.case_breaks import split_cases
from .source import Source


def separate_cases(source: Source) -> list[Source]:
    spans = split_cases(source.text)
    return list(_cut(source, spans)) if len(spans) > 1 else [source]


def only_case(cases: list[Source]) -> Source:
    if len(cases) > 1:
        raise InputError(f"this holds several cases ({len(cases)}); `read_cases` and the command line read each")
    if not cases:
        raise InputError("there is no text in it")
    return cases[0]


def _cut(source: Source, spans: list[Span]) -> Iterator[Source]:
    """The file's metadata speaks for no one case. Empty pages stand for those before each, so pages stay the file's."""
    pages_before = 0
    for start, end in spans:
        text, shift = source.text[start:end], pages_before - start
        asides = source.asides[
            bisect_right(source.asides, start, key=lambda span: span[1]) : bisect_left(source.asides, (end,))
        ]
        first, last = (bisect_left(source.parts, edge, key=lambda part: part.start) for edge in (start, end))
        pages = range(pages_before + 1, pages_before + text.rstrip().count("\f") + 2)
        yield Source(
            "\f" * pages_before + text,
            [(max(left, start) + shift, min(right, end) + shift) for left, right in asides],
            warnings=list(source.warnings),
            parts=[p._replace(start=p.start + shift, end=min(p.end, end) + shift) for p in source.parts[first:last]],
            ocr_pages=[page for page in source.ocr_pages if page in pages],
        )
        pages_before += text.count("\f")

"""A file of several cases, such as a research service's download, as a Source for each."""

from ..errors import InputError
from .source import Source


def separate_cases(source: Source) -> list[Source]:
    return [source]


def only_case(cases: list[Source]) -> Source:
    if len(cases) > 1:
        raise InputError(f"this holds several cases ({len(cases)}); `read_cases` and the command line read each")
    if not cases:
        raise InputError("there is no text in it")
    return cases[0]

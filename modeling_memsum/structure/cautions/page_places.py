"""Finds what an order means by "page 5, third full paragraph, last sentence"."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from ...document import Sentence
from ...text.headings import ends_sentence

_T = TypeVar("_T")
_PAGES = re.compile(r"(?i)\b(?:pages?|pp?\.|op\. at) (\d{1,5})(?:(?:[-–]| to | through | and )(\d{1,5})\b)?")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_INDICES = {word: index for index, word in enumerate(_ORDINALS)} | {"last": -1, "final": -1, "penultimate": -2}
_COUNTED = r"(?i)(?<!to[ -])(?<!and )\b({})( full| complete)? {}\b"
_PARAGRAPH, _SENTENCE = (re.compile(_COUNTED.format("|".join(_INDICES), unit)) for unit in ("paragraph", "sentence"))


class Place(NamedTuple):
    sentences: list[Sentence]
    """All that may be meant."""
    page: list[Sentence]
    is_exact: bool = False


def place_in(instruction: str, sentences: Sequence[Sentence]) -> Place:
    """Where courts count in two ways, both are taken."""
    named = [range(int(first), int(last or first) + 1) for first, last in _PAGES.findall(instruction)]
    page = [s for s in sentences if any(number in pages for number in printed_pages(s) for pages in named)]
    if not page or not (counted := _PARAGRAPH.search(instruction)):
        return Place(page, page)
    opening = named[0].start
    starts = {sentence.start for sentence in page if opening in printed_pages(sentence)}
    paragraphs = [p for p in paragraphs_of(sentences) if _is_prose(p) and any(s.start in starts for s in p)]
    begun = [p for p in paragraphs if printed_pages(p[0])[:1] == range(opening, opening + 1)]
    whole = [p for p in begun if printed_pages(p[-1])[-1:] == range(opening, opening + 1)]
    meant = _counted(counted[1], [begun, whole] if counted[2] else [begun, paragraphs])
    found, is_exact = [sentence for paragraph in meant for sentence in paragraph], len(meant) == 1
    if counted := _SENTENCE.search(instruction):
        prose = [[sentence for sentence in paragraph if sentence.selectable] for paragraph in meant]
        found = _counted(counted[1], [*meant, *prose])
        is_exact = sum(sentence.selectable for sentence in found) == 1
    elif "sentence" in instruction:
        is_exact = False
    return Place(found or page, page, is_exact and bool(found))


def paragraphs_of(sentences: Sequence[Sentence]) -> list[list[Sentence]]:
    paragraphs: list[list[Sentence]] = []
    for sentence in sentences:
        if sentence.starts_paragraph or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(sentence)
    return paragraphs


def _is_prose(paragraph: list[Sentence]) -> bool:
    return any(sentence.selectable and ends_sentence(sentence.text) for sentence in paragraph)


def _counted(ordinal: str, series: Sequence[Sequence[_T]]) -> list[_T]:
    index = _INDICES[ordinal.lower()]
    found = [each[index] for each in series if -len(each) <= index < len(each)]
    return list({id(each): each for each in found}.values())


def printed_pages(sentence: Sentence) -> range:
    """The file's own pages will not do, since an order that stands first puts them off."""
    first, _, last = (sentence.pin or "").partition("-")
    if not first.isdecimal():
        return range(0)
    return range(int(first), int(first[: max(0, len(first) - len(last))] + last) + 1)

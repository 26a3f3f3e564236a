"""Lays out a whole document for the report: each opinion's clean paragraphs, and all that was set apart from them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from ...document import Document, Opinion, Sentence

_LONGEST_HEADING = 100
_HEAD_LETTERS = range(8, 80)  # Longer than "Ibid.", and shorter than a note.
_BREAK = re.compile(r"\n[^\S\n]*\n|\f|^[—_-]{4,}", re.M)
_WORD = re.compile(r"[^\W\d_]{2}")
_NOT_LETTERS = re.compile(r"[\W\d_]+")


@dataclass(slots=True)
class Paragraph:
    sentences: list[tuple[int, Sentence]] = field(default_factory=list)
    """With their positions in the opinion."""

    @property
    def is_heading(self) -> bool:
        (_, first), *others = self.sentences
        is_short = not others and not first.selectable and len(first.text) <= _LONGEST_HEADING
        return is_short and (len(first.text) <= 5 or not first.text.endswith((".", ",", ";", ":")))


def paragraphs(opinion: Opinion) -> list[Paragraph]:
    found: list[Paragraph] = []
    for position, sentence in enumerate(opinion.sentences):
        if sentence.starts_paragraph or not found:
            found.append(Paragraph())
        found[-1].sentences.append((position, sentence))
    return found


def between_opinions(text: str, document: Document) -> list[list[str]]:
    """The paragraphs before the first opinion, and after each: caption, syllabus, bylines, notes and appendices."""
    edges = [edge for opinion in document.opinions for edge in _edges(opinion)]
    bounds = [0, *edges, len(text)]
    return [_blocks(text[start:end]) for start, end in zip(bounds[::2], bounds[1::2], strict=True)]


def within_opinion(text: str, opinion: Opinion) -> list[str]:
    """The footnotes and other matter that stood between an opinion's sentences, or in the middle of one."""
    found: list[str] = []
    for sentence, following in pairwise([*opinion.sentences, None]):
        if sentence and sentence.end is not None:
            found += _blocks("\n".join(_interruptions(text[sentence.start : sentence.end], sentence.text)))
            found += _blocks(text[sentence.end : following.start]) if following else []
    letters = [_NOT_LETTERS.sub("", block) for block in found]
    running_heads = {line for line, count in Counter(letters).items() if count > 2 and len(line) in _HEAD_LETTERS}
    return [block for block, line in zip(found, letters, strict=True) if line not in running_heads]


def _interruptions(original: str, clean: str) -> Iterator[str]:
    if len(original) > len(clean):
        letters = _NOT_LETTERS.sub("", clean)
        for line in original.splitlines()[1:-1]:
            yield "" if _NOT_LETTERS.sub("", line) in letters else line


def _edges(opinion: Opinion) -> tuple[int, int]:
    return opinion.sentences[0].start or 0, opinion.sentences[-1].end or 0


def _blocks(text: str) -> list[str]:
    return [block for block in _BREAK.split(text) if _WORD.search(block)]

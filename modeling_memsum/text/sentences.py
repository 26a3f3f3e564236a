"""Splits clean prose into sentences, minding its layout: headings stand alone, and quotations follow their lead-in."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from ..document import Part, Sentence, Span
from .blocks import is_row
from .boundaries import cannot_end_with, find_sentence_ends
from .capitals import with_case
from .cleaning import clean
from .fragments import is_citation, is_whole, says_something
from .headings import (
    LONGEST_HEADING,
    ends_sentence,
    find_run_in_heading,
    is_heading,
    is_numbered,
    is_numeral,
    is_title,
    leads_in,
    runs_on,
)
from .prose import Prose

_LIGATURE = re.compile("[ﬀ-ﬆ]")


def split_sentences(text: str) -> list[Sentence]:
    """Cleans and splits one stretch of prose, such as a syllabus."""
    prose = clean(text)
    return sentences_in(prose, (0, len(prose.text)), page_ends(text))


def as_sentences(texts: Sequence[str], paragraph_starts: Sequence[int] | None = None) -> list[Sentence]:
    """Wraps sentences that someone else has split. They may be lower-cased or unpunctuated."""
    sentences = [Sentence(text, selectable=says_something(text)) for text in texts]
    for index in paragraph_starts or ():
        sentences[index].starts_paragraph = True
    return _with_a_choice(sentences)


def page_ends(text: str) -> list[int]:
    return [match.start() for match in re.finditer("\f", text)]


def page_at(offset: int, ends: Sequence[int]) -> int | None:
    return bisect_right(ends, offset) + 1 if ends else None


def sentences_in(prose: Prose, span: Span, ends: Sequence[int], skipped: Sequence[Span] = ()) -> list[Sentence]:
    """The sentences in a span of the prose. They run on past the `skipped` spans."""
    gaps = [(start, end + (prose.text[end : end + 1].isspace())) for start, end in skipped]
    kept = Prose(prose.text[slice(*span)], np.arange(*span, dtype=np.int32))
    kept = kept.without((max(0, start - span[0]), end - span[0]) for start, end in gaps)
    text, places = kept.text.rstrip(), kept.offsets
    offsets = prose.offsets[places] if skipped else prose.offsets[slice(*span)]
    flat, cased = text.replace("\n", " "), with_case(text)
    judged = flat if cased is text else cased.replace("\n", " ")
    has_ligatures = not flat.isascii() and any(ligature in flat for ligature in "ﬀﬁﬂﬃﬄﬅﬆ")
    sentences: list[Sentence] = []
    for start, end, heading in _sentence_spans(cased, judged):
        words = flat[start:end]
        if has_ligatures:
            words = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), words)
        first = offsets.item(start)
        starts_paragraph = not sentences or text[start - 1] == "\n"
        selectable = not heading and is_whole(shown := judged[start:end]) and says_something(shown)
        pin = prose.pins.at(places.item(start), places.item(end - 1), span[0]) if prose.pins else None
        sentences.append(
            Sentence(words, first, offsets.item(end - 1) + 1, page_at(first, ends), starts_paragraph, selectable, pin)
        )
    return _with_a_choice(sentences)


def headings_in(sentences: Sequence[Sentence]) -> list[Part]:
    """The sentences that are headings, each a paragraph of its own."""
    return [
        Part("heading", sentence.start or 0, sentence.end or 0)
        for sentence, after in pairwise(sentences)
        if not sentence.selectable
        and sentence.starts_paragraph
        and after.starts_paragraph
        and is_heading(sentence.text, after.text)
        and not is_row(sentence.text)
        and (is_numbered(sentence.text) or not is_citation(sentence.text) or is_numeral(sentence.text))
    ]


def _with_a_choice(sentences: list[Sentence]) -> list[Sentence]:
    """An opinion of nothing but fragments still gets a summary."""
    if not any(sentence.selectable for sentence in sentences):
        worded = [sentence for sentence in sentences if sentence.text.strip()]
        for sentence in [sentence for sentence in worded if says_something(sentence.text)] or worded:
            sentence.selectable = True
    return sentences


def _sentence_spans(text: str, flat: str) -> Iterator[tuple[int, int, bool]]:
    for start, end, heading in _passages(text):
        if heading:
            yield start, end, True
            continue
        for stop in [*find_sentence_ends(flat, start, end), end]:
            if heading_end := find_run_in_heading(flat, start, stop):
                yield start, heading_end, True
                start = heading_end + 1
            yield start, stop, False
            start = stop + 1


def _passages(text: str) -> Iterator[tuple[int, int, bool]]:
    """Headings, and runs of paragraphs that no sentence leaves: a block quotation runs on from its lead-in."""
    paragraphs = text.split("\n")
    start = end = 0
    for paragraph, following in zip(paragraphs, [*paragraphs[1:], ""], strict=True):
        opens = start == end
        end += len(paragraph)
        # A long heading can be set on several lines.
        words = paragraph if opens else text[start:end].replace("\n", " ") if end - start < LONGEST_HEADING else ""
        heading = bool(words) and (opens or is_numbered(words) or is_title(words)) and is_heading(words, following)
        if paragraph and is_row(paragraph) and not runs_on(following):
            if not opens:
                yield start, end - len(paragraph) - 1, False
            start, heading = end - len(paragraph), True
        if heading or not following or _closes_passage(paragraph, following):
            if end > start:
                yield start, end, heading
            start = end + 1
        end += 1


def _closes_passage(paragraph: str, following: str) -> bool:
    if is_numeral(following) and following[0].isalpha() and paragraph[-1:] != ":":
        return True
    if (
        following.isupper()
        and following[-1].isalpha()
        and paragraph[-1:].isalnum()
        and len(following) > 4
        and not leads_in(paragraph)
    ):
        return True
    if not paragraph.strip(". …") and len(paragraph) > 4:
        return False  # a quotation's omitted paragraphs
    if not ends_sentence(paragraph) or cannot_end_with(paragraph[-12:].rpartition(" ")[2]):
        return False
    if following[0].isdigit() or following[0] in "(§":
        return not paragraph.endswith(("U. S.", "U.S.", "U. S. C.", "U.S.C.", "No.", "Stat."))
    return not runs_on(following)

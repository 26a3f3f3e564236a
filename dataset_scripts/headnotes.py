"""A publisher's headnotes or a court's syllabus, as a reference summary that is not also in the input."""

import re
from collections.abc import Sequence
from itertools import groupby

from modeling_memsum.document import Opinion
from modeling_memsum.readers import Source
from modeling_memsum.text.sentences import split_sentences

from .quotations.runs import runs_of

_EDITORS_NOTE = re.compile(r"\[Ed\. ?Note[^\]]*\]?")
_NUMBER = re.compile(r"^\(?\d{1,2}[.)] ")
_TOPIC_DASH = re.compile("—|--| [-–] ")
_LONGEST_CAPTION = 25
"""Sentences. A copy of the summary that starts later is the opinion's own words."""


def tagged_headnotes(source: Source) -> list[str]:
    """From the parts that the markup calls a syllabus, or else headnotes."""
    marks = [(part.start, part.end) for part in source.parts if part.role in ("page", "call")]
    for wanted in ("syllabus", "headnotes"):
        parts = [_without(source.text, part.start, part.end, marks) for part in source.parts if part.role == wanted]
        if sentences := headnote_sentences("\n\n".join(dict.fromkeys(parts))):
            return sentences
    return []


def headnote_sentences(text: str) -> list[str]:
    """Without numbers, editors' notes and topic lines such as "Contracts — Fraud — Remedies"."""
    paragraphs = [_NUMBER.sub("", paragraph.strip()) for paragraph in re.split(r"\n\s*\n", _EDITORS_NOTE.sub("", text))]
    prose = "\n\n".join(paragraph for paragraph in paragraphs if not _is_topic_line(paragraph))
    return [sentence.text for sentence in split_sentences(prose) if not _is_topic_line(sentence.text)]


def remove_printed_copy(opinion: Opinion, summary: Sequence[str]) -> None:
    """Some courts print the summary above the opinion, with nothing to mark it. Drop it and the caption before it."""
    wanted = set(runs_of(summary).hashes.tolist())
    head = opinion.sentences[:-1][: _LONGEST_CAPTION + len(summary)]
    shared = [wanted.intersection(runs_of([sentence.text]).hashes.tolist()) for sentence in head]
    end = 0
    for _, stretch in groupby(shared, key=bool):
        sentences = list(stretch)
        end += len(sentences)
        if len(set().union(*sentences)) > 0.8 * len(wanted):
            opinion.sentences = opinion.sentences[end:]
            return


def _is_topic_line(text: str) -> bool:
    words = re.findall(r"[^\W\d]{4,}", text)
    capitalised = sum(not word.islower() for word in words)
    return capitalised >= (0.6 if _TOPIC_DASH.search(text) else 1) * len(words)


def _without(text: str, start: int, end: int, marks: list[tuple[int, int]]) -> str:
    cuts = [start, *(offset for mark in marks if start <= mark[0] < end for offset in mark), end]
    return "".join(text[first:last] for first, last in zip(cuts[::2], cuts[1::2], strict=True))

"""Splits clean prose into sentences: nupunkt's boundaries, corrected by the layout and by legal usage."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence

import nupunkt

from .cleaning import clean
from .document import Sentence, Span
from .fragments import is_whole, says_something
from .headings import ends_sentence, is_heading, is_numeral
from .prose import Prose

_NEVER_LAST = frozenset(
    "v. vs. Mr. Mrs. Ms. Dr. Messrs. Nos. e.g. i.e. E.g. Cf. cf. viz. St. Ft. Mt. Pp. pp. p. Art. Sec. SEC. Secs. "
    "ch. cl. subd. Hon. rel.".split()
)
_LABEL = re.compile(r"[\"“'‘(]*(?:(?:SEC|Sec|Section|SECTION|ART|Art|§)\.? ?)?(?:\d{1,4}|[A-Za-z]|[IVX]{1,5})\)?\.")
_LIGATURE = re.compile("[ﬀ-ﬆ]")
_OPENERS = "\"'“‘([. "


def split_sentences(text: str) -> list[Sentence]:
    """Cleans and splits one stretch of prose, such as a syllabus."""
    prose = clean(text)
    return sentences_in(prose, (0, len(prose.text)), page_ends(text))


def as_sentences(texts: Sequence[str]) -> list[Sentence]:
    """Wraps sentences that someone else has split. They may be lower-cased or unpunctuated."""
    return _with_a_choice([Sentence(text, selectable=says_something(text)) for text in texts])


def page_ends(text: str) -> list[int]:
    return [match.start() for match in re.finditer("\f", text)]


def page_at(offset: int, ends: Sequence[int]) -> int | None:
    return bisect_right(ends, offset) + 1 if ends else None


def sentences_in(prose: Prose, span: Span, ends: Sequence[int]) -> list[Sentence]:
    text = prose.text[span[0] : span[1]]
    offsets = prose.offsets[span[0] : span[1]]
    flat = text.replace("\n", " ")
    has_ligatures = any(ligature in flat for ligature in "ﬀﬁﬂﬃﬄﬅﬆ")
    sentences = []
    for start, end, heading in _sentence_spans(text, flat):
        words = flat[start:end]
        if has_ligatures:
            words = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), words)
        first = offsets.item(start)
        starts_paragraph = not sentences or text[start - 1] == "\n"
        selectable = not heading and is_whole(words) and says_something(words)
        sentences.append(
            Sentence(words, first, offsets.item(end - 1) + 1, page_at(first, ends), starts_paragraph, selectable)
        )
    return _with_a_choice(sentences)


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
        first = start
        for _, stop in list(nupunkt.load("default").span_tokenize(flat[start:end]))[:-1]:
            stop += start
            if flat[stop] == " " and _is_boundary(flat, first, stop):
                yield first, stop, False
                first = stop + 1
        yield first, end, False


def _passages(text: str) -> Iterator[tuple[int, int, bool]]:
    """Headings, and runs of paragraphs that no sentence leaves: a block quotation runs on from its lead-in."""
    paragraphs = text.split("\n")
    start = end = 0
    for paragraph, following in zip(paragraphs, [*paragraphs[1:], ""], strict=True):
        opens = start == end
        end += len(paragraph)
        heading = opens and bool(paragraph) and is_heading(paragraph, following)
        if heading or not following or _closes_passage(paragraph, following):
            if end > start:
                yield start, end, heading
            start = end + 1
        end += 1


def _closes_passage(paragraph: str, following: str) -> bool:
    if is_numeral(following) and following[0].isalpha():
        return True
    if not ends_sentence(paragraph) or paragraph[-12:].rpartition(" ")[2] in _NEVER_LAST:
        return False
    if following[0].isdigit() or following[0] in "(§":
        return not paragraph.endswith(("U. S.", "U.S.", "U. S. C.", "U.S.C.", "No.", "Stat."))
    return not following[0].islower()


def _is_boundary(text: str, start: int, stop: int) -> bool:
    last = text[max(start, stop - 16) : stop]
    if last.rpartition(" ")[2].lstrip("(") in _NEVER_LAST or text[stop + 1] in ",;:)":
        return False
    if text[stop + 1 : stop + 12].lstrip(_OPENERS)[:1].islower() and text[stop + 1] != "(":
        return False
    if last.endswith((". . .", "...", "…")):
        return last.endswith((". . . .", "....")) and stop - start > 12
    return stop - start > 16 or not _LABEL.fullmatch(last)

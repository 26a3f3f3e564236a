"""Splits a court document into its opinions, and sets apart all that is not opinion."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Any

from ..document import Document, Kind, Opinion, Part, Span
from ..text.cleaning import clean
from ..text.headings import is_title
from ..text.sentences import page_at, page_ends, sentences_in
from .bylines import Byline, find_bylines
from .extent import end_of_prose, find_concurrences, find_signer, first_prose, paragraphs_in, skip_front_matter
from .judges import authors_of
from .matter import COURT, is_front_matter
from .openings import SEPARATE, SYLLABUS, find_openings, has_preface, has_syllabus, kind_by_own_words, with_limits
from .titles import find_title

_HOUSEKEEPING = re.compile(r"\bORDER (?:(?:MODIFYING|CERTIFYING)\s(?:THE )?OPINION|[A-Z ,\n]{0,80}PUBLICATION)")
_ANNEX = re.compile(r"\n(?:CERTIFICATE OF (?:SERVICE|MAILING)|Certificate of Service|Reporter[’']s Note)\n")
_DEEPEST_COURT_NAME = 20


@dataclass(slots=True)
class _Part:
    """An opinion's place in the clean prose."""

    opening: int
    """Its caption or byline."""
    start: int
    end: int
    limit: int
    """The end of the notes and appendices that follow its prose."""
    kind: Kind = "opinion"
    authors: list[str] = field(default_factory=list)


def parse_document(
    text: str, asides: Sequence[Span] = (), tagged: Sequence[Part] = (), stated: Mapping[str, Any] | None = None
) -> Document:
    """A form feed in `text` ends a page. `asides` are spans that a reader knows not to be prose."""
    prose, ends = clean(text, asides), page_ends(text)
    if not prose.text:
        return Document([])
    parts = [part for paper in _papers(prose.text) for part in _parts(prose.text, *paper)]
    parts = parts or [_Part(0, 0, len(prose.text), len(prose.text))]
    if parts[0].kind == "opinion" and any(part.kind in SEPARATE for part in parts):
        parts[0].kind = "majority"
    opinions = []
    for part in parts:
        opinion = Opinion(sentences_in(prose, (part.start, part.end), ends), part.kind, part.authors)
        if ends:
            opinion.first_page = page_at(prose.offsets.item(part.opening), ends)
            # Notes and pictures can fill pages of their own, up to the one where the next opinion opens.
            last = len(text.rstrip()) - 1
            if part.limit < len(prose.text):
                last = text.rfind("\f", 0, prose.offsets.item(part.limit)) - 1
            opinion.last_page = page_at(max(last, (opinion.sentences[-1].end or 0) - 1), ends)
        opinions.append(opinion)
    syllabus = _syllabus(prose.text, parts[0].opening)
    span = syllabus and (prose.offsets.item(syllabus[0]), prose.offsets.item(syllabus[1] - 1) + 1)
    return Document(opinions, (stated or {}).get("title") or find_title(prose.text[: parts[0].start]), span)


def _papers(text: str) -> list[Span]:
    """One file may bind several papers, each under the court's caption: a syllabus, opinions, an order to publish."""
    starts = [0]
    for start, end in islice(paragraphs_in(text, 0, len(text)), _DEEPEST_COURT_NAME):
        if end - start < 100 and COURT.search(text, start, end) and is_title(text[start:end]):
            repeats = re.compile(rf"\n{re.escape(text[start:end][:40])}[^\n]{{0,200}}\n").finditer(text, end)
            starts += [match.start() + 1 for match in repeats if _opens_caption(text, match.end())]
            break
    papers = [(start, _before_annex(text, start, end)) for start, end in pairwise([*starts, len(text)])]
    opinions = [paper for paper in papers if not _HOUSEKEEPING.search(text, paper[0], min(paper[1], paper[0] + 1500))]
    if len(opinions) > 1 and _is_syllabus_of(text, opinions[0], opinions[1]):
        del opinions[0]
    return (
        opinions if opinions == papers or any(first_prose(text, *paper) is not None for paper in opinions) else papers
    )


def _opens_caption(text: str, start: int) -> bool:
    following = [
        text[opening:end] for opening, end in islice(paragraphs_in(text, start, min(len(text), start + 2000)), 12)
    ]
    return bool(following) and not following[0][0].islower() and sum(map(is_front_matter, following)) > 1


def _before_annex(text: str, start: int, end: int) -> int:
    annex = _ANNEX.search(text, max(start, (start + end) // 2 - 1500, end - 3000), end)
    return annex.start() + 1 if annex and not any(find_bylines(text, annex.end(), end)) else end


def _is_syllabus_of(text: str, paper: Span, following: Span) -> bool:
    if not has_syllabus(text, *paper) or any(byline.form != "notice" for byline in find_openings(text, *paper)):
        return False
    return not any(byline.kind in SEPARATE for byline in find_openings(text, *following)[:1])


def _parts(text: str, start: int, end: int) -> Iterator[_Part]:
    bylines = with_limits(find_openings(text, start, end), end)
    if not bylines or not has_preface(text, start, *bylines[0]):
        yield from _unsigned(text, start, bylines[0][0].start if bylines else end)
    elif start and first_prose(text, start, bylines[0][0].start) is None:
        bylines[0][0].start = start  # its caption may fill a page
    for byline, limit in bylines:
        yield from _signed(text, byline, limit)


def _signed(text: str, byline: Byline, limit: int) -> Iterator[_Part]:
    start = byline.end + (text[byline.end : byline.end + 1] in (" ", "\n"))
    following = text[start : min(limit, start + 600)].partition("\n")[0]
    if byline.form == "notice" or (
        text[start - 1] == "\n" and following and is_front_matter(following) and not is_title(following)
    ):
        start = skip_front_matter(text, start, limit)
    yield from _closed(text, _Part(byline.start, start, limit, limit, byline.kind, byline.authors))


def _unsigned(text: str, opening: int, limit: int) -> Iterator[_Part]:
    if first_prose(text, opening, limit) is not None:
        start = skip_front_matter(text, opening, limit)
        yield from _closed(text, _Part(start, start, limit, limit))


def _closed(text: str, part: _Part) -> Iterator[_Part]:
    """The part less what closes it, then any opinions without a byline that follow the judges' signatures."""
    limit = part.limit
    while True:
        signatures = find_concurrences(text, part.start, limit)
        part.end = end_of_prose(text, part.start, signatures or limit)
        following = _prose_after(text, signatures, limit)
        part.limit = following or limit
        if part.kind == "opinion":
            part.kind = kind_by_own_words(text, part.start, part.end)
        if part.kind == "opinion" and signatures and "concur" in text[signatures : signatures + 160].lower():
            part.kind = "majority"
        if not part.authors and part.kind != "per-curiam" and (signer := find_signer(text, part.end, part.limit)):
            part.authors = authors_of(signer)
        if text[part.start : part.end].strip():
            yield part
        if following is None:
            return
        part = _Part(following, following, limit, limit)


def _prose_after(text: str, signatures: int | None, limit: int) -> int | None:
    while signatures:
        more = find_concurrences(text, signatures + 1, limit)
        if prose := first_prose(text, signatures, end_of_prose(text, signatures, more or limit)):
            return prose
        signatures = more
    return None


def _syllabus(text: str, end: int) -> Span | None:
    heading = SYLLABUS.search(text, 0, end)
    start = first_prose(text, heading.end() if heading else 0, end)
    return None if start is None else (start, end - 1)

"""Splits a court document into its opinions, and sets apart all that is not opinion."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise

from .bylines import Byline, find_bylines
from .cleaning import clean
from .document import Document, Kind, Opinion, Span
from .headings import is_title
from .judges import CHIEF_JUSTICE, authors_of
from .matter import (
    COURT,
    end_of_prose,
    find_concurrences,
    find_opener,
    find_signer,
    first_prose,
    is_front_matter,
    paragraphs_in,
    skip_front_matter,
)
from .sentences import page_at, page_ends, sentences_in
from .titles import find_title

_SEPARATE = ("concurrence", "dissent", "concurrence-dissent", "statement")
_SYLLABUS = re.compile(r"^(?i:syllabus(?: by the court)?|headnotes?)\b\W{0,3}(?:\n|(?<=Syllabus ))", re.M)
_HOUSEKEEPING = re.compile(r"\bORDER (?:MODIFYING|CERTIFYING|[A-Z ,\n]{0,80}PUBLICATION)")
_ANNEX = re.compile(r"\n(?:CERTIFICATE OF (?:SERVICE|MAILING)|Certificate of Service|Reporter[’']s Note)\n")
_I_DISSENT = re.compile(
    r"\b(?:I|[Ww]e),? (?:(?:respectfully|therefore|must|accordingly),? ){0,3}dissent\b(?![^.]{0,80}\.?[”\"])"
)
_I_CONCUR = re.compile(
    r"\bI,? (?:(?:respectfully|therefore|fully|specially),? ){0,3}(?:concur\b(?!:)|join the (?:majority|[Cc]ourt))"
)
_CO_SIGNS = re.compile(r"(?i:i concur:|we concur:(?:\n.{0,60})?)[\n_]*$")
_TRIED_BELOW = re.compile(r"(?i:appeals? from|on appeal).*(?:\n.*)?$")
_LONGEST_HEADINGS = 300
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


def parse_document(text: str, asides: Sequence[Span] = ()) -> Document:
    """A form feed in `text` ends a page. `asides` are spans that a reader knows not to be prose."""
    prose, ends = clean(text, asides), page_ends(text)
    if not prose.text:
        return Document([])
    parts = [part for paper in _papers(prose.text) for part in _parts(prose.text, *paper)]
    parts = parts or [_Part(0, 0, len(prose.text), len(prose.text))]
    if parts[0].kind == "opinion" and any(part.kind in _SEPARATE for part in parts):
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
            opinion.last_page = page_at(max(last, prose.offsets.item(part.end - 1)), ends)
        opinions.append(opinion)
    syllabus = _syllabus(prose.text, parts[0].opening)
    span = syllabus and (prose.offsets.item(syllabus[0]), prose.offsets.item(syllabus[1] - 1) + 1)
    return Document(opinions, find_title(prose.text[: parts[0].start]), span)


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
    if len(opinions) > 1 and _is_only_syllabus(text, *opinions[0]):
        del opinions[0]
    return opinions if any(first_prose(text, *paper) is not None for paper in opinions) else papers


def _opens_caption(text: str, start: int) -> bool:
    following = [
        text[opening:end] for opening, end in islice(paragraphs_in(text, start, min(len(text), start + 2000)), 12)
    ]
    return bool(following) and not following[0][0].islower() and sum(map(is_front_matter, following)) > 1


def _before_annex(text: str, start: int, end: int) -> int:
    annex = _ANNEX.search(text, max(start, (start + end) // 2 - 1500, end - 3000), end)
    return annex.start() + 1 if annex and not any(find_bylines(text, annex.end(), end)) else end


def _is_only_syllabus(text: str, start: int, end: int) -> bool:
    has_heading = (
        _SYLLABUS.search(text, start, min(end, start + 3000)) is not None or text.find("\nHeld:", start, end) >= 0
    )
    return has_heading and not any(byline.form == "firm" for byline in find_bylines(text, start, end))


def _parts(text: str, start: int, end: int) -> Iterator[_Part]:
    bylines = _opening_bylines(text, start, end)
    first = bylines[0] if bylines else None
    if not first or first.kind in _SEPARATE or not _is_preface(text, start, first.start):
        yield from _unsigned(text, start, first.start if first else end)
    for byline, limit in zip(bylines, [*(byline.start for byline in bylines[1:]), end][: len(bylines)], strict=True):
        opening = (
            start if start and byline is first and first_prose(text, start, byline.start) is None else byline.start
        )
        yield from _signed(text, replace(byline, start=opening), limit)


def _opening_bylines(text: str, start: int, end: int) -> list[Byline]:
    """Those bylines that open an opinion: not signatures, votes, running heads or notices of what is to come."""
    found = list(find_bylines(text, start, end))
    chosen: list[Byline] = []
    heading = None
    for byline, limit in zip(found, [*(byline.start for byline in found[1:]), end][: len(found)], strict=True):
        if heading and byline.form == "name" and byline.start <= heading.end + 1 and _may_announce(heading, byline):
            byline = replace(byline, start=heading.start, kind=heading.kind, form="firm")
        body = first_prose(text, byline.end, end_of_prose(text, byline.end, limit))
        heading = byline if body is None and byline.form == "notice" else None
        if body is None and (
            byline.form != "firm" or text[byline.end : limit].strip()[:1] == "" or limit < end or chosen
        ):
            continue
        if byline.form == "name" and not _is_more_than_signature(text, byline, (start, limit), body or 0, chosen):
            continue
        if chosen and _is_announcement(chosen, byline):
            if chosen[0].kind in ("majority", "plurality") and byline.kind == "opinion":
                byline.kind = chosen[0].kind
            chosen.clear()
        elif chosen and _belongs_to(text, chosen[-1], byline):
            continue
        chosen.append(byline)
    return chosen


def _is_more_than_signature(text: str, name: Byline, span: Span, body: int, chosen: list[Byline]) -> bool:
    """A bare name opens an opinion if prose follows closely, and either none came before or it speaks for itself."""
    between = text[name.end : min(body, name.end + _LONGEST_HEADINGS)].split("\n")
    before = text[max(span[0], name.start - _LONGEST_HEADINGS) : name.start].removesuffix("\n")
    if body - name.end > _LONGEST_HEADINGS or _CO_SIGNS.search(before):
        return False
    if any(is_front_matter(line) and not line.isupper() for line in between if line.strip()):
        return False
    in_capitals, close = text[name.start : name.start + 3].isupper(), text[name.end - 1]
    if name.kind == "opinion" and (in_capitals or close in ".:"):
        name.kind = _kind_by_own_words(text, body, end_of_prose(text, body, span[1]))
        if name.kind != "opinion":
            return True
    if any(byline.form != "notice" for byline in chosen):
        return text.startswith(("MR", "JUSTICE", "CHIEF", "THE CHIEF"), name.start)
    if not in_capitals and close not in ".:" and _TRIED_BELOW.search(before):
        return False
    prose = first_prose(text, span[0], name.start)
    is_early = prose is None or close == ":" or name.start - prose < 2 * (span[1] - name.end)
    return is_early and _is_preface(text, span[0], name.start)


def _is_announcement(earlier: list[Byline], lead: Byline) -> bool:
    """True if all the earlier bylines only gave notice of the opinions, which begin with this one."""
    if any(byline.form != "notice" for byline in earlier) or (lead.form == "notice" and not lead.authors):
        return False
    if lead.kind in _SEPARATE:
        return (
            lead.form == "firm"
            and len(earlier) == 1
            and (earlier[0].kind, earlier[0].authors) == (lead.kind, lead.authors)
        )
    return earlier[0].kind in _SEPARATE or _may_announce(earlier[0], lead)


def _may_announce(notice: Byline, byline: Byline) -> bool:
    surnames = [{author.split()[-1] for author in each.authors if author != CHIEF_JUSTICE} for each in (notice, byline)]
    return not surnames[0] or bool(surnames[0] & surnames[1])


def _belongs_to(text: str, current: Byline, byline: Byline) -> bool:
    """True for a running head that was left in the text, and for a sentence that tells who wrote another opinion."""
    if byline.kind not in _SEPARATE and byline.form == "notice" and not byline.authors:
        return True
    if byline.kind in ("majority", "plurality") and text[byline.end : byline.end + 1] == " ":
        return current.kind not in _SEPARATE
    is_head = byline.form != "firm" or text[byline.end - 1] not in ".:"
    return is_head and byline.authors == current.authors and byline.kind in (current.kind, "opinion")


def _is_preface(text: str, start: int, end: int) -> bool:
    """True if what precedes a lead opinion's byline can be set apart: any prose in it stands under a caption."""
    prose = first_prose(text, start, end)
    if prose is None or _SYLLABUS.search(text, start, end) or text.find("Held", start, end) >= 0:
        return True
    caption = [text[opening:stop] for opening, stop in paragraphs_in(text, start, prose)] or [text[start : start + 50]]
    return any(is_front_matter(line) and (prose > start or is_title(line)) for line in caption)


def _signed(text: str, byline: Byline, limit: int) -> Iterator[_Part]:
    start = byline.end + (text[byline.end : byline.end + 1] in (" ", "\n"))
    following = text[start : min(limit, start + _LONGEST_HEADINGS)].partition("\n")[0]
    if byline.form == "notice" or (
        text[start - 1] == "\n" and following and is_front_matter(following) and not is_title(following)
    ):
        start = skip_front_matter(text, find_opener(text, start, limit) or start, limit)
    yield from _closed(text, _Part(byline.start, start, limit, limit, byline.kind, byline.authors))


def _unsigned(text: str, opening: int, limit: int) -> Iterator[_Part]:
    if first_prose(text, opening, limit) is not None:
        start = skip_front_matter(text, find_opener(text, opening, limit) or opening, limit)
        yield from _closed(text, _Part(start, start, limit, limit))


def _closed(text: str, part: _Part) -> Iterator[_Part]:
    """The part less what closes it, then any opinions without a byline that follow the judges' signatures."""
    limit = part.limit
    while True:
        signatures = find_concurrences(text, part.start, limit)
        part.end = end_of_prose(text, part.start, signatures or limit)
        following = None
        if signatures:
            next_signatures = find_concurrences(text, min(limit, signatures + 1), limit)
            following = first_prose(text, signatures, end_of_prose(text, signatures, next_signatures or limit))
        part.limit = following or limit
        if part.kind == "opinion":
            part.kind = _kind_by_own_words(text, part.start, part.end)
        if part.kind == "opinion" and signatures and "concur" in text[signatures : signatures + 160].lower():
            part.kind = "majority"
        if not part.authors and part.kind != "per-curiam" and (signer := find_signer(text, part.end, part.limit)):
            part.authors = authors_of(signer)
        if part.end > part.start:
            yield part
        if following is None:
            return
        part = _Part(following, following, limit, limit)


def _kind_by_own_words(text: str, start: int, end: int) -> Kind:
    """By an "I respectfully dissent" or "I concur" at either end of the opinion."""
    edges = text[start : min(end, start + 400)] + "\n" + text[max(start, end - 300) : end]
    if "dissent" not in edges and "I " not in edges:
        return "opinion"
    concurs, dissents = _I_CONCUR.search(edges), _I_DISSENT.search(edges)
    if concurs and dissents:
        return "concurrence-dissent"
    return "dissent" if dissents else "concurrence" if concurs else "opinion"


def _syllabus(text: str, end: int) -> Span | None:
    heading = _SYLLABUS.search(text, 0, end)
    start = first_prose(text, heading.end() if heading else 0, end)
    return None if start is None else (start, end - 1)

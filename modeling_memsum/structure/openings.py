"""Decides which bylines open an opinion, and which are signatures, votes, running heads or advance notice."""

import re
from dataclasses import replace

from ..document import Kind, Span
from ..text.headings import is_title
from .bylines import Byline, find_bylines, kind_of_vote
from .extent import end_of_prose, first_prose, paragraphs_in
from .judges import CHIEF_JUSTICE
from .matter import is_front_matter

SEPARATE: tuple[Kind, ...] = ("concurrence", "dissent", "concurrence-dissent", "statement")
SYLLABUS = re.compile(r"^(?i:syllabus(?: by the court)?|headnotes?)\b\W{0,3}(?:\n|(?<=Syllabus ))", re.M)

_I_DISSENT = re.compile(
    r"\b(?:I|[Ww]e),? (?:(?:respectfully|therefore|must|accordingly),? ){0,3}dissent\b(?![^.]{0,80}\.?[”\"])"
)
_I_CONCUR = re.compile(
    r"\bI,? (?:(?:respectfully|therefore|fully|specially),? ){0,3}"
    r"(?:concur\b(?!:|.{0,40}(?i:magistrate|recommend))|join the (?:majority|[Cc]ourt))"
)
_CO_SIGNS = re.compile(r"(?i:i concur:|we concur:(?:\n.{0,60})?)[\n_]*$")
_CLOSES = re.compile(r"(?i:so ordered|\nwe concur|\ndated\b|/s/)")
_TRIED_BELOW = re.compile(r"(?i:appeals? from|on appeal).*(?:\n.*)?$")
_NEARBY = 300
_MOST_WES = 8
"""A synopsis may say "we" a few times. Only an opinion says it more often."""


def find_openings(text: str, start: int, end: int) -> list[Byline]:
    found = list(find_bylines(text, start, end))
    chosen: list[Byline] = []
    heading = None
    for byline, limit in with_limits(found, end):
        if heading and byline.form == "name" and byline.start <= heading.end + 1 and _may_announce(heading, byline):
            byline = replace(byline, start=heading.start, kind=heading.kind, form="firm")
        body = first_prose(text, byline.end, end_of_prose(text, byline.end, limit))
        heading = byline if body is None and byline.form == "notice" else None
        if body is None:
            continue
        if byline.form == "name" and not _is_more_than_signature(text, byline, (start, limit), body, chosen):
            continue
        if chosen and _were_announcements(text, start, chosen, byline):
            if chosen[0].kind in ("majority", "plurality") and byline.kind == "opinion":
                byline.kind = chosen[0].kind
            chosen.clear()
        elif chosen and _belongs_to(text, chosen[-1], byline):
            continue
        chosen.append(byline)
    return chosen


def with_limits(bylines: list[Byline], end: int) -> list[tuple[Byline, int]]:
    """Each byline, and where the next begins."""
    return list(zip(bylines, [*(byline.start for byline in bylines[1:]), end], strict=False))


def has_syllabus(text: str, start: int, end: int) -> bool:
    return SYLLABUS.search(text, start, end) is not None or text.find("\nHeld", start, end) >= 0


def has_preface(text: str, start: int, lead: Byline, limit: int) -> bool:
    """True if all that precedes the byline can be set apart. In doubt it is kept, as an opinion of its own."""
    prose = first_prose(text, start, lead.start)
    if prose is None:
        return True
    if lead.kind in SEPARATE:
        return False
    if lead.kind == "opinion" or not lead.authors:
        wes = text.count(" we ", prose, lead.start) + text.count("We ", prose, lead.start)
        is_reported = has_syllabus(text, start, lead.start) and wes * 400 < lead.start - prose
        if _CLOSES.search(text, max(prose, lead.start - _NEARBY), lead.start) or (wes > _MOST_WES and not is_reported):
            return False
    if has_syllabus(text, start, lead.start):
        return True
    if lead.form != "firm" and text[lead.end - 1] != ":" and lead.start - prose > 3 * (limit - lead.end):
        return False
    if caption := [text[opening:stop] for opening, stop in paragraphs_in(text, start, prose)]:
        return any(map(is_front_matter, caption))
    # The caption may have lost its line breaks.
    return is_title(text[start : start + 50]) and is_front_matter(text[start : start + 50])


def kind_by_own_words(text: str, start: int, end: int) -> Kind:
    """By an "I respectfully dissent" or "I concur" at either end of the opinion."""
    edges = text[start : min(end, start + _NEARBY)] + "\n" + text[max(start, end - _NEARBY) : end]
    if "dissent" not in edges and "I " not in edges:
        return "opinion"
    return kind_of_vote(bool(_I_CONCUR.search(edges)), bool(_I_DISSENT.search(edges)))


def _is_more_than_signature(text: str, name: Byline, span: Span, body: int, chosen: list[Byline]) -> bool:
    """A bare name opens an opinion if prose follows closely, and either none came before or it speaks for itself."""
    before = text[max(span[0], name.start - _NEARBY) : name.start].removesuffix("\n")
    if body - name.end > _NEARBY or _CO_SIGNS.search(before):
        return False
    if any(is_front_matter(line) and not is_title(line) for line in text[name.end : body].split("\n") if line.strip()):
        return False
    in_capitals, is_closed = text[name.start : name.start + 3].isupper(), text[name.end - 1] in ".:"
    if name.kind == "opinion" and (in_capitals or is_closed):
        name.kind = kind_by_own_words(text, body, end_of_prose(text, body, span[1]))
        if name.kind != "opinion":
            return True
    if not in_capitals and not is_closed and _TRIED_BELOW.search(before):
        return False
    if all(byline.form == "notice" for byline in chosen) and has_preface(text, span[0], name, span[1]):
        return True
    return text.startswith(("MR", "JUSTICE", "CHIEF", "THE CHIEF"), name.start)


def _were_announcements(text: str, start: int, earlier: list[Byline], byline: Byline) -> bool:
    """True if all the earlier bylines only gave notice of the opinions, which begin with this one."""
    first = earlier[0]
    if len(earlier) > 20 or any(each.form != "notice" for each in earlier):
        return False
    if byline.kind in SEPARATE:
        return (
            byline.form == "firm" and len(earlier) == 1 and (first.kind, first.authors) == (byline.kind, byline.authors)
        )
    if first.kind in SEPARATE:
        return True
    # A second notice is a running head, unless the first stood in a syllabus.
    is_head = byline.form == "notice" and not (byline.authors and has_syllabus(text, start, first.start))
    return not is_head and _may_announce(first, byline)


def _may_announce(notice: Byline, byline: Byline) -> bool:
    surnames = [{author.split()[-1] for author in each.authors if author != CHIEF_JUSTICE} for each in (notice, byline)]
    return not surnames[0] or bool(surnames[0] & surnames[1])


def _belongs_to(text: str, current: Byline, byline: Byline) -> bool:
    """True for a running head that was left in the text, and for a sentence that tells who wrote another opinion."""
    if byline.kind not in SEPARATE and byline.form == "notice" and not byline.authors:
        return True
    if byline.kind in ("majority", "plurality") and text[byline.end : byline.end + 1] == " ":
        return current.kind not in SEPARATE
    is_head = byline.form != "firm" or text[byline.end - 1] not in ".:"
    return is_head and byline.authors == current.authors and byline.kind in (current.kind, "opinion")

"""Finds where one case ends and the next begins, in a file of several."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...document import Span
from .caption_cells import is_prose, read_caption
from .case_citations import citation_in
from .case_names import VERSUS, find_title
from .court_heading import names_court
from .decision_dates import DATE
from .identity import Case, identify_case

_SEPARATOR = re.compile(
    r"(?:(?P<end>End of Document|END OF DOCUMENT)(?:\s{0,40}©[^\n\f]{0,200})?|\d{1,5} of \d{1,5} DOCUMENTS?)"
    r"[ \t\r]*(?![^\n\f])"
)
_BENCH = re.compile(r"C(?:OURT|ourt)\b(?! (?!for|of|at|in|and)[a-z])(?=[^\n\f]{0,90}[\n\f])|Appellate Division, \w+ D")
_ABOVE_COURT = re.compile(
    r"(?i)\W*(?:(?:\w+ )?(?:opinion |order )?(?:filed|issued|rendered)\b|in the$|(?:the )?(?:state|commonwealth) of"
    r"|(?:not|certified|recommended|for|to be|(?<=\[)do not)\b.{0,30}publi|(?:un)?publish|(?:non-?)?precedential"
    r"|(?:case )?nos?\. \S+$|decided on|in re |ex parte |in the matter of )"
)
_NOTICE = re.compile(
    r"\W*(?:NOTICE:|NOTE:|California Rules of Court, rule 8|(?:If|Until) this opinion|This opinion is nonprec|Cite as)"
)
_RUNNING_TEXT = re.compile(r"(?<!\S)(?!(?:of|for|the|at|in|and)\b)[a-z]")
_MID_SENTENCE = re.compile(r" [a-z]+ (?:the|of|to|in|by|from) ?\r?\n\Z")
_ATTACHED = re.compile(r"(?m)^\W*(?:APPENDIX|Appendix|ATTACHMENT|EXHIBIT|ADDENDUM)\b.{0,40}$")
_UNTELLING = frozenset({"inc", "llc", "ltd", "co", "corp", "corporation", "company", "etc", "et", "al", "jr", "the"})
_CAPTION = 2500
_LINES_ABOVE = 16
_LEAST_PROSE = 100


def split_cases(text: str) -> list[Span]:
    """The span of each case. Together they cover the text, so a text of one case, or of none, is one span."""
    return list(pairwise([0, *(_at_separators(text) or _at_captions(text)), len(text)]))


def _at_separators(text: str) -> list[int]:
    """A research service's own marks. A cover sheet or a last line of copyright stays with its neighbour."""
    if "End of Document" not in text and " DOCUMENT" not in text:
        return []
    marks = [
        match.end() if match["end"] else match.start()
        for match in _SEPARATOR.finditer(text)
        if text[max(match.start() - 200, 0) : match.start()].rstrip(" \t")[-1:] in "\n\r\f"
    ]
    return [start for start, end in pairwise([0, *marks, len(text)]) if _is_captioned(text[start:end])][1:]


def _is_captioned(text: str) -> bool:
    return len(text) > _LEAST_PROSE and sum(field is not None for field in identify_case(text, _CAPTION)[:5]) > 1


def _at_captions(text: str) -> list[int]:
    starts: list[int] = []
    current, opening, read_to = None, 0, 0
    for heading in _court_lines(text):
        if heading < max(read_to, _LEAST_PROSE):
            continue
        below = read_caption(text[heading : heading + _CAPTION], 0)
        start = _caption_start(text, heading, read_to, bool(find_title(below)))
        read_to = heading + len(below.front)
        lines = text[opening : min(start, opening + 4 * _CAPTION)].splitlines()
        if sum(map(len, filter(is_prose, lines))) < _LEAST_PROSE:
            continue
        if 2 * sum(cell.text[0].islower() for cell in below.cells) > len(below.cells):
            continue  # Prose in a narrow column.
        case = identify_case(text[start:read_to])
        if not (case.title and (case.docket or case.date)) or not text[read_to : read_to + 99].strip():
            continue
        before = text[opening : min(start, opening + 20 * _CAPTION)]
        current = current or identify_case(before, _CAPTION)
        is_attached = _ATTACHED.search(text, max(start - 300, 0), heading)
        if current.title and not is_attached and _is_another(case, current, before, text[start:read_to]):
            starts.append(start)
            current, opening = case, start
    return starts


def _court_lines(text: str) -> Iterator[int]:
    for match in _BENCH.finditer(text):
        lead = text[max(match.start() - 120, 0) : match.start()]
        start = match.start() - len(lead) + max(lead.rfind("\n"), lead.rfind("\f")) + 1
        if start and text[start - 1] not in "\n\f":
            continue
        if _MID_SENTENCE.search(text, max(start - 30, 0), start):
            continue
        line = text[start : match.end() + 90].partition("\n")[0].strip()
        if " " in line and not line[0].islower() and not _RUNNING_TEXT.search(line) and names_court(line):
            yield start


def _caption_start(text: str, heading: int, floor: int, has_parties: bool) -> int:
    """A citation, a stamp or a notice may stand above the court's name, and so may parties that are not below it."""
    start = at = heading
    unknown, in_parties = 0, False
    for line in reversed(text[max(heading - _CAPTION, floor) : heading].splitlines(keepends=True)):
        if line.endswith("\f"):
            return start if unknown else at
        at -= len(line)
        words = line.strip()
        if not words:
            in_parties = in_parties and not has_parties
            continue
        is_short = not is_prose(words)
        versus = not has_parties and is_short and VERSUS.search(words)
        if _NOTICE.match(words) or (is_short and (versus or in_parties or (unknown < 3 and _opens(words)))):
            start, unknown = at, 0
            in_parties = in_parties or bool(versus)
            has_parties = has_parties or (in_parties and not (versus and versus.start() == 0))
        elif (unknown := unknown + (1 if is_short else 3)) > _LINES_ABOVE:
            break
    return start


def _opens(line: str) -> bool:
    return bool(_ABOVE_COURT.match(line) or DATE.match(line) or (line[0].isdigit() and citation_in(line)))


def _is_another(case: Case, current: Case, before: str, caption: str) -> bool:
    """A repeated caption names the same parties, though perhaps in another order, in short or among others."""
    if case.title == current.title and case.docket == current.docket:
        return False
    has_new_docket = case.docket and current.docket and case.docket not in before.replace("–", "-")
    if has_new_docket or (case.citation and case.citation != current.citation and case.date != current.date):
        is_later = case.court == current.court and case.date not in (None, current.date)
        return is_later or not (_is_named(case, before[:_CAPTION]) and _is_named(current, caption))
    return not _is_named(current, caption) and not _is_named(case, before)


def _is_named(case: Case, text: str) -> bool:
    known = set(_words(text))
    return all(side[-1] in known for side in map(_words, (case.title or "").split(" v. ")) if side)


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d]{2,}", text.lower().replace(".", "")) if word not in _UNTELLING]

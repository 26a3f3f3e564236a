"""Cuts the head of a document into the short pieces that a caption is set in, and leaves out its prose."""

import re
from typing import NamedTuple

ROLE = (
    r"(?:(?:cross|counter|third[- ]party|co|intervenor|nominal)[- ]?)?"
    r"(?:plaintiff|defendant|appell(?:ant|ee)|respondent|petitioner|claimant|relator|debtor|interven[oe]r|movant"
    r"|complainant|libell?(?:ant|ee)|applicant|garnishee|real part(?:y|ie)|accused)s?\b"
)
BELOW = re.compile(
    r"(?i)\b(?:from\b|certiorari|error to|review of|petitions? for|on (?:appeal|remand|writ)|below:|appealed"
    r"|(?:lower|trial|originating) (?:court|tribunal):?$)"
)
"""What introduces the court below."""

_DEEPEST = 12_000
_MOST_CELLS = 120
_LONGEST_CELL = 4000
_NOTICE = re.compile(  # a court's or a publisher's word about the document
    r"(?i)\W*(?:not(?:ice|e)\b|editor|(?:if |until )?this (?:opinion|order|decision|disposition|memorandum"
    r"|summary|case was not)"
    r"|pursuant to .{0,60}this|(?:an )?unpublished|not (?:final|to be|for)|california rules|rulings by|published by"
    r"|at a stated term|the summaries|only the westlaw|further motions|[a-z ,;]{0,80} by (?:un)?published)"
)
_LINE = re.compile(r"([^\n\r\f]*)(?:\r\n|[\n\r\f]|$)")
_GUTTER = re.compile(
    r"""(?=[\s)\]}:§|*])(?:
      \s{3,} | (?<!\S)(?!§+\ \d)[)\]}:§|*]+(?!\S) | (?<=[,.])[):§]$  # white space, or a rail of brackets
    | \s\s(?=Nos?\.|Case\ No|Super\.|[A-Z]{0,3}\d{4})           # a narrow one, before a number
    | (?<=,)\ (?=[A-H]\d{6}\b)(?<!\d,\ )
    | (?<=\))\ (?=vs?\.$)
    )""",
    re.VERBOSE,
)
_ORNAMENT = re.compile(
    r"""(?=[-–—_‗─━═=~.l:\[*\ufeff])(?:
      [_‗─━═=~]{2,} | -+o+[0O]o+-+ | [-–—.]{4,}[xX]? | l{6,}    # rules, and the Eighth Circuit's white letters
    | \[\*\d+\] | \*(?:Page\ )?\d+\b | ^::\w+:: | \ufeff        # star pages, and a corpus's keys
    )""",
    re.VERBOSE,
)
_RUN_TOGETHER = re.compile(  # where a line that names the parties goes on to the number, the court or the date
    r"""(?:(?<=[a-z]{3}\.|[A-Z]{3}\.|\d{3}\.)|(?<=\ al\.|\ C[Oo]\.))\ +
    (?=\(?Nos?\.\ \d|\(\d\ Div|\(?(?:Supreme|United\ States\ \w+|District)\ Court|Court\ of
    |[A-Z]\w+\.?\ \d\d?,\ \d{4})""",
    re.VERBOSE,
)
_ELECTRONIC_STAMP = re.compile(r"Doc(?:ument)?:? #?:? ?\d.*Page")
_LETTERSPACED = re.compile(r"(?:[A-Z] {1,4}){5,}[A-Z]")
_VERBS = frozenset({"that", "was", "were", "is", "are", "has", "had", "have", "we", "We", "this", "This", "be", "not"})
_PARTIES = re.compile(
    r"[tre]s?, vs?\. |, individually(?:,| and)|^In (?:re|the Matter of) |\s\s[):§|](?!\S)"
    r"|, (?:Plaintiff|Defendant|Appell|Petitioner|Respondent)[\w/–—-]*[,.]$"
)
_DESCRIBED = re.compile(
    r"[A-Z][^,]{3,80}, (?:in (?:his|her|its|their)|as|an?|by|on behalf|et al|for)\b|.*[A-Z] v\. [A-Z]{2}"
)
_ENDS_PROSE = re.compile(rf"(?i)\s{{16}}|\s*(?:\[|(?:vs?|versus|against)\W*$|{ROLE}(?:\W|and|{ROLE})*$)")


class Cell(NamedTuple):
    text: str
    column: int
    beside: bool
    """Whether another cell, or a rail of brackets, stands to its left."""
    after_blank: bool


class Caption(NamedTuple):
    cells: list[Cell]
    opening: list[Cell]
    """Those that precede any syllabus or headnotes, which name other cases."""
    notices: str
    front: str
    """All the text up to the caption's end, with any syllabus or headnotes."""


def read_caption(text: str, prose_start: int) -> Caption:
    """Prose before `prose_start` is a notice or a syllabus, and is passed over. Prose after it ends the caption."""
    cells: list[Cell] = []
    notices: list[str] = []
    first_prose = None
    after_blank, mid_sentence, in_notice, end = True, False, False, 0
    for match in _LINE.finditer(text, 0, _DEEPEST):
        line = match[1].rstrip().replace("\xa0", " ")
        if not line:
            after_blank, mid_sentence, in_notice = True, False, False
        elif is_prose(line) or _joins_prose(line, mid_sentence):
            in_notice = in_notice or bool(_NOTICE.match(line[:300]))
            if in_notice:
                notices += line.split()
            elif match.end() > prose_start:
                break
            elif first_prose is None:
                first_prose = len(cells)
            after_blank, mid_sentence = True, not line.endswith((".", ":", "]", ")", "*"))
        elif len(cells) > _MOST_CELLS:
            break
        elif not _ELECTRONIC_STAMP.search(line):
            pieces = _RUN_TOGETHER.split(line[:_LONGEST_CELL]) if " v. " in line else [line[:_LONGEST_CELL]]
            found = [cell for piece in pieces for cell in _cells_in(piece, after_blank)]
            cells += found
            after_blank, mid_sentence, in_notice = not found, False, False
        end = match.end()
    return Caption(cells, cells[:first_prose], " ".join(notices), text[:end].replace("\xa0", " "))


def is_prose(line: str) -> bool:
    line = line.strip()[:600]
    words = line[:240].split()
    if len(words) < 6:
        return False
    if line.isupper():
        return len(words) > 9 and len(_VERBS.intersection(map(str.lower, words))) > 1
    share = sum(map(str.islower, words)) / len(words)
    if _VERBS.isdisjoint(words):
        return len(words) > 9 and share > 0.55 and not (_DESCRIBED.match(line) or _PARTIES.search(line))
    return share > 0.4 and not _PARTIES.search(line)


def _joins_prose(line: str, mid_sentence: bool) -> bool:
    """A short line may end a paragraph, or begin a notice."""
    if line.isupper():
        return False
    if mid_sentence:
        return not _ENDS_PROSE.match(line[:200])
    return (
        len(line.lstrip()) > 50
        and line[-1].islower()
        and bool(_NOTICE.match(line[:300]))
        and "   " not in line.lstrip()
    )


def _cells_in(line: str, after_blank: bool) -> list[Cell]:
    line = line.expandtabs()
    words = line.lstrip()
    indent = len(line) - len(words)
    if _LETTERSPACED.fullmatch(words):
        words = re.sub(r" (?! )", "", words)
    words = _ORNAMENT.sub(lambda ornament: " " * len(ornament[0]), words)
    cells: list[Cell] = []
    start, beside = len(words) - len(words.lstrip()), False
    for end, following in [*(gutter.span() for gutter in _GUTTER.finditer(words, start)), (len(words), 0)]:
        if piece := " ".join(words[start:end].split()):
            cells.append(Cell(piece, indent + start, beside, after_blank and not cells))
        start, beside = following, True
    return cells

"""Where a text cites a page of a reporter, in full ("12 F.3d 345"), in short ("12 F.3d, at 350") or by "Id."."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_REPORTER = r"[A-Z][A-Za-z'’]{0,11}\.?(?: ?(?:[A-Z][A-Za-z'’]{0,11}\.?|\d(?:d|th|nd|rd)\b|&|\(\d?\w\w?\))){0,5}"
_PAGE = re.compile(rf"(\d(?<![\w.]\d)\d{{0,3}}) ({_REPORTER}),? (?:\([^()]{{1,12}}\) )?(?:at )?(\d{{1,5}})\b")
_SAME_AS_LAST = re.compile(r"[Ii](?<!\w.)(?:bi)?d\.")


class Page(NamedTuple):
    volume: str
    """The volume and its reporter, in one spelling: "467us"."""
    number: int


class Citation(NamedTuple):
    offset: int
    page: Page


def find_citations(text: str) -> Iterator[Citation]:
    """In order. A pin cite names a page inside a case, so the index finds its case without the full citation."""
    last = None
    for match in sorted([*_PAGE.finditer(text), *_SAME_AS_LAST.finditer(text)], key=lambda match: match.start()):
        if last := _page(match) if match.lastindex else last:
            yield Citation(match.start(), last)


def _page(match: re.Match[str]) -> Page:
    return Page(match[1] + "".join(filter(str.isalnum, match[2])).lower(), int(match[3]))

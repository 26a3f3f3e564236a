"""What every reader returns."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..document import Span


class Part(NamedTuple):
    """A stretch of the text that the file itself labels, such as `headnotes`, `attorneys`, `footnote` or `opinion`."""

    role: str
    start: int
    end: int


@dataclass(slots=True)
class Source:
    text: str
    """The whole document. A blank line ends a paragraph, and a form feed a page."""
    asides: list[Span] = field(default_factory=list)
    """Sorted spans that the format marks as not the opinion's prose: footnotes, calls, star pages, headnotes."""
    title: str | None = None
    warnings: list[str] = field(default_factory=list)
    """One line each, on what could not be read."""
    parts: list[Part] = field(default_factory=list)
    """In document order. Only formats that tag their parts have any."""

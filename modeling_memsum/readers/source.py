"""What every reader returns."""

from dataclasses import dataclass, field

from ..document import Span


@dataclass(slots=True)
class Source:
    text: str
    """The whole document. A blank line ends a paragraph, and a form feed a page."""
    asides: list[Span] = field(default_factory=list)
    """Sorted spans that the format marks as not the opinion's prose: footnotes, calls, star pages, headnotes."""
    title: str | None = None
    warnings: list[str] = field(default_factory=list)
    """One line each, on what could not be read."""

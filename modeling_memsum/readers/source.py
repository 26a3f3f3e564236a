"""What every reader returns."""

from dataclasses import dataclass, field
from typing import Any

from ..document import Document, Part, Span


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
    """In document order: what the markup names, or the layout shows."""
    case: dict[str, Any] = field(default_factory=dict)
    """What the file's metadata states of `court`, `date`, `docket`, `citation` and `published`."""
    ocr_pages: list[int] = field(default_factory=list)

    def parse(self) -> Document:
        """The opinions and the case, trusting whatever the file states."""
        from ..structure.parsing import parse_document  # Reading alone does not wait for the sentence splitter.

        document = parse_document(self.text, self.asides, self.parts, {"title": self.title} | self.case)
        document.warnings[:0] = self.warnings
        return document

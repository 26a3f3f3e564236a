"""A document that has been read, and what the models say of it."""

from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any, Self

from ..document import Document, Opinion
from ..readers import Source
from .items import Item


@dataclass(slots=True)
class Case:
    item: Item
    source: Source
    document: Document
    result: dict[str, Any] = field(default_factory=dict)
    issue_area: dict[str, Any] | None = None

    @classmethod
    def read(cls, item: Item) -> Self:
        content = item.read()

        from ..sentences import as_sentences
        from ..structure import parse_document

        if isinstance(content, list):
            return cls(item, Source(""), Document([Opinion(as_sentences(content))]))
        document = parse_document(content.text, content.asides)
        document.title = content.title or document.title
        return cls(item, content, document)

    @property
    def name(self) -> str:
        """Where the case came from, without the folders of the machine that read it."""
        if self.item.source == "-":
            return "Standard input"
        return str(self.item.ids.get("id", PurePath(self.item.source).name))

    @property
    def title(self) -> str:
        return self.document.title or self.name

"""A document that has been read, and what the models say of it."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath
from typing import Any, Self

from ..document import Document, Opinion
from ..readers import Source
from .items import Item


@dataclass
class Case:
    item: Item
    source: Source
    sentences: list[str] | None = None
    """If the opinion came already split."""
    result: dict[str, Any] = field(default_factory=dict)
    issue_area: dict[str, Any] | None = None

    @classmethod
    def read(cls, item: Item) -> Self:
        content = item.read()
        return cls(item, Source(""), content) if isinstance(content, list) else cls(item, content)

    @cached_property
    def document(self) -> Document:
        from ..structure.parsing import parse_document
        from ..text.sentences import as_sentences

        if self.sentences:
            return Document([Opinion(as_sentences(self.sentences))])
        document = parse_document(self.source.text, self.source.asides)
        document.title = self.source.title or document.title
        return document

    def input_to(self, command: str) -> Any:
        if self.sentences:
            return {"sentences": self.sentences}
        return self.document if command == "summarize" else self.source.text

    @property
    def name(self) -> str:
        """Where the case came from, without the folders of the machine that read it."""
        if self.item.source == "-":
            return "Standard input"
        return str(self.item.ids.get("id", PurePath(self.item.source).name))

    @property
    def title(self) -> str:
        return self.document.title or self.name

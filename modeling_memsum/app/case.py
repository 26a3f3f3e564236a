"""A document that has been read, and what the model says of it."""

from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from ..document import Document, Opinion
from ..errors import NotAnOpinionError
from ..readers import Source
from ..readers.everything import case_names
from .items import Item


@dataclass
class Case:
    item: Item
    source: Source
    sentences: list[str] | None = None
    """If the opinion came already split."""
    result: dict[str, Any] = field(default_factory=dict)
    error: str | None = None
    """Why there is no result."""

    @classmethod
    def read(cls, item: Item) -> list[Self]:
        """A stray file that is plainly no opinion has no cases."""
        if isinstance(item.content, list):
            return [cls(item, item.read()[0], item.content)]
        try:
            cases = [cls(copy(item), source) for source in item.read()]
        except NotAnOpinionError:
            if item.is_stray:
                return []
            raise
        for case, name in zip(cases, case_names(item.source, len(cases)), strict=True):
            case.item.source = name
        return cases

    @cached_property
    def document(self) -> Document:
        from ..text.sentences import as_sentences

        if self.sentences:
            return Document([Opinion(as_sentences(self.sentences))])
        return self.source.parse()

    @property
    def input(self) -> Any:
        return {"sentences": self.sentences} if self.sentences else self.document

    @property
    def title(self) -> str:
        return self.document.title or self.item.name

    @property
    def warnings(self) -> list[str]:
        """A summary's include the document's."""
        return self.result.get("warnings") or self.document.warnings

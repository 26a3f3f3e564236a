"""A document's opinions, and which case it is."""

from .parsing import parse_document

__all__ = ["parse_document"]

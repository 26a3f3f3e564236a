"""Files to text with pages."""

from .source import Source

__all__ = ["Source"]

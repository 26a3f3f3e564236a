"""Files to text with pages."""

from .formats import read, read_bytes
from .source import Source

__all__ = ["Source", "read", "read_bytes"]

"""Files to text with pages, and with whatever the file states of its parts and its case."""

from .everything import read_all
from .formats import cases_in_bytes, read, read_bytes, read_cases
from .source import Source

__all__ = ["Source", "cases_in_bytes", "read", "read_all", "read_bytes", "read_cases"]

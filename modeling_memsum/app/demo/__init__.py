"""`memsum serve`: a page for people, and the same models as JSON endpoints and MCP tools."""

from .server import serve

__all__ = ["serve"]

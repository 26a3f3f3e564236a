"""Markdown, as converters from PDF and the web write it."""

from .html import read_html
from .limits import check_length
from .source import Source

# These would take an opinion's paragraph numbers, indented quotations and "[1]: ..." notes for Markdown's own.
_LEFT_AS_TEXT = ["list", "code", "reference", "lheading"]


def read_markdown(text: str) -> Source:
    from markdown_it import MarkdownIt

    check_length(len(text))
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).disable(_LEFT_AS_TEXT)
    return read_html(parser.render(text))

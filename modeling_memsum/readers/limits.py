"""The largest input that is read. Dobbs, at 213 pages, is a 1.3 MB file of under half a million characters."""

from ..errors import InputError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 50 * MEGABYTE
"""Of text and markup: a Word file's XML, or a whole file in any format but PDF and Word."""
MAX_CHARACTERS = 10_000_000
MAX_PAGES = 5_000
MAX_LINES = 1_000_000
MAX_PIXELS = 40_000_000
"""Of one page for OCR. Letter paper at 600 dpi has 34 million."""
MAX_TAGS = 2_000_000
MAX_DEPTH = 5_000


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(f"the text is over the limit of {MAX_CHARACTERS:,} characters; split it")


def check_tags(tags: int) -> None:
    """Time and memory follow the count of tags or control words, which can be huge in a file of modest size."""
    if tags > MAX_TAGS:
        raise InputError(f"the markup is over the limit of {MAX_TAGS:,} tags; split it, or save it as text")


def check_lines(lines: int) -> None:
    if lines > MAX_LINES:
        raise InputError(f"the text is over the limit of {MAX_LINES:,} lines; split it")


def check_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        raise InputError(f"the document is over the limit of {MAX_PAGES:,} pages; split it")

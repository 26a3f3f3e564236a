"""Finds a PDF's paragraphs, by indents, gaps and short lines."""

from collections.abc import Iterator, Sequence

from ..text.boundaries import opens_sentence
from ..text.headings import ends_sentence, is_numbered, is_numeral, is_title, runs_on
from .pdf_layout import Measures
from .pdf_lines import PdfLine


def find_paragraph_ends(lines: Sequence[PdfLine], measures: Measures) -> Iterator[bool]:
    """For each line of the text, from page to page, whether a paragraph ends with it."""
    padded = [None, *lines, None, None]
    first = 0
    for index, line in enumerate(lines):
        before, _, following, after = padded[index : index + 4]
        label = lines[first] if index - first < 5 and is_numbered(lines[first].text) else None
        if ends := following is None or _ends(line, following, before, after, label, measures):
            first = index + 1
        yield ends


def _ends(
    line: PdfLine,
    following: PdfLine,
    before: PdfLine | None,
    after: PdfLine | None,
    label: PdfLine | None,
    measures: Measures,
) -> bool:
    """`label` is the paragraph's first line, if that is numbered as a heading would be."""
    closed, em, drop = _is_closed(line), following.size, line.y - following.y
    is_centred_numeral = is_numeral(following.text) and (is_numeral(line.text) or following.left > line.left + 2 * em)
    if runs_on(following.text) and not is_centred_numeral and not following.text.startswith("v."):
        return closed and measures.is_short(line)
    if is_centred_numeral or abs(line.size - em) > 0.25 * em or drop > 1.3 * measures.leading * em / measures.size:
        return closed or drop > 0 or is_centred_numeral or measures.is_short(line)
    is_indented = after is not None and after.y < following.y and after.left < following.left - em / 2
    ends_block = measures.is_short(following) or (_is_closed(following) and following.left < line.left + em / 2)
    if is_indented and (closed or not ends_block):
        return True
    if closed and (is_numbered(following.text) or (measures.is_short(following) and following.text[-1].isalpha())):
        return True
    if label and not closed and drop > 0:
        # A heading's later lines hang to the right of its number.
        if is_numbered(following.text) or (
            is_title(line.text) and opens_sentence(following.text.partition(" ")[0]) and not is_title(following.text)
        ):
            return True
        if following.left > label.left + em / 2 and not _is_closed(following):
            return False
    if measures.is_short(line) or (closed and drop > 0 and following.left > line.left + em / 2):
        return True
    edge = max(following.right if drop > 0 else 0, before.right if before and before.y > line.y else 0)
    # The next word would have fitted on the line.
    has_room = edge - line.right > em * (1 + 0.6 * len(following.text.partition(" ")[0]))
    is_spaced = before is not None and drop > 1.4 * (before.y - line.y) > 0
    if closed:
        return has_room or is_spaced
    return has_room and (
        is_spaced
        or (label is not None and following.text[0].isupper())
        or (line.text.isupper() and not following.text.isupper())
    )


def _is_closed(line: PdfLine) -> bool:
    text = line.text[: line.raised[-1][0]] if line.raised and line.raised[-1][1] == len(line.text) else line.text
    return ends_sentence(text) or text.endswith(":")

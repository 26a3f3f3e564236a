"""Finds where an opinion's prose begins and ends in clean text, one paragraph a line."""

import re
from collections.abc import Iterator
from itertools import islice

from ..document import Span
from ..text.headings import ends_sentence, has_plain_words, is_title
from .judges import JUDGES, NAME, OFFICE
from .matter import LONGEST_VOTE, OUTCOME, is_back_matter, is_front_matter, is_prose, is_sentence, is_vote, is_wordy

_CONCURRENCES = re.compile(
    r"\n_*(?i:we concur[:.]|i concur:)|\n(?=MR\. JUSTICE|JUSTICE|[A-Z][^\n]{0,150}J\.,? (?i:concur))"
)
_PANEL_CONCURS = re.compile(r"J\.,? (?i:concurs?)\.$")
_NOTES = re.compile(
    r"\n(?:\[(?:Footnote [\d/*]+|(?:FN|fn\.? ?)?\d{1,3}|\*)\]|Footnote \d+(?:\n|:| [A-Z])|Notes 1 "
    r"|(?:Notes|NOTES|(?i:footnotes|endnotes)):?\n)|\.Notes\n"
)
_APPENDIX = re.compile(
    r"\n\|?(?:(?:APPENDI(?:X|CES)|Appendi(?:x|ces))(?: [A-Z1-9IVX]{1,3}\b)?(?: (?:TO|to) (?i:(?:the )?opinion).{0,120}"
    r"|[.:—–-]? [^a-z\n]{0,120}|\W{0,3})\n|\*[ \n]?[A-Z(\[\"“§\d])"
)
_OPENER = re.compile(r"\n(?:MEMORANDUM|(?:MEMORANDUM |Memorandum )?(?:O ?P ?I ?N ?I ?O ?N|Opinion))\W{0,2}\n")
_MOST_CLOSING_LINES = 200


def paragraphs_in(text: str, start: int, end: int) -> Iterator[Span]:
    while start < end:
        stop = text.find("\n", start, end)
        stop = end if stop < 0 else stop
        if stop > start:
            yield start, stop
        start = stop + 1


def _paragraphs_back(text: str, start: int, end: int) -> Iterator[Span]:
    while end > start:
        opening = max(start, text.rfind("\n", start, end) + 1)
        if opening < end:
            yield opening, end
        end = opening - 1


def first_prose(text: str, start: int, end: int) -> int | None:
    return next((opening for opening, stop in paragraphs_in(text, start, end) if is_prose(text[opening:stop])), None)


def skip_front_matter(text: str, start: int, end: int) -> int:
    """Where the prose begins. Nothing is skipped unless something is recognized as a caption or counsel."""
    start = _after_synopsis(text, start, end)
    has_front_matter, prose = False, None
    for opening, stop in paragraphs_in(text, start, end):
        paragraph = text[opening:stop]
        if is_prose(paragraph):
            prose = opening if prose is None else prose
            if is_wordy(paragraph):
                break
        elif is_front_matter(paragraph):
            has_front_matter, prose = True, None
    return prose if has_front_matter and prose is not None else start


def _after_synopsis(text: str, start: int, end: int) -> int:
    """An "OPINION" heading that follows counsel or the judges shows that any prose before it was a synopsis."""
    for match in islice(_OPENER.finditer(text, start, end), 3):
        before = [text[opening:stop] for opening, stop in islice(_paragraphs_back(text, start, match.start()), 3)]
        is_early = match.start() - start < 4 * (end - match.end())
        if is_early and any(is_front_matter(paragraph) and has_plain_words(paragraph) for paragraph in before):
            return match.end()
    return start


def find_concurrences(text: str, start: int, end: int) -> int | None:
    """Where the other judges sign or vote, after which nothing belongs to the same opinion."""
    for match in _CONCURRENCES.finditer(text, start, end):
        following = text[match.end() : min(end, match.end() + LONGEST_VOTE)].partition("\n")[0]
        follows_outcome = OUTCOME.search(text, max(start, match.start() - 40), match.start())
        if match[0] != "\n" or (is_vote(following) and (follows_outcome or _PANEL_CONCURS.search(following))):
            return match.start()
    return None


def end_of_prose(text: str, start: int, end: int) -> int:
    """Where notes, an appendix, votes or signatures begin."""
    if notes := _NOTES.search(text, start, end):
        end = notes.start() + (notes[0][0] == ".")
    cut = end = _before_appendix(text, start, end)
    for opening, stop in islice(_paragraphs_back(text, start, end), _MOST_CLOSING_LINES):
        paragraph = text[opening:stop]
        if is_back_matter(paragraph) or (opening > start and _is_banner(paragraph)):
            cut = opening - 1
        elif is_prose(paragraph) or (cut == end and is_sentence(paragraph)):
            break
        elif cut == stop and " " in paragraph and re.fullmatch(NAME, paragraph):
            cut = opening - 1
    is_list = cut > start and text[cut - 1 : cut + 2] == ":\n*"
    return end if is_list else max(start, cut)


def _before_appendix(text: str, start: int, end: int) -> int:
    """Or before a starred note. Both must follow a close: a table of contents names the one, and a list has stars."""
    for match in _APPENDIX.finditer(text, start, end):
        before = text[max(start, match.start() - LONGEST_VOTE) : match.start()].rpartition("\n")[2]
        closes = match[0][1] != "*" and ends_sentence(before) and not is_title(before)
        if before[:1] not in ("", "*") and (closes or OUTCOME.search(before[-60:]) or is_back_matter(before)):
            return match.start()
    return end


def _is_banner(paragraph: str) -> bool:
    return (
        len(paragraph) < 100 and paragraph.isupper() and not ends_sentence(paragraph) and not OUTCOME.search(paragraph)
    )


def find_signer(text: str, start: int, end: int) -> str | None:
    """The judge who signs first in the matter that closes an opinion."""
    before = ""
    for opening, stop in islice(paragraphs_in(text, start, end), 6):
        paragraph = text[opening:stop][:120].removeprefix("/s/").removeprefix("s/").strip("_* ")
        if re.match(r"(?i:we|i) (?i:concur)", paragraph):
            return before if re.fullmatch(NAME, before) else None
        if re.fullmatch(rf"{JUDGES}\.?", paragraph):
            return paragraph
        if re.fullmatch(rf"{OFFICE}\.?", paragraph) and re.fullmatch(NAME, before):
            return before
        before = paragraph
    return None

"""Volumes 502 to 539 came from scans: page numbers, running heads and footnotes interrupt their sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

VOLUMES = range(502, 540)

_PRINTED_LINE = 80
"""Characters. A longer line is a paragraph, which only the foot of the page can cut short."""
_PAGE_NUMBER = re.compile(r"\d{1,4}")
_RUNNING_HEAD = re.compile(
    r"Syllabus|Counsel|Per Curiam|Opinion (?:of|in) .{3,60}|(?:Appendix|APPENDIX) to .{3,60}|Cite as:? .{3,40}"
    r"|(?:Statement of )?[A-Z][A-Z' ,a-dn]{3,50}, (?:C\. ?)?JJ?\.(?:, (?:concurring|dissenting)[a-z ]*)?"
    r"|\d{1,4} [^a-z]{3,80}(?: v\. [^a-z]*)?|OCTOBER TERM, \d+"
)
_NUMBERED_NOTE = re.compile(r"(\d{1,2}) ?(?=[A-Z][a-z.\s]|[\"'§\[]|[A-Z]{2})(?!(?:U\. ?S|F\. ?\dd|CFR|Stat)\b)")
_STARRED_NOTE = re.compile(r"\* ?(?![* ]|$)|t(?=[A-Z])")
_SENTENCE_END = re.compile(r"[.?!:][\"')\] ]*\d{0,2}$")
_AFTER_SYLLABUS = re.compile(
    r"^(?:[A-Z][A-Z' ,]+, (?:C\. ?)?J\.,? (?:deliv|announ)|.{0,200}\bargued the cause\b)", re.M
)
_LEAD_BYLINE = re.compile(
    r"^(?:(?:CHIEF )?JUSTICE [A-Z']+(?:, [^.]{0,400}?)? (?:delivered|announced)|PER CURIAM)", re.M
)
_RUN_IN_BYLINE = re.compile(
    r"(?<=[a-z]\.) (?=(?:CHIEF )?JUSTICE [A-Z']+,[^.]{0,300}(?:concurring|dissenting)[a-z ,]*\.$)", re.M
)
_DAGGER = re.compile(r"(?<=of the Court\.)[t*]\b")
_MISREAD_BRACKET = re.compile(r"(\[[A-Za-z]{1,3})J(?=[a-z ])")
_CALL = r"(?:(?<=[a-z)\]][.,;:])|(?<=[.,;:][\"'])|(?<=\d{{4}}\.)|(?<=[a-z]{{5}}[.,] )|(?<=[.,]\" )){}(?= [^\d]|$)"


class Mended(NamedTuple):
    head: str
    """The caption and syllabus. Empty where no line of votes or counsel shows their end: `opinions` then has them."""
    opinions: str
    notes: list[str]


def mend(text: str) -> Mended:
    bodies: list[str] = []
    notes: list[str] = []
    foot: list[str] = []
    last_note = 0
    for lines in _pages(text):
        start = _foot_start(lines, last_note, foot)
        body, foot = "\n\n".join(lines[:start]), lines[start:]
        for note in filter(None, map(_NUMBERED_NOTE.match, foot)):
            last_note = int(note[1])
            body = re.sub(_CALL.format(last_note), "", body, count=1, flags=re.M)
        bodies.append(body)
        notes += foot
    mended = "".join(body + ("\n\n" if _SENTENCE_END.search(body[-9:]) else "\n") for body in bodies if body)
    mended = _MISREAD_BRACKET.sub(r"\1]", _RUN_IN_BYLINE.sub("\n\n", _DAGGER.sub("", mended)))
    counsel = _AFTER_SYLLABUS.search(mended)
    if counsel and (byline := _LEAD_BYLINE.search(mended, counsel.start())):
        return Mended(mended[: counsel.start()], mended[byline.start() :], notes)
    return Mended("", mended, notes)


def _pages(text: str) -> Iterator[list[str]]:
    lines: list[str] = []
    first = True
    for line in filter(None, map(str.strip, text.split("\n"))):
        if _PAGE_NUMBER.fullmatch(line):
            yield lines
            lines, first = [], False
        elif first or lines or not _RUNNING_HEAD.fullmatch(line):
            lines.append(line)
    yield lines


def _foot_start(lines: list[str], last_note: int, last_foot: list[str]) -> int:
    """The first line of the page's footnotes, which may be the rest of the last page's."""
    opening = next((index for index in range(1, len(lines)) if _opens_note(lines[index], last_note)), len(lines))
    if not last_foot:
        return opening
    for index in range(1, opening):
        before = lines[index - 1]
        if (
            len(before) > _PRINTED_LINE
            and not _SENTENCE_END.search(before)
            and not before.endswith(('"', " is", " are"))
        ):
            return index
    if _SENTENCE_END.search(last_foot[-1]):
        return opening
    return next((index for index in range(1, opening) if lines[index][0].islower()), max(opening - 1, 1))


def _opens_note(line: str, last_note: int) -> bool:
    if note := _NUMBERED_NOTE.match(line):
        return int(note[1]) == 1 or 0 < int(note[1]) - last_note <= 3
    return bool(_STARRED_NOTE.match(line))

"""Finds what a court means by "Parts II–A–2 and III", through the opinion's headings."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...document import Opinion, Span
from .page_places import paragraphs_of

_LABEL = r"(?:[IVX]{1,5}|[A-H]|\d{1,2}|[a-h])"
_REFERENCE = re.compile(rf"(?<![\w.(])(?!a )({_LABEL}(?:[.-]?\(?{_LABEL}\)?)*)(?!\w)\.?( ?[-–] ?| through | to )?")
_NESTING = re.compile(r"(?<=[IVX]) ?[-–—] ?(?=[A-H\d])|(?<=[A-H]) ?[-–—] ?(?=\d)|(?<=\d) ?[-–—] ?(?=[a-h]\b)")
_RANGE = re.compile(r"(?<=[IVX])[-–](?=[IVX])|(?<=\d)[-–](?=\d)")
_HEADING = re.compile(rf"(?:(?:Part|PART) )?\(?({_LABEL})(?:[.)]+(?= |$)|$|(?<=[IVX]{{2}}) )")
_BARE_LABELS = re.compile(r"(?=[IVXA-H])(?:[IVX]{1,5}\b ?)?(?:[A-H]\b ?)?(?:\d\b ?)?[*†]*")
"""Such as "II A", or "D *" with the call to a note on who joined it."""
_SECTION = re.compile(rf"(?:{_LABEL}\.? )?(?:LEGAL |Legal )?(?i:(discussion|analysis)|disposition|conclusions?)\W*$")
_ROMAN = [tens + ones for tens in ("", "X") for ones in ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")]
_LONGEST_HEADING = 400


class Heading(NamedTuple):
    start: int
    style: str
    """`I`, `A`, `1` or `a`; `discussion`, or `end` for what follows that."""
    number: int = 0


def outline_of(opinion: Opinion) -> list[Heading]:
    headings = []
    for paragraph in paragraphs_of(opinion.sentences):
        words, start = " ".join(sentence.text for sentence in paragraph), paragraph[0].start or 0
        is_short = len(words) < _LONGEST_HEADING or not paragraph[0].selectable
        label = _HEADING.match(words) if is_short else None
        if _BARE_LABELS.fullmatch(words):
            headings += [Heading(start, *_read(each)) for each in re.findall(_LABEL, words)]
        elif label:
            headings.append(Heading(start, *_read(label[1])))
        if (section := _SECTION.match(words)) and (not label or label[1] in _ROMAN or words.isupper()):
            headings.append(Heading(start, "discussion" if section[1] else "end"))
    return headings


def _read(label: str) -> tuple[str, int]:
    if label in _ROMAN:
        return "I", _ROMAN.index(label)
    if label.isdecimal():
        return "1", int(label)
    return "A" if label.isupper() else "a", ord(label[0].lower()) - ord("a") + 1


def spans_of(parts: str, headings: list[Heading], end: int) -> tuple[tuple[Span, ...] | None, bool]:
    """Of such as "parts II.B, III and V through VII of the Discussion", and whether all are sure."""
    discussion = next((heading.start for heading in headings if heading.style == "discussion"), 0)
    is_named = re.search(r"(?i)discussion|analysis", parts)
    spans: list[Span] = []
    path: list[tuple[str, int]] = []
    is_exact, runs_on = not re.search(r"(?i)fact|background|introduction|history", parts), False
    for reference, dash in _REFERENCE.findall(_RANGE.sub(" to ", _NESTING.sub(".", parts))):
        steps = [_read(label) for label in re.findall(_LABEL, reference)]
        styles = [style for style, _ in path]
        path = path[: styles.index(steps[0][0]) if steps[0][0] in styles else 0] + steps  # "II.A and B"
        span = _find(path, headings, discussion, end) or (None if is_named else _find(path, headings, 0, end))
        if span:
            spans.append((spans.pop()[0], span[1]) if runs_on else span)
        is_exact, runs_on = is_exact and bool(span), bool(dash and span)
    return tuple(spans) or None, is_exact and bool(spans)


def _find(path: Sequence[tuple[str, int]], headings: list[Heading], start: int, end: int) -> Span | None:
    for style, number in path:
        within = [heading for heading in headings if start <= heading.start < end]
        found = next((heading for heading in within if heading[1:] == (style, number)), None)
        if not found:
            return None
        start = found.start
        later = (heading for heading in within if heading.start > start)
        end = next((h.start for h in later if h.style == "end" or (h.style == style and h.number > number)), end)
    return start, end

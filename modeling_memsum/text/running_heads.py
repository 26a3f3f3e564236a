"""What a page carries besides its text: running heads, page numbers, filing stamps and line numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from ..document import Part, Span
from .headings import is_numeral, is_title, runs_on
from .lines import WIDEST_WRAP, Line, read_lines

_PAGE_NUMBER = re.compile(r"(?:[Pp]age |PAGE )?[-–—]? ?(\d{1,4})\.? ?[-–—]?(?: (?:of|OF) \d{1,4})?")
# "7", "- 7 -", "Page 7 of 9", "ORDER - 7", "7 PELL v. WICK", "Cite as: 31 U. S. ____ (2032) 7"
_NUMBER = re.compile(
    r"(?i)\b(?:page|pg):? +(\d{1,4})\b|^[-–—\[( ]*(\d{1,4})(?:[-–—\]). ]*$| +of +\d+$| +(?=[a-z]))"
    r"|(?<!no\.)(?<!,)\s[-–—]?(\d{1,4})[-–— ]*$"
)
_REPORTER_PAGE = re.compile(r"Page \d{1,3} U\. ?S\. (?:\d{1,4} ?, )?(\d{1,4})")
_PAGE_MARK = re.compile(
    r"[-–—] ?\d{1,4} ?[-–—]|(?:Page|PAGE) \d{1,4}(?: (?:of|OF) \d{1,4})?|Page Proof Pending Publication|(?:/ ?){2,5}"
    r"|(?:\d+ +)?\(Slip Opinion\).*|(?:\d+ +)?(?:Cite as:? \d.*|OCTOBER TERM, \d{4} +\d+)|\d+ +OCTOBER TERM, \d{4}"
)
_STAMP = re.compile(
    r"(?:USCA\w* |Appellate )?(?:Case|CASE|Appeal)\b.*\b(?:Doc|Document|Dkt|DktEntry|ECF|Page"
    r"|Pg)\b.*\d\d?/\d\d?/\d\d.*"
    r"|(?:USCA\w* |Appellate )?(?:Case|CASE|Appeal)\b.*\d\d?/\d\d?/\d\d.*\b(?:Page|Pg|ID|PageID)\b.*"
    r"|FILED: .* CLERK \d.*|NYSCEF DOC\. NO\. .*"
)
_VOTES = r"(?:,? (?:concurring|dissenting|in|part|and|the|judgment|result))*"
_PART_HEAD = re.compile(
    r"Syllabus|Per Curiam|Opinion of the Court"
    r"|(?:Appendix (?:\w )?to (?:the )?opinion|Opinion|Statement) of .{3,60}(?:J\.|Court)"
    rf"{_VOTES}|[A-Z][^.]{{2,60}}, (?:C\. ?)?JJ?\.,(?= [cd]){_VOTES}|OCTOBER TERM, \d{{4}}"
)
_CASE_HEAD = re.compile(
    r"(?:\d+ +)?[A-Z][^\d;(]+ v\.? [^\d;(]*[^\d;(,](?: +\d+)?|(?:Case )?Nos?\. ?\w+[-–:][\w–-]+(?: .*)?"
)
_NUMBERED_NAME = re.compile(r"\d{1,4} +[A-Z](?!.*[a-z]{3})")
_IN_SENTENCE = re.compile(r"[,;:]$|[a-z]-$|§|^[\"“]|\b[a-z]{4,}\.$|^[^(]*\)|\([^)]*$")
_PLAIN_WORDS = re.compile(
    r" (?!concurring|dissenting|judgment|opinion|result|part|from|into|over|under|upon|with)[a-z]{4,} "
)
_NUMBERS = re.compile(r"\d+")
_LINE_NUMBER = re.compile(r"(\d\d?)(?:\s+|$)")
_EIGHTH_LINE = re.compile(r"7(?<!\S7)\s(?s:.){0,400}?[\r\n]\s{0,99}8(?!\S)")
_LONGEST_HEAD = 200
_DEEPEST_HEAD = 3
_SHORTEST_PAGE = 300
_LONGEST_PAGE = 9000
_FEWEST_NUMBERED_LINES = 8


def is_page_mark(line: str) -> bool:
    """True for a line that is furniture wherever it stands."""
    return len(line) < _LONGEST_HEAD and (_PAGE_MARK.fullmatch(line) is not None or is_stamp(line))


def is_stamp(line: str) -> bool:
    """True for the line that a filing system adds to each page."""
    return len(line) < _LONGEST_HEAD and _STAMP.fullmatch(line) is not None


def is_margin_note(line: str) -> bool:
    """True for a line that is furniture if it stands at the edge of a page."""
    return len(line) < _LONGEST_HEAD and bool(_PAGE_NUMBER.fullmatch(line) or _PART_HEAD.fullmatch(line))


def names_case(line: str) -> bool:
    return len(line) < WIDEST_WRAP and _CASE_HEAD.fullmatch(line) is not None and is_title(line)


def could_be_head(line: str) -> bool:
    """False for prose, and for the label of a section or a note."""
    if len(line) >= _LONGEST_HEAD or _PLAIN_WORDS.search(line) or line.startswith("Footnote"):
        return False
    line = " ".join(line.split())
    if is_margin_note(line) or is_page_mark(line):
        return True
    return is_title(line) and not is_numeral(line) and not _IN_SENTENCE.search(line)


def left_hand_head(lines: Sequence[str]) -> int:
    """How many lines give a page's number and case above the name of a part. One such head is sign enough."""
    if not lines or not _NUMBERED_NAME.match(lines[0]):
        return 0
    return next((depth + 1 for depth, line in enumerate(lines) if depth and _PART_HEAD.fullmatch(line)), 0)


def numbers_in(line: str) -> list[int]:
    """Those that stand where a page's number would."""
    return [int(match[match.lastindex or 0]) for match in _NUMBER.finditer(line)]


def without_numbers(line: str) -> str:
    """What stays the same in a running head from page to page."""
    return " ".join(_NUMBERS.sub("", line).split())


def find_line_numbers(text: str) -> Iterator[Span]:
    """The numbers down the margin of pleading paper, which count every line from 1."""
    if not _EIGHTH_LINE.search(text):
        return
    run: list[tuple[Line, int]] = []
    for line in [*read_lines(text), None]:
        match = _LINE_NUMBER.match(line.text) if line and len(line.text) < WIDEST_WRAP else None
        number = int(match[1]) if match else 0
        if line and not number and run and len(run) < 28 and _is_between_numbers(line, run[-1][0]):
            continue
        if number != len(run) + 1:
            texts = [numbered.text[width:] for numbered, width in run]
            if len(run) >= _FEWEST_NUMBERED_LINES and any(not text or text[0].islower() for text in texts):
                yield from ((numbered.start, numbered.start + width) for numbered, width in run)
            run = []
        if line and match and number == len(run) + 1:
            run.append((line, match.end()))


def _is_between_numbers(line: Line, numbered: Line) -> bool:
    """A caption or a single-spaced quotation puts more lines on the page than there are numbers."""
    return line.end - numbered.end < 2 * WIDEST_WRAP


def find_furniture(text: str, lines: Sequence[Line]) -> Iterator[tuple[Line, Part]]:
    """Each line of furniture, and a part that covers it and the white space up to its neighbours."""
    for index in sorted(_furniture(lines) if lines else ()):
        start = lines[index - 1].end if index else 0
        after = lines[index + 1] if index + 1 < len(lines) else None
        end = after.start - after.indent if after else len(text)
        page = _REPORTER_PAGE.fullmatch(lines[index].text)
        yield lines[index], Part("page", start, end, page[1]) if page else Part("furniture", start, end)


def _furniture(lines: Sequence[Line]) -> set[int]:
    sure = {index for index, line in enumerate(lines) if _REPORTER_PAGE.fullmatch(line.text)}
    labels = [index for index, line in enumerate(lines) if index not in sure and could_be_head(line.text)]
    at_feeds = {near for index, line in enumerate(lines) if line.opens_page and index for near in (index - 1, index)}
    if not labels and not at_feeds:
        return sure
    runs = [[index for _, index in run] for _, run in groupby(enumerate(labels), lambda pair: pair[1] - pair[0])]
    # A sentence runs on past these lines.
    intruding = {
        index
        for run in runs
        if len(run) <= 2 * _DEEPEST_HEAD and run[-1] + 1 < len(lines) and _continues(lines[run[-1] + 1].text)
        for index in run
    }
    marks = {index for index in labels if is_page_mark(lines[index].text)} | _on_most_pages(lines, at_feeds)
    marks |= _page_numbers(lines, runs, intruding, at_feeds)
    for run in runs:
        for index in run:
            depth = left_hand_head([line.text for line in lines[index : min(run[-1] + 1, index + _DEEPEST_HEAD + 1)]])
            marks.update(range(index, index + depth))
    edges = marks | at_feeds
    marginal = {
        index
        for run in runs
        for place, index in enumerate(run)
        if edges.intersection(run[max(0, place - _DEEPEST_HEAD + 1) : place + _DEEPEST_HEAD])
    }
    heads = _repeated_heads(lines, [index for index in labels if index not in marks], marginal, intruding)
    for index in labels:
        text = lines[index].text
        names_part = index > _DEEPEST_HEAD and (index in marginal or index - 1 in heads) and _PART_HEAD.fullmatch(text)
        if names_part or (index in marginal and index in intruding and names_case(text) and index - 1 not in heads):
            heads.add(index)
    return sure | marks | heads


def _continues(line: str) -> bool:
    return runs_on(line) and not is_numeral(line)


def _on_most_pages(lines: Sequence[Line], at_feeds: set[int]) -> set[int]:
    """Such as a file's name or address, which looks like no head."""
    numbers = [index for index in (*at_feeds, len(lines) - 1) if _PAGE_NUMBER.fullmatch(lines[index].text)]
    edges = at_feeds | {near for index in numbers for near in (index - 1, index + 1) if 0 <= near < len(lines)}
    keys = {index: without_numbers(lines[index].text) for index in edges if len(lines[index].text) < _LONGEST_HEAD}
    counts = Counter(key for key in keys.values() if any(map(str.isalpha, key)) and not key.endswith((".", ":")))
    return {index for index, key in keys.items() if counts[key] > max(2, len(at_feeds) / 4)}


def _page_numbers(lines: Sequence[Line], runs: list[list[int]], intruding: set[int], at_feeds: set[int]) -> set[int]:
    """A bare number may also be a heading, a note's label or a table's cell, so it takes evidence."""
    if len(at_feeds) * _LONGEST_PAGE / 2 > lines[-1].end:
        runs = [run for run in runs if at_feeds.intersection(run) or run[-1] + 1 == len(lines)]
    numbered = [
        index
        for run in runs
        for index in run
        if numbers_in(lines[index].text) and not _labels_note(lines, index, run[-1], at_feeds)
    ]
    bare = {index for index in numbered if _PAGE_NUMBER.fullmatch(lines[index].text)}
    # With a full stop, a number may end a sentence.
    found = {index for index in bare & at_feeds if lines[index].text[-1] != "."}
    loose = {i for i in bare & intruding if lines[i].text.isdigit() and not {i - 1, i + 1} & bare}
    pace, furthest = 0.0, 0
    for series in _series(lines, numbered):
        steps = [lines[after].start - lines[index].start for index, after in pairwise(series)]
        usual = pace or median(steps)
        is_regular = 3 * sum(abs(step - usual) < usual / 4 for step in steps) >= 2 * len(steps)
        # A few sections can be of one length by chance, but they do not span the document.
        is_long = len(steps) > 4 or (len(steps) > 1 and 2 * (sum(steps) + usual) > lines[-1].end)
        follows = series[0] > furthest > 0
        if is_regular and usual < _LONGEST_PAGE / 2 and (is_long or follows):
            pace, furthest = usual, max(furthest, series[-1])
            found.update(series)
        elif series[0] in bare and at_feeds.intersection(series):
            found.update(series)
    heads = {without_numbers(lines[index].text) for index in found - bare}
    found.update(index for index in numbered if heads and without_numbers(lines[index].text) in heads)
    last = numbers_in(lines[max(found)].text)[-1] if found else len(at_feeds) // 2
    if last and len(lines) - 1 in bare and numbers_in(lines[-1].text)[-1] == last + 1:
        found.add(len(lines) - 1)
    if len(found) > 2:
        # The pages are accounted for, so a small number within a sentence is a call.
        return found | {index for index in loose if len(lines[index].text) > 2}
    return found.union(loose, *(series for series in _series(lines, sorted(bare)) if loose.intersection(series)))


def _series(lines: Sequence[Line], numbered: list[int]) -> Iterator[list[int]]:
    """Like lines, a page apart, that count upwards. Where two could come next, the one that keeps the pace does."""
    ends: dict[tuple[str, int], list[tuple[int, int, int]]] = {}
    earlier: dict[int, int] = {}
    for index in numbered:
        line = lines[index]
        key, number = without_numbers(line.text), numbers_in(line.text)[-1]
        candidates = [
            (length + 1, -abs(step - pace), step, before)
            for length, pace, before in ends.get((key, number - 1), ends.get((key, number - 2), []))[-4:]
            if _SHORTEST_PAGE < (step := line.start - lines[before].start) < _LONGEST_PAGE
        ]
        length, _, step, earlier[index] = max(candidates, default=(1, 0, _LONGEST_PAGE // 4, -1))
        ends.setdefault((key, number), []).append((length, step, index))
    for _, _, index in sorted((end for each in ends.values() for end in each), reverse=True):
        series = []
        while index in earlier:
            series.append(index)
            index = earlier.pop(index)
        if len(series) > 1:
            yield series[::-1]


def _labels_note(lines: Sequence[Line], index: int, last: int, at_feeds: set[int]) -> bool:
    """True for a number with text right below it, at the foot of a page."""
    below = lines[index + 1 : min(last, index + 2 * _DEEPEST_HEAD) + 2]
    is_at_foot = index not in at_feeds and any(line.opens_page for line in below)
    return is_at_foot and not below[0].blanks_before and not is_page_mark(below[0].text)


def _repeated_heads(lines: Sequence[Line], labels: list[int], marginal: set[int], intruding: set[int]) -> set[int]:
    keys = {index: key for index in labels if (key := without_numbers(lines[index].text)).strip(".")}
    at_edge = Counter(key for index, key in keys.items() if index in marginal)
    in_sentence = Counter(key for index, key in keys.items() if index in intruding)
    named = Counter(key for index, key in keys.items() if names_case(lines[index].text))
    heads, seen = set(), set()
    for index, key in keys.items():
        runs_on_pages = at_edge[key] > 1 or in_sentence[key] > 2 or (in_sentence[key] and named[key] > 1)
        # The first time, the words may be the caption's.
        if runs_on_pages and ((key in seen and at_edge[key] < 2) or index in marginal or index in intruding):
            heads.add(index)
        seen.add(key)
    return heads

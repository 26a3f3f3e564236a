"""Finds the day of decision among the days of argument, rehearing and the judgment below."""

import datetime
import re
from collections.abc import Iterator, Sequence

from .caption_cells import Caption, Cell

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?a:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)"
)
DATE = re.compile(
    rf"""\b(?:
      (?P<m1>{_MONTH})[.,]?\s{{0,3}}(?P<d1>\d\d?)(?:st|nd|rd|th|d)?[,.\s]{{1,5}}(?P<y1>[12]\d{{3}})  # March 5, 2004
    | (?P<d2>\d\d?)\s?(?:st|nd|rd|th|d)?(?:\s+day\s+of\s+|[\s-])
        (?P<m2>{_MONTH})[.,]?[\s-]+(?P<y2>[12]\d{{3}})                                  # 5th day of March, 2004
    | (?<![-/:])(?P<m3>\d\d?)(?P<bar>[/-])(?P<d3>\d\d?)(?P=bar)(?P<y3>[12]\d{{3}}|\d\d)(?![-/\d])    # 3/5/04
    | (?P<y4>[12]\d{{3}})[-\s](?P<m4>\d\d|{_MONTH})[-\s](?P<d4>\d\d)(?![-\d])                        # 2004-03-05
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_YEAR = re.compile(r"\d(?:\d{3}|[/-]\d\d?[/-]\d)")
_DECIDED = re.compile(
    r"\b(?:decided|filed|issued|delivered|rendered|promulgated|rel|released?|entered|announced|dated?|decision|opinion"
    r"|journalized|entry|handed down|published|signed|affirmed|reversed|remanded|opinion of)(?: on| this| the|\W)*$"
)
_PLAINLY_DECIDED = re.compile(r"\W*(?:opinion |date )?(?:decided|filed|issued|delivered|rendered)(?: on)?\W*|.*ed - ")
_OTHER_EVENT = re.compile(
    r"rehear|reconsider|reargu|den(?:ied|ying)|overruled|granted|modifi|amend|correct|revis|withdr|certiorari|review"
    r"|\bwrit\b|dismissed|petition|motion|appeal from|judgment of|order of|\bbrief|notice|complaint|publication|refused"
)
_HEARD = re.compile(r"argu|submi|heard|hearing|considered|assigned|calendar|session|term\b")
_CLAUSE_END = re.compile(r"\d\.?\]? |[a-z]{4}\. |\b(?:div|sec|dep)[a-z.]* \w+\. |^[a-z’' ]*court, .*county, ")
_ALONE = re.compile(r"[\W\d]*(?:\w+day,? (?:the )?)?(?:no\. ?\S+ )?")
_SIGNED = re.compile(
    r"\W*(?:(?:Opinion|OPINION|Order|Memorandum) )?(?=[A-Z])"
    r"(?i:dated?|delivered|filed|issued|decided|signed|entered|rendered|done|(?:it is )?(?:so )?ordered)\b"
    r"(?:[\W_]*|.{0,60}(?:,|\bthis(?: the)?|\bon|ILED|iled|:)[\s_]*)|.{0,60}, this(?: the)?[\s_]+"
)
_SIGNATURE = re.compile(r"Judge|JUDGE|Date|DATE|ORDERED|/s/|U\.S\.D\.J")
_OWN_LINE = re.compile(  # past the caption: under counsel, or before an old byline
    r"\n(?:(?<!\A\n)[ \t_]*(?:DECIDED|Decided|OPINION FILED):\s+|(?=.{11,20}\. The opinion of the Court was delivered))"
)
_IN_SYLLABUS = re.compile(r"(?:Decided|DECIDED|Opinion [Ff]iled|OPINION FILED)[:\s]+")
_RUBBER_STAMP = re.compile(r"[A-Z]{3} \d\d? \d{4}")
_STAMP = re.compile(r"(?:Filed|FILED|Entered on FLSD Docket):? +(?=\d\d?/)")
_SITTING = re.compile(
    rf"(?i)\bheld at .{{0,200}}? the (\d\d?) ?[a-z]* day of ({_MONTH}),? (?:(\d{{4}})|two thousand(?: and)?([a-z -]*))"
)
_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_NUMBERS = {word: number for number, word in enumerate(_UNITS.split(), 1)}
_NUMBERS |= {"eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40}
_LATEST_SHORT_YEAR = 59


def find_date(caption: Caption, head: str, tail: str) -> str | None:
    """`head` is the document's first pages, whole, and `tail` its last lines."""
    if "ORDER MODIFYING OPINION" in caption.front and (stamps := list(_dates_after(_STAMP, head))):
        return min(stamps)  # The order is filed on top of the opinion, which keeps its own day.
    return (
        _in_caption(caption.cells)
        or _of_sitting(caption.notices)
        or next(_dates_after(_IN_SYLLABUS, caption.front), None)
        or next(_dates_after(_OWN_LINE, "\n" + head), None)
        or _at_close(tail)
        or next(_dates_after(_STAMP, head), None)
    )


def stated_date(date: str) -> str | None:
    """As a database gives it, or as printed, perhaps after the day of argument."""
    return _in_caption([Cell(date, 0, False, True)]) or (None if _HEARD.search(date.lower()) else _first_date(date))


def _first_date(text: str) -> str | None:
    match = DATE.search(text)
    return _iso(match) if match else None


def _in_caption(cells: Sequence[Cell]) -> str | None:
    bare: list[tuple[int, str]] = []
    for index, label, after, day in _labelled_dates(cells):
        if _OTHER_EVENT.search(label) or _HEARD.match(after.lstrip(" ,")):
            continue
        if bare and not _ALONE.fullmatch(label) and not _PLAINLY_DECIDED.fullmatch(label):
            continue  # What follows the day of decision is later history.
        if _DECIDED.search(label) or (not label and _DECIDED.search(after[:12])):
            return day
        # Massachusetts prints the day of argument and then that of decision, and labels neither.
        if (
            _ALONE.fullmatch(label)
            and (len(after) < 25 or after.startswith(". "))
            and (not bare or index - bare[-1][0] < 2)
        ):
            bare.append((index, day))
    return max(day for _, day in bare) if bare else None


def _labelled_dates(cells: Sequence[Cell]) -> Iterator[tuple[int, str, str, str]]:
    """Each date's cell, the words before it, those after it, and the day."""
    for index, cell in enumerate(cells):
        start = 0
        for match in DATE.finditer(cell.text) if _YEAR.search(cell.text) else ():
            label = cell.text[start : match.start()].lower()[-80:]
            if _RUBBER_STAMP.fullmatch(match[0]):
                label = "filed"
            elif index and not match.start():
                label = _as_label(cells[index - 1].text.lower())
            if day := _iso(match):
                yield index, _CLAUSE_END.split(label)[-1], cell.text[match.end() :].lower(), day
            start = match.end()


def _as_label(above: str) -> str:
    """The line above a date, if it is that date's label."""
    if len(above) > 40 or _YEAR.search(above):
        return ""
    return above if _DECIDED.search(above) or (above.endswith((":", "ed")) and _HEARD.search(above)) else ""


def _of_sitting(notices: str) -> str | None:
    """As in "At a stated term, held at the Courthouse on the 5th day of March, two thousand four"."""
    if not (match := _SITTING.search(notices)):
        return None
    year = match[3] or 2000 + sum(_NUMBERS.get(word, 0) for word in re.split(r"\W", match[4].lower()))
    return _first_date(f"{match[2]} {match[1]}, {year}")


def _at_close(tail: str) -> str | None:
    """A date that is labelled as the judge's, or stands alone by a signature."""
    lines = [line.strip() for line in tail.replace("_", " ").splitlines()[1:] if line.strip()]
    for index, line in enumerate(lines):
        if len(line) > 150 or not _YEAR.search(line) or not (match := DATE.search(line)):
            continue
        label, after = line[: match.start()], line[match.end() :]
        if label:
            is_own = bool(_SIGNED.fullmatch(label)) and not _OTHER_EVENT.search(label.lower())
        else:
            around = " ".join(lines[max(index - 3, 0) : index + 4])
            is_own = (len(after) < 2 or after.startswith("  ")) and bool(_SIGNATURE.search(around))
            is_own = is_own and not re.search(r"\b[a-z]+$", lines[index - 1])
        if is_own and not re.match(r",? (?!at |in )[a-z]", after):
            return _iso(match)
    return None


def _dates_after(label: re.Pattern[str], text: str) -> Iterator[str]:
    for found in label.finditer(text):
        if (match := DATE.match(text, found.end())) and (day := _iso(match)):
            yield day


def _iso(match: re.Match[str]) -> str | None:
    parts = {name[0]: value for name, value in match.groupdict().items() if value}
    year = int(parts["y"])
    year += 0 if year > 99 else 1900 if year > _LATEST_SHORT_YEAR else 2000
    month = int(parts["m"]) if parts["m"].isdigit() else _MONTHS.index(parts["m"][:3].lower()) + 1
    try:
        return datetime.date(year, month, int(parts["d"])).isoformat()
    except ValueError:
        return None

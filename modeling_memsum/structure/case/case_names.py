"""Reads the name of the case: the first party on each side, or the matter."""

import re
from collections.abc import Sequence
from itertools import pairwise

from .caption_cells import BELOW, Caption, Cell
from .court_heading import SEAT, names_court
from .court_names import STATE
from .decision_dates import DATE
from .docket_numbers import docket_in
from .party_names import ROLE_GIVEN, party_name

VERSUS = re.compile(
    r"""^[-–—\ .]*(?i:vs?|versus|against)[-–—\ .:,)]*$
    | (?<![^\ ,])(?:-vs?\.?-|vs?\.\)?|(?:vs?|versus)(?=\ [A-Z]|$)|-against-|VS\.?(?!\S))
    | (?<=[a-z.],\ )(?:V\.|against)(?!\S) | (?<=(?:ANT|LEE|IFF|NER|ENT|NTS|FFS|ERS|EES),\ )V\.(?!\S)""",
    re.VERBOSE,
)
_DOUBTFUL_VERSUS = re.compile(r"(?<=[A-Z.,] )V\.(?= [A-Z]{2})|(?<= )(?:y\.|against)(?= [A-Z])")
_MATTER = re.compile(
    r"(?i)(?:in re|re(?= )|(?:in )?(?:the )?matters? of|ex parte"
    r"|(?:(?:the )?(?:people|state)(?: of [\w ]{4,30})?,? )?in (?:the )?interests? of)\b"
)
_MATTER_OR_PARTY = re.compile(
    r"""(?i:(?:the\ )?(?:estate|succession|marriage|adoption|(?:guardian|conservator)ship|petition|application|complaint
        |appeal|care\ and\ protection)\ of\b
    | opinion\ of\ the\ justices | advisory\ opinion\ (?:to|re) | inquiry\ concerning | .{3,60},?\ in\ re\.?$
    | [\w.\ ]{2,40}(?:['’]s\ (?:appeal|case|will)|['’]?s?\ estate|,\ petitioner)\.?$)
    | (?:[A-Z][\w-]+\ ){2,6}Cases$""",
    re.VERBOSE,
)
_DEBTOR = re.compile(r"(?i)\bdebtors?\b\W*")
_HEADER = re.compile(
    r"""(?:U\.S\.\ Supreme\ Court\ ?|\[?Cite\ as:?\ |Filed\ [\d/]+;?\ |(?:Nos?\.\ )?[A-Z]?\d[\dA-Z–-]{3,}\.[ ]
    |(?:\d+\ [A-Z][\w.\ ]{0,12}[.d]\ \d+\ (?:\(\d{4}\)\ )?)+|\d+[–-]\d+\ |["(])?""",
    re.VERBOSE,
)
_NOT_A_NAME = re.compile(
    r"""(?i)\W*(?:$
    | (?:(?:case|docket|civil|criminal|civ\.|crim\.|record|cause|index|d\.c\.|agency|c\.a\.)\ ?)?(?:action\ )?nos?[ .:]
    | [a-z]{0,3}\d[\d:]*[-–/]\w | [a-z]?\d{4,}(?!\ [a-z]{3}) | \d+\ (?:\S+\.|\w+\ \d)  # a number, a citation
    | (?:on\ )?(?:direct\ |cross-)?appeals?\ from | certiorari | error\ to | from\b         # the way here
    | on\ (?:petition|writ|appeal|remand|review|motion|application|cert)
    | (?:(?:memorandum|summary|final|amended|published|unpublished|slip|majority)\ )?       # the paper's title
        (?:opinion|order(?!\ of)|decision|memorandum|judgment|syllabus)\b | per\ curiam | counsel$
    | before\b | present: | en\ banc | in\ bank | (?:chapter|division|panel|part)\ \w+\W*$
    | not(?:ic)?e: | argued | submitted | decided | filed | consolidated\ with
    | not\ (?:for|to\ be|rec|prec|desig) | (?:\w+\ )?for\ (?:partial\ )?publication | (?:un)?publish(?:ed)?\b
    | (?:non-?)?precedential | (?<=\[) | (?<=\().*(?:county|super\.|no\.)
    )|.*(?:\bterm,?\ \d{4} | \bsession\b,?\ ?\d*$ | \bclerk(?:\ of\ court)?$ | \ (?:delivered|announced)\ the\b
    | county,\ no\.\ \d | (?<!\ re)(?<!\ of):$ | \([EOW]-\d\))""",
    re.VERBOSE,
)
_JUDGE = re.compile(r"(?i)^\W*hon(?:\.|orable)|, (?:c\. ?)?jj?\.$|\bjudges?\W*$")
_OPEN_END = re.compile(r"(?i)(?:[,;&-]|\b(?:and|of:?|the|for|as|in|ex|rel\.|re:?|to|on|by|dba|[adf]/[bk]/a))$")
_OPEN_START = re.compile(r"[a-z&(]|(?:AND|OF|FOR|INC|LLC|CO|CORP|COMPANY|CORPORATION|ET AL)\b")
_ENDS_IN_INITIAL = re.compile(r"[A-Z]{2} [A-Z]\.$")
_PLACE = re.compile(rf"(?i)(?:state of )?(?:{STATE})$|.*(?:district|division|circuit)$")
_AFTER_TITLE = re.compile(
    r""" \ (?:::|\||[-–—](?=\ (?:Court|Google|Find|Justia|Case|Wiki)))\ .*               # a site's name
    | (?:,\ |\ \()\d+[ -][A-Z][\w.'\ ]{0,24}[ -]\d.* | \ \([\w.\ ]{0,30}\d{4}\)$    # a citation, or a year""",
    re.VERBOSE,
)
_LONGEST_TITLE = 150
_INITIALS = re.compile(r"\[((?:[A-Z]\.)+)\]")
_FULL_LINE = 35
_MOST_ABOVE = 24
_MOST_BELOW = 8


def find_title(caption: Caption) -> str | None:
    def mend(broken: re.Match[str]) -> str:
        """A hyphen at a line's end is the name's own, unless the document also has the word without it."""
        whole = broken[1] + broken[2]
        return whole if broken[2].islower() or whole.lower() in caption.front.lower() else f"{broken[1]}-{broken[2]}"

    title = _title_in(caption.opening) or (_title_in(caption.cells) if caption.opening != caption.cells else None)
    return title and re.sub(r"\b(\w{2,})- (?!v\.)(\w+)", mend, title)


def _title_in(cells: Sequence[Cell]) -> str | None:
    """A caption that gives the parties' roles is preferred to a short name in a header above it."""
    lines = _left_column(cells)
    short = bankruptcy = None
    for index, line in enumerate(lines):
        header = _HEADER.match(line.text)
        text = line.text[header.end() :] if header else line.text
        if not bankruptcy and (matter := _matter(text, lines, index)):
            if text != line.text:
                short = short or matter
            elif any(_DEBTOR.search(near.text) for near in lines[index : index + 4]):
                bankruptcy = matter
            else:
                return matter
        versus = VERSUS.search(text) or (None if short else _doubtful_versus(text, lines, index))
        if not versus or text.startswith(("See ", "Cf. ")):
            continue
        before, after = text[: versus.start()].strip(), text[versus.end() :].strip()
        after = after if _is_name(after, True) or _is_name(party_name(after) or "", True) else ""
        sides = [_upwards(before, lines, index), _downwards(after, lines, index)]
        first, second = party_name(_DEBTOR.split(sides[0], 1)[-1] if bankruptcy else sides[0]), party_name(sides[1])
        if not (first and second):
            continue
        if bankruptcy:
            return f"{first} v. {second} ({bankruptcy})"
        if not (before and after) or any(map(ROLE_GIVEN.search, sides)):
            return f"{first} v. {second}"
        short = short or f"{first} v. {second}"
    return bankruptcy or short or _lone_name(lines)


def _lone_name(lines: Sequence[Cell]) -> str | None:
    """A reporter closes any title with a full stop, and sets the number or the court under it: "THE OSPREY."."""
    for line, below in pairwise(lines[:4]):
        if line.text.endswith(".") and (docket_in(below.text) or names_court(below.text)):
            is_other = names_court(line.text) or SEAT.match(line.text) or re.search(r"\d|In Ban[ck]", line.text)
            return party_name(line.text) if _is_name(line.text) and not is_other else None
    return None


def stated_title(title: str, caption: Caption) -> str:
    """A source's name for the case, less a site's suffix and a citation. Some sources give the whole caption."""
    title = _AFTER_TITLE.sub("", title)
    if len(title) > _LONGEST_TITLE or ROLE_GIVEN.search(title, 1):
        return find_title(caption) or _title_in([Cell(title, 0, False, True)]) or ""
    return title.replace(" v ", " v. ")


def _left_column(cells: Sequence[Cell]) -> list[Cell]:
    """The parties stand on the left, and the docket number and the court below beside them."""
    lines: list[Cell] = []
    gutter, joins = None, False
    for cell in cells:
        is_versus = len(cell.text) < 12 and bool(VERSUS.match(cell.text))
        if cell.beside and lines and (is_versus or (joins and _is_name(cell.text))):
            lines[-1] = lines[-1]._replace(text=f"{lines[-1].text} {'v.' if is_versus else cell.text}")
        elif cell.beside and lines and lines[-1].text.rstrip(":").lower() in ("title", "case name"):
            lines[-1] = cell
        elif cell.beside:
            gutter = cell.column if cell.column > 30 else gutter
        elif gutter is None or cell.column < gutter - 3 or is_versus:
            lines.append(cell._replace(text=_INITIALS.sub(r"\1", cell.text)) if cell.text[0] == "[" else cell)
        joins = cell.beside and is_versus
    return lines


def _matter(text: str, lines: Sequence[Cell], index: int) -> str | None:
    """In New York a matter has two sides, and anywhere an estate may be a party."""
    if _MATTER.match(text):
        joined = " ".join([text, *(line.text for line in lines[index + 1 : index + 3])])
        versus = VERSUS.search(joined)
        before = joined[: versus.start()] if versus else ""
        if before and not re.search(
            r"(?i)debtor|minor|child|juvenile|marriage|interest|[a-z]{2}\. \w|^in re|\(", before
        ):
            return None
    elif not _MATTER_OR_PARTY.match(text) or _has_versus(lines, index):
        return None
    name = party_name(_downwards(text, lines, index).replace(":", ""))
    return name if name and not _MATTER.fullmatch(name) and not VERSUS.search(name) else None


def _doubtful_versus(text: str, lines: Sequence[Cell], index: int) -> re.Match[str] | None:
    """What may also be a middle initial or a word of prose, and a scan's "y."."""
    match = _DOUBTFUL_VERSUS.search(text)
    is_titled = text.isupper() or (index < 3 and sum(map(str.islower, text.split())) == 1)
    return match if match and is_titled and _is_name(text) and not _has_versus(lines, index) else None


def _has_versus(lines: Sequence[Cell], index: int) -> bool:
    return any(VERSUS.search(line.text) for line in lines[max(index - _MOST_BELOW, 0) : index + _MOST_BELOW])


def _is_name(text: str, by_versus: bool = False) -> bool:
    """A judge is a party only if named next to the "v.". Any name is one if a role follows it."""
    if text[:1].isalpha() and ROLE_GIVEN.search(text[:200], 1) and text[:8].isupper() and not BELOW.search(text[:200]):
        return True
    if _NOT_A_NAME.match(text[:120]) or (not by_versus and _JUDGE.search(text[:120])):
        return False
    return not (DATE.match(text) or (len(text) < 50 and text[-4:-2].isdigit() and DATE.search(text)))


def _upwards(start: str, lines: Sequence[Cell], index: int) -> str:
    """The side that ends in `start`, on the line of the "v."."""
    parts, below = [start], lines[index]
    named = bool(start) and not ROLE_GIVEN.match(start)
    if named and not _OPEN_START.match(start) and not (index and _is_unfinished(lines[index - 1].text)):
        return start
    for at in range(index - 1, max(index - _MOST_ABOVE, -1), -1):
        line = lines[at]
        is_name = _is_name(line.text, at == index - 1 and not named) and (
            line.text.endswith(",") or not names_court(line.text)
        )
        if named and not (is_name and _runs_into(line, below, lines[at - 1].text if at else "")):
            break
        if is_name:
            parts.insert(0, line.text)
            named, below = named or not ROLE_GIVEN.match(line.text), line
    return " ".join(parts)


def _is_unfinished(line: str) -> bool:
    is_full = len(line) > _FULL_LINE and line.isupper() and line[-1].isalpha() and not VERSUS.search(line)
    return is_full or bool(_OPEN_END.search(line[-12:]))


def _runs_into(line: Cell, below: Cell, above: str) -> bool:
    text = line.text
    if _OPEN_END.search(text[-12:]) or _OPEN_START.match(below.text) or ROLE_GIVEN.match(below.text):
        return True
    if above and SEAT.match(text) and (names_court(above) or SEAT.match(above) or _PLACE.match(text)):
        return False
    if ROLE_GIVEN.search(text) or (text.endswith(".") and below.after_blank):
        return False
    if text.isupper():
        return below.text[:4].isupper()
    return not below.after_blank and line.column == below.column and not text.endswith(".")


def _downwards(start: str, lines: Sequence[Cell], index: int) -> str:
    """The side that begins with `start`, or else on a later line."""
    parts, is_wrapped = [start] if start else [], not start or len(lines[index].text) > _FULL_LINE
    for line in lines[index + 1 : index + _MOST_BELOW]:
        if not parts:
            if ROLE_GIVEN.match(line.text):
                break
            parts += [line.text] if _is_name(line.text, line is lines[index + 1]) else []
            continue
        last = parts[-1]
        if ROLE_GIVEN.search(last) or not _is_name(line.text) or VERSUS.search(line.text):
            break
        if last.lower().endswith(" al.") or (line.text[:1].isupper() and "," not in line.text and docket_in(line.text)):
            break
        if not (
            _OPEN_END.search(last[-12:])
            or _OPEN_START.match(line.text)
            or (_ENDS_IN_INITIAL.search(last[-5:]) and line.text.isupper())
        ):
            same_style = (last[-4:].isupper() and line.text[:4].isupper()) or (is_wrapped and not line.after_blank)
            if last.endswith(".") or not same_style or (names_court(line.text) and not line.text.endswith(",")):
                break
        parts.append(line.text)
    return " ".join(parts)

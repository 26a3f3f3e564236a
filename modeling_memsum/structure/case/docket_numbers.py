"""Finds the case's number in this court, as against its number below."""

import re
from collections.abc import Sequence

from .caption_cells import BELOW, Caption, Cell
from .case_citations import citation_in
from .decision_dates import DATE

_LABEL = re.compile(
    r"""(?i)\b(?:n[o0]s?\b[\ .,:]*(?:\([a-z]+\)\ )? | ^numbers?[ ] | ^(?=(?:misc|civ|crim|cr)\.\ \d)
    | (?:docket|case|cause|action|record|appeal|index)(?:\ numbers?|\ ?\#)?[\ .:]+
    )(?!(?:\w+\ )?(?:nos?|numbers?|action)\b)""",
    re.VERBOSE,
)
# 1:19-cv-01937, 62,852, 92-412-Appeal
_PIECE = r"[A-Za-z.-]{0,12}\d(?:[\w:/]|[-.](?![A-Z][a-z]{3}|-|[a-z]-[A-Z]+$)|-(?=[A-Z][a-z]+\.?$)|,(?=\d{3}\b))*"
_LETTERS = r"(?:[A-Z][A-Z.-]{0,5}|(?:Civ|Crim|Cr|Div|Misc)\.?(?:\ ?A\.)?|c[vr]|State)"
_NUMBER = re.compile(
    rf"""(?:{_LETTERS}\ ){{0,2}}{_PIECE}                                       # CA CR 05-828
    (?:(?<!\.)\ (?!AND|NO|FILED|[A-Z]{{3}}\ \d\d?\ \d{{4}})(?:{_LETTERS}\ )?
        (?!\d\d?/\d\d?/|\d$){_PIECE}){{0,3}}                                  # 95 Civ. 0276
    (?:\ ?\((?:[A-Z/]{{2,7}}x?|\w)\) | (?:\ [A-Z][A-Z/-]{{0,3}}){{1,2}}(?=\.?$)        # a judge's initials
      | (?<![-\d]\d{{4}})(?<!-\d)(?<!-\d\d)(?<!-\d{{3}})                        # where numbers start again each year:
        (?:,|(?:,?\ [A-Z][A-Za-z.]+){{1,4}},?)\ (?:19|20)\d\d(?=[.\]]*$)       # 456, 2030 and 41, May Term, 2030
    )?""",
    re.VERBOSE,
)
_OWN_LABEL = re.compile(
    r"(?i)(?:(?:supreme|court|of|appeals?|appellate|civ(?:il)?|crim(?:inal)?|misc|case|docket|action|record|cause"
    r"|index|bankruptcy|adversary|adv|proceeding|original|app|gen|file|petition|claim|bap|c|a|s|ct|sc|coa|ca|cca"
    r"|v|vs|f|sac|cr|consol|mdl|admiralty|equity|in|at|law|term|vet|customs|ag"
    r"|l(?=\. ?a\.)|patent(?= app)|cong|ref)\b|\W)*"
)
_UNLABELLED = re.compile(
    r"""\(?(?:[A-Z]{0,5}[ -]?\d[\dA-Za-z:/-]{3,}|\d\d\ (?:Civ|Cr|CV|CR)\.?\ \d+|\d\ Div\.\ \d+|\#\d{4,}[\w-]*)
    (?:[.)]*$|[,;]\ [A-Z]{0,5}-?\d(?!\d*\.$)|\ \(|\ \d+/\d\d$|(?<=\d{4})\.\ [A-Z]{2})""",
    re.VERBOSE,
)
# For want of any other, a number with a line to itself, whatever its label, unless that names something else.
_ALONE = re.compile(
    rf"(?!.*(?i:\b[dlt]\.?\ ?c\b|trial|lower|super|\bcir|dist|county|agency|patent|\bbar\b|\bop|slip|box|local))"
    rf"(?:(?:[A-Z][\w.'’]*\ ){{1,3}}N[Oo][Ss]?\.\ |\((?=\d{{3}})|(?=[A-Z].*\d[-\ ]\d|[A-Z].*\d{{3}}\.$))"
    rf"(?P<number>{_NUMBER.pattern})[.)]*",
    re.VERBOSE,
)
_NOT_A_NUMBER = re.compile(  # a page, a year, a note, a journal's number, a citation's pages
    r"\d{4}|\(?(?:1[6-9]|20)\d\d\)?\.?|\((?!\d{5}\)|\d Div)\d.*|J-[AS]\d.*|[\d, -]+ \([^)]*\d{4}\).*"
)
_LABEL_ABOVE = re.compile(  # the first half of a label that is broken over two lines
    r"(?i)(?:(?:super\.|cir\.|dist\.) ct\.|(?:trial|lower) court|(?:super(?:ior|\.)|trial|lower) c.{0,14}nos?\.)$"
)
_PLACE_BELOW = re.compile(r"(?i)county|parish|court|district|circuit|division|board|commission|judge|\bv\. |\(")
_TRIAL_COURT = re.compile(r"(?i)circuit court for .*(?:county|city)")
# Where the first number printed is the case's place on a calendar or in a volume.
_SECOND_NUMBER = re.compile(
    r"(?m)^Nos?\. [\d, -]+(?:\w+ Term,? \d+, )?Dockets? (?:Nos?\. )?(\d[\d-]+(?:,\d{3})?)"  # No. 42, Docket 96-5078
    r"|; \(?(?:SC |CA |(?=[AS]))([AS]?\d{4,6})[).]*\s*$"  # Oregon: 29CV01234; A191234
    r"| v\. .*\((A-[\d/]+-\d\d)\)"  # New Jersey: State v. Roe (A-41-30) (088123)
)
_STAMP = re.compile(r"Case:? +(\d[\w:-]{4,}) +(?:Document|Doc\b|ECF)")
_IN_SYLLABUS = re.compile(r"Docket Nos?\. (\d[\d-]*)|Nos?\. (\d[\d-]*)(?:, Misc)?\.\s+(?:Argued|Decided)")
_DASHES = str.maketrans("–‑—‐", "----")


def find_docket(caption: Caption, head: str) -> str | None:
    """The first, where several cases were heard together."""
    cells, doubtful = caption.cells, None
    if match := _SECOND_NUMBER.search(caption.front[:2000].translate(_DASHES)):
        return match[match.lastindex or 0]
    for index, cell in enumerate(cells):
        is_labelled_above = index and _LABEL.fullmatch(cells[index - 1].text[:30])
        number = docket_in(f"No. {cell.text}" if is_labelled_above else cell.text)
        if not number or (index and _LABEL_ABOVE.search(cells[index - 1].text)):
            continue
        if not _follows_court_below(cells, index):
            return number
        if not cell.text.startswith("("):
            doubtful = doubtful or number
    match = _STAMP.search(head) or _IN_SYLLABUS.search(head, 0, max(len(caption.front), 1000))
    return match[match.lastindex or 0] if match else doubtful or _standing_alone(caption.opening)


def stated_docket(docket: str) -> str | None:
    """One that has no label, or an odd one, is kept as the source gives it."""
    return (_LABEL.search(docket) and docket_in(docket)) or docket.strip(" .[]") or None


def _standing_alone(cells: Sequence[Cell]) -> str | None:
    for index, cell in enumerate(cells):
        match = len(cell.text) < 50 and _ALONE.fullmatch(text := cell.text.translate(_DASHES))
        is_other = match and (re.fullmatch(r"\((?:1[6-9]|20)\d\d\)\.?", text) or DATE.search(text) or citation_in(text))
        if match and not is_other and not _follows_court_below(cells, index):
            return match["number"].rstrip(".")
    return None


def docket_in(text: str) -> str | None:
    text = re.sub(r"(?<= \d\d) ?- ?(?=\d{3})", "-", text[:300].translate(_DASHES))
    if not re.search(r"\d", text):
        return None
    for label in _LABEL.finditer(text):
        number = _NUMBER.match(text, label.end())
        clause = re.split(r"\d\.? |[A-Za-z]{6}\.\s", text[: label.start()])[-1]
        if not number or (not label[0].lower().startswith("no") and DATE.match(number[0])):
            continue
        # Pasted text sets the number on a party's line.
        after_party = "-" in number[0] and clause.endswith(", ") and not _PLACE_BELOW.search(clause)
        if after_party or _OWN_LABEL.fullmatch(clause):
            # The Supreme Court's number follows the court below, in a sentence of its own.
            is_below = BELOW.search(text, 0, label.start()) and not text[: label.start()].isupper()
            return None if is_below else number[0].rstrip(".-:/")
    if not _UNLABELLED.match(text) or _NOT_A_NUMBER.fullmatch(text) or DATE.search(text) or citation_in(text):
        return None
    number = _NUMBER.search(text)
    return number[0].rstrip(".-:/") if number else None


def _follows_court_below(cells: Sequence[Cell], index: int) -> bool:
    cell, before = cells[index], cells[max(index - 1, 0)]
    if not index or re.search(r"Filed|Decided|Argued", cell.text):
        return False
    if _TRIAL_COURT.match(before.text) or (BELOW.search(before.text) and not before.beside):
        return True
    if cell.after_blank and not cell.text.startswith("("):
        return False
    for above in reversed(cells[max(index - 3, 0) : index]):
        if BELOW.search(above.text) and not above.beside:
            return True
        if above.after_blank:
            break
    return False

"""Finds the document's own citation: one that stands alone, or after the case's name, or under "Cite as"."""

import re
from collections.abc import Sequence

from .caption_cells import BELOW, Cell

_CITATION = r"""(?:
      [12]\d{3}[-–](?:Ohio|OHIO|NM[A-Z]{2}|NC[A-Z]{2,3})[-–]\d+ | [12]\d{3}COA\d+M?          # 2012-Ohio-4855
    | [12]\d{3}\ (?:N\.?Y\.?\ Slip\ Op\.?|IL\ App\ \(\w+\))\ \d+(?:-?[A-Z]+)?                # 2014 NY Slip Op 09148
    | [12]\d{3}\ (?!JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC|C[AVRWJF]\ |K[AW]\ |[EMW]DA)
        (?:[A-Z]{2,5}|Guam)(?:\ (?:App|APP|CIV\ APP|CR|Super))?\ \d+[A-Z]?                   # 2013 ND 109
    | T\.\ ?C\.\ (?:Memo\.|Summary\ Opinion)\ \d{4}[-–]\d+
    | \d{1,4}\ (?!(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Civ|Cr|Crim|Div|Stat|No)\.
          |U\.\ ?S\.\ ?C\.|C\.[FD]\.)
        (?:[A-Z][A-Za-z'’]{0,7}\.|Alaska|Idaho|Iowa|Ohio|Utah|Guam|Hawai.?i|I&N
          |[A-Z][A-Za-z]{0,3}(?=\ ?[2-5]d)|[A-Z][a-z]{2,9}(?=\ \d{1,3}\ \(1[789]))
        (?:\ ?(?:[A-Z][A-Za-z'’]{0,7}\.|&|App[’']x|LEXIS|Tax|Law|Weekly|Samoa|\d(?i:d|nd|rd|th))){0,5}
        \ (?:No\.\ )?\d{1,6}                                                                 # 457 So. 2d 1240
    )\b(?:\ ?\(U\))?"""
_OWN = re.compile(
    rf"""(?:^[(\["]?
      | (?i:cite\ as|reported\ (?:in|at)|citation:|decision:|opinion\ n(?:umber:?|o\.)):?\ [^\d]{{0,150}}?
      | (?:\ v\.?|^In\ re|^Matter\ of|^Ex\ parte)\ [^\d]{{1,150}}?[,(]\ ?
    )(?P<citation>{_CITATION})
    (?=\.?[)\]]?\.?$|\ ?\([\w.\ ]*\d{{4}}\)(?:\.?$|\ [^a-z])|[,;]\ \d+\ [A-Z]|\ [*•])""",
    re.VERBOSE,
)
_SHAPE = re.compile(r"\d[ –-][A-Z]|T\. ?C\.|\dCOA")
_RULED_ON = re.compile(r"\d\)?, (?:affirm|revers|vacat|modifi|appeal dis|cert)")
_ANOTHER_CASE = re.compile(r"(?i)\b(?:see|below|denied|granted|affirm|revers|following|prior|former|history|also)")


def find_citation(cells: Sequence[Cell]) -> str | None:
    """The first, where parallel ones are printed. One below the line that names the court below is that court's."""
    for index, cell in enumerate(cells):
        if not (citation := citation_in(cell.text)) or _ANOTHER_CASE.match(cell.text) or _RULED_ON.search(cell.text):
            continue
        above = "" if cell.after_blank or not index else cells[index - 1].text
        if not (_ANOTHER_CASE.search(above) or BELOW.search(above)):
            return citation
    return None


def stated_citation(citation: str) -> str:
    return citation_in(citation) or _closed_up(citation)


def citation_in(text: str) -> str | None:
    match = _OWN.search(text[:300]) if _SHAPE.search(text) else None
    return _closed_up(match["citation"]) if match else None


def _closed_up(citation: str) -> str:
    """Single capitals close up, as in "467 U.S. 837" and "12 F.3d 34"."""
    citation = re.sub(r"(?i)^(\d{4})\WOhio\W(?=\d)", r"\1-Ohio-", citation).replace("–", "-")
    return re.sub(r"(?<=\b[A-Z]\.) (?=[A-Z]\.|\dd\b|\dth\b)", "", citation)

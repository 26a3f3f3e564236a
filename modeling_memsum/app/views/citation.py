"""A passage as a memo would quote and cite it."""

import re
from functools import cache, cached_property

from ...document import Caution, Opinion
from ...structure.judges import CHIEF_JUSTICE
from ..case import Case
from . import wording
from .brief import Passage
from .case_name import citable_name, judges_surname
from .pages import Pages

_NEUTRAL = re.compile(r"[12]\d{3}(?:[-A-Z]| [A-Z]{2}| Guam| N\.Y\. Slip)|T\.C\. ")
_FIRST_PAGE = re.compile(r"\d+$")
_LONGEST_REPORT = 400
_SPEAKERS = {"party": "a party’s argument", "below": "the decision below", "other": "another opinion"}
_CAUTIONS = {
    "deleted": "deleted by later order",
    "modified": "check against the order modifying the opinion",
    "unpublished": "unpublished portion",
    "plurality": "plurality opinion",
}
_SIGNAL = re.compile(r"^(?:See(?: also|, e\. ?g\.,)?|Accord,?|E\. ?g\.,) ")
_NO_PLAIN_SUPPORT = re.compile(r"(?i)\b(?:id|ibid|cf)\.|\b(?:but|compare|contra|supra|ante|post)\b")
_QUOTATION_MARKS = re.compile(r"(?<!\w)‘((?:[^‘’]|(?<=\w)’(?=\w))*+)’|[“”\"]")
_SINGLE = str.maketrans('“”"', "‘’'")


def quotation(text: str) -> str:
    """The quotation marks within it change from double to single, and the reverse."""
    marks = re.findall('[“”"]', text)
    if len(marks) % 2:  # The sentence is the first or last of a longer quotation.
        is_last = marks[0] == "”" or (marks[0] == '"' and not re.search(r'(?<!\S)"', text))
        text = marks[0].replace("”", "“") + text if is_last else text + marks[-1].replace("“", "”")
    nested = _QUOTATION_MARKS.sub(lambda m: f"“{m[1].translate(_SINGLE)}”" if m[1] else m[0].translate(_SINGLE), text)
    return f"“{nested}”"


class Citer:
    def __init__(self, case: Case) -> None:
        self.document = case.document
        self.bylines = " ".join(case.source.text[p.start : p.end] for p in case.document.parts if p.role == "byline")
        self._office = cache(self._find_office)
        self.name = citable_name(case.document) or "[Case name]"

    def after_name(self, passage: Passage) -> str:
        """Such as ", 122 S.W.3d 276, 279 (Tex. App. 2003) (Roe, J., dissenting)."."""
        document = self.document
        notes = [
            self._court_and_date(),
            self._writer(passage.opinion),
            "unpublished" if document.published is False else None,
            passage.speaker in _SPEAKERS and f"describing {_SPEAKERS[passage.speaker]}",
            _citing(passage),
            *dict.fromkeys(map(_caution, passage.cautions)),
        ]
        places = [document.citation or (document.docket and f"No. {document.docket}"), self._pin(passage.pages)]
        cited = "".join(f", {place}" for place in places if place) + "".join(f" ({note})" for note in notes if note)
        return cited if (self.name + cited).endswith(".") else f"{cited}."

    def _pin(self, pages: Pages | None) -> str | None:
        if pages is None or pages.unit != "p.":
            return pages and str(pages)
        if self._is_in_reporter:
            return pages.numbers
        return f"at *{pages.numbers}" if self._has_star_pages else f"slip op. at {pages.numbers}"

    @cached_property
    def _is_in_reporter(self) -> bool:
        """Whether the printed pages are those of the reporter that is cited, and not a slip's or a parallel one's."""
        citation, pages = self.document.citation or "", Pages.of(self.document.opinions[0].sentences)
        first = None if _NEUTRAL.match(citation) else _FIRST_PAGE.search(citation)
        return bool(first and pages and 0 <= pages.first - int(first[0]) < _LONGEST_REPORT)

    @cached_property
    def _has_star_pages(self) -> bool:
        pages = [part.start < part.end for part in self.document.parts if part.role == "page"]
        return 2 * sum(pages) > len(pages)

    def _court_and_date(self) -> str:
        citation, court, date = self.document.citation, self.document.court, self.document.date
        if citation and _NEUTRAL.match(citation) and "Slip" not in citation:
            return ""
        if citation and court == "U.S.":  # Its reporters name it.
            court = None
        return " ".join(filter(None, [court, date and (date[:4] if citation else wording.day(date))]))

    def _writer(self, opinion: Opinion) -> str | None:
        if opinion.kind not in wording.SEPARATE:
            return {"per-curiam": "per curiam", "plurality": "plurality opinion", "order": "order"}.get(opinion.kind)
        stance = opinion.stance or wording.SEPARATE[opinion.kind]
        if not opinion.authors:
            return f"{stance} opinion" if stance in ("concurring", "dissenting") else stance
        if opinion.authors == [CHIEF_JUSTICE]:
            return f"{CHIEF_JUSTICE}, {stance}"
        *others, last = map(judges_surname, opinion.authors)
        judges = f"{', '.join(others)} & {last}, JJ." if others else f"{last}, {self._office(last)}"
        return f"{judges}, {stance}"

    def _find_office(self, author: str) -> str:
        name = re.escape(author.split()[-1])
        for rank in ("Chief", "Presiding"):
            after = rf"{name},\s+(?:{rank}\s+Ju|{rank[0]}h?\.\s?J)"
            if re.search(rf"(?i){after}|{rank}\s+Ju\w+\s+(?:[\w.]+\s+){{0,2}}{name}(?<!and {name})", self.bylines):
                return f"{rank[0]}.J."
        return "J."


def _caution(caution: Caution) -> str:
    """A writer may go on to dissent in the part that the court did not join."""
    is_dissent = caution.kind == "plurality" and "dissent" in caution.text
    return "not the opinion of the court" if is_dissent else _CAUTIONS[caution.kind]


def _citing(passage: Passage) -> str | None:
    """Only an authority that stands without the rest of the opinion, which "Id." does not."""
    if not passage.authority or _NO_PLAIN_SUPPORT.search(passage.authority):
        return None
    authority = passage.authority
    if authority.startswith("(") and authority.endswith(".)"):
        authority = authority[1:-1]
    authority = re.sub(r"(?<=[\d)\]])\.$", "", _SIGNAL.sub("", authority))
    is_quoted = passage.text.endswith(("”", '"')) and not _SIGNAL.match(passage.authority.lstrip("("))
    return f"{'quoting' if is_quoted else 'citing'} {authority}"

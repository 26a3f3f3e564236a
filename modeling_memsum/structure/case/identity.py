"""Says which case a document decides, from its source's metadata or else its own words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .caption_cells import read_caption
from .case_citations import find_citation, stated_citation
from .case_names import find_title, stated_title
from .court_heading import find_court, stated_court
from .decision_dates import find_date, stated_date
from .docket_numbers import find_docket, stated_docket
from .publication import find_publication

_FIRST_PAGES = 6000
_LAST_LINES = 1500
_LONGEST_STATED = 4000
_STATUS = dict.fromkeys(("true", "published", "precedential"), True)
_STATUS |= dict.fromkeys(("false", "unpublished", "non-precedential"), False)


class Case(NamedTuple):
    """Each is None where the document does not say."""

    title: str | None = None
    court: str | None = None
    date: str | None = None
    docket: str | None = None
    citation: str | None = None
    published: bool | None = None


def identify_case(text: str, prose_start: int = 0, stated: Mapping[str, Any] | None = None) -> Case:
    """Read the case from `text`, in time that does not grow with its length.

    Args:
        text: The whole document as it was read, with its running heads and filing stamps.
        prose_start: About where the lead opinion's prose begins.
        stated: What the file's metadata says of any field of `Case`, which is trusted. `court` may be a name or
            CourtListener's id, and `published` a truth value or CourtListener's status.
    """
    given = {key: " ".join(str(value).split()) for key, value in (stated or {}).items() if value is not None}
    title, court, date, docket, citation, status = (given.get(field, "")[:_LONGEST_STATED] for field in Case._fields)
    caption = read_caption(text, prose_start)
    head, tail = (part.replace("\xa0", " ") for part in (text[:_FIRST_PAGES], text[-_LAST_LINES:]))
    day = stated_date(date) or find_date(caption, head, tail)
    year = int(day[:4]) if day else None
    cited = stated_citation(citation) or find_citation(caption.cells)
    published = _STATUS.get(status.lower())
    return Case(
        stated_title(title, caption) or find_title(caption),
        stated_court(court, year) or find_court(caption.cells, cited, year),
        day,
        stated_docket(docket) or find_docket(caption, head),
        cited,
        find_publication(caption, head, tail) if published is None else published,
    )

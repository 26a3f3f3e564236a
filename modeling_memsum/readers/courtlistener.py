"""One CourtListener cluster, which is a case, from the API's records or the rows of the bulk files."""

import re
from collections.abc import Mapping
from typing import Any

from ..document import Part
from ..errors import InputError
from .builder import SourceBuilder
from .html import read_html
from .opinion_types import kind_of
from .source import Source

Record = Mapping[str, Any]

# Best first. `html_with_citations` is made from one of the others, and cuts plain text up with tags.
TEXT_FIELDS = (
    "xml_harvard",
    "html_columbia",
    "html_lawbox",
    "html_anon_2020",
    "html",
    "plain_text",
    "xml_scan",
    "html_with_citations",
)
# Federal, state, early Supreme Court, neutral, regional, specialty, Westlaw, Lexis.
_CITATION_RANKS = {number: rank for rank, number in enumerate((1, 2, 5, 8, 3, 4, 7, 6))}
_PUBLISHED = {"published": True, "unpublished": False}
_TRUE = (True, "t", "true", "True", "TRUE")


def read_cluster(record: Record) -> Source:
    cluster = record["cluster"] if isinstance(record.get("cluster"), dict) else record
    opinions = record.get("opinions") or record["sub_opinions"]
    if all(isinstance(opinion, str) for opinion in opinions):
        raise InputError("this CourtListener cluster only links to its opinions; download its sub_opinions instead")
    if not all(opinion.keys() & TEXT_FIELDS for opinion in opinions):
        raise KeyError(TEXT_FIELDS)
    # A version that the court withdrew or corrected stays in the cluster, and points to the one that replaced it.
    current = [opinion for opinion in opinions if not (opinion.get("main_version") or opinion.get("main_version_id"))]
    if not current:
        raise InputError("CourtListener marks this opinion as superseded; download the one that its main_version names")
    builder = SourceBuilder()
    for opinion in _in_reading_order(current):
        builder.append(_read_opinion(opinion))
    source = builder.build()
    source.title, source.case = cluster.get("case_name"), _case(cluster, record)
    if (listed := len(cluster.get("sub_opinions") or ())) > len(opinions):
        source.warnings.append(
            f"this has {len(opinions)} of the case's {listed} opinions; download all its sub_opinions"
        )
    return source


def cluster_of(opinion: Record) -> str | None:
    cluster = opinion.get("cluster")
    number = opinion.get("cluster_id") or (cluster.get("id") if isinstance(cluster, dict) else _id_in(cluster))
    return str(number) if number else None


def _in_reading_order(opinions: list[Record]) -> list[Record]:
    """Types sort lead first ("020lead", "040dissent"). A combined text repeats the others when the lead is there."""
    if any(kind_of(opinion.get("type") or "") in ("majority", "plurality") for opinion in opinions):
        opinions = [opinion for opinion in opinions if opinion.get("type") != "010combined"]
    return sorted(
        opinions, key=lambda opinion: (int(float(opinion.get("ordering_key") or 0)), opinion.get("type") or "")
    )


def _read_opinion(opinion: Record) -> Source:
    source = _text(opinion)
    tagged = [part for part in source.parts if part.role == "opinion"]
    if len(tagged) > 1:
        return source
    part = tagged[0] if tagged else Part("opinion", 0, len(source.text))
    kind, author = kind_of(opinion.get("type") or "") or part.kind, _author(opinion)
    stated = part._replace(kind=kind, authors=(author,) if author else ())
    if opinion.get("per_curiam") in _TRUE or author.lower().strip(".:") == "per curiam":
        # A text of no stated kind may hold separate opinions too, so the label speaks for its first alone.
        stated = stated._replace(kind="per-curiam" if kind == "majority" else kind, authors=(), label="per-curiam")
    source.parts = [stated, *(part for part in source.parts if part.role != "opinion")]
    return source


def _text(opinion: Record) -> Source:
    for field in TEXT_FIELDS:
        if text := opinion.get(field):
            source = Source(text.replace("\r\n", "\n")) if field == "plain_text" else read_html(text)
            if source.text.strip():
                return source
    return Source("")


def _author(opinion: Record) -> str:
    """`author` is a link, unless whoever saved the record followed it."""
    author = opinion.get("author")
    linked = author.get("name_last") if isinstance(author, dict) else None if _id_in(author) else author
    return " ".join((opinion.get("author_str") or (linked if isinstance(linked, str) else "")).split())


def _case(cluster: Record, record: Record) -> dict[str, Any]:
    docket = next((each["docket"] for each in (record, cluster) if isinstance(each.get("docket"), dict)), cluster)
    citations = [citation for citation in cluster.get("citations") or () if isinstance(citation, dict)]
    best = min(citations, key=lambda citation: _CITATION_RANKS.get(citation.get("type", 0), 9), default=None)
    return {
        "court": docket.get("court_id") or _id_in(docket.get("court")),
        "date": None if cluster.get("date_filed_is_approximate") in _TRUE else cluster.get("date_filed"),
        "docket": docket.get("docket_number"),
        "citation": best and f"{best['volume']} {best['reporter']} {best['page']}",
        "published": _PUBLISHED.get((cluster.get("precedential_status") or "").strip().lower()),
    }


def _id_in(link: object) -> str | None:
    found = re.match(r"https?://[^?]*/(\w+)/", link) if isinstance(link, str) else None
    return found[1] if found else None

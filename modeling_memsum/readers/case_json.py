"""The JSON of the Caselaw Access Project (CAP) and of CourtListener's API: one case, or a list or page of them."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from ..document import Part
from ..errors import InputError, NotAnOpinionError
from .builder import SourceBuilder
from .cases import only_case
from .courtlistener import TEXT_FIELDS as TEXT_FIELDS
from .courtlistener import cluster_of, read_cluster
from .html import read_html
from .opinion_types import kind_of
from .source import Source

_NOT_A_CASE = (
    "this JSON is neither a Caselaw Access Project case nor a CourtListener opinion; "
    'for a corpus, use a .jsonl file with a "text" field on each line'
)


def read_json(text: str) -> list[Source]:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as error:
        if str(error).startswith("Extra data"):
            raise InputError("this holds several JSON values; if it is JSON Lines, give it as a .jsonl file") from None
        raise InputError(f"the JSON is damaged or cut short ({error}); download it again") from None
    return read_records(record)


def read_case(record: Any) -> Source:
    """Read a parsed CAP case, a CourtListener opinion, or a list, result page or cluster of one case's opinions."""
    return only_case(read_records(record))


def read_records(record: Any) -> list[Source]:
    """A Source for each case in parsed JSON."""
    try:
        is_page = isinstance(record, dict) and "results" in record
        records = record["results"] if is_page else record if isinstance(record, list) else [record]
        sources = [_read(case) for case in _cases(records)]
    except (AttributeError, KeyError, TypeError):
        raise InputError(_NOT_A_CASE) from None
    if is_page and (links := [f'"{link}"' for link in ("previous", "next") if record.get(link)]):
        for source in sources:
            source.warnings.append(
                f"this is one page of results, so cases or opinions are missing; download its {' and '.join(links)} too"
            )
    return sources


def is_case(record: Mapping[str, Any]) -> bool:
    return any(key in record for key in ("casebody", "opinions", "sub_opinions", *TEXT_FIELDS))


def _cases(records: list[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """Loose opinions are gathered by their cluster."""
    cases: defaultdict[object, dict[str, Any]] = defaultdict(lambda: {"opinions": []})
    for index, record in enumerate(records):
        if "summary_text" in record and "disposition" in record:
            raise NotAnOpinionError("this is a summary that memsum wrote; give it the opinion itself")
        if any(key in record for key in ("casebody", "opinions", "sub_opinions")):
            cases[index] = dict(record)
        else:
            case = cases["cluster", cluster_of(record)]
            case["opinions"].append(record)
            case.setdefault("cluster", record["cluster"] if isinstance(record.get("cluster"), dict) else record)
    return list(cases.values())


def _read(case: Mapping[str, Any]) -> Source:
    source = _read_cap(case) if "casebody" in case else read_cluster(case)
    source.title = " ".join(source.title.split()) if source.title else None
    source.case = {field: value for field, value in source.case.items() if value not in (None, "")}
    return source


def _read_cap(case: Mapping[str, Any]) -> Source:
    body = case["casebody"]
    body = body.get("data", body)  # The bulk exports wrap the body, which may then be markup.
    source = read_html(body) if isinstance(body, str) else _read_cap_text(body)
    court, date = case.get("court") or {}, case.get("decision_date") or ""
    citations = sorted(case.get("citations") or [], key=lambda citation: citation.get("type") != "official")
    stated = {
        "court": court.get("name_abbreviation") or court.get("name"),
        "date": date if re.fullmatch(r"\d{4}-\d\d-\d\d", date) else None,  # Old cases may have a year alone.
        "docket": case.get("docket_number"),
        "citation": citations[0].get("cite") if citations else None,
    }
    source.title = case.get("name_abbreviation") or case.get("name") or source.title
    source.case |= {field: value for field, value in stated.items() if value}
    return source


def _read_cap_text(body: Mapping[str, Any]) -> Source:
    builder = SourceBuilder()
    opinions = [opinion for opinion in body["opinions"] if opinion["text"].strip()]
    # With no opinion, the court's order is in the head matter.
    builder.append(_line_a_paragraph(body.get("head_matter") or ""), "caption" if opinions else None)
    for opinion in opinions:
        text, author = _line_a_paragraph(opinion["text"]), (opinion.get("author") or "").strip()
        if author and (start := text.text.find(author, 0, 1000)) >= 0:
            text.parts, author = [Part("byline", start, start + len(author))], ""
        builder.append(text, "opinion", kind=kind_of(opinion.get("type") or ""), authors=(author,) if author else ())
    return builder.build()


def _line_a_paragraph(text: str) -> Source:
    return Source("\n\n".join(line.strip() for line in text.splitlines() if line.strip()))

"""The JSON of the Caselaw Access Project (CAP) and of CourtListener's API."""

import json
from collections.abc import Mapping
from typing import Any

from ..errors import InputError
from .builder import SourceBuilder
from .html import read_html
from .separate_opinions import announce
from .source import Source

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
_NOT_A_CASE = (
    "this JSON is neither a Caselaw Access Project case nor a CourtListener opinion; "
    'for a corpus, use a .jsonl file with a "text" field on each line'
)


def read_json(text: str) -> Source:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as error:
        if str(error).startswith("Extra data"):
            raise InputError("this holds several JSON values; if it is JSON Lines, give it as a .jsonl file") from None
        raise InputError(f"the JSON is damaged or cut short ({error}); download it again") from None
    return read_case(record)


def read_case(record: Any) -> Source:
    """Read a parsed CAP case, a CourtListener opinion, or a list, result page or cluster of one case's opinions."""
    try:
        if isinstance(record, dict) and "casebody" in record:
            return _read_cap(record)
        return _read_courtlistener(record if isinstance(record, dict) else {"opinions": record})
    except (AttributeError, KeyError, TypeError):
        raise InputError(_NOT_A_CASE) from None


def is_case(record: Mapping[str, Any]) -> bool:
    return any(key in record for key in ("casebody", "opinions", "sub_opinions", *TEXT_FIELDS))


def _read_cap(case: Mapping[str, Any]) -> Source:
    title = case.get("name_abbreviation") or case.get("name")
    body = case["casebody"]
    body = body.get("data", body)  # The bulk exports wrap the body, which may then be markup.
    builder = SourceBuilder()
    if isinstance(body, str):
        builder.append(read_html(body))
    else:
        builder.append_aside(_line_a_paragraph(body.get("head_matter") or ""), "head-matter")
        for opinion in body["opinions"]:
            announce(builder, _line_a_paragraph(opinion["text"]), opinion.get("type") or "")
    return builder.build(" ".join(title.split()) if title else None)


def _line_a_paragraph(text: str) -> Source:
    return Source("\n\n".join(line.strip() for line in text.splitlines() if line.strip()))


def _read_courtlistener(record: Mapping[str, Any]) -> Source:
    opinions = record.get("opinions") or record.get("sub_opinions") or record.get("results") or [record]
    if record.get("sub_opinions") and all(isinstance(opinion, str) for opinion in opinions):
        raise InputError("this CourtListener cluster only links to its opinions; download its sub_opinions instead")
    if not all(any(field in opinion.keys() for field in TEXT_FIELDS) for opinion in opinions):  # noqa: SIM118
        raise InputError(_NOT_A_CASE)
    if len({opinion.get("cluster_id") for opinion in opinions}) > 1:
        raise InputError("this JSON holds opinions of several cases; put one on each line of a .jsonl file")
    builder = SourceBuilder()
    for opinion in _in_reading_order(opinions):
        text = _opinion_text(opinion)
        if any(part.role == "opinion" for part in text.parts):
            builder.append(text)
        else:
            announce(builder, text, opinion.get("type") or "")
    cluster = record["cluster"] if isinstance(record.get("cluster"), dict) else record
    title = cluster.get("case_name")
    return builder.build(" ".join(title.split()) if title else None)


def _in_reading_order(opinions: list[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """Types sort lead first ("020lead", "040dissent"). A combined text repeats the others when the lead is there."""
    types = [opinion.get("type") or "" for opinion in opinions]
    if any("010" < kind[:3] < "030" for kind in types):
        opinions = [opinion for opinion in opinions if opinion.get("type") != "010combined"]
    return sorted(opinions, key=lambda opinion: (opinion.get("ordering_key") or 0, opinion.get("type") or ""))


def _opinion_text(opinion: Mapping[str, Any]) -> Source:
    for field in TEXT_FIELDS:
        if text := opinion.get(field):
            source = Source(text.replace("\r\n", "\n")) if field == "plain_text" else read_html(text)
            if source.text.strip():
                return source
    return Source("")

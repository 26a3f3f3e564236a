"""The dict that the summarization pipeline gives for a document."""

from typing import Any, NamedTuple

from ..document import Caution, Document, Opinion, Sentence
from ..structure.authority import authority_for
from .brief.findings import Findings
from .brief.reading import COURTS_OWN, stance_of
from .extraction import Pick

_CASE = ("title", "court", "date", "docket", "citation", "published")
_RULING = ("holding", "disposition", "outcome", "remanded")
_NOTHING_FITS = "An opinion has sentences on the subject, but none short enough for the limit on words."


class Extract(NamedTuple):
    """What a model makes of one opinion."""

    picks: list[Pick]
    """In order of extraction."""
    findings: Findings | None = None
    nothing_fits: bool = False
    """It has sentences on the subject that was asked about, but all are over the limit on words."""


def describe(document: Document, extracts: list[Extract], may_omit: bool) -> dict[str, Any]:
    """With `may_omit`, a `summary_text`, which has no labels, leaves out any pick that would pass for the court's
    view. A sentence that an attached order deletes is no longer that, nor the holding.
    """
    opinions = [_describe(*pair, document.cautions, may_omit) for pair in zip(document.opinions, extracts, strict=True)]
    findings = extracts[0].findings if document.is_decision else None
    rules = findings and stance_of(document.opinions[0].kind) == COURTS_OWN
    ruling = {name: getattr(findings, name) if rules else None for name in _RULING}
    holdings = [s for s in document.opinions[0].sentences if s.text == ruling["holding"]] if document.cautions else []
    if holdings and all(_is_deleted(sentence, document.cautions) for sentence in holdings):
        ruling["holding"] = None
    warnings = [*document.warnings, *([_NOTHING_FITS] if any(extract.nothing_fits for extract in extracts) else [])]
    return {
        **{name: getattr(document, name) for name in _CASE},
        **ruling,
        "practice_area": findings and findings.practice_area,
        "summary_text": opinions[0]["summary_text"],
        "opinions": opinions,
        "cautions": [_caution(caution) for caution in document.cautions],
    } | ({"warnings": warnings} if warnings else {})


def _describe(opinion: Opinion, extract: Extract, cautions: list[Caution], may_omit: bool) -> dict[str, Any]:
    picks, findings, _ = extract
    sentences, lines = [], []
    for rank, (position, score, _) in sorted(enumerate(picks, 1), key=lambda ranked: ranked[1].position):
        sentence = opinion.sentences[position]
        sentences.append(
            {
                "text": sentence.text,
                "role": findings and findings.roles[position],
                "voice": findings and findings.voices[position],
                "rank": rank,
                "position": position,
                "score": round(score, 4),
                **{name: getattr(sentence, name) for name in ("start", "end", "page", "pin")},
                "authority": authority_for(opinion.sentences, position),
                "cautions": [_caution(caution) for caution in cautions if caution.touches(sentence)],
            }
        )
        if not (may_omit and findings and (findings.misleading[position] or _is_deleted(sentence, cautions))):
            lines.append(" ".join(sentence.text.split()))
    return {
        **{
            name: getattr(opinion, name)
            for name in ("kind", "authors", "joined_by", "stance", "first_page", "last_page")
        },
        "summary_text": "\n".join(lines),
        "sentences": sentences,
    }


def _caution(caution: Caution) -> dict[str, str]:
    located = "no" if caution.spans is None else "exactly" if caution.is_exact else "roughly"
    return {"kind": caution.kind, "text": caution.text, "located": located}


def _is_deleted(sentence: Sentence, cautions: list[Caution]) -> bool:
    return any(caution.kind == "deleted" and caution.touches(sentence) for caution in cautions)

"""Reads whether the court has designated its decision for publication."""

import re

from .caption_cells import BELOW, Caption

# These three read lower case.
_ORDERED_PUBLISHED = re.compile(r"[;\d] ?(?:(?:cert(?:ified|\.)? (?:for )?)?(?:part(?:ial|\.) )?pub(?:lication|\.)) ")
_PUBLISHED = re.compile(
    r"\W*(?:(?:(?:certified|recommended|approved|designated|released) )?for (?:partial |full-text )?publication\b(?!,)"
    r"|(?:publish(?:ed)?|precedential|reported|to be published)(?: opinion| order)?\W*$"
    r"|publication ordered|ordered published"
    r"|[a-z ,;]* by published (?:per curiam )?(?:opinion|order))"
)
_UNPUBLISHED = re.compile(
    r"not (?:(?:to )?be |been |intended |designated |recommended |approved |selected |certified |final and )?"
    r"(?:for (?:full-text |official )?publication|publish|(?:a |binding )?preceden|reported\b)"
    r"|non-? ?(?:preceden|publish)|unpublished|unreported|(?:not have|has no) precedential|not for citation"
    r"|not constitute (?:controlling |binding )?(?:legal authority|precedent)"
    r"|not (?:to )?be (?:cited|(?:regarded|treated|considered) as precedent)|not as binding precedent"
    r"|filed under supreme court rule 23"
)
_FOOTNOTE = re.compile(
    r"(?:This|this|following) (?:opinion|order and judgment|order|disposition|decision|memorandum)"
    r" (?:is|should|shall|will) not "
    r"(?:be cited|designated for pub|appropriate for pub|binding preced|be published|preceden)".replace(" ", r"\s++")
)
_CLOSING = re.compile(
    r"(?m)^[ \t(\[]*(?:(?P<no>Do [Nn]ot [Pp]ublish|DO NOT PUBLISH|Not recommended for publication)"
    r"|(?:Publish|PUBLISH)(?=[.)\]]|\s*$)|Recommended for publication)"
)


def find_publication(caption: Caption, head: str, tail: str) -> bool | None:
    """A stamp outweighs a standing notice. Some circuits say it in a footnote, and Texas and Wisconsin at the close."""
    lines = [cell.text.lower() for cell in caption.cells if not cell.text[0].islower()]
    lines = [line for line in lines if "pub" in line or "preced" in line or "reported" in line or "cit" in line]
    if lines and _ORDERED_PUBLISHED.search(lines[0]) and lines[0].startswith("filed"):
        return True
    if any(map(_PUBLISHED.match, lines)) or " by published " in caption.notices:
        return True
    own = [line for line in lines if not BELOW.search(line) and not line.startswith("reported")]
    if _UNPUBLISHED.search(" ".join([*own, caption.notices.lower()])):
        return False
    if closing := _CLOSING.search(tail):
        return not closing["no"]
    return False if any(map(_has_footnote, (head, tail))) else None


def _has_footnote(text: str) -> bool:
    return ("publi" in text or "preced" in text) and bool(_FOOTNOTE.search(text))

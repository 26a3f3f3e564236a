"""Settles what a byline leaves open from the signatures, the votes and the opinion's own words."""

import re

from ..document import Kind
from .bylines import SEPARATE
from .cutting import Cut
from .formulas import SIGNS
from .judges import JUDGES, NAME, TITLE, names_in
from .labels import Block
from .passages import Passage

_FLOURISH = re.compile(r"(?i:/?s/|(?:entered )?(?:for|by)(?: the court)?[,:]|(?:the )?hon(?:\.|orable))|[_*]+")
_SIGNER = re.compile(rf"{JUDGES}|{NAME}$")
_BESIDE_SIGNER = re.compile(rf"{TITLE}|\bJ\.|United States \w+ Court|(?i:/s/|^s/|for the court|^(?:we|i) concur)")
_NOT_SIGNERS = re.compile(r"(?i:(?:we |i )?concur|trial (?:court|judge)|per curiam)")
_CAPTIONED = re.compile(rf"(?:OPINION|Opinion)\W* (?:BY|by)\b.{{0,100}}?\b((?={TITLE}){JUDGES})")
_BARE_ORDER = re.compile(r"(?i:(?:the )?(?:petition|application|motion|certiorari)s?\b.{0,200}\bdenied\b)")
_LONGEST_ORDER = 600


def settle(cuts: list[Cut]) -> Cut:
    """Completes each byline, and returns the lead opinion, which an attached order never is."""
    lead = next((cut for cut in cuts if cut.byline.kind not in (*SEPARATE, "order")), cuts[0])
    for cut in cuts:
        cut.byline = cut.byline._replace(authors=_authors(cut))
        cut.byline = cut.byline._replace(kind=_kind(cut, cut is lead))
    if lead.byline.kind == "opinion":
        votes = (block.text.lower() for block in lead.closing[:8] if block.label in ("vote", "signature"))
        has_panel = any("concur" in vote for vote in votes) or any(cut.byline.kind in SEPARATE for cut in cuts)
        if has_panel or lead.byline.joined_by:
            lead.byline = lead.byline._replace(kind="majority")
    return lead


def _kind(cut: Cut, is_lead: bool) -> Kind:
    kind, head = cut.byline.kind, cut.passages[0].head
    whole = Passage([], [block for passage in cut.passages for block in passage.body])
    if kind == "order" and is_lead and cut.byline.form != "stated":
        if any(block.text.upper().startswith("PER CURIAM") for block in head):
            return "per-curiam"
        return "order" if whole.size < _LONGEST_ORDER else "opinion"
    if kind == "opinion" and whole.own_kind in SEPARATE:
        return whole.own_kind
    if kind in ("opinion", "majority") and not cut.byline.authors:
        if next((block.byline.kind for block in cut.closing[:8] if block.byline), None) == "per-curiam":
            return "per-curiam"
        if whole.size < _LONGEST_ORDER and _BARE_ORDER.match(whole.body[0].text):
            return "order"
    return kind


def _authors(cut: Cut) -> tuple[str, ...]:
    byline, first, last = cut.byline, cut.passages[0], cut.passages[-1]
    is_doubtful = byline.form == "name" or (byline.form == "signed" and first.is_co_signed)
    if byline.kind == "per-curiam" or (byline.authors and not is_doubtful):
        return byline.authors
    # A mandate may follow the signatures. In a caption's second column, "OPINION BY" stands far from its judge.
    before_mandate = last.head if last is not first and last.count("vote", "signature") else []
    captioned = "".join(_CAPTIONED.findall("; ".join(block.text for block in first.head[:40]))[:1])
    return _signer(cut.closing) or byline.authors or _signer(before_mandate) or names_in(captioned)[:1]


def _signer(closing: list[Block]) -> tuple[str, ...]:
    """The first judge named, ahead of those who concur. A bare name needs an office or a signature mark beside it."""
    lines = [block.text for block in closing[:12]]
    for index, (block, line) in enumerate(zip(closing, lines, strict=False)):
        is_vote = block.byline and block.byline.form not in ("name", "signed") and not line.startswith("By")
        if is_vote or _NOT_SIGNERS.match(line) or block.label in ("footnote", "appendix", "counsel", "panel"):
            break
        signer = None if re.fullmatch(SIGNS, line) else _SIGNER.match(_FLOURISH.sub("", line).strip())
        if signer and any(map(_BESIDE_SIGNER.search, lines[max(0, index - 1) : index + 2])):
            return names_in(signer[0])[:1]
    return ()

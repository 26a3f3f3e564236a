"""A run of prose with the matter that precedes it, and what each shows of where opinions open and close."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ..document import Kind
from .bylines import SEPARATE, Byline, kind_of_vote
from .formulas import OUTCOME
from .labels import Block

_RULES = re.compile(
    rf"(?:(?i:\b(?:is|are|be|stands?|hereby|so)) (?:\w+,? ){{0,2}}"
    rf"|(?:^|\n|\. )(?:(?!w[ae][sr])\w+,? ){{0,3}}){OUTCOME}\b"
    r"(?!,? \d)|\b(?i:(?:we|I) (?:\w+,? ){0,3}(?:affirm|reverse|vacate|remand|dismiss|deny|grant|dissent|concur))\b"
    r"|will be entered"
)
_I = r"(?<![\"“])\bI,? (?:(?:\w+ly|therefore|must|thus|also|too|do|am \w+ to),? ){0,3}"
_I_DISSENT = re.compile(rf"(?:{_I}|\b(?:[Ww]e|and|but) (?:\w+ly )?)dissent\b(?![^.]{{0,80}}\.?[”\"])")
_I_CONCUR = re.compile(rf"{_I}(?:concur\b(?!:)|join (?:in )?the (?:majority|[Cc]ourt))(?!.{{0,40}}(?i:magis|recomm))")
_I_DIFFER = re.compile(rf"{_I}(?:would (?:\w+,? )?(?:affirm|reverse)|(?:disagree|cannot agree) with the majority)")
_COURT_BELOW = re.compile(r"(?i:appeals? from|on appeal|^from the|^\W*(?:the )?hon\b|honorable)")
_EDGE = 500


@dataclass
class Passage:
    head: list[Block]
    """All that stands between the previous prose and this."""
    body: list[Block]
    """Prose, with any neutral lines inside it. Only a document's last passage has none."""

    @property
    def size(self) -> int:
        return self.body[-1].end - self.body[0].start if self.body else 0

    def count(self, *labels: str) -> int:
        return sum(block.label in labels for block in self.head)

    @cached_property
    def has_caption(self) -> bool:
        """One line is too little: a heading may name a party, and a citation a court."""
        return self.count("caption") + 3 * self.count("counsel", "panel") >= 3

    @property
    def is_co_signed(self) -> bool:
        return any(block.label == "signature" and "concur" in block.text.lower() for block in self.head)

    @cached_property
    def rules(self) -> bool:
        """True if it ends as an opinion does."""
        return _RULES.search("\n".join(block.text[-_EDGE:] for block in self.body[-3:])[-_EDGE:]) is not None

    @cached_property
    def own_kind(self) -> Kind:
        """By an "I respectfully dissent" or "I concur" at either end of the prose."""
        opening, ending = (" ".join(block.text for block in end) for end in (self.body[:3], self.body[-3:]))
        edges = f"{opening[: 2 * _EDGE]}\n{ending[-_EDGE:]}"
        if "I " not in edges and "dissent" not in edges:
            return "opinion"
        concurs = bool(_I_CONCUR.search(edges))
        return kind_of_vote(concurs, bool(_I_DISSENT.search(edges) or (not concurs and _I_DIFFER.search(edges))))

    @cached_property
    def openers(self) -> list[Byline]:
        """The bylines that could open this prose, the nearest first."""
        found = []
        is_adjacent = is_near = True  # Nothing but titles follows; no counsel or court below does.
        for block in self.head[::-1]:
            if block.label in ("footnote", "appendix", "syllabus"):
                return found + [each.byline for each in self.head if each.byline and each.byline.form == "stated"]
            if not (byline := block.byline) or byline.form == "vote":
                is_near &= not (block.label == "counsel" or (block.label != "line" and _COURT_BELOW.search(block.text)))
                is_adjacent &= is_near and block.label not in ("vote", "signature")
                continue
            if byline.form in ("name", "signed") and byline.authors:
                byline = byline._replace(kind=self.own_kind)
            # A caption may list a later rehearing, or the judges who dissent.
            is_listed = not is_near and byline.kind in (*SEPARATE, "order") and not block.text[:5].isupper()
            if is_adjacent if byline.form in ("name", "signed", "promise") else not is_listed:
                found.append(byline)
                is_adjacent &= byline.form in ("title", "stated") or byline.kind in SEPARATE
        return found


def passages_of(blocks: Iterable[Block]) -> list[Passage]:
    passages: list[Passage] = []
    between: list[Block] = []
    for block in blocks:
        if block.label != "prose":
            between.append(block)
            continue
        if passages and not block.note and all(each.label == "line" for each in between):
            passages[-1].body += [*between, block]
        else:
            passages.append(Passage(between, [block]))
        between = []
    return [*passages, Passage(between, [])]

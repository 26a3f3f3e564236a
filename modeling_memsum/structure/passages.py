"""A run of prose with the matter that precedes it, and what each shows of where opinions open and close."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from ..document import Kind
from .bylines import SEPARATE, WEIGHTS, Byline, kind_of_vote, merged
from .formulas import OUTCOME
from .judges import surnames
from .labels import Block

_RULES = re.compile(
    rf"(?:(?i:\b(?:is|are|be|stands?|hereby|so)) (?:\w+,? ){{0,2}}"
    rf"|(?:^|\n|\. )(?:(?!w[ae][sr])\w+,? ){{0,3}}){OUTCOME}\b"
    r"(?!,? \d)|\b(?i:(?:we|I) (?:\w+,? ){0,3}(?:affirm|reverse|vacate|remand|dismiss|deny|grant|dissent|concur))\b"
    r"|will be entered"
)
_I = r"(?<![\"“])\bI,? (?:(?:\w+ly|therefore|must|thus|also|too|do|am \w+ to),? ){0,3}"
_I_DISSENT = re.compile(
    rf"(?:{_I}|\b(?:[Ww]e|I [^.]{{0,200}}(?:and|but)) (?:\w+ly )?)dissent\b(?![^.]{{0,80}}\.?[”\"])"
)
_I_CONCUR = re.compile(rf"{_I}(?:concur\b(?!:)|join (?:in )?the (?:majority|[Cc]ourt))(?!.{{0,40}}(?i:magis|recomm))")
_I_DIFFER = re.compile(rf"{_I}(?:would (?:\w+,? )?(?:affirm|reverse)|(?:disagree|cannot agree) with the majority)")
_COURT_BELOW = re.compile(r"(?i:appeals? from|on appeal|^from the|^\W*(?:the )?hon\b|honorable)")
SECTION = re.compile(r"(?i:.{0,30}(?:introduction|background|facts|history|overview|discussion|issues?)\W*$)")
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
        return len([block for block in self.head if block.label in labels])

    @cached_property
    def has_caption(self) -> bool:
        """One line is too little: a heading may name a party, and a citation a court."""
        return self.count("caption") + 2 * self.count("counsel") + 3 * self.count("panel", "masthead") >= 3

    @property
    def is_headed(self) -> bool:
        return bool(self.head) and SECTION.match(self.head[-1].text) is not None

    @property
    def is_signed(self) -> bool:
        return any(b.byline and b.byline.authors and b.byline.form in ("name", "signed") for b in self.head)

    @property
    def is_co_signed(self) -> bool:
        return any(block.label == "signature" and "concur" in block.text.lower() for block in self.head)

    @cached_property
    def rules(self) -> bool:
        """True if it ends as an opinion does."""
        return _RULES.search("\n".join(block.text[-_EDGE:] for block in self.body[-3:])[-_EDGE:]) is not None

    @property
    def ends_in_ruling(self) -> bool:
        return len((last := self.body[-1]).text) < 400 and not last.note and _RULES.search(last.text) is not None

    @cached_property
    def own_kind(self) -> Kind:
        """By an "I respectfully dissent" or "I concur" at either end of the prose."""
        opening, ending = (" ".join(block.text for block in end) for end in (self.body[:3], self.body[-3:]))
        edges = f"{opening[: 2 * _EDGE]}\n{ending[-_EDGE:]}"
        if "I " not in edges and "dissent" not in edges:
            return "opinion"
        concurs = bool(_I_CONCUR.search(edges))
        return kind_of_vote(
            concurs,
            bool(_I_DISSENT.search(edges) or (not concurs and _I_DIFFER.search(edges) and "recommend" not in edges)),
        )

    @property
    def weight(self) -> int:
        """How plainly the court's opinion opens here."""
        return (WEIGHTS[self.court_byline.form] if self.court_byline else 0) + self.has_caption

    @cached_property
    def byline(self) -> Byline | None:
        """The nearest, with what titles and other lines about the same judge add to it."""
        if not (openers := sorted(self._openers, key=lambda each: each.form == "title")):
            return None
        judges = surnames(openers[0].authors)
        same = (each for each in openers if each.kind in SEPARATE and surnames(each.authors) & judges)
        return merged([openers[0], *same, *(each for each in openers if each.form == "title")])

    @cached_property
    def court_byline(self) -> Byline | None:
        """That of the court's own opinion. Front matter may name the dissenters after it."""
        courts = sorted((each for each in self._openers if each.kind not in SEPARATE), key=lambda e: -WEIGHTS[e.form])
        named = [each for each in courts if each.authors or each.kind == "per-curiam"][:1]
        apart = [each.form for each in self._openers if each.kind in SEPARATE]
        if not courts or (apart and not named) or ("title" in apart and named[0].form in ("name", "signed")):
            return None
        return merged([*named, *(each for each in courts if each.form == "title")])

    @cached_property
    def _openers(self) -> list[Byline]:
        """The bylines that could open this prose, the nearest first. The weaker its form, the nearer one must be."""
        found = []
        is_adjacent = is_near = True
        for block, above in zip_longest(self.head[::-1], self.head[-2::-1]):
            if block.label in ("footnote", "appendix", "syllabus"):
                break
            is_trial_judge = above and block.byline and block.byline.form == "name" and _COURT_BELOW.search(above.text)
            if not (byline := block.byline) or byline.form == "vote" or is_trial_judge:
                is_near &= block.label == "line" or not (block.label == "counsel" or _COURT_BELOW.search(block.text))
                is_adjacent &= is_near and block.label not in ("vote", "signature")
                continue
            if byline.form in ("name", "signed") and byline.authors:
                byline = byline._replace(kind=self.own_kind)
            # A caption may list a later rehearing, or the judges who dissent.
            is_listed = not is_near and byline.kind in (*SEPARATE, "order") and not block.text[:5].isupper()
            if is_adjacent if byline.form in ("name", "signed", "promise") else not is_listed:
                found.append(byline)
                is_adjacent &= byline.form == "title" or byline.kind in SEPARATE
        return found


def passages_of(blocks: Iterable[Block]) -> list[Passage]:
    passages: list[Passage] = []
    between: list[Block] = []
    for block in blocks:
        if block.label != "prose":
            between.append(block)
            continue
        speaks_apart = block.text.startswith("I ") and _I_DISSENT.match(block.text)
        if passages and not (block.note or speaks_apart) and all(each.label == "line" for each in between):
            passages[-1].body += [*between, block]
        else:
            passages.append(Passage(between, [block]))
        between = []
    return [*passages, Passage(between, [])]

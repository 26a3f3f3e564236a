"""What every view says of a case, in the order that a lawyer reads it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...document import Caution, Document, Opinion
from ...structure.authority import authority_for
from ...summarizer.standing_alone import needs_previous
from ..case import Case
from . import wording
from .pages import Pages

_ORDER = ("facts", "history", "question", "holding", "reason", "rule", None, "disposition")
_STATES_LAW = ("holding", "reason", "rule", None)


@dataclass
class Passage:
    """A pick, the holding or the disposition."""

    document: Document
    opinion: Opinion
    positions: list[int]
    role: str | None
    speaker: str = "court"

    @property
    def text(self) -> str:
        return " ".join(self.opinion.sentences[position].text for position in self.positions)

    @property
    def label(self) -> str:
        is_position = self.role == "holding" and self.opinion.kind in wording.SEPARATE
        return "Position" if is_position else (self.role or "").capitalize()

    @property
    def voice(self) -> str | None:
        return wording.VOICES.get(self.speaker)

    @property
    def pages(self) -> Pages | None:
        return Pages.of([self.opinion.sentences[position] for position in self.positions])

    @cached_property
    def authority(self) -> str | None:
        """What is cited for a fact is only the record."""
        return authority_for(self.opinion.sentences, self.positions[-1]) if self.role in _STATES_LAW else None

    @cached_property
    def cautions(self) -> list[Caution]:
        sentences = [self.opinion.sentences[position] for position in self.positions]
        cautions = [caution for caution in self.document.cautions if any(map(caution.touches, sentences))]
        # The judgment is the court's, whichever part announces it.
        return [caution for caution in cautions if (caution.kind, self.role) != ("plurality", "disposition")]

    @property
    def notes(self) -> list[str]:
        return [wording.caution_beside(caution) for caution in self.cautions]


@dataclass
class Section:
    opinion: Opinion
    passages: list[Passage]
    remark: str | None
    """Why there are none."""

    @property
    def name(self) -> str:
        return ": ".join(filter(None, [wording.kind(self.opinion), wording.listed(self.opinion.authors)]))

    @property
    def pages(self) -> Pages | None:
        return Pages.of(self.opinion.sentences)

    @property
    def heading(self) -> str:
        """Such as "Dissent: Okafor and Reyes (pp. 9–14)"."""
        return f"{self.name} ({pages})" if (pages := self.pages) else self.name


class Brief:
    def __init__(self, case: Case, focus: str, about: str | None = None) -> None:
        self.case, self.document, self.focus, self.about = case, case.document, focus, about
        result = case.result
        self.outcome = result["outcome"] and wording.outcome(result["outcome"], bool(result["remanded"]))
        self.practice_area = result["practice_area"] and wording.practice_area(result["practice_area"])
        self.holding, self.disposition = self._ruling("holding"), self._ruling("disposition")
        self.rulings = [ruling for ruling in (self.holding, self.disposition) if ruling]
        self.sections = [
            self._section(opinion, described["sentences"])
            for opinion, described in zip(self.document.opinions, result["opinions"], strict=True)
        ]

    @property
    def particulars(self) -> list[str]:
        """The court, date, number and citation, and whether it is published."""
        document = self.document
        status = {True: "Published", False: "Unpublished", None: None}[document.published]
        if any(caution.kind == "unpublished" for caution in document.cautions):
            status = "Published in part"
        date, docket = document.date and wording.day(document.date), document.docket and f"No. {document.docket}"
        return [each for each in (document.court, date, docket, document.citation, status) if each]

    @property
    def cautions(self) -> list[str]:
        cautions = list(dict.fromkeys(map(wording.caution_on_top, self.document.cautions)))
        if scanned := len(self.case.source.ocr_pages):
            cautions.append(f"OCR read {wording.plural(scanned, 'page')}, so check any quotation against the file.")
        return cautions

    @property
    def authorship(self) -> list[str]:
        opinions = self.document.opinions
        return [wording.authorship(opinion) for opinion in opinions] if opinions[1:] or opinions[0].authors else []

    @property
    def answer(self) -> str | None:
        """How much there is on the subject that was asked about."""
        if not self.about:
            return None
        count = sum(len(section.passages) for section in self.sections)
        return f"{wording.plural(count, 'sentence') if count else 'Nothing'} on “{self.about}”"

    def _ruling(self, role: str) -> Passage | None:
        """Finds its sentences again: the last ones with its words, unless a pick has them."""
        lead, words = self.document.opinions[0], self.case.result[role]
        picks = [pick["position"] for pick in self.case.result["opinions"][0]["sentences"] if pick["text"] == words]
        positions = words and (picks[-1:] or _positions_of(words, lead))
        return Passage(self.document, lead, positions, role) if positions else None

    def _section(self, opinion: Opinion, picks: Sequence[Mapping[str, Any]]) -> Section:
        runs = _runs(opinion, picks)
        if self.about:
            runs.sort(key=lambda run: min(pick["rank"] for pick in run))
        elif self.focus == "brief":
            on_top = {position for each in self.rulings if each.opinion is opinion for position in each.positions}
            runs = [run for run in runs if not on_top.issuperset(pick["position"] for pick in run)]
            order = ("holding", *_ORDER) if opinion.kind in wording.SEPARATE else _ORDER
            runs.sort(key=lambda run: order.index(run[-1]["role"] or run[0]["role"]))
        passages = [
            Passage(self.document, opinion, [pick["position"]], pick["role"], pick["voice"] or "court")
            for run in runs
            for pick in run
        ]
        return Section(opinion, passages, f"Nothing on “{self.about}”." if self.about and not picks else None)


def _runs(opinion: Opinion, picks: Sequence[Mapping[str, Any]]) -> list[list[Mapping[str, Any]]]:
    """A pick that leans on the one before it stays with that one, whatever their roles."""
    runs: list[list[Mapping[str, Any]]] = []
    for pick in picks:
        between = opinion.sentences[runs[-1][-1]["position"] + 1 : pick["position"]] if runs else []
        if not runs or any(sentence.selectable for sentence in between) or not needs_previous(pick["text"]):
            runs.append([])
        runs[-1].append(pick)
    return runs


def _positions_of(words: str, opinion: Opinion) -> list[int]:
    """Of the sentences that were joined to make `words`. They stand in order, though not always together."""
    ways: dict[int, list[int]] = {len(words) + 1: []}
    for position, sentence in reversed(list(enumerate(opinion.sentences))):
        for rest, later in list(ways.items()):
            start = rest - 1 - len(sentence.text)
            is_nearer = start not in ways or (later and later[-1] < ways[start][-1])
            if start >= 0 and is_nearer and words.startswith(sentence.text, start):
                ways[start] = [position, *later]
        if 0 in ways:
            return ways[0]
    return []

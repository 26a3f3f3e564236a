"""What a result says of an opinion beside its picks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import torch

from ...document import Sentence
from .guide import NEVER, Guide
from .reading import COURTS_OWN, OUTCOMES, PRACTICE_AREAS, ROLES, VOICES
from .votes import ruling_of

_SHOWN_ROLES = (None, "facts", "history", "question", "holding", "reason", "rule", "disposition")
_COURTS_ROLES = slice(_SHOWN_ROLES.index("holding"), None)
# A sentence has no role unless one is likelier than this.
_FAINTEST_ROLE = 0.06
# To call a sentence a holding is a stronger claim.
_FAINTEST_HOLDING = 0.3
# The briefer has seldom seen an opinion with no ruling. So below the first chance, a sentence must read as an order.
_SURE_RULING, _FAINT_RULING = 0.45, 0.003
_ORDERS = re.compile(
    r"""(?x)\b(?:ORDERED | (?i:
        (?:affirmed|reversed|vacated|remanded|dismissed|modified|granted|denied)(?:[.,;]|[ ](?:and|as|in[ ]part|with))
      | we[ ](?:\w+[ ])?(?:affirm|reverse|vacate|remand|dismiss|grant|deny)\b
      | (?:is|be)[ ](?:\w+[ ])?(?:ordered|adjudged|entered|directed)\b))"""
)


@dataclass
class Findings:
    roles: list[str | None]
    voices: list[str]
    misleading: list[bool]
    """Whether each sentence is in another's voice without saying so."""
    holding: str | None
    disposition: str | None
    outcome: str | None
    remanded: bool | None
    practice_area: str


def findings_of(guide: Guide, opinions: Sequence[Sequence[Sentence]]) -> Iterator[Findings]:
    reading, rulings = guide.reading, _rulings(guide, opinions)
    best, holdings = guide.holding_logits.max(1)
    by_sentence = (_roles(guide, rulings), guide.voices, guide.company.misleading, rulings)
    by_opinion = (holdings, best > NEVER, reading.outcome.argmax(1), reading.remanded[:, 0] > 0, reading.area.argmax(1))
    for sentences, *row in zip(opinions, *(column.tolist() for column in (*by_sentence, *by_opinion)), strict=True):
        roles, voices, misleading, in_ruling, holding, holds, outcome, remanded, area = row
        ruling = " ".join(sentence.text for sentence in compress(sentences, in_ruling))
        yield Findings(
            ["holding" if holds and index == holding else _SHOWN_ROLES[role] for index, role in enumerate(roles)],
            [VOICES[voice] for voice in voices],
            misleading,
            holding=sentences[holding].text if holds else None,
            disposition=ruling or None,
            outcome=OUTCOMES[outcome] if ruling else None,
            remanded=remanded if ruling else None,
            practice_area=PRACTICE_AREAS[area],
        )


def _rulings(guide: Guide, opinions: Sequence[Sequence[Sentence]]) -> torch.Tensor:
    chances = guide.logits("disposition").sigmoid() * guide.is_courts
    doubtful = (chances <= _SURE_RULING) & (chances > _FAINT_RULING)
    for opinion, index in doubtful.nonzero().tolist():
        if not _ORDERS.search(opinions[opinion][index].text):
            chances[opinion, index] = 0
    return ruling_of(chances) & (chances > _FAINT_RULING)


def _roles(guide: Guide, rulings: torch.Tensor) -> torch.Tensor:
    """Indices of `_SHOWN_ROLES`."""
    chances = dict(zip(ROLES, guide.reading.roles.sigmoid().unbind(-1), strict=True))
    holds = chances["holding"] + chances["other_holdings"]
    chances["holding"] = holds * (holds > _FAINTEST_HOLDING)
    chances["disposition"] = chances["disposition"] * (rulings & (guide.stance == COURTS_OWN))
    none = torch.full_like(guide.court_chance, _FAINTEST_ROLE)
    shown = torch.stack([chances[role] if role else none for role in _SHOWN_ROLES], -1)
    shown[..., _COURTS_ROLES] *= guide.is_courts[..., None]
    return shown.argmax(-1)

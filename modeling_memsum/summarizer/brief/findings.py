"""What a result says of an opinion beside its picks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from ...document import Sentence
from .guide import Guide
from .reading import COURTS_OWN, OUTCOMES, PRACTICE_AREAS, ROLES, VOICES

_SHOWN_ROLES = (None, "facts", "history", "question", "holding", "reason", "rule", "disposition")
_COURTS_ROLES = slice(_SHOWN_ROLES.index("holding"), None)
# A sentence has no role unless one is likelier than this.
_FAINTEST_ROLE = 0.06
_FAINTEST_DISPOSITION = 0.1
# A further sentence joins the disposition if it is this likely, and no more sentences than this from the likeliest.
_PART_OF_RULING, _RULING_REACH = 0.25, 8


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
    reading = guide.reading
    holding_logits, holdings = guide.holding_logits.max(1)
    columns = (
        *(
            _roles(guide),
            guide.voices,
            guide.company.misleading,
            guide.logits("disposition").sigmoid() * guide.is_courts,
        ),
        *(holdings.masked_fill(holding_logits <= -1000, -1), reading.outcome.argmax(1), reading.remanded[:, 0] > 0),
        reading.area.argmax(1),
    )
    for sentences, *row in zip(opinions, *(column.tolist() for column in columns), strict=True):
        roles, voices, misleading, ruling_chances, holding, outcome, remanded, area = row
        roles = [_SHOWN_ROLES[role] for role in roles]
        if holding >= 0:
            roles[holding] = "holding"
        ruling = " ".join(sentences[index].text for index in _disposition(np.array(ruling_chances[: len(sentences)])))
        yield Findings(
            roles,
            [VOICES[voice] for voice in voices],
            misleading,
            holding=sentences[holding].text if holding >= 0 else None,
            disposition=ruling or None,
            outcome=OUTCOMES[outcome] if ruling else None,
            remanded=remanded if ruling else None,
            practice_area=PRACTICE_AREAS[area],
        )


def _roles(guide: Guide) -> torch.Tensor:
    """Indices of `_SHOWN_ROLES`."""
    chances = dict(zip(ROLES, guide.reading.roles.sigmoid().unbind(-1), strict=True))
    chances["holding"] = chances["holding"] + chances["other_holdings"]
    chances["disposition"] = chances["disposition"] * (guide.stance == COURTS_OWN)
    none = torch.full_like(guide.court_chance, _FAINTEST_ROLE)
    shown = torch.stack([chances[role] if role else none for role in _SHOWN_ROLES], -1)
    shown[..., _COURTS_ROLES] *= guide.is_courts[..., None]
    return shown.argmax(-1)


def _disposition(chances: np.ndarray) -> list[int]:
    """The whole ruling, from one place in the opinion."""
    best = int(chances.argmax())
    if chances[best] < _FAINTEST_DISPOSITION:
        return []
    near = range(max(best - _RULING_REACH, 0), min(best + _RULING_REACH + 1, len(chances)))
    return [index for index in near if index == best or chances[index] > _PART_OF_RULING]

"""What is said of an opinion and its sentences. The order of each list is that of a model's outputs."""

from typing import NamedTuple

import numpy as np
from torch import Tensor

ROLES = ("holding", "other_holdings", "question", "facts", "history", "reason", "rule", "disposition", "key")
"""`holding` answers the principal issue. A `key` passage is one that later courts quote, or else a rule."""
VOICES = ("court", "party", "below", "other")
OUTCOMES = ("affirmed", "reversed", "vacated", "mixed", "granted", "denied", "dismissed", "other")
PRACTICE_AREAS = (
    *("criminal", "habeas-postconviction", "family-juvenile", "employment-labor", "contracts-commercial", "torts"),
    *("property-land-use", "insurance", "intellectual-property", "tax", "bankruptcy", "immigration"),
    *("environment-energy", "civil-rights-constitutional", "benefits-workers-comp", "business-securities-antitrust"),
    *("probate-trusts", "government-administrative", "civil-procedure", "professional-discipline"),
)

COURTS_OWN, DISSENTING, CONCURRING = STANCES = range(3)
_STANCES = {
    "dissent": DISSENTING,
    "concurrence-dissent": DISSENTING,
    "concurrence": CONCURRING,
    "statement": CONCURRING,
}


def stance_of(kind: str | None) -> int:
    return _STANCES.get(kind or "", COURTS_OWN)


def encode_stance(kind: str | None) -> dict[str, np.ndarray]:
    """What a briefer is told of an opinion beside its words."""
    return {"stance": np.array([stance_of(kind)])}


class Reading(NamedTuple):
    """Logits for a batch of opinions, or for one. The first three have a row for each sentence."""

    roles: Tensor
    voices: Tensor
    traps: Tensor
    """Of a view that the court does not hold, stated so that it passes for the court's."""
    outcome: Tensor
    remanded: Tensor
    area: Tensor

    def of(self, index: int, num_sentences: int) -> "Reading":
        return Reading(*(part[index, :num_sentences] for part in self[:3]), *(part[index] for part in self[3:]))

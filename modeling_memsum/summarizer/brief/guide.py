"""The decisions that follow from a briefer's reading, and that hold at every focus."""

import re
from collections.abc import Sequence

import numpy as np
from torch import Tensor

from ...document import Sentence
from ..batching import Arrays, Batch, pad_opinions
from ..extraction import Company
from ..standing_alone import antecedents, names_speaker
from .reading import ROLES, Reading

NEVER = -1000.0
"""The holding's logit of a sentence that cannot be it."""
# It is worse to pass another's view for the court's than the reverse, so a sentence needs more than even odds.
_SURELY_COURTS = 0.57
# The chance that a sentence in another's voice is a trap, above which its own wording is not trusted to say so.
_LIKELY_TRAP = 0.2
# A holding of fewer words seldom says on what point the case was decided.
_FEW_WORDS = 14
# New York's form of ruling recites the order below at such length that it reads as that court's voice.
_DECRETAL = re.compile(
    r"(?:Order|Judgment|Decree|Determination|Appeal)s?\b.*, (?:unanimously )?"
    r"(?:affirmed|reversed|modified|vacated|dismissed|confirmed|annulled)\b"
)


class Guide:
    """For a batch of opinions. Each of its own tensors is [opinions, sentences]."""

    def __init__(self, reading: Reading, batch: Batch, opinions: Sequence[Sequence[Sentence]]) -> None:
        self.reading, self.stance = reading, batch["stance"]
        voices = reading.voices.softmax(-1)
        self.court_chance, is_trap = voices[..., 0], reading.traps[..., 0].sigmoid() > _LIKELY_TRAP
        self.is_courts = (self.court_chance > _SURELY_COURTS) & batch["sentence_mask"]
        for is_courts, sentences in zip(self.is_courts, opinions, strict=True):
            is_courts[[index for index, sentence in enumerate(sentences) if _DECRETAL.match(sentence.text)]] = True
        self.voices = (voices[..., 1:].argmax(-1) + 1) * ~self.is_courts
        """Indices of `VOICES`."""

        is_doubtful = ~(self.is_courts | is_trap)
        wording = pad_opinions(list(map(_wording, opinions, is_doubtful.tolist())))
        needed, attributed = (wording[name].to(voices.device) for name in ("antecedents", "attributed"))
        self.company = Company(needed, misleading=~(self.is_courts | attributed))

        # The holding is the court's own, and stands alone if any such sentence does.
        brevity = (batch["sentence_lengths"] / _FEW_WORDS).clamp(0.1, 1).log()
        holding = self.logits("holding") + 2 * brevity - 100 * ~self.company.alone
        self.holding_logits = holding.masked_fill(~(self.is_courts & batch["selectable"]), NEVER)

    def logits(self, role: str) -> Tensor:
        return self.reading.roles[..., ROLES.index(role)]


def _wording(sentences: Sequence[Sentence], is_doubtful: list[bool]) -> Arrays:
    attributed = [ask and names_speaker(sentence.text) for sentence, ask in zip(sentences, is_doubtful, strict=False)]
    return {"antecedents": antecedents(sentences), "attributed": np.array(attributed)}

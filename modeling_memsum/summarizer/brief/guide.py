"""The decisions that follow from a briefer's reading, and that hold at every focus."""

from collections.abc import Sequence

import torch
from torch import Tensor

from ...document import Sentence
from ..batching import Batch, pad_opinions
from ..extraction import Company
from ..standing_alone import antecedents, names_speaker
from .reading import ROLES, Reading

# It is worse to pass another's view for the court's than the reverse, so a sentence needs more than even odds.
_SURELY_COURTS = 0.57
# The chance that a sentence in another's voice is a trap, above which its own wording is not trusted to say so.
_LIKELY_TRAP = 0.2


class Guide:
    """For a batch of opinions, each tensor being [opinions, sentences] unless it says otherwise."""

    def __init__(self, reading: Reading, batch: Batch, opinions: Sequence[Sequence[Sentence]]) -> None:
        self.reading, self.stance = reading, batch["stance"]
        voices = reading.voices.softmax(-1)
        self.court_chance = voices[..., 0]
        self.is_courts = self.court_chance > _SURELY_COURTS
        self.voices = (voices[..., 1:].argmax(-1) + 1) * ~self.is_courts
        """Indices of `VOICES`."""

        unattributed = [
            [
                not (is_courts or names_speaker(sentence.text))
                for sentence, is_courts in zip(sentences, row, strict=False)
            ]
            + [False] * (len(row) - len(sentences))
            for sentences, row in zip(opinions, self.is_courts.tolist(), strict=True)
        ]
        is_trap = ~self.is_courts & (reading.traps[..., 0].sigmoid() > _LIKELY_TRAP)
        needed = pad_opinions([{"needed": antecedents(sentences)} for sentences in opinions])["needed"].to(
            is_trap.device
        )
        self.company = Company(needed, is_trap.new_tensor(unattributed) | is_trap)

        # The holding is the court's own, and stands alone if any such sentence does.
        leans = needed != torch.arange(needed.shape[1], device=needed.device)
        self.holding_logits = self.logits("holding") + self.court_chance.log() - 100 * leans
        self.holding_logits.masked_fill_(~(self.is_courts & batch["selectable"]), -1000)

    def logits(self, role: str) -> Tensor:
        return self.reading.roles[..., ROLES.index(role)]

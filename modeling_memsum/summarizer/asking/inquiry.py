"""How a subject steers the extraction."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from ...document import Sentence
from ..batching import Batch, pad_opinions
from ..brief.guide import Guide
from ..extraction import Company
from ..results import Extract
from ..standing_alone import antecedents
from .subject import Subject

# The least relevance of a sentence that is on the subject, and the share of its antecedent's that a sentence has.
_ON_SUBJECT, _INHERITED = 0.35, 0.8
# A sentence's logit is the sum of these, for its relevance, for being the court's, and for each pick before it.
_BASE, _RELEVANCE, _COURTS, _EACH_PICK = -2.6, 5.0, 1.0, -0.3
# And this much of the log of its chance of being a ruling or a rule, as against an ordinary sentence's.
_AUTHORITY = 0.85
_ORDINARY, _FLOOR = 0.1, 0.02
_ROLE_WORTHS = {"holding": 1.0, "other_holdings": 1.0, "rule": 0.8, "reason": 0.4}


@dataclass
class SubjectCompany(Company):
    """A sentence that is off the subject comes only as the antecedent of one that is on it, and never to fill up."""

    on_subject: Tensor

    def narrow(
        self, allowed: Tensor, extracted: Tensor, pair_fits: Tensor | bool, must_fill: bool
    ) -> tuple[Tensor, Tensor]:
        sound, owes = super().narrow(allowed, extracted, pair_fits, must_fill=False)
        sound = sound & (self.on_subject | owes[:, None])
        # No picks would say that the opinion has nothing on the subject.
        return torch.where((sound | extracted).any(1, keepdim=True), sound, allowed & self.on_subject), owes


class Inquiry:
    """A `Scorer` for a batch of opinions. Without a guide, it goes by the words alone."""

    def __init__(
        self,
        subject: Subject,
        vocabulary: Mapping[str, int],
        batch: Batch,
        opinions: Sequence[Sequence[Sentence]],
        guide: Guide | None,
    ) -> None:
        selectable = batch["selectable"]
        rows = [{"relevance": subject.relevance(one, vocabulary).astype("float32")} for one in opinions]
        relevance = pad_opinions(rows)["relevance"].to(selectable.device)
        if guide:
            needed, misleading, self.is_courts = guide.company.antecedents, guide.company.misleading, guide.is_courts
        else:
            needed = pad_opinions([{"needed": antecedents(one)} for one in opinions])["needed"].to(selectable.device)
            misleading, self.is_courts = torch.zeros_like(selectable), selectable
        # "We disagree." is on whatever the sentence before it is.
        relevance = torch.maximum(relevance, _INHERITED * relevance.gather(1, needed)) * selectable
        relevance = relevance / relevance.amax(1, keepdim=True).clamp_min(1e-6)
        self.company = SubjectCompany(needed, misleading, relevance >= _ON_SUBJECT)
        self.logits = _BASE + _RELEVANCE * relevance + _COURTS * self.is_courts
        if guide:
            authority = sum(worth * guide.logits(role).sigmoid() for role, worth in _ROLE_WORTHS.items())
            self.logits += _AUTHORITY * ((authority * self.is_courts + _FLOOR) / _ORDINARY).log()

    def __call__(self, extracted: Tensor) -> tuple[Tensor, None]:
        return self.logits[:, None] + _EACH_PICK * extracted.sum(2, keepdim=True), None

    def answers(self, extracts: Iterable[Extract]) -> Iterator[Extract]:
        """The court's own sentences rank before those in other voices."""
        is_addressed = self.company.on_subject.any(1).tolist()
        for (picks, findings, _), is_courts, has_any in zip(
            extracts, self.is_courts.tolist(), is_addressed, strict=True
        ):
            ranked = sorted(picks, key=lambda pick: not is_courts[pick.position])
            yield Extract(ranked, findings, nothing_fits=has_any and not picks)

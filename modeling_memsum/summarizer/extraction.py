"""Greedy extraction: take the best remaining sentence until the summary is long enough."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple

import torch
from torch import Tensor

Scorer = Callable[[Tensor], tuple[Tensor, Tensor | None]]
"""From what is extracted [opinions, steps, sentences] to logits for each sentence, and for stopping.

Without the latter, stopping is as likely as it is that the best sentence is not worth taking.
"""

# With less of a word budget left than this, only filler would fit.
_SMALLEST_USEFUL_BUDGET = 8


@dataclass(frozen=True)
class Limits:
    """A summary ends at the first of these that it reaches."""

    num_sentences: int | None = None
    max_words: int | None = None
    stop_threshold: float | None = None
    overrun: int = 0
    """Steps to take past the stop, from which training learns whether stopping was right."""


class Pick(NamedTuple):
    position: int
    score: float
    stop_probability: float
    """Of stopping in place of this pick."""


@dataclass
class Company:
    """Keeps a summary to sentences that read rightly in it."""

    antecedents: Tensor
    """The sentence that each one needs beside it, or itself."""
    misleading: Tensor

    @cached_property
    def alone(self) -> Tensor:
        return self.antecedents == torch.arange(self.antecedents.shape[1], device=self.antecedents.device)

    @property
    def usable(self) -> Tensor:
        """The sentences that read rightly alone, or beside one that does."""
        return ~self.misleading & (self.alone & ~self.misleading).gather(1, self.antecedents)

    def narrow(
        self, allowed: Tensor, extracted: Tensor, pair_fits: Tensor | bool, must_fill: bool
    ) -> tuple[Tensor, Tensor]:
        """What may be picked next, and whether that is an antecedent which the last pick is owed."""
        owed = torch.zeros_like(self.antecedents).scatter_add_(1, self.antecedents, extracted.long()).bool() & allowed
        sound = allowed & ~self.misleading
        can_bring = (sound & self.alone).gather(1, self.antecedents) & pair_fits
        sound &= self.alone | can_bring | extracted.gather(1, self.antecedents)
        if must_fill:
            sound = torch.where(sound.any(1, keepdim=True), sound, allowed)
        owes = owed.any(1)
        return torch.where(owes[:, None], owed, sound), owes


@dataclass
class Step:
    """One decision for every opinion of a batch."""

    extracted: Tensor
    logits: Tensor
    stop_logits: Tensor
    picks: Tensor
    active: Tensor
    """False for an opinion whose summary has ended; its pick means nothing."""


def roll_out(
    score: Scorer, selectable: Tensor, limits: Limits, word_counts: Tensor | None = None, company: Company | None = None
) -> Iterator[Step]:
    extracted = torch.zeros_like(selectable)
    stops = torch.zeros(len(selectable), dtype=torch.long, device=selectable.device)
    # Reading a result stalls an accelerator, so it is asked only now and then whether all summaries have ended.
    check_every = 1 if selectable.is_cpu else 8
    for step in range(limits.num_sentences) if limits.num_sentences else count():
        scores, stop_scores = score(extracted[:, None])
        logits, owes = scores[:, 0], torch.zeros_like(stops, dtype=torch.bool)
        allowed = selectable & ~extracted
        pair_fits: Tensor | bool = step + 1 != limits.num_sentences
        if limits.max_words and word_counts is not None:
            budget = limits.max_words - (word_counts * extracted).sum(1, keepdim=True)
            allowed &= (word_counts <= budget) & (budget >= (_SMALLEST_USEFUL_BUDGET if step else 0))
            if company:
                pair_fits = (word_counts + word_counts.gather(1, company.antecedents) <= budget) & pair_fits
        if company:
            is_exact = limits.num_sentences is not None and limits.stop_threshold is None
            allowed, owes = company.narrow(allowed, extracted, pair_fits, must_fill=is_exact or not step)
        best, picks = logits.detach().masked_fill(~allowed, -torch.inf).max(1)
        stop_logits = (-best if stop_scores is None else stop_scores[:, 0]).masked_fill(owes, -torch.inf)
        if limits.stop_threshold is not None and step:
            stops += (stops > 0) | (stop_logits.sigmoid() > limits.stop_threshold)
        active = allowed.any(1) & (stops <= limits.overrun)
        if step and step % check_every == 0 and not active.any():
            return
        yield Step(extracted, logits, stop_logits, picks, active)
        extracted = extracted | torch.zeros_like(extracted).scatter_(1, picks[:, None], active[:, None])


def stack(steps: Iterator[Step]) -> Step:
    """All steps as one, with the step as every tensor's second axis."""
    return Step(*(torch.stack(column, 1) for column in zip(*(vars(step).values() for step in steps), strict=True)))

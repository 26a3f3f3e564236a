"""Greedy extraction: take the best remaining sentence until the summary is long enough."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count

import torch
from torch import Tensor

Scorer = Callable[[Tensor], tuple[Tensor, Tensor]]
"""From what is extracted [opinions, steps, sentences] to logits for each sentence, and for stopping."""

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


@dataclass
class Step:
    """One decision for every opinion of a batch."""

    extracted: Tensor
    logits: Tensor
    stop_logits: Tensor
    picks: Tensor
    active: Tensor
    """False for an opinion whose summary has ended; its pick means nothing."""


def roll_out(score: Scorer, selectable: Tensor, limits: Limits, word_counts: Tensor | None = None) -> Iterator[Step]:
    extracted = torch.zeros_like(selectable)
    stops = torch.zeros(len(selectable), dtype=torch.long, device=selectable.device)
    # Reading a result stalls an accelerator, so it is asked only now and then whether all summaries have ended.
    check_every = 1 if selectable.is_cpu else 8
    for step in range(limits.num_sentences) if limits.num_sentences else count():
        logits, stop_logits = (scores[:, 0] for scores in score(extracted[:, None]))
        allowed = selectable & ~extracted
        if limits.max_words and word_counts is not None:
            budget = limits.max_words - (word_counts * extracted).sum(1, keepdim=True)
            allowed &= (word_counts <= budget) & (budget >= (_SMALLEST_USEFUL_BUDGET if step else 0))
        if limits.stop_threshold is not None and step:
            stops += (stops > 0) | (stop_logits.sigmoid() > limits.stop_threshold)
        active = allowed.any(1) & (stops <= limits.overrun)
        if step and step % check_every == 0 and not active.any():
            return
        picks = logits.detach().masked_fill(~allowed, -torch.inf).argmax(1)
        yield Step(extracted, logits, stop_logits, picks, active)
        extracted = extracted | torch.zeros_like(extracted).scatter_(1, picks[:, None], active[:, None])


def stack(steps: Iterator[Step]) -> Step:
    """All steps as one, with the step as every tensor's second axis."""
    return Step(*(torch.stack(column, 1) for column in zip(*(vars(step).values() for step in steps), strict=True)))

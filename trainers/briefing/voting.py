"""Fits the briefer's linear models of the area and the outcome, apart from the network that they then join."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import torch
from scipy import sparse
from sklearn.svm import LinearSVC
from torch import Tensor, nn

from modeling_memsum.records import Row
from modeling_memsum.summarizer.batching import Arrays
from modeling_memsum.summarizer.brief.briefer import Briefer
from modeling_memsum.summarizer.brief.reading import OUTCOMES, PRACTICE_AREAS, ROLES, Reading
from modeling_memsum.summarizer.brief.votes import count_words, find_phrases, ruling_of
from trainers.briefing.data import batch_of

# What a margin counts for beside the network's logits.
_AREA_GAIN, _OUTCOME_GAIN = 16.0, 5.0


def silence_votes(briefer: Briefer) -> None:
    """Beside a model that already fits every training row, the network would learn nothing."""
    for votes in (briefer.area_votes, briefer.outcome_votes):
        for weight in votes.requires_grad_(False).parameters():
            weight.zero_()


@torch.no_grad()
def fit_areas(briefer: Briefer, rows: Sequence[Row], opinions: Sequence[Arrays]) -> None:
    votes = briefer.area_votes
    if not (known := [pair for pair in zip(rows, opinions, strict=True) if pair[0].get("area")]):
        return
    batches = (briefer.with_spare_ids(batch_of([arrays])) for _, arrays in known)
    counts = torch.cat([count_words(batch, len(votes.idf)) for batch in batches]).to(votes.idf.device)
    votes.idf.copy_((len(counts) / (1 + counts.count_nonzero(0))).log() + 1)
    labels = [PRACTICE_AREAS.index(row["area"]) for row, _ in known]
    _fit(votes.linear, map(votes.features, counts.split(256)), labels, cost=2, gain=_AREA_GAIN)


@torch.no_grad()
def fit_outcomes(
    briefer: Briefer, rows: Sequence[Row], opinions: Sequence[Arrays], read: Callable[[list[Arrays]], list[Reading]]
) -> None:
    """Where a row has its outcome but not its disposition, `read` finds that."""
    known = [pair for pair in zip(rows, opinions, strict=True) if pair[0].get("outcome")]
    readings = iter(read([arrays for row, arrays in known if not row.get("disposition")]))

    def ruling(row: Row) -> Tensor:
        if row.get("disposition"):
            return torch.isin(torch.arange(len(row["sentences"])), torch.tensor(row["disposition"]))[None]
        return ruling_of(next(readings).roles[None, :, ROLES.index("disposition")].sigmoid())

    phrases = (find_phrases(batch_of([arrays]), ruling(row), briefer.pairs_orders) for row, arrays in known)
    labels = [OUTCOMES.index(row["outcome"]) for row, _ in known]
    _fit(briefer.outcome_votes, phrases, labels, cost=0.01, gain=_OUTCOME_GAIN)


def _fit(linear: nn.Linear, features: Iterable[Tensor], labels: list[int], cost: float, gain: float) -> None:
    if len(set(labels)) < 3:
        return
    table = sparse.vstack([sparse.csr_matrix(part.cpu().numpy()) for part in features])
    fitted = LinearSVC(C=cost, tol=1e-3, random_state=0).fit(table, labels)
    # A label with no training row gets the margin of a plain "no".
    weights, bias = np.zeros(linear.weight.shape), np.full(linear.out_features, -1.0)
    weights[fitted.classes_], bias[fitted.classes_] = fitted.coef_, fitted.intercept_
    linear.weight.copy_(gain * torch.from_numpy(weights))
    linear.bias.copy_(gain * torch.from_numpy(bias))

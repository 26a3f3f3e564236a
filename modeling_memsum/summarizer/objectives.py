"""The terms of the training loss. Each is a mean over a batch, in which an opinion without a reference counts 0."""

import torch
from torch import Tensor
from torch.nn import functional

from .batching import Batch
from .extraction import Scorer, Step
from .networks.coverage import LENGTH_POWER, Ngrams, worth


def log_policy(logits: Tensor, remaining: Tensor) -> Tensor:
    """The paper's Equation 1: each remaining sentence's score as a share of their sum."""
    return functional.logsigmoid(logits).masked_fill(~remaining, -1e4).log_softmax(-1)


def episode_loss(score: Scorer, selectable: Tensor, episode: Tensor, reward: Tensor, teach_stop: bool) -> Tensor:
    """REINFORCE on a known high-ROUGE episode, by Equation 2 of Bauer et al. (2023).

    `episode` holds each sentence's rank in it, from 1, or 0. All its steps and its stop are scored at once.
    """
    length = episode.amax(1, keepdim=True)
    steps = torch.arange(int(length.max()) + 1, device=episode.device)
    extracted = (episode[:, None] > 0) & (episode[:, None] <= steps[:, None])
    logits, stop_logits = score(extracted)
    picked = episode[:, None] == steps[:, None] + 1
    log_probability = (log_policy(logits, selectable[:, None] & ~extracted) * picked).sum(2)
    if teach_stop and stop_logits is not None:
        stops = functional.logsigmoid(torch.where(steps == length, stop_logits, -stop_logits))
        log_probability = log_probability + stops * (steps <= length)
    return -(reward / (length + 1) * log_probability).sum(1).mean()


def overview_loss(steps: Step, batch: Batch, holding_weight: float) -> Tensor:
    """On the model's own roll-out, teach each score its sentence's true `worth`, given the ROUGE that was reached."""
    ngrams, counts = Ngrams.of(batch), batch["reference_counts"].mT[:, None]
    uses = ngrams.next_use(steps.extracted)
    credited = torch.cat([uses <= counts[:, :, :2], uses[:, :, 1:] <= counts[:, :, 2:]], 2)
    matches = ngrams.sum_by_sentence(credited.float())
    lengths, reference = batch["sentence_lengths"].clamp_min(1), batch["reference_length"]
    pick_lengths = lengths.gather(1, steps.picks)

    kept = steps.active & ((steps.stop_logits > 0).cumsum(1) == 0)
    kept[:, 0] = True
    size = (pick_lengths * kept).sum(1, keepdim=True) + reference
    break_even = (_of_picks(matches[:, :, :2].sum(2), steps) * kept).sum(1, keepdim=True) / size
    gains = worth(matches, lengths[:, None], break_even[..., None], holding_weight)

    # Only sentences with a chance of being picked need an exact score.
    weights = (steps.logits.detach().sigmoid().square() + 0.01) * _remaining(steps, batch)
    errors = (weights * (steps.logits - gains).square()).sum(2) / weights.sum(2).clamp_min(1e-6)
    stakes = _of_picks(gains, steps) * (pick_lengths / 30) ** LENGTH_POWER
    return _mean_over_steps(errors + _stop_errors(steps, stakes), steps, reference > 0)


def key_passage_loss(steps: Step, batch: Batch, citation_weight: float) -> Tensor:
    """On the model's own roll-out, teach the scores to favour the quoted sentences that are left, and the stop F1."""
    quoted, remaining = batch["quotations"], _remaining(steps, batch)
    importance = quoted.log1p() + citation_weight * batch["citations"].log1p()
    targets = importance[:, None] * remaining
    ranking = -(targets * log_policy(steps.logits, remaining)).sum(2) / targets.sum(2).clamp_min(1)
    # The ranking fixes only the scores' ratios; this makes them read as the chance of being quoted.
    is_quoted = (quoted > 0).float()
    chance = functional.binary_cross_entropy_with_logits(steps.logits[:, 0], is_quoted, reduction="none")
    calibration = (chance * batch["selectable"]).sum(1, keepdim=True) / batch["selectable"].sum(1, keepdim=True)

    total = is_quoted.sum(1, keepdim=True)
    hits = (is_quoted.gather(1, steps.picks) * steps.active).cumsum(1)
    f1 = 2 * hits / (total + torch.arange(1, hits.shape[1] + 1, device=hits.device))
    gains = f1.diff(dim=1, prepend=torch.zeros_like(total))
    # An opinion with one quoted sentence says less than one with many.
    weight = importance.sum(1, keepdim=True).clamp_max(16).sqrt() / 2
    return _mean_over_steps(ranking + calibration + _stop_errors(steps, 10 * gains), steps, weight)


def _stop_errors(steps: Step, gains: Tensor) -> Tensor:
    """Weighted by what is at stake, so that the stop passes one half just where going on is expected to lose."""
    return functional.binary_cross_entropy_with_logits(
        steps.stop_logits, (gains < 0).float(), gains.abs(), reduction="none"
    )


def _remaining(steps: Step, batch: Batch) -> Tensor:
    return batch["selectable"][:, None] & ~steps.extracted


def _of_picks(values: Tensor, steps: Step) -> Tensor:
    return values.gather(2, steps.picks[..., None])[..., 0]


def _mean_over_steps(errors: Tensor, steps: Step, weight: Tensor) -> Tensor:
    return (errors * steps.active * weight / steps.active.sum(1, keepdim=True).clamp_min(1)).sum(1).mean()

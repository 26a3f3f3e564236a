"""Muon (Jordan et al., 2024), which gets more from a few passes over the labels than AdamW alone does."""

from typing import Any

import torch
from torch import Tensor, nn

_NARROWEST = 32
_MOMENTUM = 0.95
# Jordan et al.'s polynomial, five rounds of which bring a matrix's singular values near 1.
_LINEAR, _CUBIC, _QUINTIC, _ROUNDS = 3.4445, -4.775, 2.0315, 5
# The root mean square of AdamW's updates, so that the two can share a learning rate (Liu et al., 2025).
_UPDATE_SIZE = 0.2


class MuonWithAdamW(torch.optim.AdamW):
    """Muon for the hidden matrices, and AdamW for the rest. PyTorch's Muon takes matrices alone."""

    def __init__(self, model: nn.Module, rate: float, weight_decay: float, embedding_rate: float) -> None:
        embeddings = dict.fromkeys(module.weight for module in model.modules() if isinstance(module, nn.Embedding))
        weights = [weight for weight in model.parameters() if weight.requires_grad and weight not in embeddings]
        groups: list[dict[str, Any]] = [
            {"params": list(filter(_is_hidden_matrix, weights))},
            {"params": [weight for weight in weights if not _is_hidden_matrix(weight)]},
            {"params": list(embeddings), "lr": rate * embedding_rate},
        ]
        super().__init__(groups, rate, (0.9, 0.99), weight_decay=weight_decay, fused=True)

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        matrices = self.param_groups[0]
        for weight in matrices["params"]:
            if weight.grad is None:
                continue
            if not self.state[weight]:  # AdamW expects a `step` in every state that it resumes.
                self.state[weight].update(step=torch.zeros(()), momentum=torch.zeros_like(weight))
            momentum = self.state[weight]["momentum"].lerp_(weight.grad, 1 - _MOMENTUM)
            update = _orthogonalized(weight.grad.lerp(momentum, _MOMENTUM).flatten(1))
            weight.mul_(1 - matrices["lr"] * matrices["weight_decay"])
            weight.sub_(update.reshape_as(weight), alpha=matrices["lr"] * _UPDATE_SIZE * max(update.shape) ** 0.5)
            weight.grad = None  # So AdamW passes over it.
        super().step()


def _is_hidden_matrix(weight: Tensor) -> bool:
    return min(len(weight), weight[0].numel()) >= _NARROWEST


def _orthogonalized(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonalized(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(_ROUNDS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=_CUBIC, alpha=_QUINTIC), matrix, beta=_LINEAR)
    return matrix

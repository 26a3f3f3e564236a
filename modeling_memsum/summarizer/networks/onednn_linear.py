"""Linear layers through oneDNN, which on AMD processors is twice as fast as PyTorch's default matrix product."""

import torch
from torch import Tensor, nn
from torch.nn import functional

# With fewer rows, the setting up costs more than it saves.
_FEWEST_ROWS = 24


def linear(inputs: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    plain_inference = inputs.is_cpu and not (torch.is_grad_enabled() or torch.is_autocast_enabled("cpu"))
    suits = inputs.dtype == torch.float32 and inputs.numel() >= _FEWEST_ROWS * inputs.shape[-1]
    if plain_inference and suits and torch.backends.mkldnn.is_available():
        # This is what torch.compile calls. Unlike `to_mkldnn`, it copies neither the inputs nor the result.
        return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")
    return functional.linear(inputs, weight, bias)


class Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        return linear(input, self.weight, self.bias)

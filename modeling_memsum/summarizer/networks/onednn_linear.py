"""Linear layers through oneDNN, which on AMD processors is twice as fast as PyTorch's default matrix product."""

import torch
from torch import Tensor, nn
from torch.nn import functional

# With fewer rows, the conversions cost more than they save.
_FEWEST_ROWS = 24


def linear(inputs: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    plain_inference = inputs.is_cpu and not (torch.is_grad_enabled() or torch.is_autocast_enabled("cpu"))
    suits = inputs.dtype == torch.float32 and inputs.numel() >= _FEWEST_ROWS * inputs.shape[-1]
    if plain_inference and suits and torch.backends.mkldnn.is_available():
        return functional.linear(inputs.to_mkldnn(), weight, bias).to_dense()
    return functional.linear(inputs, weight, bias)


class Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        return linear(input, self.weight, self.bias)

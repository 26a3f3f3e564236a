"""Linear layers through oneDNN, which on AMD processors with AVX-512 is twice as fast as PyTorch's default."""

import torch
from torch import Tensor, nn
from torch.nn import functional

# With fewer rows, the setting up costs more than it saves.
_FEWEST_ROWS = 24
# A layer with a row for each sentence seldom meets a shape twice, so it must also repay the compiling of a kernel.
_FEWEST_SENTENCES = 256
# With AVX2 alone the default is as fast, and does not compile a kernel for each new number of rows.
_HELPS = torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability() != "AVX2"


def linear(inputs: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    plain_inference = inputs.is_cpu and not (torch.is_grad_enabled() or torch.is_autocast_enabled("cpu"))
    suits = inputs.dtype == torch.float32 and inputs.numel() >= _FEWEST_ROWS * inputs.shape[-1]
    if _HELPS and plain_inference and suits:
        # This is what torch.compile calls. Unlike `to_mkldnn`, it copies neither the inputs nor the result.
        return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")
    return functional.linear(inputs, weight, bias)


class Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        if input.numel() < _FEWEST_SENTENCES * self.in_features:
            return super().forward(input)
        return linear(input, self.weight, self.bias)

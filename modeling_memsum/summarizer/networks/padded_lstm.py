"""A two-layer BiLSTM's outputs at real tokens, as if it had also run over padding, for a fraction of the work.

The authors' weights were trained with every sentence padded to one length, and depend on it. Three facts spare most of
that work. One blank sentence, all padding, is read beside the others, and then:

- The first layer's backward state over trailing padding is the blank's, in every sentence.
- The second layer's forward state is needed at real tokens only.
- Once a sentence's first forward state has settled onto the blank's, the rest of its padding is the blank's too.

Rows are sentences, longest first, so the blank is row 0 and the rows that a step needs are always the first ones.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from .onednn_linear import linear

# States this close differ by little more than float32 rounding.
_SETTLED = 1e-6
_CHECK_EVERY = 4
_ROW_STEP = 16


def step_by_step(lengths: Tensor) -> tuple[Tensor, Tensor]:
    """The sentence and step of each token: all first tokens first, then all second ones, longest sentence first."""
    sentence = torch.repeat_interleave(lengths)
    step = torch.arange(len(sentence), device=lengths.device) - (lengths.cumsum(0) - lengths)[sentence]
    row = lengths.argsort(descending=True, stable=True).argsort()[sentence]
    order = (step * len(lengths) + row).argsort()
    return sentence[order], step[order]


def read_padded(lstm: nn.LSTM, embedding: nn.Embedding, ids: Tensor, steps: Tensor, pad_to: int, pad: int) -> Tensor:
    """The outputs for `ids`, which come `step_by_step`, with each sentence padded with `pad` to `pad_to` if not 0."""
    (ahead, back, ahead_2, back_2), padded = lstm.all_weights, pad_to > 0
    real = steps.bincount(minlength=pad_to).tolist()
    rows = [min(_rounded(count + 1), real[0] + 1) for count in real] if padded else real
    if padded:
        sizes = zip(ids.split(real), rows, strict=True)
        ids = torch.cat([functional.pad(step, (1, count - 1 - len(step)), value=pad) for step, count in sizes])

    words, word_of = ids.unique(return_inverse=True)
    vectors = embedding(words)
    by_step = map if ids.is_cpu and not torch.is_grad_enabled() else _in_bulk

    def first_gates(weights: Sequence[Tensor], steps: Sequence[Tensor]) -> Iterable[Tensor]:
        return by_step(partial(_gates(vectors, weights).index_select, 0), steps)

    forward = _forward(first_gates(ahead, word_of.split(rows)), ahead[1], padded)
    backward = list(_backward(first_gates(back, word_of.split(rows)[::-1]), back[1], padded))[::-1]

    gates_2 = by_step(partial(_gates, weights=ahead_2), map(_join, forward, backward))
    forward_2 = _forward(gates_2, ahead_2[1], padded=False)
    from_forward, from_backward = (half.contiguous() for half in back_2[0].chunk(2, dim=1))
    shared = by_step(partial(linear, weight=from_backward, bias=back_2[2] + back_2[3]), _drained(backward))
    gates = (_add_filled(linear(forward.pop(), from_forward), gates) for gates in shared)
    outputs = list(map(_join, _drained(forward_2), _backward(gates, back_2[1], padded)))
    return torch.cat([step[padded : padded + count] for step, count in zip(reversed(outputs), real, strict=True)])


def _rounded(rows: int) -> int:
    """Each new number of rows costs the compiling of a kernel, which is more than some rows of padding do."""
    return rows if rows < _ROW_STEP else rows + -rows % _ROW_STEP


def _in_bulk(function: Callable[[Tensor], Tensor], steps: Iterable[Tensor]) -> Iterable[Tensor]:
    """`map` for gradients and accelerators. Without those, what is made just in time stays in the cache."""
    steps = list(steps)
    return function(torch.cat(steps)).split([len(step) for step in steps])


def _drained(steps: list[Tensor]) -> Iterator[Tensor]:
    """From the last to the first, freeing each, since new memory is slow to come by."""
    while steps:
        yield steps.pop()


def _gates(inputs: Tensor, weights: Sequence[Tensor]) -> Tensor:
    input_weight, _, input_bias, hidden_bias = weights
    return linear(inputs, input_weight, input_bias + hidden_bias)


def _cell(gates: Tensor, hidden: Tensor, cell: Tensor, weight: Tensor) -> tuple[Tensor, Tensor]:
    enter, keep, content, show = _add_filled(linear(hidden, weight), gates).chunk(4, dim=1)
    cell = torch.addcmul(keep.sigmoid() * cell, enter.sigmoid(), _tanh(content))
    return show.sigmoid() * _tanh(cell), cell


def _tanh(values: Tensor) -> Tensor:
    """PyTorch's own takes several times as long on a CPU. Half precision has too few digits for this."""
    if values.is_cpu and values.dtype == torch.float32:
        return (2 * values).sigmoid_().mul(2).sub_(1)
    return values.tanh()


def _forward(steps: Iterable[Tensor], weight: Tensor, padded: bool) -> list[Tensor]:
    """Each step's states: those of its real tokens, then those of the padding that has not yet settled."""
    outputs = []
    for step, gates in enumerate(steps):
        if not step:
            hidden = cell = weight.new_zeros(len(gates), weight.shape[1])
        rows = len(hidden) if padded else len(gates)
        if rows > len(gates) and step % _CHECK_EVERY == 0:
            gap = (hidden - hidden[0]).abs() + (cell - cell[0]).abs()
            unsettled = (gap.amax(dim=1) > _SETTLED).nonzero()
            rows = max(len(gates), _rounded(int(unsettled[-1]) + 1) if len(unsettled) else 0)
        hidden, cell = _cell(gates, hidden[:rows], cell[:rows], weight)
        outputs.append(hidden)
    return outputs


def _backward(last_first: Iterable[Tensor], weight: Tensor, padded: bool) -> Iterator[Tensor]:
    """Each step's states, the last first. A sentence joins with the blank's state if padding follows it."""
    hidden = cell = weight.new_zeros(1, weight.shape[1])
    for gates in last_first:
        if padded:
            hidden, cell = _fill(hidden, len(gates)), _fill(cell, len(gates))
        else:
            hidden, cell = (functional.pad(state, (0, 0, 0, len(gates) - len(state))) for state in (hidden, cell))
        hidden, cell = _cell(gates, hidden, cell, weight)
        yield hidden


def _fill(values: Tensor, rows: int) -> Tensor:
    """Extends `values` to `rows` rows with the blank's."""
    return values if len(values) == rows else torch.cat([values, values[0].expand(rows - len(values), -1)])


def _add_filled(total: Tensor, values: Tensor) -> Tensor:
    """Adds `values` to the first rows, and the blank's to any others."""
    if len(values) == len(total):
        return total.add_(values)
    total[: len(values)].add_(values)
    total[len(values) :].add_(values[0])
    return total


def _join(forward: Tensor, backward: Tensor) -> Tensor:
    """A step's two directions side by side, in the rows that both have."""
    rows = min(len(forward), len(backward))
    return torch.cat([forward[:rows], backward[:rows]], dim=1)

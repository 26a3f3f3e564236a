"""A two-layer BiLSTM's outputs at real tokens, as if it had also run over padding, for a fraction of the work.

The authors' weights were trained with every sentence padded to one length, and depend on it. Three facts spare most of
that work. One blank sentence, all padding, is read beside the others, and then:

- The first layer's backward state over trailing padding is the blank's, in every sentence.
- The second layer's forward state is needed at real tokens only.
- Once a sentence's first forward state has settled onto the blank's, the rest of its padding is the blank's too.

Rows are sentences, longest first, so the blank is row 0 and the rows that a step needs are always the first ones.
"""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from .onednn_linear import linear

# States this close differ by little more than float32 rounding.
_SETTLED = 1e-6
_CHECK_EVERY = 4


def read_padded(lstm: nn.LSTM, embedding: nn.Embedding, ids: Tensor, lengths: Tensor, pad_to: int, pad: int) -> Tensor:
    """The outputs for `ids`, the sentences' tokens end to end, each padded with `pad` to `pad_to` if that is not 0."""
    ids = functional.pad(ids, (pad_to, 0), value=pad)
    order, rows = _step_by_step(functional.pad(lengths, (1, 0), value=pad_to))
    (ahead, back, ahead_2, back_2), padded = lstm.all_weights, pad_to > 0

    words, word_of = ids[order].unique(return_inverse=True)
    vectors = embedding(words)
    forward = _forward(_gates(vectors, ahead).index_select(0, word_of).split(rows), ahead[1], padded)
    backward = _backward(_gates(vectors, back).index_select(0, word_of).split(rows)[::-1], back[1], padded)
    first_layer = _join(forward, backward, rows)

    forward_2 = _forward(_gates(first_layer, ahead_2).split(rows), ahead_2[1], padded=False)
    from_forward, from_backward = (half.contiguous() for half in back_2[0].chunk(2, dim=1))
    shared = linear(torch.cat(backward), from_backward, back_2[2] + back_2[3]).split(rows)
    gates = (
        _add_filled(linear(states, from_forward), gates)
        for gates, states in zip(shared[::-1], forward[::-1], strict=True)
    )
    return _join(forward_2, _backward(gates, back_2[1], padded), rows).index_select(0, order.argsort()[pad_to:])


def _step_by_step(lengths: Tensor) -> tuple[Tensor, list[int]]:
    """The order that puts all first tokens first, then all second ones, and the number of tokens at each step."""
    sentence = torch.repeat_interleave(lengths)
    step = torch.arange(len(sentence), device=lengths.device) - (lengths.cumsum(0) - lengths)[sentence]
    row = lengths.argsort(descending=True, stable=True).argsort()[sentence]
    return (step * len(lengths) + row).argsort(), step.bincount().tolist()


def _gates(inputs: Tensor, weights: Sequence[Tensor]) -> Tensor:
    input_weight, _, input_bias, hidden_bias = weights
    return linear(inputs, input_weight, input_bias + hidden_bias)


def _cell(gates: Tensor, hidden: Tensor, cell: Tensor, weight: Tensor) -> tuple[Tensor, Tensor]:
    enter, keep, content, show = _add_filled(linear(hidden, weight), gates).chunk(4, dim=1)
    cell = torch.addcmul(keep.sigmoid() * cell, enter.sigmoid(), content.contiguous().tanh())
    return show.sigmoid() * cell.tanh(), cell


def _forward(steps: Sequence[Tensor], weight: Tensor, padded: bool) -> list[Tensor]:
    """Each step's states: those of its real tokens, then those of the padding that has not yet settled."""
    hidden = cell = weight.new_zeros(len(steps[0]), weight.shape[1])
    outputs = []
    for step, gates in enumerate(steps):
        rows = len(hidden) if padded else len(gates)
        if rows > len(gates) and step % _CHECK_EVERY == 0:
            gap = (hidden - hidden[0]).abs() + (cell - cell[0]).abs()
            unsettled = (gap.amax(dim=1) > _SETTLED).nonzero()
            rows = max(len(gates), int(unsettled[-1]) + 1 if len(unsettled) else 0)
        hidden, cell = _cell(gates, hidden[:rows], cell[:rows], weight)
        outputs.append(hidden)
    return outputs


def _backward(last_first: Iterable[Tensor], weight: Tensor, padded: bool) -> list[Tensor]:
    """Each step's states, in reading order. A sentence joins with the blank's state if padding follows it."""
    hidden = cell = weight.new_zeros(1, weight.shape[1])
    outputs = []
    for gates in last_first:
        if padded:
            hidden, cell = _fill(hidden, len(gates)), _fill(cell, len(gates))
        else:
            hidden, cell = (functional.pad(state, (0, 0, 0, len(gates) - len(state))) for state in (hidden, cell))
        hidden, cell = _cell(gates, hidden, cell, weight)
        outputs.append(hidden)
    return outputs[::-1]


def _fill(values: Tensor, rows: int) -> Tensor:
    """Extends `values` to `rows` rows with the blank's."""
    return values if len(values) == rows else torch.cat([values, values[0].expand(rows - len(values), -1)])


def _add_filled(total: Tensor, values: Tensor) -> Tensor:
    return total.add_(_fill(values, len(total)))


def _join(forward: list[Tensor], backward: list[Tensor], rows: list[int]) -> Tensor:
    """Both directions side by side, at real tokens."""
    sides = [[states[:count] for states, count in zip(side, rows, strict=True)] for side in (forward, backward)]
    return torch.cat([torch.cat(side) for side in sides], dim=1)

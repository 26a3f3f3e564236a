"""Linear models on an opinion's words, whose votes join the network's on the practice area and the outcome.

With a few thousand labels they do far better than the network, which only breaks their near ties.
"""

import torch
from torch import Tensor, nn

from ..batching import Batch
from ..tokenization_memsum import stem_key

NUM_PHRASES = 1 << 14
# A further sentence joins the disposition if it is this likely, and no more sentences than this from the likeliest.
_PART_OF_RULING, _RULING_REACH = 0.25, 8
_ALL = slice(None)
_ORDERS = (
    "affirm",
    "reverse",
    "vacate aside",
    "grant allowed sustained",
    "deny overruled",
    "dismiss",
    "modify strike stricken amended reduce",
    "part respects otherwise insofar extent except",
    "remand",
)
_ORDER_OF_STEM = {stem_key(word): order for order, words in enumerate(_ORDERS) for word in words.split()}
# The norm of a typical ruling's phrases.
_RULING_NORM = 7


class TfidfVotes(nn.Module):
    """Reads counts of words."""

    def __init__(self, num_terms: int, num_labels: int) -> None:
        super().__init__()
        self.idf = nn.Buffer(torch.zeros(num_terms))
        self.linear = nn.Linear(num_terms, num_labels)

    def features(self, counts: Tensor, terms: Tensor | slice = _ALL) -> Tensor:
        counts = counts[:, terms]
        return nn.functional.normalize(counts.clamp_min(1).log_().add_(counts.sign()).mul_(self.idf[terms]), dim=1)

    def forward(self, counts: Tensor) -> Tensor:
        used = counts.sum(0).nonzero()[:, 0]  # A small part of the vocabulary.
        return nn.functional.linear(self.features(counts, used), self.linear.weight[:, used], self.linear.bias)


def ruling_of(chances: Tensor) -> Tensor:
    """Which sentences make the whole ruling, from one place in each opinion."""
    distances = (torch.arange(chances.shape[1], device=chances.device) - chances.argmax(1, keepdim=True)).abs()
    return (distances == 0) | ((distances <= _RULING_REACH) & (chances > _PART_OF_RULING))


def count_words(batch: Batch, vocab_size: int) -> Tensor:
    is_word = (batch["stems"] != 0).float()
    return is_word.new_zeros(len(is_word), vocab_size).scatter_add_(1, batch["input_ids"], is_word)


def find_phrases(batch: Batch, sentences: Tensor, pairs_orders: bool) -> Tensor:
    """Which hashed stems and pairs of stems those sentences have, and perhaps which pairs of orders."""
    inside = sentences.gather(1, batch["sentence_ids"]) & batch["attention_mask"]
    opinions, places = inside.nonzero().T
    stems, before = batch["stems"][opinions, places], batch["stems"][opinions, (places - 1).clamp_min(0)]
    terms = torch.cat([stems, stems + 7919 * before + 1]) % NUM_PHRASES
    counts = torch.zeros(len(inside), NUM_PHRASES, device=inside.device)
    counts.index_put_((opinions.repeat(2), terms), (stems != 0).float().repeat(2), accumulate=True)
    if not pairs_orders:
        return counts.sign()
    order_stems, orders = stems.new_tensor(list(_ORDER_OF_STEM.items())).T
    tokens, words = (stems[:, None] == order_stems).nonzero().T
    given = counts.new_zeros(len(counts), len(_ORDERS))
    given[opinions[tokens], orders[words]] = 1
    counts[:, : len(_ORDERS) ** 2] += (given[:, None] * given[..., None]).flatten(1)
    # Or a long ruling's other words would outvote its order.
    return _RULING_NORM * nn.functional.normalize(counts.sign(), dim=1)

"""Which sentences have which n-grams, without the padding, punctuation and repeats that fill half of a batch."""

import torch
from torch import Tensor
from torch.nn import functional

from ..batching import Batch


class NgramUses:
    """The first use in each sentence of each word, for `order` 0, or of each word pair, for 1."""

    def __init__(self, batch: Batch, order: int) -> None:
        self.shape, ids = batch["sentence_mask"].shape, batch["ngram_ids"][..., order]
        self.places = (batch["ngram_ranks"][..., order] == 1).flatten().nonzero()[:, 0]
        # Sentences and n-grams are numbered through the whole batch.
        sentences, counts = torch.arange(self.shape.numel(), device=ids.device), ids.amax(1, keepdim=True) + 1
        self.sentences = self.of(batch["sentence_ids"] + sentences.view(self.shape)[:, :1])
        self.ngrams, self.num_ngrams = self.of(ids + (counts.cumsum(0) - counts)), int(counts.sum())
        self.starts = torch.searchsorted(self.sentences, sentences)

    def of(self, tokens: Tensor) -> Tensor:
        """For [opinions, tokens], a value for each use."""
        return tokens.flatten().index_select(0, self.places)

    def by_ngram(self, values: Tensor) -> Tensor:
        """For [opinions, sentences, measures], each n-gram's sums over the sentences that have it."""
        totals = []
        for measure in values.flatten(0, 1).T.contiguous():
            each = measure.index_select(0, self.sentences)
            totals.append(each.new_zeros(self.num_ngrams).scatter_add_(0, self.ngrams, each))
        return torch.stack(totals, 1)

    def by_sentence(self, weights: Tensor, values: Tensor | None = None) -> Tensor:
        """Each sentence's sum of its uses' `weights`, times their n-grams' `values` [n-grams, measures] if given."""
        values = weights.new_ones(self.num_ngrams, 1) if values is None else values
        if values.is_cpu:
            sums = functional.embedding_bag(self.ngrams, values, self.starts, mode="sum", per_sample_weights=weights)
        else:  # Apple's GPUs have no `embedding_bag` in older versions of PyTorch.
            each = values.index_select(0, self.ngrams) * weights[:, None]
            sums = each.new_zeros(len(self.starts), each.shape[1]).index_add(0, self.sentences, each)
        return sums.unflatten(0, self.shape)

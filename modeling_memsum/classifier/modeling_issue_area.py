"""The issue-area classifier: a sparse linear model on words and word pairs, which reads a text of any length.

It weighs three kinds of evidence for each area: the area's own score, the best score among its finer issues, and the
share of the cited precedents that belong to it.
"""

import torch
from torch import Tensor, nn
from transformers.modeling_outputs import SequenceClassifierOutput

from ..hub.remote_code import PortableModel
from .configuration_issue_area import IssueAreaConfig

WEIGHT_UNIT = 2**-12
"""The weights are stored as int16 multiples of this."""
NUM_EVIDENCE = 3

_MIXER = 0x5851F42D4C957F2D
_SIX_LETTERS = 2**48 - 1
# A lone citation is weak evidence, so the shares are taken as if this many more named no area.
_BLANK_VOTES = 3
# An area's own gains rest on few cases, so they learn more slowly than the shared ones.
_AREA_GAIN_SCALE = 0.2


def ngram_keys(ids: Tensor) -> Tensor:
    """A number for each word and each pair of words."""
    return torch.cat([ids, _runs(ids & _SIX_LETTERS, 2)])


def citation_keys(ids: Tensor) -> Tensor:
    """A number for each run of four words, which is what `467 U. S. 837` is."""
    return _runs(ids, 4)


def _runs(ids: Tensor, length: int) -> Tensor:
    count = max(len(ids) - length + 1, 0)
    keys = ids[:count]
    for offset in range(1, length):
        keys = keys * _MIXER + ids[offset : offset + count]
    return keys


def _find(keys: Tensor, table: Tensor) -> tuple[Tensor, Tensor]:
    """The rows of a sorted table that hold any of the keys, and which keys those are."""
    rows = torch.searchsorted(table, keys).clamp_(max=len(table) - 1)
    found = table[rows] == keys
    return rows[found], found


class IssueAreaHead(nn.Module):
    """Turns evidence into calibrated logits. Its weights vary with the text's length: a short text proves less."""

    def __init__(self, num_labels: int) -> None:
        super().__init__()
        # The first axis is that of a quadratic in the log of the length.
        self.gain = nn.Parameter(torch.eye(3, 1)[..., None].repeat(1, NUM_EVIDENCE, 1))
        self.area_gain = nn.Parameter(torch.zeros(NUM_EVIDENCE, num_labels))
        self.bias = nn.Parameter(torch.zeros(3, num_labels))

    def forward(self, evidence: Tensor, lengths: Tensor, labels: Tensor | None = None) -> SequenceClassifierOutput:
        size = (lengths.clamp(8, 8000) / 250).log()[:, None] / 3
        powers = size ** torch.arange(3, device=size.device)
        gain = torch.einsum("bp,pel->bel", powers, self.gain.float()) + _AREA_GAIN_SCALE * self.area_gain
        # Past a point, more of one kind of evidence adds little.
        logits = (torch.asinh(10 * evidence) * gain).sum(dim=1) + powers @ self.bias.float()
        loss = None if labels is None else nn.functional.cross_entropy(logits, labels)
        return SequenceClassifierOutput(loss=loss, logits=logits)


class IssueAreaModel(PortableModel):
    """The tables are buffers, which `trainers.classifier` solves for. Only the head has gradients."""

    config_class = IssueAreaConfig
    pipeline_task = "text-classification"
    auto_class = "AutoModelForSequenceClassification"

    def __init__(self, config: IssueAreaConfig) -> None:
        super().__init__(config)
        self.ngrams = nn.Buffer(torch.zeros(config.num_ngrams, dtype=torch.int64))
        self.idf = nn.Buffer(torch.zeros(config.num_ngrams))
        # A sparse matrix by rows: an n-gram's weights for the areas, and then for the issues.
        self.row_starts = nn.Buffer(torch.zeros(config.num_ngrams + 1, dtype=torch.int32))
        self.columns = nn.Buffer(torch.zeros(config.num_weights, dtype=torch.int16))
        self.weights = nn.Buffer(torch.zeros(config.num_weights, dtype=torch.int16))
        self.issue_areas = nn.Buffer(torch.zeros(config.num_issues, dtype=torch.int64))
        self.precedents = nn.Buffer(torch.zeros(config.num_precedents, dtype=torch.int64))
        self.precedent_areas = nn.Buffer(torch.zeros(config.num_precedents, dtype=torch.int64))
        self.head = IssueAreaHead(config.num_labels)
        self.post_init()

    @staticmethod
    def companions() -> tuple[type, type]:
        from .pipeline_classification import ClassificationPipeline
        from .tokenization_issue_area import IssueAreaTokenizer

        return ClassificationPipeline, IssueAreaTokenizer

    def forward(
        self, input_ids: Tensor, attention_mask: Tensor | None = None, labels: Tensor | None = None
    ) -> SequenceClassifierOutput:
        mask = input_ids != 0 if attention_mask is None else attention_mask.bool()
        texts = [ids[keep] for ids, keep in zip(input_ids, mask, strict=True)]
        scores = torch.stack([self.scores(ids) for ids in texts])
        votes = torch.stack([self.votes(ids) for ids in texts])
        return self.head(self.evidence(scores, votes), mask.sum(dim=1), labels)

    def features(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        """The rows of a text's known n-grams, and their TF-IDF values at unit length."""
        keys, counts = ngram_keys(ids).unique(return_counts=True)
        rows, found = _find(keys, self.ngrams)
        return rows, nn.functional.normalize((1 + counts[found].log()) * self.idf[rows], dim=0)

    def scores(self, ids: Tensor) -> Tensor:
        """Of each area, and then of each issue."""
        rows, values = self.features(ids)
        starts = self.row_starts[rows]
        sizes = self.row_starts[rows + 1] - starts
        row_of = torch.repeat_interleave(sizes)
        entries = (starts - sizes.cumsum(0) + sizes).index_select(0, row_of) + torch.arange(
            len(row_of), device=ids.device
        )
        terms = self.weights.index_select(0, entries) * values.index_select(0, row_of)
        scores = values.new_zeros(self.config.num_labels + self.config.num_issues)
        return scores.scatter_add_(0, self.columns.index_select(0, entries).long(), terms) * WEIGHT_UNIT

    def votes(self, ids: Tensor) -> Tensor:
        """How often the text cites a training case of each area."""
        rows, _ = _find(citation_keys(ids), self.precedents)
        return self.precedent_areas[rows].bincount(minlength=self.config.num_labels)

    def evidence(self, scores: Tensor, votes: Tensor) -> Tensor:
        """By text, kind of evidence and area."""
        areas, issues = scores.split([self.config.num_labels, self.config.num_issues], dim=1)
        best_issues = torch.zeros_like(areas).scatter_reduce(1, self.issue_areas.expand_as(issues), issues, "amax")
        return torch.stack([areas, best_issues, votes / (votes.sum(dim=1, keepdim=True) + _BLANK_VOTES)], dim=1)

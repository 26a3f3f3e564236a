"""The issue-area classifier's configuration."""

from ..hub.transformers_versions import PreTrainedConfig


class IssueAreaConfig(PreTrainedConfig):
    """The sizes of the model's tables. Training sets them, and `id2label` names the areas."""

    model_type = "memsum-issue-area"

    num_ngrams: int = 1
    num_weights: int = 0
    num_issues: int = 1
    num_precedents: int = 1

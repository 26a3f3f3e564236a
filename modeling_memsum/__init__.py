"""Extractive summaries and issue areas for court opinions."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError

__all__ = [
    "ClassificationPipeline",
    "InputError",
    "IssueAreaConfig",
    "IssueAreaModel",
    "IssueAreaTokenizer",
    "MemSumCollator",
    "MemSumConfig",
    "MemSumModel",
    "MemSumTokenizer",
    "MemSumTrainer",
    "MemSumTrainingArguments",
    "SummarizationPipeline",
    "load_classifier",
    "load_summarizer",
]

if TYPE_CHECKING:
    from .classifier.configuration_issue_area import IssueAreaConfig
    from .classifier.modeling_issue_area import IssueAreaModel
    from .classifier.pipeline_classification import ClassificationPipeline
    from .classifier.tokenization_issue_area import IssueAreaTokenizer
    from .loading import load_classifier, load_summarizer
    from .summarizer.configuration_memsum import MemSumConfig
    from .summarizer.modeling_memsum import MemSumModel
    from .summarizer.pipeline_summarization import SummarizationPipeline
    from .summarizer.tokenization_memsum import MemSumTokenizer
    from .training.arguments import MemSumTrainingArguments
    from .training.collator import MemSumCollator
    from .training.trainer import MemSumTrainer
else:
    # The rest are in `loading`.
    _TRAINING = {
        "MemSumCollator": ".training.collator",
        "MemSumTrainer": ".training.trainer",
        "MemSumTrainingArguments": ".training.arguments",
    }

    def __getattr__(name: str) -> Any:
        """Imports on first use, so that `memsum --help` and the readers do not wait for torch."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        loading = import_module(".loading", __name__)  # It registers the models with Transformers.
        return getattr(import_module(_TRAINING[name], __name__) if name in _TRAINING else loading, name)

"""Extractive summaries and issue areas for court opinions."""

from importlib import import_module
from typing import Any

# Resolved on first use, so that `memsum --help` and the readers do not wait for torch.
_EXPORTS = {
    "load_summarizer": "loading",
    "load_classifier": "loading",
    "MemSumConfig": "summarizer.configuration_memsum",
    "MemSumModel": "summarizer.modeling_memsum",
    "MemSumTokenizer": "summarizer.tokenization_memsum",
    "SummarizationPipeline": "summarizer.pipeline_summarization",
    "MemSumCollator": "training.collator",
    "IssueAreaConfig": "classifier.configuration_issue_area",
    "IssueAreaModel": "classifier.modeling_issue_area",
    "IssueAreaTokenizer": "classifier.tokenization_issue_area",
    "ClassificationPipeline": "classifier.pipeline_classification",
    "InputError": "errors",
}
__all__ = list(_EXPORTS)


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_EXPORTS[name]}"), name)

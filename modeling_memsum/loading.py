"""The two pipelines for those who have the package installed, so that no remote code runs."""

from pathlib import Path
from typing import Any

from transformers import AutoConfig, AutoModel, AutoTokenizer

from .configuration_memsum import MemSumConfig
from .errors import InputError
from .modeling_memsum import MemSumModel
from .pipeline_summarization import SummarizationPipeline
from .tokenization_memsum import MemSumTokenizer

CHECKPOINTS = Path(__file__).parent / "checkpoints"

AutoConfig.register(MemSumConfig.model_type, MemSumConfig)
AutoModel.register(MemSumConfig, MemSumModel)
AutoTokenizer.register(MemSumConfig, MemSumTokenizer)


def load_summarizer(model: str | Path | None = None, **pipeline_options: Any) -> SummarizationPipeline:
    """The shipped summarizer, or the one in a folder or Hub repository."""
    source = str(model or CHECKPOINTS / "summarizer")
    try:
        network, tokenizer = MemSumModel.from_pretrained(source), MemSumTokenizer.from_pretrained(source)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot load a model from {source}: {str(error).splitlines()[0]}") from error
    return SummarizationPipeline(network, tokenizer, task="extractive-summarization", **pipeline_options)

"""The two pipelines for those who have the package installed, so that no remote code runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import AutoModelForSequenceClassification, AutoTokenizer, PreTrainedConfig

from .classifier.configuration_issue_area import IssueAreaConfig
from .classifier.modeling_issue_area import IssueAreaModel
from .classifier.pipeline_classification import ClassificationPipeline
from .classifier.tokenization_issue_area import IssueAreaTokenizer
from .errors import InputError
from .hub.registration import register
from .summarizer.configuration_memsum import MemSumConfig
from .summarizer.modeling_memsum import MemSumModel
from .summarizer.pipeline_summarization import SummarizationPipeline
from .summarizer.tokenization_memsum import RESERVED, MemSumTokenizer

CHECKPOINTS = Path(__file__).parent / "checkpoints"

register(MemSumModel, default=CHECKPOINTS / "summarizer")
register(IssueAreaModel)


def load_summarizer(
    model: str | Path | None = None,
    *,
    revision: str | None = None,
    token: str | bool | None = None,
    dtype: torch.dtype | str | None = None,
    **pipeline_options: Any,
) -> SummarizationPipeline:
    """Loads a summarizer. No code from the model's repository runs.

    Args:
        model: A folder or a Hub id; by default, the shipped model.
        revision: A branch, tag or commit of the Hub repository.
        token: For a private repository; by default, the one that you are logged in with.
        dtype: The precision to run in, such as `torch.bfloat16`; by default, the model's own, on any device.
        **pipeline_options: `device`, and defaults for the options of each call (see `SummarizationPipeline`).

    Raises:
        InputError: If there is no whole summarizer there.
    """
    source, hub = str(model or CHECKPOINTS / "summarizer"), {"revision": revision, "token": token}
    with _loading(source):
        model_type = _model_type(source, hub)
        if model_type == MemSumConfig.model_type:
            classes: tuple[Any, Any, Any] = SummarizationPipeline, MemSumModel, MemSumTokenizer
        elif model_type == "memsum-token-tagger":
            from .token_tagger.modeling import TokenTaggerModel
            from .token_tagger.pipeline import TokenTaggerPipeline

            classes = TokenTaggerPipeline, TokenTaggerModel, AutoTokenizer
        else:
            raise InputError(f"{source} holds a {model_type} model, not a summarizer.")
        pipeline_class, model_class, tokenizer_class = classes
        network, tokenizer = _whole_model(model_class, source, hub, dtype), _tokenizer(tokenizer_class, source, hub)
        if len(tokenizer) <= len(RESERVED):
            raise InputError(f"{source} has no tokenizer: save it there with `tokenizer.save_pretrained`.")
    return pipeline_class(network, tokenizer, task=MemSumModel.pipeline_task, **pipeline_options)


SummarizationPipeline.load_stand_in = staticmethod(cache(load_summarizer))


def load_classifier(
    model: str | Path | None = None,
    *,
    revision: str | None = None,
    token: str | bool | None = None,
    dtype: torch.dtype | str | None = None,
    **pipeline_options: Any,
) -> ClassificationPipeline:
    """Loads an issue-area classifier: ours, or a fine-tuned encoder. No code from the model's repository runs.

    Args:
        model: A folder or a Hub id; by default, the shipped model.
        revision: A branch, tag or commit of the Hub repository.
        token: For a private repository; by default, the one that you are logged in with.
        dtype: The precision of the weights; by default, the model's own.
        **pipeline_options: `device`, and defaults for the options of each call (see `ClassificationPipeline`).

    Raises:
        InputError: If there is no whole classifier there.
    """
    source, hub = str(model or CHECKPOINTS / "classifier"), {"revision": revision, "token": token}
    with _loading(source):
        model_type = _model_type(source, hub)
        if model_type == IssueAreaConfig.model_type:
            network, tokenizer = _whole_model(IssueAreaModel, source, hub, dtype), IssueAreaTokenizer()
        elif model_type.startswith("memsum"):
            raise InputError(f"{source} holds a summarizer, not a classifier.")
        else:
            network = _whole_model(AutoModelForSequenceClassification, source, hub, dtype)
            tokenizer = _tokenizer(AutoTokenizer, source, hub)
            if len(tokenizer) <= len(tokenizer.all_special_tokens):
                raise InputError(f"{source} has no tokenizer: save it there with `tokenizer.save_pretrained`.")
    return ClassificationPipeline(network, tokenizer, task=IssueAreaModel.pipeline_task, **pipeline_options)


@contextmanager
def _loading(source: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, RuntimeError, SafetensorError, ValueError) as error:
        if not Path(source).exists():
            raise InputError(f"{source} is neither a folder nor a model that can be fetched from the Hub.") from error
        raise InputError(f"Cannot load a model from {source}: {str(error).strip().splitlines()[0]}") from error


def _model_type(source: str, hub: dict[str, Any]) -> str:
    if Path(source).is_file():
        raise InputError(f"{source} is a file: name a model's folder. `memsum import-checkpoint` converts a .pt file.")
    if not (model_type := PreTrainedConfig.get_config_dict(source, **hub)[0].get("model_type")):
        raise OSError("it has no config.json that names a model type.")
    return model_type


def _whole_model(model_class: Any, source: str, hub: dict[str, Any], dtype: torch.dtype | str | None) -> Any:
    """Transformers would fill missing weights with random ones."""
    model, report = model_class.from_pretrained(
        source, dtype=dtype or "auto", use_safetensors=True, trust_remote_code=False, output_loading_info=True, **hub
    )
    if missing := sorted(report["missing_keys"]):
        raise InputError(f"The model in {source} lacks {len(missing)} of its weights, such as {missing[0]}.")
    return model


def _tokenizer(tokenizer_class: Any, source: str, hub: dict[str, Any]) -> Any:
    return tokenizer_class.from_pretrained(source, trust_remote_code=False, **hub)

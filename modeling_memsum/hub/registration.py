"""Makes the installed classes known to Transformers, so that saved models open without running their own code."""

from pathlib import Path
from typing import Any

import transformers
from transformers import AutoConfig, AutoTokenizer
from transformers.pipelines import PIPELINE_REGISTRY

from .remote_code import PortableModel


def register(model_class: type[PortableModel], default: Path | None = None) -> None:
    """Registers a model with the Auto classes and, given a `default` model for it, its task."""
    config_class, auto_class = model_class.config_class, getattr(transformers, model_class.auto_class)
    pipeline_class, tokenizer_class = model_class.companions()
    AutoConfig.register(config_class.model_type, _without_remote_task(config_class) if default else config_class)
    AutoTokenizer.register(config_class, tokenizer_class)
    auto_class.register(config_class, model_class)
    if default:
        # Not `register_pipeline`, which would have the pipeline saved by Transformers' own copier.
        task = {"impl": pipeline_class, "pt": (auto_class,), "default": {"model": (str(default), "main")}}
        PIPELINE_REGISTRY.supported_tasks[model_class.pipeline_task] = task | {"type": "text"}


class _InstalledTasks(dict):
    """`pipeline()` infers a task from these keys, and demands `trust_remote_code` for one that it finds `in` them."""

    def __contains__(self, task: object) -> bool:
        return False


def _without_remote_task(config_class: Any) -> type:
    """What `AutoConfig` calls in place of `config_class`. Remote code never sees it, and so keeps its own pipeline."""

    class Installed(config_class):
        def __new__(cls, **settings: Any) -> Any:
            if "custom_pipelines" in settings:
                settings["custom_pipelines"] = _InstalledTasks(settings["custom_pipelines"])
            return config_class(**settings)

    return Installed

"""Serves the model in this folder as a Hugging Face Inference Endpoint."""

import json
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any


class EndpointHandler:
    def __init__(self, path: str = "") -> None:
        folder = Path(path).resolve()
        model_class = _model_class(folder)
        pipeline_class, tokenizer_class = model_class.companions()
        model, tokenizer = (cls.from_pretrained(str(folder)) for cls in (model_class, tokenizer_class))
        self.pipeline = pipeline_class(model, tokenizer, task=model_class.pipeline_task)

    def __call__(self, request: dict[str, Any]) -> Any:
        """`{"inputs": ..., "parameters": {...}}`, as the pipeline takes them. JSON holds no `Path`, so none is read."""
        parameters = request.get("parameters") or {}
        if not isinstance(parameters, dict):
            raise ValueError('"parameters" must be an object, such as {"num_sentences": 3}.')
        return self.pipeline(request.get("inputs"), **parameters)


def _model_class(folder: Path) -> Any:
    """Imports the folder as a package. The endpoints' Transformers is too old to load it as remote code."""
    package = ModuleType(f"memsum_export_{abs(hash(folder))}")
    package.__path__ = [str(folder)]
    sys.modules[package.__name__] = package
    classes = json.loads((folder / "config.json").read_bytes())["auto_map"]
    module, name = next(value for key, value in classes.items() if key.startswith("AutoModel")).split(".")
    return getattr(import_module(f"{package.__name__}.{module}"), name)

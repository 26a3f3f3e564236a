"""Copies a saved model into a folder for the Hub, with its code, or into this package, without."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from huggingface_hub import snapshot_download
from huggingface_hub.utils import httpx

from .classifier.modeling_issue_area import IssueAreaModel
from .errors import InputError
from .hub import handler
from .hub.remote_code import TOKENIZER_FILES, PortableModel
from .hub.short_card import short_card
from .hub.transformers_versions import OLDEST_FOR_HANDLER
from .loading import CHECKPOINTS
from .summarizer.modeling_memsum import MemSumModel

# Only these are copied: never a resumable checkpoint, a pickle, someone else's code or a stray file.
MODEL_FILES = [
    *("README.md", "training_record.json", "config.json"),
    *("model.safetensors", "model-*-of-*.safetensors", "model.safetensors.index.json"),
    *TOKENIZER_FILES,
]
# An Inference Endpoint installs these over its own packages, so none may force an upgrade of Transformers.
_REQUIREMENTS = "numpy>=1.26\nnupunkt>=0.8\ntorch>=2.5\ntransformers>={}.{}\n".format(*OLDEST_FOR_HANDLER)


def export(directory: str | Path, model: str | Path | None = None) -> None:
    """Writes a folder that `pipeline(..., trust_remote_code=True)` runs where this package is not installed.

    It also deploys as an Inference Endpoint.

    Args:
        directory: The folder to write, which must be new or empty.
        model: A folder, a Hub id, or a shipped model: "summarizer" (the default) or "classifier".
    """
    source = find_model(model or "summarizer")
    model_class = portable_class(source)
    if model_class is None:
        raise InputError(f"{model} holds no MemSum summarizer or issue-area classifier, the two that can be exported.")
    if not (source / "tokenizer_config.json").is_file():
        raise InputError(f"{model} has no tokenizer: save it there with `tokenizer.save_pretrained`.")
    with new_folder(directory) as folder:
        copy_model_files(source, folder)
        model_class.add_code(folder)
        shutil.copyfile(handler.__file__, folder / "handler.py")
        (folder / "requirements.txt").write_text(_REQUIREMENTS, encoding="utf-8")
        if not (folder / "README.md").exists():
            (folder / "README.md").write_text(short_card(model_class.pipeline_task), encoding="utf-8")


def copy_without_code(source: str | Path, directory: str | Path) -> None:
    """Replaces a shipped checkpoint with the model in `source`, which then loads through this package alone."""
    folder = Path(directory)
    if _model_files(folder) and not portable_class(folder):
        raise InputError(f"{folder} holds files that would be replaced, and no model: name another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    copied = copy_model_files(Path(source), folder)
    for stale in set(_model_files(folder)) - set(copied):
        stale.unlink()
    for path in (folder / "config.json", folder / "tokenizer_config.json"):
        settings = json.loads(path.read_bytes())
        kept = {name: value for name, value in settings.items() if name not in ("auto_map", "custom_pipelines")}
        path.write_text(json.dumps(kept, indent=2) + "\n", encoding="utf-8")


def find_model(model: str | Path) -> Path:
    """The folder of a local or shipped model, or a download of one on the Hub."""
    if model in ("summarizer", "classifier"):
        return CHECKPOINTS / model
    if Path(model).is_dir():
        return Path(model)
    try:
        return Path(snapshot_download(str(model), allow_patterns=MODEL_FILES))
    except (httpx.HTTPError, OSError, ValueError) as error:
        raise InputError(f"{model} is neither a folder nor a model that can be fetched from the Hub.") from error


def portable_class(folder: Path) -> type[PortableModel] | None:
    """Which of our classes saved the model in `folder`, if any did."""
    try:
        model_type = json.loads((folder / "config.json").read_bytes())["model_type"]
    except (OSError, KeyError, TypeError, ValueError):
        return None
    return next((cls for cls in (MemSumModel, IssueAreaModel) if cls.config_class.model_type == model_type), None)


def copy_model_files(source: Path, folder: Path) -> list[Path]:
    paths = _model_files(source)
    if not any(path.suffix == ".safetensors" for path in paths):
        raise InputError(f"{source} holds no weights in safetensors.")
    return [Path(shutil.copyfile(path, folder / path.name)) for path in paths]


@contextmanager
def new_folder(directory: str | Path) -> Iterator[Path]:
    """An empty folder to fill with files. If that fails, it is left empty."""
    folder = Path(directory)
    try:
        if folder.is_file() or (folder.is_dir() and any(folder.iterdir())):
            raise InputError(f"{folder} already exists and is not an empty folder: name a new one.")
        folder.mkdir(parents=True, exist_ok=True)
        try:
            yield folder
        except BaseException:
            for path in folder.iterdir():
                path.unlink()
            raise
    except OSError as error:
        raise InputError(f"Cannot write {folder}: {error.strerror or error}.") from error


def _model_files(folder: Path) -> list[Path]:
    return [path for pattern in MODEL_FILES for path in folder.glob(pattern)]

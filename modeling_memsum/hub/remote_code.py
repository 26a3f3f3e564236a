"""Makes every saved or pushed model a repository that `pipeline(..., trust_remote_code=True)` runs without us.

Left alone, Transformers saves a model without its tokenizer or its pipeline's code, and drops that code when a
remotely loaded pipeline is saved again.
"""

import json
from inspect import getfile
from pathlib import Path
from typing import Any, ClassVar

from huggingface_hub import HfApi
from transformers import Pipeline, PreTrainedModel, PreTrainedTokenizer
from transformers.utils import cached_file

from .flat_code import flatten, write_code
from .short_card import short_card

TOKENIZER_FILES = ("tokenizer_config.json", "tokenizer.json", "vocab.json", "vocab.txt", "merges.txt")
_HUB_OPTIONS = {"cache_dir", "local_files_only", "proxies", "revision", "subfolder", "token"}


class PortableModel(PreTrainedModel):
    """A model that is saved with its code, its pipeline's code, and the tokenizer that it was loaded beside."""

    pipeline_task: ClassVar[str]
    auto_class: ClassVar[str] = "AutoModel"
    _tokenizer_files: dict[str, bytes] = {}

    @staticmethod
    def companions() -> tuple[type, type | None]:
        """The pipeline's class, and the tokenizer's if it is ours.

        Import them inside this method: Transformers then fetches their files along with the model's.
        """
        raise NotImplementedError

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **kwargs: Any) -> Any:
        loaded = super().from_pretrained(pretrained_model_name_or_path, *args, **kwargs)
        if pretrained_model_name_or_path is not None:
            model = loaded[0] if isinstance(loaded, tuple) else loaded
            model._tokenizer_files = _read_tokenizer(pretrained_model_name_or_path, kwargs)
        return loaded

    def save_pretrained(self, save_directory: str | Path, *args: Any, push_to_hub: bool = False, **kwargs: Any) -> None:
        folder = Path(save_directory)
        saves = self.should_save_on_this_rank(kwargs.get("is_main_process", True))
        if saves:
            write_code(self.code(), folder)
        super().save_pretrained(folder, *args, **kwargs)
        if not saves:
            return
        if not (folder / "tokenizer_config.json").exists():
            for name, content in self._tokenizer_files.items():
                (folder / name).write_bytes(content)
        self._register_code(folder)
        if push_to_hub:
            _push_as_asked(self, folder, kwargs)

    def push_to_hub(self, repo_id: str, *, private: bool | None = None, **kwargs: Any) -> Any:
        return super().push_to_hub(_prepare_repo(self, repo_id, private, kwargs), **kwargs)

    @classmethod
    def registration(cls) -> dict[str, Any]:
        """The entries of config.json that lead Transformers to the code."""
        pipeline = {"impl": _reference(cls.companions()[0]), "pt": [cls.auto_class]}
        return {
            "auto_map": {"AutoConfig": _reference(cls.config_class), cls.auto_class: _reference(cls)},
            "custom_pipelines": {cls.pipeline_task: pipeline},
        }

    @classmethod
    def code(cls) -> dict[str, str]:
        """The source files that are saved with the model, by name."""
        return flatten(getfile(cls))

    @classmethod
    def add_code(cls, folder: Path) -> None:
        """Copies the code into a folder that holds a saved model of this class, and registers it there."""
        write_code(cls.code(), folder)
        cls._register_code(folder)

    @classmethod
    def _register_code(cls, folder: Path) -> None:
        _update_json(folder / "config.json", cls.registration())
        if (tokenizer := cls.companions()[1]) and (settings := folder / "tokenizer_config.json").exists():
            _register_tokenizer(tokenizer, settings)


class PortableTokenizer(PreTrainedTokenizer):
    """A tokenizer that is saved with its code. Transformers' own copier follows no import into another folder."""

    def save_pretrained(self, save_directory: str | Path, *args: Any, push_to_hub: bool = False, **kwargs: Any) -> Any:
        folder = Path(save_directory)
        write_code(flatten(getfile(type(self))), folder)
        files = super().save_pretrained(folder, *args, **kwargs)
        _register_tokenizer(type(self), Path(files[0]))
        if push_to_hub:
            _push_as_asked(self, folder, kwargs)
        return files

    def push_to_hub(self, repo_id: str, *, private: bool | None = None, **kwargs: Any) -> Any:
        return super().push_to_hub(_prepare_repo(None, repo_id, private, kwargs), **kwargs)


class PortablePipeline(Pipeline):
    """Its model saves the code. A pipeline around a stock model is saved as Transformers saves it."""

    def save_pretrained(self, save_directory: str | Path, push_to_hub: bool = False, **kwargs: Any) -> None:
        super().save_pretrained(save_directory, **kwargs)
        if push_to_hub:
            _push_as_asked(self, Path(save_directory), kwargs)

    def push_to_hub(self, repo_id: str, *, private: bool | None = None, **kwargs: Any) -> Any:
        return super().push_to_hub(_prepare_repo(self.model, repo_id, private, kwargs), **kwargs)


def _prepare_repo(model: Any, repo: str, private: bool | None, options: dict[str, Any]) -> str:
    """A new repository is private unless `private` is False, and gets a card that shows how to run it."""
    api = HfApi(token=options.get("token"))
    repo = api.create_repo(repo, private=private is not False, exist_ok=True).repo_id
    commits_to_main = not (options.get("create_pr") or options.get("revision"))
    if hasattr(model, "pipeline_task") and commits_to_main and not api.file_exists(repo, "README.md"):
        card = short_card(model.pipeline_task, repo)
        api.upload_file(path_or_fileobj=card.encode(), path_in_repo="README.md", repo_id=repo)
    return repo


def _push_as_asked(saved: Any, folder: Path, options: dict[str, Any]) -> None:
    """`save_pretrained(push_to_hub=True)`, which in Transformers would upload before the code is in place."""
    names = options.keys() & {"commit_message", "create_pr", "private", "token"}
    saved.push_to_hub(options.get("repo_id", folder.name), **{name: options[name] for name in names})


def _read_tokenizer(source: str | Path, options: dict[str, Any]) -> dict[str, bytes]:
    options = {name: options[name] for name in options.keys() & _HUB_OPTIONS}
    options |= {"_raise_exceptions_for_missing_entries": False, "_raise_exceptions_for_connection_errors": False}
    paths = {name: cached_file(source, name, **options) for name in TOKENIZER_FILES}
    return {name: Path(path).read_bytes() for name, path in paths.items() if path}


def _reference(cls: type) -> str:
    return f"{cls.__module__.rpartition('.')[2]}.{cls.__name__}"


def _register_tokenizer(cls: type, settings: Path) -> None:
    _update_json(settings, {"auto_map": {"AutoTokenizer": [_reference(cls), None]}})


def _update_json(path: Path, entries: dict[str, Any]) -> None:
    content = json.loads(path.read_bytes()) | entries
    path.write_text(json.dumps(content, indent=2, sort_keys=True) + "\n", encoding="utf-8")

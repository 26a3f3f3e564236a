"""Lays our modules side by side in a model's folder, which is the only way that Transformers loads remote code."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..errors import InputError

# The groups are the statement's opening, its dots, its folders and its module.
_RELATIVE_IMPORT = re.compile(r"^([ \t]*from )(\.+)((?:\w+\.)*)(\w+)(?= import )", re.MULTILINE)
_CLASS_REFERENCE = re.compile(r'"(\w+)\.\w+"')


def flatten(entry: str | Path) -> dict[str, str]:
    """The source of a module and of all that it imports, by base name, with the imports rewritten to suit."""
    sources = _with_imports([Path(entry)])
    flat = {path.name: _RELATIVE_IMPORT.sub(r"\1.\4", source) for path, source in sources.items()}
    if len(flat) < len(sources):
        raise RuntimeError(f"Two of the modules that {Path(entry).name} imports have the same base name.")
    return flat


def write_code(code: dict[str, str], folder: Path) -> None:
    """Replaces only the code of a model saved in `folder` before. Writes nothing if other code is in the way."""
    ours = _with_imports(_registered_modules(folder))
    for path, source in ((folder / name, source) for name, source in code.items()):
        if path.exists() and path not in ours and path.read_text(encoding="utf-8", errors="replace") != source:
            raise InputError(f"{path} is not part of a saved model, and would be replaced: move it, or save elsewhere.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, source in code.items():
        (folder / name).write_text(source, encoding="utf-8", newline="\n")


def _with_imports(entries: Iterable[Path]) -> dict[Path, str]:
    sources: dict[Path, str] = {}
    waiting = list(entries)
    while waiting:
        if (path := waiting.pop()) not in sources and path.is_file():
            sources[path] = path.read_text(encoding="utf-8", errors="replace")
            for _, dots, folders, module in _RELATIVE_IMPORT.findall(sources[path]):
                package = path.parents[min(len(dots), len(path.parents)) - 1]
                waiting.append(package.joinpath(*folders.split("."), f"{module}.py"))
    return sources


def _registered_modules(folder: Path) -> list[Path]:
    modules = []
    for name in ("config.json", "tokenizer_config.json"):
        with suppress(OSError, ValueError, AttributeError):
            settings = json.loads((folder / name).read_bytes())
            modules += _CLASS_REFERENCE.findall(
                json.dumps([settings.get("auto_map"), settings.get("custom_pipelines")])
            )
    return [folder / f"{module}.py" for module in modules]

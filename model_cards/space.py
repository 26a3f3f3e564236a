"""The demo as a Gradio Space."""

import shutil
import tomllib
from importlib.metadata import distributions
from pathlib import Path

from huggingface_hub import RepoCard, SpaceCardData

import modeling_memsum
from model_cards.rendering import TEMPLATES

_PACKAGE = Path(modeling_memsum.__file__).parent
_PACKAGE_SUFFIXES = {".py", ".html", ".css", ".js", ".md", ".json", ".txt", ".safetensors"}


def write_space(folder: Path) -> None:
    """The Space holds its own copy of the package, shipped models included."""
    for path in _PACKAGE.rglob("*"):
        if path.suffix in _PACKAGE_SUFFIXES:
            target = folder / path.relative_to(_PACKAGE.parent)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
    shutil.copyfile(TEMPLATES / "space_app.py", folder / "app.py")
    project = tomllib.loads((TEMPLATES.parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    requirements = project["dependencies"] + project["optional-dependencies"]["demo"]
    (folder / "requirements.txt").write_text("\n".join(requirements) + "\n", encoding="utf-8")
    metadata = SpaceCardData(
        title="memsum",
        sdk="gradio",
        sdk_version=next((gradio.version for gradio in distributions(name="gradio")), None),
        python_version=project["requires-python"].removeprefix(">="),
        app_file="app.py",
        license="apache-2.0",
    )
    RepoCard.from_template(metadata, template_path=str(TEMPLATES / "space.md")).save(folder / "README.md")

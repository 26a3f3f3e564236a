import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
FOLDERS = ["modeling_memsum", "dataset_scripts", "trainers", "model_cards", "benchmarks", "tests"]


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@pytest.fixture(scope="module")
def providers():
    return packages_distributions()


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_import_is_declared(folder, providers):
    extras = [lines for name, lines in PROJECT["optional-dependencies"].items() if name != "dev" or folder == "tests"]
    declared = {
        canonicalize_name(Requirement(line).name) for lines in (PROJECT["dependencies"], *extras) for line in lines
    }
    undeclared = {
        name: path.relative_to(ROOT).as_posix()
        for path in (ROOT / folder).rglob("*.py")
        for name in set(imported_names(path)) - sys.stdlib_module_names - set(FOLDERS)
        if declared.isdisjoint(map(canonicalize_name, providers.get(name, [name])))
        and not (folder == "tests" and path.with_name(f"{name}.py").exists())
    }
    assert undeclared == {}


def test_cards_import_no_view():
    paths = [*(ROOT / "model_cards").glob("*.py"), *(ROOT / "modeling_memsum/hub").rglob("*.py")]
    assert [path.name for path in paths if re.search(rb"from \S*\.app\b", path.read_bytes())] == []

import ast
from collections import Counter
from pathlib import Path

import pytest

import modeling_memsum
from modeling_memsum import InputError, load_summarizer
from modeling_memsum.hub.flat_code import flatten
from tests.hub.steps import OPINION

PACKAGE = Path(modeling_memsum.__file__).parent
TRAVELLING = [PACKAGE / "document.py", PACKAGE / "errors.py"] + [
    path
    for folder in ("text", "structure", "summarizer", "classifier", "hub")
    for path in (PACKAGE / folder).rglob("*.py")
    if path.name != "__init__.py" and path.parent.name not in ("cards", "uploads")
]


def test_base_names_are_unique():
    assert [name for name, count in Counter(path.name for path in TRAVELLING).items() if count > 1] == []


def test_travelling_code_imports_only_modules_that_travel():
    for path in TRAVELLING:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.level:
                target = path.parents[node.level - 1].joinpath(*(node.module or "__init__").split("."))
                assert target.with_suffix(".py") in TRAVELLING, f"{path}:{node.lineno}"


@pytest.mark.parametrize("folder", ["summarizer", "classifier"])
def test_no_pipeline_imports_its_model(folder):
    (pipeline,) = (PACKAGE / folder).glob("pipeline_*.py")
    assert [name for name in flatten(pipeline) if name.startswith("modeling_")] == []


def test_imports_are_followed_through_nested_folders(tmp_path):
    (tmp_path / "a/b").mkdir(parents=True)
    (tmp_path / "a/entry.py").write_text("from .b.deep import x\n")
    (tmp_path / "a/b/deep.py").write_text("def f():\n    from ...top import (\n        y,\n    )\n")
    (tmp_path / "top.py").write_text("from .a.entry import x\nfrom os.path import join\n")
    assert flatten(tmp_path / "a/entry.py") == {
        "entry.py": "from .deep import x\n",
        "deep.py": "def f():\n    from .top import (\n        y,\n    )\n",
        "top.py": "from .entry import x\nfrom os.path import join\n",
    }


@pytest.mark.parametrize("part", [lambda run: run, lambda run: run.model, lambda run: run.tokenizer])
def test_saving_replaces_no_code_of_the_users(part, summarize, tmp_path):
    (mine := tmp_path / "features.py").write_text("mine = 1\n")
    with pytest.raises(InputError, match=r"features\.py is not part of a saved model"):
        part(summarize).save_pretrained(tmp_path)
    assert list(tmp_path.iterdir()) == [mine] and mine.read_text() == "mine = 1\n"


def test_saving_replaces_the_code_of_an_earlier_version(summarize, tmp_path):
    summarize.save_pretrained(tmp_path)
    current = (tmp_path / "features.py").read_bytes()
    (tmp_path / "features.py").write_bytes(current + b"# As an earlier version had it.\n")
    load_summarizer(tmp_path).save_pretrained(tmp_path)
    assert (tmp_path / "features.py").read_bytes() == current
    assert load_summarizer(tmp_path)(OPINION) == summarize(OPINION)

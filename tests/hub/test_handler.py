"""An export as an Inference Endpoint's server loads and calls it."""

import json
import runpy

import pytest
from packaging.requirements import Requirement

from modeling_memsum import load_classifier
from modeling_memsum.export import export
from tests.hub.steps import OPINION


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    for name in ("summarizer", "classifier"):
        export(folder / name, name)
    return folder


def handler_of(folder):
    return runpy.run_path(str(folder / "handler.py"))["EndpointHandler"](str(folder))


def test_the_handler_answers_as_the_pipeline_does_in_json(exports, summarize):
    handler = handler_of(exports / "summarizer")
    assert not type(handler.pipeline).__module__.startswith("modeling_memsum")
    assert json.loads(json.dumps(handler({"inputs": OPINION}))) == summarize(OPINION)
    two = handler({"inputs": [OPINION, {"text": OPINION}], "parameters": {"num_sentences": 1}})
    assert two == 2 * summarize(OPINION, num_sentences=1)
    assert handler_of(exports / "classifier")({"inputs": OPINION}) == load_classifier()(OPINION)


def test_the_handler_opens_no_file_and_names_a_fault(exports, tmp_path):
    (private := tmp_path / "sealed.txt").write_text(OPINION)
    handler = handler_of(exports / "summarizer")
    for request, message in [
        ({"inputs": str(private)}, "only a file's name"),
        ({"inputs": {"path": str(private)}}, "A document is"),
        ({"inputs": OPINION, "parameters": [3]}, "must be an object"),
        ({"inputs": OPINION, "parameters": {"sentences": 3}}, "Unknown option"),
    ]:
        with pytest.raises(ValueError, match=message):
            handler(request)


def test_the_requirements_leave_the_endpoints_own_packages_alone(exports):
    pinned = {"transformers": "4.51.3", "torch": "2.5.1", "numpy": "1.26.4", "nupunkt": "0.8.0"}
    lines = map(Requirement, (exports / "summarizer/requirements.txt").read_text().splitlines())
    assert {line.name for line in lines if pinned[line.name] in line.specifier} == pinned.keys()


@pytest.mark.parametrize(
    ("package", "too_old", "oldest"), [("transformers_modules.model", "5.9.0", "5.10"), ("export", "4.50.3", "4.51")]
)
def test_an_old_transformers_is_named(exports, package, too_old, oldest, monkeypatch):
    def load(version):
        monkeypatch.setattr("transformers.__version__", version)
        runpy.run_path(str(exports / "summarizer/transformers_versions.py"), run_name=f"{package}.versions")

    load(f"{oldest}.0.dev0")
    with pytest.raises(ImportError, match=f"needs transformers {oldest} or later, not {too_old}"):
        load(too_old)

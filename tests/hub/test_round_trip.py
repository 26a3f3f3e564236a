"""Pushes with the real clients to a loopback Hub, then loads in a process that cannot import this project."""

import json
import os
import subprocess
import sys
from pathlib import Path
from threading import Thread

import pytest
from transformers.dynamic_module_utils import get_imports

from modeling_memsum.text.escaping import escape
from tests.hub.loopback_hub import WRITE_TOKEN, LoopbackHub

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def hub():
    with LoopbackHub() as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("round-trip")


def run_user(name, hub, home, python_path=""):
    """Runs a user's script with caches of its own. Returns a function from a step's name to its result."""
    folder = home / name
    folder.mkdir()
    environment = {key: value for key, value in os.environ.items() if not key.startswith(("HF_", "HUGGING", "TRANSF"))}
    environment |= {
        "HF_ENDPOINT": hub.url,
        "HF_HOME": str(folder / "cache"),
        "HF_TOKEN": WRITE_TOKEN,
        "HF_UPDATE_DOWNLOAD_COUNTS": "0",
        "NO_PROXY": "127.0.0.1",
        "PYTHONPATH": str(python_path),
    } | {f"HF_HUB_DISABLE_{feature}": "1" for feature in ("XET", "TELEMETRY", "PROGRESS_BARS")}
    subprocess.run(
        [sys.executable, HERE / f"{name}.py"], cwd=folder, env=environment, stdin=subprocess.DEVNULL, check=True
    )
    results = json.loads((folder / "results.json").read_text())

    def result(step):
        if "failure" in results[step]:
            pytest.fail(results[step]["failure"], pytrace=False)
        return results[step]["value"]

    return result


@pytest.fixture(scope="module")
def publisher(hub, home):
    return run_user("publisher", hub, home, python_path=HERE.parents[1])


@pytest.fixture(scope="module")
def stranger(hub, home, publisher):
    return run_user("stranger", hub, home)


@pytest.mark.parametrize("way", ["summarizer", "exported", "pipeline", "model", "remote-model", "remote-pipeline"])
def test_every_way_of_publishing_gives_the_same_summary(way, publisher, stranger):
    publisher("pushed_by_methods")
    assert [opinion["kind"] for opinion in publisher("summary")[0]["opinions"]] == ["majority", "dissent"]
    assert stranger("summaries")[way] == publisher("summary")


def test_remote_code_answers_on_a_subject(publisher, stranger):
    assert publisher("answer")[0]["summary_text"] and stranger("answer") == publisher("answer")


def test_a_file_asks_for_the_package(stranger):
    assert "needs the memsum package" in stranger("path")


def test_a_tokenizer_saved_alone_brings_its_code(stranger):
    assert stranger("tokens") == ["we", "reverse", "."]


def test_the_classifier_gives_the_same_label(publisher, stranger):
    assert stranger("labels") == 3 * [publisher("label")]


def test_a_trainer_pushes_a_model_that_works(hub, publisher, stranger):
    # With the package, the shipped briefer also gives this model its roles and voices.
    assert stranger("trained")[0]["summary_text"] == publisher("trained")[0]["summary_text"]
    assert hub.repos["model", "user/trained"].metadata["model-index"][0]["results"][0]["metrics"]


def test_the_python_trainer_pushes_privately_and_no_checkpoint(hub, publisher):
    assert publisher("trained_from_python").endswith("user/tuned")
    repo = hub.repos["model", "user/tuned"]
    assert repo.private and repo.metadata["base_model"] == "user/trained"
    assert "model.safetensors" in repo.files and not [name for name in repo.files if "/" in name or ".bin" in name]
    assert hub.repos["model", "user/trained"].metadata["datasets"] == ["user/pairs"]


def test_docket_entries_load_and_stream(publisher, stranger):
    publisher("datasets")
    assert stranger("docket_entries") == 2 * [{"train": ["A ferry was seized."], "test": ["A car was searched."]}]


def test_a_dataset_goes_up_without_symlinks_or_backups_and_replaces_its_rows(hub, publisher):
    publisher("dataset_again")
    files = hub.repos["dataset", "user/pairs"].files
    folders = {name.partition("/")[0] for name in files}
    assert "default" in folders and "backup" not in folders and b"stale" not in files.values()


def test_the_loaders_take_a_token_and_a_revision(publisher):
    assert publisher("private_revision") == publisher("label")


def test_each_cards_snippet_prints_what_the_card_shows(hub, stranger):
    printed = stranger("snippets")
    for name in ("summarizer", "classifier", "trained"):
        card = hub.repos["model", f"user/{name}"].files["README.md"].decode()
        assert "\n>\n".join(f"> {escape(line)}" for line in printed[name].splitlines()) in card
    assert printed["pipeline"]["summary_text"]
    assert printed["docket-entries"] == "A ferry was seized."


def test_repositories_are_private_unless_asked(hub, stranger):
    assert {name for (_, name), repo in hub.repos.items() if not repo.private} == {"user/summarizer", "user/pipeline"}


def test_no_token_path_or_pickle_is_uploaded(hub, home, stranger):
    files = [file for repo in hub.repos.values() for file in repo.files.items()]
    known = {".md", ".json", ".py", ".txt", ".html", ".css", ".js", ".safetensors", ".parquet"}
    assert files and {Path(name).suffix for name, _ in files} <= known
    for secret in (WRITE_TOKEN, str(home), f"{HERE.parents[1]}/modeling_memsum"):
        assert [name for name, content in files if secret.encode() in content] == []


def test_a_token_or_path_in_an_edited_card_stops_the_upload(hub, publisher):
    token, path = publisher("secrets")
    assert "README.md contains a Hub token" in token and "README.md contains a local path" in path
    assert ("model", "user/edited") not in hub.repos


def test_missing_rights_show_before_training(publisher):
    refused = publisher("refused_before_training")
    assert "needs a Hub token" in refused["no token"] and "write access" in refused["read token"]
    assert not refused["started"]


def test_a_failed_upload_leaves_the_result_whole_and_names_a_retry_that_works(hub, publisher):
    retried = publisher("retried")
    assert "Storage is full" in retried["message"] and retried["whole"]
    assert "model.safetensors" in hub.repos["model", "user/fails-once"].files


def test_the_installed_package_runs_no_remote_code(publisher):
    assert publisher("loaded_without_remote_code") == publisher("trained")


def test_remote_code_needs_only_what_the_card_names(hub, publisher, tmp_path):
    named = {"torch", "transformers", "numpy", "nupunkt"}
    part_of_transformers = {"huggingface_hub", "safetensors", "tokenizers"}
    imported = set()
    for repo in ("user/summarizer", "user/classifier"):
        for name, content in hub.repos["model", repo].files.items():
            if name.endswith(".py"):
                (tmp_path / name).write_bytes(content)
                imported.update(get_imports(tmp_path / name))
    assert imported - sys.stdlib_module_names - part_of_transformers == named


def test_the_space_holds_the_whole_package(hub, publisher):
    publisher("space")
    space, package = hub.repos["space", "user/demo"], HERE.parents[1] / "modeling_memsum"
    needed = {path for path in package.rglob("*.*") if path.suffix not in (".pyc", ".typed")}
    assert {path.relative_to(package.parent).as_posix() for path in needed} <= space.files.keys()
    assert space.metadata["sdk"] == "gradio" and space.metadata["app_file"] in space.files
    assert b"gradio" in space.files["requirements.txt"]

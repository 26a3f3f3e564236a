"""A user who has the checkout, and publishes in every way that it offers."""

import json
import os
import shlex
import shutil
from pathlib import Path
from unittest.mock import patch

from huggingface_hub import HfApi
from loopback_hub import READ_TOKEN, WRITE_TOKEN
from steps import OPINION, begin, step

from dataset_scripts import pairs
from dataset_scripts.docket_entries import __main__ as docket_entries
from model_cards import publish
from modeling_memsum import MemSumModel, MemSumTrainer, MemSumTrainingArguments, load_classifier, load_summarizer
from modeling_memsum.app import cli
from modeling_memsum.export import export
from modeling_memsum.loading import CHECKPOINTS
from modeling_memsum.training.recipe import SummarizerRecipe
from trainers import summarizer
from trainers.recipe import parse_recipe

RECIPES = Path(summarizer.__file__).parent / "recipes"
TINY = "{embedding_size: 8, hidden_size: 8, num_pooling_heads: 2, feed_forward_size: 8, num_history_layers: 1}"

begin()


def refusal(function, *arguments):
    try:
        function(*arguments)
    except (SystemExit, ValueError) as error:
        return str(error)


def train(output, repo):
    arguments = ["--recipe", str(RECIPES / "summarizer-paper.yaml"), "--data", "user/pairs", "--model", TINY]
    arguments += ["--epochs", "1", "--embeddings", "", "--output", str(Path(output).resolve()), "--push-to-hub", repo]
    summarizer.train(parse_recipe(SummarizerRecipe, arguments))


@step
def answer():
    return load_summarizer()(OPINION, about="hearing")


@step
def summary():
    publish.main(["summarizer", "user/summarizer", "--public"])
    export("exported")
    return load_summarizer()(OPINION)


@step
def label():
    publish.main(["classifier", "user/classifier"])
    load_classifier().model.push_to_hub("user/classifier-model")
    return load_classifier()(OPINION)


@step
def pushed_by_methods():
    load_summarizer().push_to_hub("user/pipeline", private=False)
    load_summarizer().tokenizer.save_pretrained("tokenizer", push_to_hub=True)
    MemSumModel.from_pretrained(CHECKPOINTS / "summarizer").save_pretrained("model", push_to_hub=True)


@step
def datasets():
    Path("scdb.csv").write_text(
        "caseId,docket,usCite,term,caseName,issue,issueArea,decisionDirection,decisionType\n"
        "2001-001,01-1,900 U.S. 1,2001,FICTIONAL FERRY v. SHERIFF,40010,4,2,1\n"
        "2020-001,20-2,950 U.S. 1,2020,FICTIONAL DRIVER v. STATE,10050,1,1,1\n"
    )
    Path("summaries.csv").write_text("docket,summary\n01-1,A ferry was seized.\n20-2,A car was searched.\n")
    files = "--scdb scdb.csv --summaries summaries.csv --split term --output dockets"
    docket_entries.main([*files.split(), "--push-to-hub", "user/docket-entries"])
    for split in ("train", "validation"):
        rows = [
            {
                "text": OPINION.replace("ferry", boat),
                "summary": f"The {boat} owner was entitled to notice and a hearing.",
            }
            for boat in (f"{split} barge", f"{split} yacht")
        ]
        Path(f"{split}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    pairs.main(["train.jsonl", "validation.jsonl", "--output", "pairs", "--push-to-hub", "user/pairs"])


@step
def dataset_again():
    shutil.copytree("pairs/default", "pairs/backup")
    HfApi().upload_file(
        path_or_fileobj=b"stale", path_in_repo="default/train-9.parquet", repo_id="user/pairs", repo_type="dataset"
    )
    with patch("os.symlink", side_effect=OSError("A required privilege is not held")):  # As on Windows.
        publish.main(["pairs", "user/pairs"])


@step
def trained():
    Path("run").mkdir()
    Path("run/optimizer.pkl").write_text("stray")
    train("run", "user/trained")
    return load_summarizer("run")(OPINION)


@step
def trained_from_python():
    settings = {"max_steps": 2, "save_steps": 1, "push_to_hub": True, "hub_model_id": "user/tuned"}
    rows = [{"text": OPINION, "summary": "The search was unreasonable."}]
    trainer = MemSumTrainer("user/trained", MemSumTrainingArguments("tuned", **settings), train_dataset=rows)
    trainer.train()
    return trainer.push_to_hub("Tuned")


@step
def refused_before_training():
    messages = {}
    for name, token in {"no token": "", "read token": READ_TOKEN}.items():
        os.environ["HF_TOKEN"] = token
        messages[name] = refusal(train, "refused", "user/refused")
    os.environ["HF_TOKEN"] = WRITE_TOKEN
    return messages | {"started": Path("refused").exists()}


@step
def retried():
    def files():
        return {path: path.read_bytes() for path in Path("run").rglob("*") if path.is_file()}

    before = files()
    message = refusal(publish.main, ["run", "user/fails-once"])
    assert cli.run(shlex.split(message.partition("Retry with: memsum")[2])) == 0
    return {"message": message, "whole": before == files()}


@step
def secrets():
    shutil.copytree("run", "edited")
    messages = []
    for secret in (WRITE_TOKEN, Path("pairs").resolve()):
        Path("edited/README.md").write_text(f"Trained with {secret}")
        messages.append(refusal(publish.main, ["edited", "user/edited"]))
    return messages


@step
def loaded_without_remote_code():
    publish.main(["run", "user/broken-code"])
    for name in ("configuration_memsum.py", "modeling_memsum.py", "tokenization_memsum.py"):
        HfApi().upload_file(path_or_fileobj=b"raise SystemExit", path_in_repo=name, repo_id="user/broken-code")
    export("re-exported", "user/broken-code")
    assert "class MemSumModel" in Path("re-exported/modeling_memsum.py").read_text(encoding="utf-8")
    return load_summarizer("user/broken-code")(OPINION)


@step
def private_revision():
    token, os.environ["HF_TOKEN"] = os.environ["HF_TOKEN"], ""
    try:
        return load_classifier("user/classifier", token=READ_TOKEN, revision="main")(OPINION)
    finally:
        os.environ["HF_TOKEN"] = token


@step
def space():
    publish.main(["demo", "user/demo"])

"""A user who has Transformers, and neither this project nor its other dependencies."""

import sys
from pathlib import Path

from steps import OPINION, begin, run_snippet, step

ABSENT = "modeling_memsum model_cards accelerate chardet evaluate lxml pypdfium2 scipy sklearn striprtf"
sys.modules.update(dict.fromkeys(ABSENT.split()))

from datasets import load_dataset  # noqa: E402
from transformers import AutoModel, AutoTokenizer, pipeline  # noqa: E402

begin()


def summarizer(model):
    return pipeline("extractive-summarization", model=model, trust_remote_code=True)


def classifier(model):
    return pipeline("text-classification", model=model, trust_remote_code=True)


@step
def summaries():
    # The model alone comes first, so that no pipeline has yet fetched code that it might lack.
    AutoModel.from_pretrained("user/model", trust_remote_code=True).push_to_hub("user/remote-model")
    summarizer("user/summarizer").save_pretrained("saved-again")
    summarizer("saved-again").push_to_hub("user/remote-pipeline")
    names = ["summarizer", "pipeline", "model", "remote-model", "remote-pipeline"]
    sources = {"exported": "../publisher/exported"} | {name: f"user/{name}" for name in names}
    return {name: summarizer(source)(OPINION) for name, source in sources.items()}


@step
def answer():
    return summarizer("user/summarizer")(OPINION, about="hearing")


@step
def path():
    try:
        summarizer("user/summarizer")(Path("opinion.pdf"))
    except ValueError as error:
        return str(error)


@step
def tokens():
    AutoTokenizer.from_pretrained("user/tokenizer", trust_remote_code=True).save_pretrained("tokenizer-again")
    return AutoTokenizer.from_pretrained("tokenizer-again", trust_remote_code=True).tokenize("We reverse.")


@step
def trained():
    return summarizer("user/trained")(OPINION)


@step
def labels():
    classifier("user/classifier").save_pretrained("classifier-again")
    return [classifier(source)(OPINION) for source in ("user/classifier", "user/classifier-model", "classifier-again")]


@step
def docket_entries():
    return [
        {split: [row["summary"] for row in rows] for split, rows in dataset.items()}
        for dataset in (
            load_dataset("user/docket-entries", "custom", streaming=streaming) for streaming in (True, False)
        )
    ]


@step
def snippets():
    printed = {name: run_snippet(f"user/{name}") for name in ("summarizer", "classifier", "trained", "pipeline")}
    return printed | {"docket-entries": run_snippet("user/docket-entries", "dataset")["summary"]}

"""For the scripts that these tests run in a fresh process: each step's result, or its failure, goes into one file."""

import json
import re
import sys
import traceback
from pathlib import Path

RESULTS = {}
OPINION = """JUSTICE FERNWOOD delivered the opinion of the Court.

In this fictional case, a sheriff seized a ferry from its owner without notice or a hearing. The owner sued for its \
return, and the trial court dismissed her complaint. The question is whether due process required a hearing first. \
A hearing after the seizure cannot restore a season of lost fares. We hold that the owner was entitled to notice and \
a hearing. The judgment is reversed.

JUSTICE OAKHURST, dissenting.

A ferry can leave the county in an hour. I would let the sheriff act first and answer afterwards. The Court gives no \
weight to that risk. I respectfully dissent.
"""


def _stay_on_loopback(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1":
        raise RuntimeError(f"A test tried to reach {arguments[0]}.")


def begin():
    sys.addaudithook(_stay_on_loopback)
    import datasets

    datasets.config.USE_PARQUET_EXPORT = False  # That service is not at HF_ENDPOINT.


def step(function):
    try:
        RESULTS[function.__name__] = {"value": function()}
    except (Exception, SystemExit):
        RESULTS[function.__name__] = {"failure": traceback.format_exc()}
    Path("results.json").write_text(json.dumps(RESULTS))


def run_snippet(repo, repo_type="model"):
    """Executes the usage snippet of a repository's card, and returns what it prints."""
    from huggingface_hub import hf_hub_download

    card = Path(hf_hub_download(repo, "README.md", repo_type=repo_type)).read_text(encoding="utf-8")
    printed = []
    exec(re.search(r"```python\n(.*?)```", card, re.DOTALL)[1], {"print": printed.append})
    return printed[0]

"""The card of weights that come with no training record to render a full one from."""

REPO_PLACEHOLDER = "user/this-repo"
"""Stands in a card's snippet until the repository's name is known."""

_NO_RECORD = "These weights were saved without a record of their training, so this card reports no data or results."
_TEMPLATE = """---
language: en
library_name: transformers
pipeline_tag: {tag}
tags: [legal, memsum]
---

# A memsum model for court opinions

{about}

## Usage

It needs `torch`, `transformers`, `numpy` and `nupunkt`, and nothing else.

```python
from transformers import pipeline

run = pipeline("{task}", model="{repo}", trust_remote_code=True)
print(run("The police searched the car without a warrant. We hold that the search was unreasonable.")[0])
```

Its output is a reading aid, not legal advice.
"""


def short_card(task: str, repo: str = REPO_PLACEHOLDER, about: str = _NO_RECORD) -> str:
    return _TEMPLATE.format(tag=task.removeprefix("extractive-"), task=task, repo=repo, about=about)

"""What the cards of models and of datasets share."""

import re
from pathlib import Path

from huggingface_hub import RepoCard

from ...errors import InputError

TEMPLATES = Path(__file__).parent / "templates"

_OUR_TAG = re.compile(r"---\n(?:.*\n)*?(?:- memsum|tags: \[legal, memsum\])\n")


def template(*paths: Path) -> str:
    """These templates, and then the citations."""
    return "\n".join(path.read_text(encoding="utf-8") for path in (*paths, TEMPLATES / "citations.md"))


def save_card(card: RepoCard, folder: Path) -> None:
    path = folder / "README.md"
    if path.exists() and not _OUR_TAG.match(path.read_text(encoding="utf-8", errors="replace")):
        raise InputError(f"{path} is not a card that memsum wrote, and would be replaced: move it.")
    card.save(path)

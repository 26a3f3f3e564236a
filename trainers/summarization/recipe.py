"""The summarizer trainer's settings."""

from dataclasses import dataclass, field
from typing import Any

from modeling_memsum.errors import InputError
from modeling_memsum.summarizer.modeling_memsum import MemSumModel
from trainers.recipe import LoopRecipe


@dataclass(kw_only=True)
class SummarizerRecipe(LoopRecipe):
    """Trains a MemSum summarizer, from scratch or from another one."""

    data: str
    """A dataset in the opinion schema (folder or Hub id), or a file of text and summary pairs."""
    configs: list[str] = field(default_factory=list)
    """The dataset's configs to train on, if not just its default one."""
    text_column: str | None = None
    summary_column: str | None = None
    validation_data: str | None = None
    """By default, the validation split of `data`."""
    limit: int | None = None
    """Train on only the first rows."""

    name: str = "MemSum"
    base_model: str | None = None
    """`shipped`, a folder or a Hub id."""
    preset: str = "compact"
    model: dict[str, Any] = field(default_factory=dict)
    """Fields of `MemSumConfig` that differ from the preset or the base model."""
    coverage_epochs: int = 0
    """Epochs in which the compact network learns only which words a summary uses, before the `epochs` of extraction."""
    embeddings: str | None = None
    """A pretrained encoder from which a new model's word embeddings start."""
    embedding_rate: float = 1.0
    """The word embeddings' learning rate, as a multiple of the other weights'."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, least in {"limit": 1, "coverage_epochs": 0, "embedding_rate": 0}.items():
            if (value := getattr(self, name)) is not None and not value >= least:
                raise InputError(f"{name} must be at least {least}, not {value!r}.")

    def written_files(self) -> list[str]:
        return [*super().written_files(), *MemSumModel.code()]

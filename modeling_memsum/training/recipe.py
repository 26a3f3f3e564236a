"""A run's settings. `trainers.recipe` fills them from a YAML file and the command line."""

import math
from dataclasses import dataclass, field
from typing import Any

from ..errors import InputError
from ..export import MODEL_FILES
from ..summarizer.modeling_memsum import MemSumModel

FINE_TUNING: dict[str, Any] = {
    "name": "MemSum, fine-tuned",
    "base_model": "shipped",
    "epochs": 20,
    "batch_size": 4,
    "learning_rate": 0.0005,
    "warmup": 0.05,
    "final_rate": 0.1,
    "max_grad_norm": 1.0,
    "moving_average": 0.99,
    "model": {"coverage_loss_weight": 5.0, "episode_loss_weight": 0.3, "roll_out_loss_weight": 0.1},
}
"""The defaults of `memsum train` and of `MemSumTrainer`."""

FREE_SETTINGS = {
    "output",
    "checkpoint_seconds",
    "workers",
    "report_to",
    "overwrite",
    "license",
    "push_to_hub",
    "public",
}
"""These may change between a run and its resumption, since they do not bear on the weights."""

_LIMITS = {"warmup": 1, "moving_average": 1} | dict.fromkeys(
    ("learning_rate", "weight_decay", "final_rate", "max_grad_norm", "checkpoint_seconds"), math.inf
)


@dataclass(kw_only=True)
class LoopRecipe:
    """The settings that every trainer has."""

    output: str
    epochs: int = 1
    batch_size: int = 8
    """Examples a step, over all processes together."""
    learning_rate: float = 1e-3
    weight_decay: float = 0.0
    warmup: float = 0.0
    """The share of steps over which the learning rate rises from 0."""
    final_rate: float = 1.0
    """The learning rate falls linearly to this share of itself."""
    max_grad_norm: float = 0.0
    moving_average: float = 0.0
    """The decay of the average of the weights that is validated and saved; 0 keeps the last weights."""
    mixed_precision: str | None = None
    seed: int = 0
    checkpoint_seconds: float = 60.0
    workers: int | None = None
    """Processes that make each device's batches; by default none on a CPU, and up to six for a GPU."""
    report_to: str | None = None
    overwrite: bool = False
    license: str | None = None
    push_to_hub: str | None = None
    public: bool = False

    def __post_init__(self) -> None:
        for name in ("epochs", "batch_size"):
            if not isinstance(value := getattr(self, name), int) or value < 1:
                raise InputError(f"{name} must be a whole number of at least 1, not {value!r}.")
        if not (isinstance(self.seed, int) and 0 <= self.seed < 2**31):
            raise InputError(f"seed must be a whole number from 0 to {2**31 - 1}, not {self.seed!r}.")
        for name, limit in _LIMITS.items():
            if not 0 <= (value := getattr(self, name)) < limit:
                below = f" and below {limit}" if limit < math.inf else ""
                raise InputError(f"{name} must be a number of at least 0{below}, not {value!r}.")
        if self.mixed_precision not in (None, "no", "bf16", "fp16", "fp8"):
            raise InputError(f"mixed_precision must be no, bf16, fp16 or fp8, not {self.mixed_precision!r}.")
        if self.workers is not None and self.workers < 0:
            raise InputError(f"workers must be at least 0, not {self.workers!r}.")
        if self.report_to not in (None, "tensorboard", "trackio"):
            raise InputError(f"report_to must be tensorboard or trackio, not {self.report_to!r}.")

    def written_files(self) -> list[str]:
        """Patterns for all that the trainer may write in `output`."""
        return [*MODEL_FILES, "added_tokens.json", "special_tokens_map.json"]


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
    test_data: str | None = None
    """Scored once, at the end, for the card. By default, the test split of `data`."""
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
    word_vectors: str | None = None
    """In its place, for the `paper` preset: a GloVe file, which gives the vocabulary and frozen embeddings."""
    embedding_rate: float = 1.0
    """The word embeddings' learning rate, as a multiple of the other weights'."""
    briefer_rate: float = 0.1
    """Likewise for the briefer, which learns from rows that have roles."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, least in {"limit": 1, "coverage_epochs": 0, "embedding_rate": 0, "briefer_rate": 0}.items():
            if (value := getattr(self, name)) is not None and not value >= least:
                raise InputError(f"{name} must be at least {least}, not {value!r}.")
        if self.word_vectors and (self.base_model or self.preset != "paper"):
            raise InputError("word_vectors is for a new model of the paper preset.")

    def written_files(self) -> list[str]:
        return [*super().written_files(), *MemSumModel.code()]

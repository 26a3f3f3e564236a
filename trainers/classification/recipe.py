from dataclasses import asdict, dataclass
from typing import Any

from dataset_scripts.docket_entries.splitting import EMBEDDER
from modeling_memsum.classifier.modeling_issue_area import IssueAreaModel
from modeling_memsum.errors import InputError
from modeling_memsum.hub.pipeline_base import require_positive_integer
from modeling_memsum.training.recipe import LoopRecipe

_SPLIT_SETTINGS = {"adversarial": ["embedder"], "term": ["last_train_term", "last_test_term"], "dataset": []}

# A rate that suits the n-gram model's small head would wreck an encoder.
_ENCODER_LOOP = {"epochs": 4, "batch_size": 8, "learning_rate": 1e-5, "final_rate": 1.0}
_NGRAM_LOOP = {"epochs": 10, "batch_size": 64, "learning_rate": 0.02, "final_rate": 0.0}
_ENCODER_ONLY = ("encoder", "extend_vocabulary", "dropout")
_NGRAM_ONLY = ("extra_config", "first_extra_term", "max_ngrams", "max_weights", "penalty", "half_life")


@dataclass(kw_only=True)
class ClassifierRecipe(LoopRecipe):
    """Trains and tests an issue-area classifier. docs/classification.md explains the settings."""

    dataset: str = "data/docket-entries"
    """A folder or Hub id, or a CSV or JSON Lines file."""
    config: str = "jos"
    text_column: str = "summary"
    label_column: str = "issue_class"

    split: str = "adversarial"
    repeats: int = 1
    """How many splits to train on and average over, with seeds that count up from `seed`."""
    embedder: str = EMBEDDER
    last_train_term: int = 1990
    last_test_term: int = 2015

    encoder: str | None = None
    """A Hub encoder to fine-tune. Without one, the n-gram model is trained."""
    extend_vocabulary: bool = False
    dropout: float = 0.3

    extra_config: str | None = None
    """Another config whose opinions the n-gram model also learns from, less the held-out cases."""
    first_extra_term: int = 1970
    max_ngrams: int = 250_000
    max_weights: int = 2_000_000
    penalty: float = 0.3
    half_life: float = 25.0
    """A case this many terms older than another counts half as much."""

    # Left out, these follow the kind of model.
    epochs: Any = None
    batch_size: Any = None
    learning_rate: Any = None
    final_rate: Any = None

    def __post_init__(self) -> None:
        for name, default in (_ENCODER_LOOP if self.encoder else _NGRAM_LOOP).items():
            given = getattr(self, name)
            setattr(self, name, default if given is None else float(given) if isinstance(default, float) else given)
        super().__post_init__()
        for name in ("repeats", "max_ngrams", "max_weights", "last_train_term", "last_test_term", "first_extra_term"):
            require_positive_integer(name, getattr(self, name))
        if self.split not in _SPLIT_SETTINGS:
            raise InputError(f"split must be one of {', '.join(_SPLIT_SETTINGS)}, not {self.split!r}.")
        if min(self.penalty, self.half_life) <= 0:
            raise InputError("penalty and half_life must be above 0.")
        if self.encoder and self.extra_config:
            raise InputError("extra_config is for the n-gram model: leave it or the encoder out.")

    def written_files(self) -> list[str]:
        reports = ["report.md", "report.json", "loss.png", "confusion.png"]
        return [*super().written_files(), *reports, *(() if self.encoder else IssueAreaModel.code())]

    def settings(self) -> dict[str, Any]:
        """Those that bear on this kind of model and split."""
        unused = [
            *(_NGRAM_ONLY if self.encoder else _ENCODER_ONLY),
            *([] if self.extra_config else ["first_extra_term"]),
            *(name for split, names in _SPLIT_SETTINGS.items() if split != self.split for name in names),
        ]
        return {name: value for name, value in asdict(self).items() if name not in unused}

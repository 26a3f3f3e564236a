"""What a training run says about itself. A model's card is rendered from this alone."""

import json
import re
from dataclasses import asdict, dataclass, field
from os.path import exists
from pathlib import Path, PurePath
from typing import Any, Self

RECORD_FILE = "training_record.json"


@dataclass
class Metric:
    name: str
    """As a reader should see it: "Overview ROUGE-2"."""
    value: float
    split: str = "validation"
    dataset: str | None = None
    """Where it was measured, if not on the run's own dataset."""


@dataclass
class TrainingRecord:
    name: str
    task: str
    """ "extractive-summarization" or "text-classification"."""
    dataset: str
    sources: list[str]
    """Keys of `sources.SOURCES`."""
    recipe: dict[str, Any]
    metrics: list[Metric] = field(default_factory=list)
    examples: dict[str, int] = field(default_factory=dict)
    """How many rows of each split the run used."""
    base_model: str | None = None
    description: str | None = None
    limitations: list[str] = field(default_factory=list)
    """Those of this run, beside the ones that the card states for every model of its kind."""
    license: str | None = None
    dataset_ids: list[str] = field(default_factory=list)
    base_model_id: str | None = None
    stage: str | None = None
    """What this run trained, where a model took several."""
    earlier: list["TrainingRecord"] = field(default_factory=list)
    """The other runs that made this model. Their figures are not its own."""

    @property
    def stages(self) -> list["TrainingRecord"]:
        return [*self.earlier, self]

    def note_origins(self, *data: str | None) -> Self:
        """Links the card to those of the run's datasets, and to its base model, that came from the Hub."""
        self.dataset_ids, self.base_model_id = _hub_ids(*data), next(iter(_hub_ids(self.base_model)), None)
        return self

    def save(self, folder: str | Path) -> None:
        text = json.dumps(_without_paths(asdict(self)), indent=2, ensure_ascii=False)
        (Path(folder) / RECORD_FILE).write_text(text + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: str | Path) -> "TrainingRecord":
        return cls._of(json.loads((Path(folder) / RECORD_FILE).read_text(encoding="utf-8")))

    @classmethod
    def _of(cls, fields: dict[str, Any]) -> "TrainingRecord":
        fields["metrics"] = [Metric(**metric) for metric in fields.get("metrics", [])]
        fields["earlier"] = [cls._of(stage) for stage in fields.get("earlier", [])]
        return cls(**fields)


def _hub_ids(*sources: str | None) -> list[str]:
    """Of the models or datasets that a run has opened, those that were no file, folder or URL."""
    named = (source for source in dict.fromkeys(sources) if source and source != "shipped")
    return [source for source in named if re.fullmatch(r"(?:\w[\w.-]*/)?\w[\w.-]*", source) and not exists(source)]  # noqa: PTH110


def _without_paths(value: Any) -> Any:
    """The record is published, so a local path keeps only its last part."""
    if isinstance(value, dict):
        return {key: _without_paths(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_without_paths(item) for item in value]
    if isinstance(value, PurePath) or (isinstance(value, str) and _is_path(value)):
        return PurePath(value).name
    return value


def _is_path(text: str) -> bool:
    # os.path.exists, unlike Path.exists, is calm about text too long to be a file name.
    return Path(text).is_absolute() or text.startswith(("~/", "./", "../")) or ("/" in text and exists(text))  # noqa: PTH110

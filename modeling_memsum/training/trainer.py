"""Fine-tunes a summarizer from Python."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

import torch
from accelerate.utils import send_to_device
from tqdm import tqdm
from transformers import TrainingArguments

from ..errors import InputError
from ..hub.cards.model_card import write_model_card
from ..hub.cards.record import Metric, TrainingRecord
from ..hub.uploads.publishing import check_access, publish
from ..loading import CHECKPOINTS
from ..records import Row
from ..summarizer.brief.reading import Reading
from ..summarizer.modeling_memsum import MemSumModel
from ..summarizer.pipeline_summarization import SummarizationPipeline
from ..summarizer.tokenization_memsum import MemSumTokenizer
from .arguments import MemSumTrainingArguments
from .base_model import load_base
from .brief_targets import has_roles
from .callbacks import averaged
from .collator import MemSumCollator, search_episodes
from .loop import LoopTrainer
from .ranks import shared
from .recipe import FINE_TUNING
from .rows import has_summary, hold_out, training_rows
from .validation import TITLES, Figures, validate

_RECORDED = (
    *("num_train_epochs", "per_device_train_batch_size", "gradient_accumulation_steps", "learning_rate"),
    *(
        "weight_decay",
        "warmup_steps",
        "final_rate",
        "max_grad_norm",
        "moving_average",
        "embedding_rate",
        "briefer_rate",
        "mixed_precision",
        "seed",
    ),
)


class MemSumTrainer(LoopTrainer):
    """A `transformers.Trainer` whose `train` also tunes the stop, and whose `save_model` also writes the card.

    A row has the opinion as `text` or `sentences`, and its reference as `summary` or `syllabus`, each a string or a
    list of sentences. `quoted`, as [sentence index, count] pairs, teaches key passages. `holding`, `party` and
    the other columns of the briefs dataset teach roles and voices. What no row teaches is left as it was.

    Args:
        model: The folder or Hub id of a model to fine-tune; by default, the shipped one. Or a `MemSumModel`, which
            keeps the loss weights of its config.
        args: By default, `MemSumTrainingArguments()`.
        train_dataset: A `Dataset` or a list of rows.
        eval_dataset: The rows that tune the stop; by default, every tenth of `train_dataset`, held out.
        processing_class: The tokenizer, if `model` is a `MemSumModel`.
        **options: As for `Trainer`, such as `callbacks` and `optimizers`.

    Attributes:
        record: What the card says. Set its `name`, `dataset` or `license` before saving.
        split_names: The card's names for the `validation` and `test` data, where they are not the record's `dataset`.
    """

    def __init__(
        self,
        model: MemSumModel | str | Path | None = None,
        args: TrainingArguments | None = None,
        *,
        train_dataset: Sequence[Row] = (),
        eval_dataset: Sequence[Row] | None = None,
        processing_class: MemSumTokenizer | None = None,
        **options: Any,
    ) -> None:
        if isinstance(model, MemSumModel):
            base, tokenizer = model.name_or_path or None, processing_class
            base = "shipped" if base == str(CHECKPOINTS / "summarizer") else base
        else:
            base = str(model or "shipped")
            model, tokenizer = load_base(base, FINE_TUNING["model"])
        if tokenizer is None:
            raise InputError("Give the model's tokenizer as processing_class.")
        rows = training_rows(train_dataset)
        rows, held_out = hold_out(rows) if eval_dataset is None else (rows, training_rows(eval_dataset))
        if not model.briefer and not hasattr(rows, "map") and any(map(has_roles, (*rows, *held_out))):
            raise InputError("This model has no briefer to learn roles and voices: start from one that has.")
        lengths = [sum(map(len, row["sentences"])) for row in rows]
        # Trainer is not given the tokenizer, since it would overwrite the config's token ids with the tokenizer's.
        options = {"data_collator": MemSumCollator(tokenizer), "train_dataset": rows, **options}
        super().__init__(model, args or MemSumTrainingArguments(), lengths, eval_dataset=held_out, **options)
        self.pipeline = SummarizationPipeline(model, tokenizer, task=model.pipeline_task, device=self.args.device)
        self.record = TrainingRecord(
            name="MemSum, fine-tuned" if base else "MemSum",
            task=model.pipeline_task,
            dataset="The publisher's own",
            sources=["user"],
            recipe={name: getattr(self.args, name) for name in _RECORDED},
            examples={"train": len(rows), "validation": len(held_out)},
            base_model=base,
        ).note_origins()
        self.split_names: dict[str, str] = {}
        self._figures: dict[str, Figures] = {}
        self._initial_stops = dict(model.config.stop_thresholds)  # So that no epoch's choice sways the next.
        self._tuned_at: int | None = None

    def train(self, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(self.train_dataset, _Prepared):
            self.train_dataset = _Prepared(self.train_dataset, shared(self._prepare, self.train_dataset))
        if any(map(has_summary, self.train_dataset.rows)):
            self.model.config.default_focus = "overview"  # Even if a resumed run has no step left to take.
        self._figures, self._tuned_at = {}, None
        output = super().train(*args, **kwargs)
        if self._tuned_at != self.state.global_step or self.args.load_best_model_at_end:
            self._measure(self.eval_dataset, "eval", tune=True)
        return output

    def _prepare(self, rows: Any) -> list[Row]:
        """Each row's episodes and, if it has roles, what the model makes of it before training."""
        if hasattr(rows, "map"):  # A corpus, for which `datasets` caches the result on disk.
            return list(rows.map(search_episodes, remove_columns=rows.column_names, desc="Searching episodes"))
        bar = tqdm(rows, "Searching episodes", leave=False, disable=None)
        return [search_episodes(row) | ({"reading": self._read(row)} if has_roles(row) else {}) for row in bar]

    def _read(self, row: Row) -> Reading:
        batch = MemSumCollator(self.pipeline.tokenizer, paragraph_dropout=0)([{**row, "episodes": []}])
        reading = self.model.eval().read(send_to_device(batch, self.args.device))
        return Reading(*(part[0].float().cpu() for part in reading))

    def create_optimizer(self, model: Any = None) -> torch.optim.Optimizer:
        if self.optimizer is None:
            kind, options = self.optimizer_cls_and_kwargs or self.get_optimizer_cls_and_kwargs(self.args, self.model)
            groups = weight_groups(self.model, self.args)
            self.optimizer: Any = kind(groups, **{"weight_decay": self.args.weight_decay} | options)
        return self.optimizer

    def evaluate(
        self, eval_dataset: Sequence[Row] | None = None, ignore_keys: Any = None, metric_key_prefix: str = "eval"
    ) -> Figures:
        """ROUGE and the other figures of `memsum evaluate`. With the prefix "test", they go on the card."""
        if eval_dataset is None:
            return self._measure(self.eval_dataset, metric_key_prefix, tune=self.is_in_train)
        return self._measure(training_rows(eval_dataset), metric_key_prefix, tune=False)

    def _measure(self, rows: Sequence[Row], prefix: str, tune: bool) -> Figures:
        with averaged(self.optimizer):
            self.model.eval()
            found = validate(self.pipeline, rows, tune=tune, own=self._initial_stops)
        if tune:
            self._figures["validation"], self._tuned_at = found, self.state.global_step
        elif prefix == "test":
            self._figures["test"], self.record.examples["test"] = found, len(rows)
        metrics = {f"{prefix}_{name}": value for name, value in found.items()}
        self.log(metrics)
        self.control = self.callback_handler.on_evaluate(self.args, self.state, self.control, metrics)
        return metrics

    def save_model(self, output_dir: str | None = None, _internal_call: bool = False) -> None:
        """Writes the weights, tokenizer, code and card: a folder that `pipeline(...)` loads."""
        if not self.args.should_save:
            return
        folder = output_dir or self.args.output_dir
        self.model.save_pretrained(folder)
        self.pipeline.tokenizer.save_pretrained(folder)
        if not _internal_call:
            self.create_model_card(folder)
            if self.args.push_to_hub:
                self._publish(folder)

    def create_model_card(self, folder: str | None = None) -> None:
        """For the model that is saved in `folder`."""
        metrics = [
            Metric(TITLES[name], round(value, 1), split, self.split_names.get(split))
            for split, found in self._figures.items()
            for name, value in found.items()
        ]
        replace(self.record, metrics=metrics).save(folder or self.args.output_dir)
        write_model_card(folder or self.args.output_dir)

    def init_hf_repo(self, token: str | None = None, private: bool | None = None) -> None:
        self.args.hub_strategy = "end"  # A checkpoint holds pickles, and never leaves the machine.
        self.push_in_progress = None
        if self.args.should_save:
            check_access(self._repo)

    def push_to_hub(self, commit_message: str | None = None) -> str | None:
        """Saves, and uploads only the model's files to `hub_model_id`: private, unless `hub_private_repo` is False."""
        if not self.args.should_save:
            return None
        self.save_model(_internal_call=True)
        self.create_model_card()
        return self._publish(self.args.output_dir, commit_message)

    @property
    def _repo(self) -> str:
        if self.args.hub_token or self.args.hub_revision:
            raise InputError("Uploads go to the main branch as the logged-in user: drop hub_token and hub_revision.")
        return self.args.hub_model_id or Path(self.args.output_dir).resolve().name

    def _publish(self, folder: str, message: str | None = None) -> str:
        return publish(folder, self._repo, private=self.args.hub_private_repo is not False, message=message)


@dataclass
class _Prepared:
    rows: Sequence[Row]
    additions: Sequence[Row]

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> Row:
        return {**self.rows[index], **self.additions[index]}


def weight_groups(model: MemSumModel, rates: Any) -> list[dict[str, Any]]:
    """For an optimizer. `rates` has a `learning_rate`, and the `embedding_rate` and `briefer_rate` that multiply it."""
    embeddings = model.get_input_embeddings().weight
    groups = (
        ([weight for weight in cast(torch.nn.Module, model.network).parameters() if weight is not embeddings], 1),
        ([embeddings], rates.embedding_rate),
        (list(model.briefer.parameters()) if model.briefer else [], rates.briefer_rate),
    )
    return [{"params": weights, "lr": rates.learning_rate * rate} for weights, rate in groups if weights]

"""What our trainers add to `transformers.TrainingArguments`."""

from dataclasses import dataclass

from transformers import TrainingArguments

from .recipe import FINE_TUNING, SummarizerRecipe


@dataclass
class LoopArguments(TrainingArguments):
    """`TrainingArguments`, and:

    Args:
        moving_average: The decay of the average of the weights that is validated and kept; 0 keeps the last weights.
            `load_best_model_at_end` turns it off.
        final_rate: The `linear` schedule ends at this share of the learning rate.
        total_batch_size: Examples a step over all processes, in place of `per_device_train_batch_size`.
        embedding_rate: A summarizer's word embeddings learn at this multiple of the rate.
        briefer_rate: Likewise for its briefer.
        save_seconds: Also save a checkpoint at the first log after this long, and at the end.
    """

    moving_average: float = 0.0
    final_rate: float = 0.0
    total_batch_size: int | None = None
    embedding_rate: float = SummarizerRecipe.embedding_rate
    briefer_rate: float = SummarizerRecipe.briefer_rate
    save_seconds: float | None = None
    logging_steps: float = 20
    # The filter would wait for the device at every step, and hide a run that has diverged.
    logging_nan_inf_filter: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.load_best_model_at_end:
            self.moving_average = 0.0


@dataclass
class MemSumTrainingArguments(LoopArguments):
    """The defaults adapt the shipped summarizer to some dozens or hundreds of rows. Thousands need fewer epochs."""

    num_train_epochs: float = FINE_TUNING["epochs"]
    per_device_train_batch_size: int = FINE_TUNING["batch_size"]
    learning_rate: float = FINE_TUNING["learning_rate"]
    adam_beta2: float = 0.99
    warmup_steps: float = FINE_TUNING["warmup"]
    final_rate: float = FINE_TUNING["final_rate"]
    moving_average: float = FINE_TUNING["moving_average"]
    save_total_limit: int | None = 2

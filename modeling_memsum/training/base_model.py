"""The summarizer that fine-tuning starts from."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from ..errors import InputError
from ..loading import load_summarizer
from ..summarizer.configuration_memsum import MemSumConfig
from ..summarizer.modeling_memsum import MemSumModel
from ..summarizer.tokenization_memsum import MemSumTokenizer


def load_base(name: str, changes: Mapping[str, Any]) -> tuple[MemSumModel, MemSumTokenizer]:
    """`name` is `shipped`, a folder or a Hub id, and `changes` are to its config."""
    check_fields(changes)
    base = load_summarizer(None if name == "shipped" else name, device="cpu")
    if not isinstance(base.model, MemSumModel):
        raise InputError(f"{name} is not a MemSum model.")
    config = base.model.config
    config.update(changes)
    if base.tokenizer.known_words_only:  # It counts no n-grams, by which roll-outs are scored.
        config.roll_out_loss_weight = 0.0
    # Built anew, since layers read the config when they are made, and loading thaws frozen weights.
    model = MemSumModel(config)
    model.load_state_dict(base.model.state_dict())
    return model, base.tokenizer


def check_fields(changes: Mapping[str, Any]) -> None:
    if unknown := changes.keys() - {field.name for field in fields(MemSumConfig)}:
        raise InputError(f"MemSumConfig has no field {', '.join(sorted(unknown))}.")

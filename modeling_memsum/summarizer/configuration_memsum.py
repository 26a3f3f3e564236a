"""The summarizer's configuration."""

from typing import Any

from ..hub.transformers_versions import PreTrainedConfig

FOCI = ("overview", "key-passages")
"""Those that a network learns from summaries and quotations."""
BRIEF = "brief"
"""The focus that needs a briefer."""

PRESETS: dict[str, dict[str, Any]] = {
    "compact": {},
    "paper": {
        "architecture": "paper",
        "embedding_size": 200,
        "hidden_size": 200,
        "num_global_layers": 2,
        "num_pooling_heads": 8,
        "roll_out_loss_weight": 0.0,
        "coverage_loss_weight": 0.0,
    },
}


class MemSumConfig(PreTrainedConfig):
    """Sizes, stopping rule and loss weights. The defaults are the compact network; see `from_preset`."""

    model_type = "memsum"

    architecture: str = "compact"
    vocab_size: int = 30_000
    embedding_size: int = 96
    hidden_size: int = 192
    num_local_layers: int = 2
    num_global_layers: int = 2
    num_pooling_heads: int = 4
    extractor_size: int = 64
    use_history: bool = True
    dropout: float = 0.1
    word_dropout: float = 0.1

    # The sizes above that differ in the network that reads roles and voices. None where the model has no such network.
    briefer: dict[str, Any] | None = None
    # Among those: whether it drafts the roles first, and compares each sentence with the draft's.
    reviews_draft: bool = False
    # And whether its vote on the outcome knows which orders come together, as "affirmed" with "modified".
    pairs_orders: bool = False
    default_focus: str = "overview"

    # The paper network alone. An imported checkpoint depends on the padding that its authors trained it with.
    num_history_layers: int = 3
    feed_forward_size: int = 1024
    freeze_embeddings: bool = False
    sentence_padding: int = 0
    opinion_padding: int = 0
    pad_token_id: int = 0
    eos_token_id: int = 0

    # By focus: extraction ends once the stop probability passes this.
    stop_thresholds: dict[str, float] | None = None
    # Bounds only a summary whose length the model chooses.
    max_sentences: int = 40

    # The terms of the loss, which `objectives.py` explains.
    episode_loss_weight: float = 1.0
    roll_out_loss_weight: float = 1.0
    coverage_loss_weight: float = 1.0
    key_passage_weight: float = 1.0
    holding_weight: float = 1.0
    citation_weight: float = 0.3

    def __post_init__(self, **kwargs: Any) -> None:
        self.stop_thresholds = dict.fromkeys((BRIEF, *FOCI), 0.5) | (self.stop_thresholds or {})
        super().__post_init__(**kwargs)

    @classmethod
    def from_preset(cls, name: str, **overrides: Any) -> "MemSumConfig":
        """`compact` trains on two cores; `paper` is the network of Gu et al. (2021) that Bauer et al. (2023) used."""
        if name not in PRESETS:
            raise ValueError(f"Unknown preset {name!r}: choose {' or '.join(PRESETS)}.")
        return cls(**PRESETS[name] | overrides)

"""The settings of the transformer baselines."""

from dataclasses import dataclass

from modeling_memsum.errors import InputError
from modeling_memsum.training.recipe import LoopRecipe


@dataclass(kw_only=True)
class TaggerRecipe(LoopRecipe):
    """Fine-tune an encoder to tag the tokens of an opinion's summary sentences."""

    data: str
    """A dataset folder or Hub id, with `train` and `validation` splits."""
    encoder: str
    """A folder or Hub id: Longformer, LED, BART or any other encoder."""
    name: str = "LongFormer baseline"
    window: int = 512
    """Tokens an example."""
    learning_rate: float = 3e-5
    max_opinions: int | None = None
    max_windows: int | None = None
    """A short run learns more from a few windows of many opinions than from all windows of a few."""
    validation_opinions: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, least in {"window": 8, "max_opinions": 1, "max_windows": 1, "validation_opinions": 1}.items():
            if (value := getattr(self, name)) is not None and not (isinstance(value, int) and value >= least):
                raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}.")


@dataclass(kw_only=True)
class LawFormerRecipe(TaggerRecipe):
    """Go on pre-training a BART or LED on opinions by denoising, then fine-tune its encoder as a tagger."""

    name: str = "LawFormer baseline"
    masked_tokens: float = 0.3
    permuted_sentences: float = 0.3
    denoising_window: int = 1024
    """The decoder writes the whole window back, and LED's has far fewer positions than its encoder."""
    denoising_epochs: int = 1
    denoising_learning_rate: float = 3e-5

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (0 <= self.masked_tokens <= 1 and 0 <= self.permuted_sentences <= 1):
            raise InputError("masked_tokens and permuted_sentences are shares, between 0 and 1.")

    def written_files(self) -> list[str]:
        files = super().written_files()
        return [*files, *(f"denoised/{name}" for name in [*files, "generation_config.json"])]

"""A tokenizer with no vocabulary: a word's id is its first seven letters, read as one number."""

import unicodedata
from typing import Any

import numpy as np

from ..hub.remote_code import PortableTokenizer

PAD = "<pad>"
# Cutting a word short does the work of a stemmer, and seven bytes fit a positive int64.
_LETTERS = 7
_WORD_BYTES = bytes(byte if bytes([byte]).isalnum() else ord(" ") for byte in range(256)).lower()


def word_ids(text: str) -> np.ndarray:
    """One id for each run of letters or digits, in lower case."""
    # NFKC opens ligatures. A soft hyphen is the one other character that stands inside a word.
    plain = unicodedata.normalize("NFKC", text).replace("\xad", "").encode("ascii", "replace")
    return np.array(plain.translate(_WORD_BYTES).split(), f"S{_LETTERS}").astype("S8").view("<i8")


class IssueAreaTokenizer(PortableTokenizer):
    model_input_names = ["input_ids", "attention_mask"]

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"pad_token": PAD} | kwargs)

    @property
    def vocab_size(self) -> int:
        return 1

    def get_vocab(self) -> dict[str, int]:
        return {PAD: 0}

    def _tokenize(self, text: str, **kwargs: Any) -> list[str]:
        return [word.decode() for word in word_ids(text).view("S8")]

    def _convert_token_to_id(self, token: str) -> int:
        return 0 if token == PAD else int.from_bytes(token.encode()[:_LETTERS], "little")

    def _convert_id_to_token(self, index: int) -> str:
        return index.to_bytes(8, "little").rstrip(b"\0").decode() or PAD

    def save_vocabulary(self, save_directory: str, filename_prefix: str | None = None) -> tuple[str, ...]:
        return ()

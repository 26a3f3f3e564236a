"""A word-level tokenizer that encodes whole opinions."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from transformers import BatchEncoding

from ..document import Sentence
from ..errors import InputError
from ..hub.remote_code import PortableTokenizer
from ..text.sentences import as_sentences, split_sentences
from .batching import encode, pad_opinions
from .features import inside_quotation, recurrence, sentence_features
from .paper_tokens import encode_known_words, known_words

PAD, UNKNOWN, OPEN_QUOTE, CLOSE_QUOTE = RESERVED = ("<pad>", "<unk>", "“", "”")
NUM_SHAPES = 5

# A straight quotation mark keeps the space before it, which tells an opening mark from a closing one.
_TOKEN = re.compile(r'[a-zA-Z0-9]+| "|\S')
_SAME_AS = {' "': OPEN_QUOTE, '"': CLOSE_QUOTE, "‘": "'", "’": "'", "`": "'", "–": "-", "—": "-"}
_SUFFIX = re.compile(r"(?<=...)(?:ies|ied|ing|ed|es|ly|[ey]|(?<!s)s)$")
_MOST_REMEMBERED, _LONGEST_REMEMBERED = 1 << 18, 40


def split_words(text: str) -> list[str]:
    return _TOKEN.findall(" " + text)


def normalize(token: str) -> str:
    return _SAME_AS.get(token) or token.lower()


def stem_key(token: str) -> int:
    """A number that a word shares with its inflections, near enough to ROUGE's Porter stems; 0 for punctuation."""
    if not (token.isascii() and token.isalnum()):
        return 0
    return zlib.crc32(_SUFFIX.sub("", token.lower())[:7].encode()) or 1


def _shape(token: str) -> int:
    return 1 if token.islower() else 2 if token.istitle() else 3 if token.isupper() else 4 if token.isdigit() else 0


class _Memo(dict[str, bytes]):
    """Remembers a function's results for short strings. Unlike `lru_cache`, it keeps no order of use to update."""

    def __init__(self, function: Callable[[str], bytes]) -> None:
        self.function = function

    def __missing__(self, text: str) -> bytes:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        result = self.function(text)
        if len(text) < _LONGEST_REMEMBERED:
            self[text] = result
        return result


class MemSumTokenizer(PortableTokenizer):
    vocab_files_names = {"vocab_file": "vocab.json"}
    model_input_names = ["input_ids"]

    def __init__(self, vocab_file: str | None = None, words: Sequence[str] = RESERVED, **kwargs: Any) -> None:
        self.vocab: dict[str, int] = (
            json.loads(Path(vocab_file).read_bytes()) if vocab_file else {word: i for i, word in enumerate(words)}
        )
        # How an imported checkpoint of the authors reads text.
        self.known_words_only: bool = kwargs.get("known_words_only", False)
        self._words = {index: word for word, index in self.vocab.items()}
        self._start_memos()
        super().__init__(**{"pad_token": PAD, "unk_token": UNKNOWN} | kwargs)

    def __call__(self, text: Any = None, *args: Any, return_tensors: Any = None, **kwargs: Any) -> BatchEncoding:
        """With `return_tensors`, all that the model reads, padded and never truncated. Without, the words' ids.

        `text` is one opinion, or a list of them, each a string or a list of its sentences.
        """
        if return_tensors is None:
            return super().__call__(text, *args, **kwargs)
        texts = [text] if isinstance(text, str) else text
        opinions = [split_sentences(one) if isinstance(one, str) else as_sentences(one) for one in texts]
        if not (opinions and all(opinions)):
            raise InputError("There is no text to encode.")
        batch = pad_opinions([encode(self, sentences) for sentences in opinions])
        return BatchEncoding({name: values.numpy() for name, values in batch.items()}, tensor_type=return_tensors)

    @classmethod
    def train(cls, texts: Iterable[str], vocab_size: int) -> "MemSumTokenizer":
        """Keep the words that occur in the most texts, commonest first."""
        counts = Counter(word for text in texts for word in set(map(normalize, set(split_words(text)))))
        ranked = sorted(counts.keys() - set(RESERVED), key=lambda word: (-counts[word], word))
        return cls(words=[*RESERVED, *ranked][:vocab_size])

    def encode_opinion(self, sentences: Sequence[Sentence]) -> dict[str, np.ndarray]:
        """Arrays over all of an opinion's tokens or sentences; `batching.pad_opinions` makes a batch of several."""
        if self.known_words_only:
            return encode_known_words(sentences, self.vocab)
        sentence_ids, input_ids, shape_ids, stems = self._look_up(sentence.text for sentence in sentences)
        lengths = np.bincount(sentence_ids, stems != 0).astype(np.float32)
        ngrams = recurrence(stems, sentence_ids)
        quoted = inside_quotation(input_ids == self.vocab[OPEN_QUOTE], input_ids == self.vocab[CLOSE_QUOTE])
        rarity = np.log1p(input_ids) / 5 - 1
        return {
            "input_ids": input_ids,
            "sentence_ids": sentence_ids,
            "shape_ids": shape_ids,
            "stems": stems.view(np.int64),
            "token_features": np.vstack([ngrams.pop("features"), quoted, rarity], dtype=np.float32).T,
            **{name: values.T for name, values in ngrams.items()},
            "sentence_lengths": lengths,
            "sentence_features": sentence_features(sentences, lengths),
        }

    def stems(self, sentences: Iterable[str]) -> np.ndarray:
        """The stem key of each token, as `encode_opinion` numbers them."""
        return self._look_up(sentences)[3]

    def _look_up(self, sentences: Iterable[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Each token's sentence, id, shape and stem."""
        codes_of, blank = self._codes.__getitem__, self._code[UNKNOWN]
        packed = [b"".join(map(codes_of, text.split(" "))) or blank for text in sentences]
        codes = np.frombuffer(b"".join(packed), "<i8")
        sentence_ids = np.repeat(np.arange(len(packed)), [len(each) // codes.itemsize for each in packed])
        return sentence_ids, codes & 0xFFFFFF, codes >> 24 & 7, (codes >> 27).astype(np.uint64)

    def _start_memos(self) -> None:
        self._code, self._codes = _Memo(self._compute_code), _Memo(self._compute_codes)

    def _compute_codes(self, text: str) -> bytes:
        """For what stands between two spaces, which recurs so often that most text is never searched for tokens."""
        if text.isascii() and text.isalnum():
            return self._code[text]
        return b"".join(map(self._code.__getitem__, split_words(text)))

    def _compute_code(self, token: str) -> bytes:
        """Id, shape and stem in one integer."""
        code = self._convert_token_to_id(normalize(token)) | _shape(token) << 24 | stem_key(token) << 27
        return code.to_bytes(8, "little")

    @property
    def vocab_size(self) -> int:
        return len(self.vocab)

    def get_vocab(self) -> dict[str, int]:
        return dict(self.vocab)

    def _tokenize(self, text: str, **kwargs: Any) -> list[str]:
        if self.known_words_only:
            return known_words(text, self.vocab)
        return [normalize(token) for token in split_words(text)]

    def _convert_token_to_id(self, token: str) -> int:
        return self.vocab.get(token, self.vocab[UNKNOWN])

    def _convert_id_to_token(self, index: int) -> str:
        return self._words.get(index, UNKNOWN)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not isinstance(value, _Memo)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = state
        self._start_memos()

"""The `extractive-summarization` pipeline."""

from contextlib import nullcontext
from numbers import Real
from typing import Any

import numpy as np
import torch

from ..document import Document, Opinion, Sentence
from ..errors import InputError
from ..hub.pipeline_base import DocumentPipeline, require_positive_integer
from ..hub.pipeline_inputs import as_document, is_split
from ..structure.disposition import find_disposition
from .batching import batches_by_length, encode, pad_opinions
from .configuration_memsum import FOCI
from .extraction import Limits
from .modeling_memsum import Pick

# On a CPU, larger batches fall out of the cache and run slower.
_TOKENS_PER_BATCH = {"cpu": 40_000}
_TOKENS_PER_ACCELERATOR_BATCH = 1_000_000


class SummarizationPipeline(DocumentPipeline):
    """Picks the sentences that matter from each opinion in a court document.

    Args:
        inputs: A document, or a list, dataset or iterator of them. A document is a string, a `Path`,
            `{"text": ..., "asides": [...]}`, or `{"sentences": [...], "kind": ...}` for one opinion, already split.
        focus: `overview` or `key-passages`.
        num_sentences: Exactly this many sentences for each opinion.
        max_words: At most this many words for each opinion.
        stop_threshold: From 0 to 1; a higher one gives a longer summary.
        batch_size: How many opinions the model reads at once.

    The model chooses the length unless it is given one. With several limits, the first that is reached ends a summary.
    """

    def _sanitize_parameters(self, **options: Any) -> tuple[dict, dict, dict]:
        options = {name: value for name, value in options.items() if value is not None}
        for name, value in options.items():
            _check_option(name, value)
        return {name: options[name] for name in options.keys() & {"num_sentences"}}, options, {}

    def preprocess(self, given: Any, num_sentences: int = 1) -> Document:
        document = as_document(given)
        if is_split(given):
            _make_selectable(document.opinions[0].sentences, num_sentences)
        if not any(sentence.selectable for opinion in document.opinions for sentence in opinion.sentences):
            raise InputError("There is no text to summarize.")
        return document

    def _forward(
        self, documents: list[Document], batch_size: int, focus: str = "overview", **limits: Any
    ) -> list[tuple[Document, list[list[Pick]]]]:
        opinions = [opinion.sentences for document in documents for opinion in document.opinions]
        picks = iter(
            self.extract([sentences for sentences in opinions if sentences], focus, Limits(**limits), batch_size)
        )
        return [
            (document, [next(picks) if opinion.sentences else [] for opinion in document.opinions])
            for document in documents
        ]

    def extract(self, opinions: list[list[Sentence]], focus: str, limits: Limits, batch_size: int) -> list[list[Pick]]:
        """Each opinion's picks in order of extraction. This is the only part that knows the model."""
        encoded = [encode(self.tokenizer, sentences) for sentences in opinions]
        if limits.max_words:
            for arrays, sentences in zip(encoded, opinions, strict=True):
                arrays["word_counts"] = np.array([len(sentence.text.split()) for sentence in sentences])
        max_tokens = _TOKENS_PER_BATCH.get(self.device.type, _TOKENS_PER_ACCELERATOR_BATCH)
        dtype = self.model.dtype
        picks: dict[int, list[Pick]] = {}
        for indices in batches_by_length([len(arrays["input_ids"]) for arrays in encoded], batch_size, max_tokens):
            batch = self.ensure_tensor_on_device(**pad_opinions([encoded[index] for index in indices]))
            # The networks count in float32, so weights of half precision need their inputs cast.
            with torch.autocast(self.device.type, dtype) if dtype.itemsize == 2 else nullcontext():
                picks.update(zip(indices, self.model.extract(batch, focus, limits), strict=True))
        return [picks[index] for index in range(len(opinions))]

    def postprocess(self, output: tuple[Document, list[list[Pick]]]) -> dict[str, Any]:
        document, picks = output
        opinions = [_describe(*pair) for pair in zip(document.opinions, picks, strict=True)]
        return {
            **{name: getattr(document, name) for name in ("title", "court", "date", "docket", "citation", "published")},
            "summary_text": opinions[0]["summary_text"],
            "disposition": find_disposition(document.opinions[0].sentences),
            "opinions": opinions,
        } | ({"warnings": list(document.warnings)} if document.warnings else {})


def _check_option(name: str, value: Any) -> None:
    if name in ("num_sentences", "max_words"):
        require_positive_integer(name, value)
    elif name == "focus":
        if value not in FOCI:
            raise InputError(f"focus must be {' or '.join(FOCI)}, not {value!r}.")
    elif name == "stop_threshold":
        if not (isinstance(value, Real) and 0 <= float(value) <= 1):
            raise InputError(f"stop_threshold must be between 0 and 1, not {value!r}.")
    else:
        raise InputError(f"Unknown option {name!r}: choose from focus, num_sentences, max_words and stop_threshold.")


def _make_selectable(sentences: list[Sentence], num_sentences: int) -> None:
    """The caller says that these are sentences, so a heading or citation is taken rather than fall short."""
    shortfall = num_sentences - sum(sentence.selectable for sentence in sentences)
    reserves = [sentence for sentence in sentences if not sentence.selectable and sentence.text.strip()]
    for sentence in sorted(reserves, key=lambda sentence: -len(sentence.text))[: max(shortfall, 0)]:
        sentence.selectable = True


def _describe(opinion: Opinion, picks: list[Pick]) -> dict[str, Any]:
    sentences: list[dict[str, Any]] = []
    for rank, pick in sorted(enumerate(picks, 1), key=lambda ranked: ranked[1].position):
        sentence = opinion.sentences[pick.position]
        place = {"start": sentence.start, "end": sentence.end, "page": sentence.page, "pin": sentence.pin}
        sentences.append(
            {"text": sentence.text, "rank": rank, "position": pick.position, "score": round(pick.score, 4), **place}
        )
    return {
        "kind": opinion.kind,
        "authors": opinion.authors,
        "joined_by": opinion.joined_by,
        "stance": opinion.stance,
        "first_page": opinion.first_page,
        "last_page": opinion.last_page,
        "summary_text": "\n".join(" ".join(sentence["text"].split()) for sentence in sentences),
        "sentences": sentences,
    }

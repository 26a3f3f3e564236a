"""The `extractive-summarization` pipeline."""

from collections.abc import Callable
from contextlib import nullcontext
from numbers import Real
from typing import Any

import numpy as np
import torch

from ..document import Document, Opinion, Sentence
from ..errors import InputError
from ..hub.pipeline_base import DocumentPipeline, require_positive_integer
from ..hub.pipeline_inputs import as_document, is_split
from .asking.inquiry import Inquiry
from .asking.subject import Subject
from .batching import Arrays, batches_by_length, encode, pad_opinions
from .brief.findings import findings_of
from .brief.guide import Guide
from .brief.reading import encode_stance
from .configuration_memsum import BRIEF, FOCI
from .extraction import Limits, Pick
from .results import Extract, describe

# On a CPU, each batch costs some milliseconds to set up, but larger ones fall out of the cache.
_TOKENS_PER_BATCH = {"cpu": 64_000}
_TOKENS_PER_ACCELERATOR_BATCH = 1_000_000
_CHARACTERS_PER_TOKEN = 5
_LABELS_ONLY = Limits(num_sentences=0)
# A sentence takes some kilobytes of memory however short it is, so a limit on characters is not enough.
_MAX_SENTENCES = 200_000


class SummarizationPipeline(DocumentPipeline):
    """Picks the sentences that matter from each opinion in a court document.

    Args:
        inputs: A document, or a list, dataset or iterator of them. A document is a string, a `Path`,
            `{"text": ..., "asides": [...]}`, or `{"sentences": [...], "kind": ...}` for one opinion, already split.
        focus: `brief`, `overview` or `key-passages`; by default, the model's own.
        about: A subject or a question. Each opinion gives only what it says on that, if anything, whatever the focus.
        num_sentences: Exactly this many sentences for each opinion; with `about`, at most.
        max_words: At most this many words for each opinion.
        stop_threshold: From 0 to 1; a higher one gives a longer summary.
        batch_size: How many opinions the model reads at once.

    The model chooses the length unless it is given one. With several limits, the first that is reached ends a summary.
    """

    load_stand_in: "Callable[[], SummarizationPipeline] | None" = None
    """Set by the package: its shipped pipeline names the roles, voices and outcome for a model with no briefer."""

    @property
    def focus(self) -> str:
        """That of a call which names none."""
        return self._forward_params.get("focus") or getattr(self.model.config, "default_focus", "overview")

    @property
    def has_briefer(self) -> bool:
        return getattr(self.model, "briefer", None) is not None

    def _sanitize_parameters(self, **options: Any) -> tuple[dict, dict, dict]:
        options = {name: value for name, value in options.items() if value is not None}
        for name, value in options.items():
            _check_option(name, value)
        if options.get("focus") == BRIEF and not self.has_briefer:
            raise InputError(f"This model was not trained to brief: its foci are {' and '.join(FOCI)}.")
        if "about" in options:
            options["about"] = Subject(options["about"])
        return {name: options[name] for name in options.keys() & {"num_sentences"}}, options, {}

    def preprocess(self, given: Any, num_sentences: int = 1) -> Document:
        document = as_document(given)
        if any(len(opinion.sentences) > _MAX_SENTENCES for opinion in document.opinions):
            raise InputError(f"An opinion is over the limit of {_MAX_SENTENCES:,} sentences: split it.")
        if is_split(given):
            _make_selectable(document.opinions[0].sentences, num_sentences)
        if not any(sentence.selectable for opinion in document.opinions for sentence in opinion.sentences):
            raise InputError("There is no text to summarize.")
        return document

    def _forward(
        self,
        documents: list[Document],
        batch_size: int,
        focus: str | None = None,
        about: Subject | None = None,
        **limits: Any,
    ) -> list[tuple[Document, list[Extract]]]:
        opinions = [opinion for document in documents for opinion in document.opinions if opinion.sentences]
        stand_in = self.load_stand_in() if opinions and not self.has_briefer and self.load_stand_in else None
        if about:
            extracts = (stand_in or self).extract(opinions, BRIEF, Limits(**limits), batch_size, about)
        else:
            extracts = self.extract(opinions, focus or self.focus, Limits(**limits), batch_size)
        if stand_in and not about:
            borrowed = stand_in.extract(opinions, BRIEF, _LABELS_ONLY, batch_size)
            extracts = [Extract(own.picks, other.findings) for own, other in zip(extracts, borrowed, strict=True)]
        found = iter(extracts)
        return [
            (document, [next(found) if opinion.sentences else Extract([]) for opinion in document.opinions])
            for document in documents
        ]

    def extract(
        self, opinions: list[Opinion], focus: str, limits: Limits, batch_size: int, about: Subject | None = None
    ) -> list[Extract]:
        """This is the only part that knows the model."""
        # Estimates, so that only one batch's arrays are in memory at a time.
        lengths = [sum(len(each.text) for each in opinion.sentences) // _CHARACTERS_PER_TOKEN for opinion in opinions]
        max_tokens = _TOKENS_PER_BATCH.get(self.device.type, _TOKENS_PER_ACCELERATOR_BATCH)
        dtype = self.model.dtype
        extracts: dict[int, Extract] = {}
        # A briefer pays for padded sentences, and the other networks more for padded tokens.
        sort_by = [len(opinion.sentences) for opinion in opinions] if focus == BRIEF else None
        for indices in batches_by_length(lengths, batch_size, max_tokens, sort_by):
            batch = self.ensure_tensor_on_device(**pad_opinions([self._encode(opinions[i], limits) for i in indices]))
            sentences = [opinions[index].sentences for index in indices]
            # The networks count in float32, so weights of half precision need their inputs cast.
            with torch.autocast(self.device.type, dtype) if dtype.itemsize == 2 else nullcontext():
                reading = self.model.read(batch)
                guide = reading and Guide(reading, batch, sentences)
                inquiry = about and Inquiry(about, self.tokenizer.vocab, batch, sentences, guide)
                if limits == _LABELS_ONLY:
                    picks: list[list[Pick]] = [[] for _ in indices]
                else:
                    picks = self.model.extract(batch, focus, limits, guide, inquiry)
            found = map(Extract, picks, findings_of(guide, sentences)) if guide else map(Extract, picks)
            extracts.update(zip(indices, inquiry.answers(found) if inquiry else found, strict=True))
        return [extracts[index] for index in range(len(opinions))]

    def _encode(self, opinion: Opinion, limits: Limits) -> Arrays:
        arrays = encode(self.tokenizer, opinion.sentences) | encode_stance(opinion.kind)
        if limits.max_words:
            arrays["word_counts"] = np.array([len(sentence.text.split()) for sentence in opinion.sentences])
        return arrays

    def postprocess(self, output: tuple[Document, list[Extract]]) -> dict[str, Any]:
        return describe(*output, may_omit=self.has_briefer)


def _check_option(name: str, value: Any) -> None:
    if name in ("num_sentences", "max_words"):
        require_positive_integer(name, value)
    elif name == "focus":
        if value not in (BRIEF, *FOCI):
            raise InputError(f"focus must be {BRIEF}, {' or '.join(FOCI)}, not {value!r}.")
    elif name == "stop_threshold":
        if not (isinstance(value, Real) and 0 <= float(value) <= 1):
            raise InputError(f"stop_threshold must be between 0 and 1, not {value!r}.")
    elif name != "about":
        raise InputError(
            f"Unknown option {name!r}: choose from focus, about, num_sentences, max_words and stop_threshold."
        )


def _make_selectable(sentences: list[Sentence], num_sentences: int) -> None:
    """The caller says that these are sentences, so a heading or citation is taken rather than fall short."""
    shortfall = num_sentences - sum(sentence.selectable for sentence in sentences)
    reserves = [sentence for sentence in sentences if not sentence.selectable and sentence.text.strip()]
    for sentence in sorted(reserves, key=lambda sentence: -len(sentence.text))[: max(shortfall, 0)]:
        sentence.selectable = sentence.is_filler = True

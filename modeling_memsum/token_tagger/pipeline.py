"""The `extractive-summarization` pipeline for a token tagger."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor

from ..document import Opinion, Sentence
from ..summarizer.asking.subject import Subject
from ..summarizer.configuration_memsum import FOCI
from ..summarizer.extraction import Limits, Pick, roll_out
from ..summarizer.pipeline_summarization import SummarizationPipeline
from ..summarizer.results import Extract
from .windows import NO_SENTENCE, cut_into_windows, encoder_inputs, pad

_TOKENS_PER_BATCH = {"cpu": 1_024}
_TOKENS_PER_ACCELERATOR_BATCH = 32_768


class TokenTaggerPipeline(SummarizationPipeline):
    """Picks the sentences whose mean token score passes 0.5, and always the best one.

    Given a length, it takes sentences in order of score. A `stop_threshold` of t moves the 0.5 to 1 - t.
    """

    def extract(
        self, opinions: list[Opinion], focus: str, limits: Limits, batch_size: int, about: Subject | None = None
    ) -> list[Extract]:
        """A subject never comes here, since the stand-in takes it."""
        extracts = []
        for sentences in (opinion.sentences for opinion in opinions):
            logits, owners = self.token_logits([sentence.text for sentence in sentences])
            extracts.append(Extract(choose(sentences, logits[:, FOCI.index(focus)], owners, limits)))
        return extracts

    @torch.inference_mode()
    def token_logits(self, sentences: Sequence[str]) -> tuple[Tensor, Tensor]:
        """The logits [tokens, foci] of one opinion, and the index of each token's sentence."""
        size = self.model.config.window
        windows = cut_into_windows(self.tokenizer, sentences, size)
        step = max(1, _TOKENS_PER_BATCH.get(self.device.type, _TOKENS_PER_ACCELERATOR_BATCH) // size)
        logits, owners = [], []
        for batch in (windows[start : start + step] for start in range(0, len(windows), step)):
            inputs = encoder_inputs(self.tokenizer, [window.input_ids for window in batch])
            logits.append(self.model(**self.ensure_tensor_on_device(**inputs)).logits.flatten(0, 1))
            owners.append(pad([window.owners for window in batch], NO_SENTENCE).flatten())
        real = torch.cat(owners) != NO_SENTENCE
        return torch.cat(logits).cpu()[real], torch.cat(owners)[real]


def choose(sentences: Sequence[Sentence], token_logits: Tensor, owners: Tensor, limits: Limits) -> list[Pick]:
    if limits.num_sentences is None and limits.max_words is None and limits.stop_threshold is None:
        limits = replace(limits, stop_threshold=0.5)
    scores = torch.zeros(len(sentences)).scatter_reduce(0, owners, token_logits.sigmoid(), "mean", include_self=False)
    logits = scores.logit(1e-7)[None, None]
    selectable = torch.tensor([[sentence.selectable for sentence in sentences]])
    word_counts = torch.tensor([[len(sentence.text.split()) for sentence in sentences]])

    steps = roll_out(lambda extracted: (logits, None), selectable, limits, word_counts)
    return [
        Pick(int(step.picks), float(scores[step.picks]), float(step.stop_logits.sigmoid()))
        for step in steps
        if step.active
    ]

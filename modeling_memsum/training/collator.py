"""Dataset rows to training batches, for our trainer and for the stock `transformers.Trainer`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from ..errors import InputError
from ..evaluation.oracle import oracle_episodes
from ..summarizer.batching import Arrays, Batch, encode, pad_opinions
from ..summarizer.features import extend_ngrams
from ..summarizer.tokenization_memsum import MemSumTokenizer
from ..text.sentences import as_sentences

Row = Mapping[str, Any]

_HOLDING = re.compile(r"\bHeld\b")
_LONGEST_QUOTED_EPISODE = 10


def search_episodes(row: Row) -> dict[str, list]:
    """The columns that spare the collator its slowest work, for `dataset.map`."""
    selectable = [sentence.selectable for sentence in as_sentences(row["sentences"])]
    found = oracle_episodes(row["sentences"], row["syllabus"], selectable=selectable) if row.get("syllabus") else []
    return {"episodes": [episode.indices for episode in found], "episode_scores": [episode.score for episode in found]}


@dataclass
class MemSumCollator:
    """Takes rows with `sentences`, and a `syllabus` (the reference, in sentences) or `quoted` ([index, count] pairs).

    `paragraph_starts` and `cited` are used where a row has them.

    Each call samples one high-ROUGE episode an opinion for each focus, in a shuffled order, from torch's generator.
    """

    tokenizer: MemSumTokenizer
    paragraph_dropout: float = 0.5
    """How often paragraph breaks are hidden, since sentences that come already split have none."""

    def __call__(self, rows: Sequence[Row]) -> Batch:
        random = np.random.default_rng(int(torch.randint(2**31, ())))
        return pad_opinions([self._example(row, random) for row in rows])

    def _example(self, row: Row, random: np.random.Generator) -> Arrays:
        if not row.get("sentences"):
            raise InputError("A row has no `sentences`. With transformers.Trainer, set remove_unused_columns=False.")
        sentences = as_sentences(row["sentences"])
        if random.random() >= self.paragraph_dropout:
            for index in row.get("paragraph_starts") or ():
                sentences[index].starts_paragraph = True
        arrays = encode(self.tokenizer, sentences)

        quotations, citations = (_counts(row.get(column), arrays["selectable"]) for column in ("quoted", "cited"))
        found = row if "episodes" in row else search_episodes(row)
        episodes, rewards = np.zeros((len(sentences), 2), np.int64), np.zeros(2, np.float32)
        if found["episodes"]:
            choice = random.integers(len(found["episodes"]))
            picks, rewards[0] = found["episodes"][choice], found["episode_scores"][choice]
            episodes[picks, 0] = random.permutation(len(picks)) + 1
        if (key_passages := quotations if quotations.any() else citations).any():
            picks = random.permutation(np.flatnonzero(key_passages))[:_LONGEST_QUOTED_EPISODE]
            episodes[picks, 1], rewards[1] = np.arange(len(picks)) + 1, 1
        labels: Arrays = {"episodes": episodes, "rewards": rewards, "quotations": quotations, "citations": citations}
        if "stems" in arrays:
            labels |= self._reference(arrays.pop("stems").view(np.uint64), row.get("syllabus") or [])
        return arrays | labels

    def _reference(self, stems: np.ndarray, syllabus: Sequence[str]) -> Arrays:
        """For each token, how often the syllabus has its unigram and its bigram, and the holding its bigram."""
        holding = [text[match.end() :] for text in syllabus if (match := _HOLDING.search(text))][:1]
        source, whole, held = (_ngrams(keys) for keys in (stems, *map(self.tokenizer.stems, (syllabus, holding))))
        counts = np.zeros((len(stems), 3), np.float32)
        counts[stems != 0] = np.transpose(
            [_count(source[0], whole[0]), _count(source[1], whole[1]), _count(source[1], held[1])]
        )
        return {"reference_counts": counts, "reference_length": np.array([len(whole[0])], np.float32)}


def _counts(pairs: Sequence[Sequence[int]] | None, selectable: np.ndarray) -> np.ndarray:
    counts = np.zeros(len(selectable), np.float32)
    for index, count in pairs or ():
        counts[index] = count
    return counts * selectable


def _ngrams(stems: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    words = stems[stems != 0]
    return words, extend_ngrams(words, words, 1)


def _count(keys: np.ndarray, among: np.ndarray) -> np.ndarray:
    among = np.sort(among)
    return among.searchsorted(keys, "right") - among.searchsorted(keys)

"""Dataset rows to training batches, for our trainer and for the stock `transformers.Trainer`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from ..errors import InputError
from ..evaluation.oracle import oracle_episodes
from ..records import Row
from ..summarizer.batching import Arrays, Batch, encode, pad_opinions
from ..summarizer.brief.reading import encode_stance
from ..summarizer.features import extend_ngrams
from ..summarizer.tokenization_memsum import MemSumTokenizer
from ..text.sentences import as_sentences, split_sentences
from .brief_targets import has_roles, quotation_counts, targets_from_both, targets_from_labels

_OPINION, _REFERENCE = ("sentences", "text"), ("syllabus", "summary")
_LABELS = (*_REFERENCE, "quoted", "cited", "episodes")
_HOLDING = re.compile(r"\bHeld\b")
_LONGEST_QUOTED_EPISODE = 10


def search_episodes(row: Row) -> dict[str, list]:
    """The columns that spare the collator its slowest work, for `dataset.map`."""
    sentences, syllabus = _in_sentences(row, _OPINION), _in_sentences(row, _REFERENCE)
    selectable = [sentence.selectable for sentence in as_sentences(sentences)]
    found = oracle_episodes(sentences, syllabus, selectable=selectable) if syllabus else []
    return {"episodes": [episode.indices for episode in found], "episode_scores": [episode.score for episode in found]}


@dataclass
class MemSumCollator:
    """Makes a training batch of rows.

    A row has the opinion as `sentences` or `text`, and its reference as `syllabus` or `summary`, each a string or a
    list of sentences. `quoted` and `cited` ([index, count] pairs) teach key passages, and `paragraph_starts` is used
    where a row has it. Each call samples one high-ROUGE episode an opinion for each focus, in a shuffled order, from
    torch's generator. Rows with the columns of the briefs dataset, such as `holding` and `party`, teach the briefer.

    Args:
        tokenizer: The model's tokenizer.
        paragraph_dropout: How often paragraph breaks are hidden, since sentences that come already split have none.
    """

    tokenizer: MemSumTokenizer
    paragraph_dropout: float = 0.5

    def __call__(self, rows: Sequence[Row]) -> Batch:
        random = np.random.default_rng(int(torch.randint(2**31, ())))
        examples = [self._inputs(row, random) for row in rows]
        with_roles = any(map(has_roles, rows))
        if not with_roles or any(row.get(column) for row in rows for column in _LABELS):
            examples = [arrays | self._summary(row, arrays, random) for row, arrays in zip(rows, examples, strict=True)]
        if with_roles:
            examples = [arrays | _roles(row, arrays) for row, arrays in zip(rows, examples, strict=True)]
        return pad_opinions(examples)

    def _inputs(self, row: Row, random: np.random.Generator) -> Arrays:
        if not (texts := _in_sentences(row, _OPINION)):
            raise InputError(
                "A row has no `sentences` or `text`. With transformers.Trainer, set remove_unused_columns=False."
            )
        if all(row.get(column) is None for column in _LABELS) and not has_roles(row):
            raise InputError(
                f"A row has no `summary`, `syllabus`, `quoted` or roles to learn from. It has: {', '.join(row)}."
            )
        starts = row.get("paragraph_starts") if random.random() >= self.paragraph_dropout else None
        return encode(self.tokenizer, as_sentences(texts, starts))

    def _summary(self, row: Row, arrays: Arrays, random: np.random.Generator) -> Arrays:
        quotations, citations = quotation_counts(row, len(arrays["selectable"])) * arrays["selectable"]
        found = row if "episodes" in row else search_episodes(row)
        episodes, rewards = np.zeros((len(quotations), 2), np.int64), np.zeros(2, np.float32)
        if found["episodes"]:
            choice = random.integers(len(found["episodes"]))
            picks, rewards[0] = found["episodes"][choice], found["episode_scores"][choice]
            episodes[picks, 0] = random.permutation(len(picks)) + 1
        if (key_passages := quotations if quotations.any() else citations).any():
            picks = random.permutation(np.flatnonzero(key_passages))[:_LONGEST_QUOTED_EPISODE]
            episodes[picks, 1], rewards[1] = np.arange(len(picks)) + 1, 1
        labels: Arrays = {"episodes": episodes, "rewards": rewards, "quotations": quotations, "citations": citations}
        if "stems" in arrays:
            labels |= self._reference(arrays["stems"].view(np.uint64), _in_sentences(row, _REFERENCE))
        return labels

    def _reference(self, stems: np.ndarray, syllabus: Sequence[str]) -> Arrays:
        """For each token, how often the syllabus has its unigram and its bigram, and the holding its bigram."""
        holding = [text[match.end() :] for text in syllabus if (match := _HOLDING.search(text))][:1]
        source, whole, held = (_ngrams(keys) for keys in (stems, *map(self.tokenizer.stems, (syllabus, holding))))
        counts = np.zeros((len(stems), 3), np.float32)
        counts[stems != 0] = np.transpose(
            [_count(source[0], whole[0]), _count(source[1], whole[1]), _count(source[1], held[1])]
        )
        return {"reference_counts": counts, "reference_length": np.array([len(whole[0])], np.float32)}


def _roles(row: Row, arrays: Arrays) -> Arrays:
    """A row's `reading` stands in for the labels that it lacks. A row with none teaches the briefer nothing."""
    if not has_roles(row):
        row = {"sentences": arrays["selectable"]}
    targets = targets_from_both(row, row["reading"]) if "reading" in row else targets_from_labels(row)
    return targets | encode_stance(row.get("kind"))


def _in_sentences(row: Row, columns: Sequence[str]) -> list[str]:
    """The first of the columns that holds anything. A string is split."""
    for value in map(row.get, columns):
        if value is not None and len(value):
            return [sentence.text for sentence in split_sentences(value)] if isinstance(value, str) else list(value)
    return []


def _ngrams(stems: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    words = stems[stems != 0]
    return words, extend_ngrams(words, words, 1)


def _count(keys: np.ndarray, among: np.ndarray) -> np.ndarray:
    among = np.sort(among)
    return among.searchsorted(keys, "right") - among.searchsorted(keys)

"""Train and test sides for experiments: the adversarial split of Bleiweiss (2022), and a split by term."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.metrics import pairwise_distances_chunked
from sklearn.model_selection import StratifiedShuffleSplit

from modeling_memsum.errors import InputError

Entries = Sequence[Mapping[str, Any]]

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
TEST_SHARE = 0.2
RESAMPLES = 10
# Until 1970 the Court numbered its cases anew each term. Later numbers, and original actions, name one case for good.
_LASTING_DOCKET = re.compile(r"\d+[-A]\d+|\d+ ORIG")


def case_keys(entry: Mapping[str, Any]) -> set[str]:
    """Two entries that share a key are the same case."""
    dockets = [docket for docket in entry.get("dockets") or [] if _LASTING_DOCKET.fullmatch(docket)]
    # Unrelated orders share their one line ("The judgment is affirmed"), but a written summary is of one case.
    summary = entry.get("summary") if entry.get("summary_source", "given") == "given" else None
    return {key for key in (entry.get("case_id"), summary, *dockets) if key}


def case_groups(entries: Entries) -> np.ndarray:
    """A number for each entry, which the entries of one case share."""
    first_with_key: dict[str, int] = {}
    links = [
        (index, first_with_key.setdefault(key, index))
        for index, entry in enumerate(entries)
        for key in case_keys(entry) | {f"row {index}"}
    ]
    size = len(entries)
    return connected_components(
        coo_array((np.ones(len(links)), np.array(links, int).reshape(-1, 2).T), (size, size)), directed=False
    )[1]


def adversarial_splits(
    entries: Entries, text_column: str, label_column: str, seeds: Iterable[int], embedder: str = EMBEDDER
) -> list[np.ndarray]:
    """Algorithm 1, once a seed: of ten stratified resamples, the test mask that lies farthest from its train side."""
    candidates = [stratified_resamples(entries, label_column, seed) for seed in seeds]
    embeddings = embed([entry[text_column] for entry in entries], embedder)
    return [masks[summed_distances(embeddings, masks).argmax()] for masks in candidates]


def stratified_resamples(entries: Entries, label_column: str, seed: int) -> np.ndarray:
    """Test masks, one a row. Whole cases are drawn, so that none sits on both sides."""
    groups = case_groups(entries)
    cases, first_rows = np.unique(groups, return_index=True)
    labels = [entries[row][label_column] for row in first_rows]
    sizes = Counter(labels)
    for entry in entries:
        if sizes[label := entry[label_column]] < 2:
            place = entry.get("place") or f"docket {entry['docket_number']}"
            raise InputError(f"Class {label!r} of column {label_column!r} is too small to split: one case ({place}).")
    test_size = max(math.ceil(TEST_SHARE * len(cases)), len(sizes))
    draws = StratifiedShuffleSplit(RESAMPLES, test_size=test_size, random_state=seed).split(cases, labels)
    return np.stack([np.isin(groups, cases[test]) for _, test in draws])


def summed_distances(embeddings: np.ndarray, test_masks: np.ndarray) -> np.ndarray:
    """For each mask, the sum of the Euclidean distances between every test entry and every train entry."""
    train = (~test_masks).T.astype(float)
    to_train = pairwise_distances_chunked(embeddings, reduce_func=lambda chunk, _: chunk @ train, working_memory=128)
    return (np.concatenate(list(to_train)) * test_masks.T).sum(axis=0)


def term_split(entries: Entries, last_train_term: int) -> np.ndarray:
    """The test mask of the later terms. A case that was decided on both sides of the line is held out whole."""
    groups, terms = case_groups(entries), np.array([entry["term"] for entry in entries])
    test = np.isin(groups, groups[terms > last_train_term])
    if test.all() or not test.any():
        raise InputError(f"Column 'term' has no cases on one side of {last_train_term}: set --last-train-term.")
    return test


def embed(texts: Sequence[str], encoder: str = EMBEDDER, batch_size: int = 16) -> np.ndarray:
    """A unit vector for each text: the mean of an encoder's states over as much of it as the encoder reads."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    try:
        tokenizer, model = AutoTokenizer.from_pretrained(encoder), AutoModel.from_pretrained(encoder)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot load the embedder {encoder!r}. Give a folder or a Hub id in reach.") from error
    order = np.argsort([len(text) for text in texts], kind="stable")
    means = []
    for start in range(0, len(order), batch_size):
        batch = [texts[index] for index in order[start : start + batch_size]]
        inputs = tokenizer(batch, padding=True, truncation=True, return_tensors="pt")
        with torch.inference_mode():
            means.append((model(**inputs).last_hidden_state * inputs["attention_mask"][..., None]).sum(dim=1))
    return torch.nn.functional.normalize(torch.cat(means)).numpy()[order.argsort()]

"""Training of `IssueAreaModel`: its tables are solved for, and its head learns from held-out predictions."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import torch
from accelerate import Accelerator
from scipy import sparse

from dataset_scripts.docket_entries.splitting import case_groups
from modeling_memsum.classifier.configuration_issue_area import IssueAreaConfig
from modeling_memsum.classifier.modeling_issue_area import WEIGHT_UNIT, IssueAreaModel, citation_keys, ngram_keys
from modeling_memsum.classifier.pipeline_classification import ClassificationPipeline
from modeling_memsum.classifier.tokenization_issue_area import IssueAreaTokenizer, word_ids
from modeling_memsum.errors import InputError
from modeling_memsum.training import runs
from trainers.classification.data import Case, Experiment
from trainers.classification.recipe import ClassifierRecipe
from trainers.classification.ridge import MOST_ROWS, Ridge

# A text of this many words is trusted half as much as a long one.
_SHORT_TEXT = 500
_SHORTEST_OPENING, _LONGEST_OPENING = 8, 400


@dataclass
class Examples:
    """What the head learns from: evidence about texts whose cases were left out of the tables."""

    evidence: torch.Tensor
    lengths: torch.Tensor
    labels: torch.Tensor

    def collate(self, indices: list[int]) -> dict[str, torch.Tensor]:
        return {name: values[indices] for name, values in vars(self).items()}


def fit_ngrams(
    accelerator: Accelerator, recipe: ClassifierRecipe, experiment: Experiment, names: list[str]
) -> tuple[ClassificationPipeline, list[float]]:
    """The trained model in its pipeline, and the loss of every step."""
    model, examples = solve_tables(recipe, experiment.train, experiment.extra, names)
    losses = runs.optimize(
        accelerator, recipe, model.head, [1] * len(examples.labels), examples.collate, resumable=False
    )
    return ClassificationPipeline(model.eval(), IssueAreaTokenizer(), device=accelerator.device), losses


def solve_tables(
    recipe: ClassifierRecipe, cases: list[Case], extra: list[Case], names: list[str]
) -> tuple[IssueAreaModel, Examples]:
    """`extra` opinions feed the tables, but not the head, which is calibrated for the likes of `cases`."""
    rows = cases + extra
    if len(rows) > MOST_ROWS:
        raise InputError(f"The n-gram model takes {MOST_ROWS:,} texts, not {len(rows):,}: give an --encoder.")
    texts = [_ids(case[recipe.text_column]) for case in cases] + [_ids(case["text"]) for case in extra]
    labels = np.array([names.index(case[recipe.label_column]) for case in rows])
    targets, issue_areas = _targets(rows, labels, len(names))
    model = IssueAreaModel(
        IssueAreaConfig(id2label=dict(enumerate(names)), label2id={name: i for i, name in enumerate(names)})
    )
    _fill(model, **_vocabulary(texts, recipe.max_ngrams), **_precedents(rows, labels))
    ridge = Ridge(_matrix(model, texts), targets, _penalties(recipe, rows, texts))
    _fill(model, issue_areas=issue_areas, **_pruned(ridge, recipe.max_weights))
    return model, _held_out_examples(model, ridge, rows, texts[: len(cases)], recipe)


def _held_out_examples(
    model: IssueAreaModel, ridge: Ridge, rows: list[Case], texts: list[torch.Tensor], recipe: ClassifierRecipe
) -> Examples:
    """Of the first rows, whose `texts` these are. Every row of a case is left out together."""
    groups, members = case_groups(rows), defaultdict(list)
    for row, group in enumerate(groups):
        members[group].append(row)
    random = np.random.default_rng(recipe.seed)
    views = [(row, view) for row, text in enumerate(texts) for view in _views(rows[row], text, random)]
    scores = ridge.held_out(_matrix(model, [ids for _, ids in views]), [members[groups[row]] for row, _ in views])
    labels = torch.tensor([model.config.label2id[rows[row][recipe.label_column]] for row, _ in views])
    votes = torch.stack([model.votes(ids) for _, ids in views])
    # A case is no precedent for itself.
    own_citations = [(citation_keys(ids) == _citation_key(rows[row])).sum() for row, ids in views]
    votes[torch.arange(len(views)), labels] -= torch.stack(own_citations)
    evidence = model.evidence(torch.from_numpy(scores), votes.clamp(min=0))
    return Examples(evidence, torch.tensor([len(ids) for _, ids in views]), labels)


def _ids(text: str) -> torch.Tensor:
    return torch.from_numpy(word_ids(text))


def _targets(rows: list[Case], labels: np.ndarray, num_labels: int) -> tuple[np.ndarray, np.ndarray]:
    """A column for each area and then each finer issue, and the area of each issue."""
    codes = np.unique([str(case.get("issue")) for case in rows], return_inverse=True)[1]
    issues, numbers = np.unique(np.column_stack([labels, codes]), axis=0, return_inverse=True)
    targets = np.hstack([np.eye(num_labels)[labels], np.eye(len(issues))[numbers]])
    return targets.astype(np.float32), issues[:, 0]


def _fill(model: IssueAreaModel, **tables: np.ndarray) -> None:
    for name, values in tables.items():
        setattr(model, name, torch.as_tensor(values, dtype=getattr(model, name).dtype))
    sized = {
        "ngrams": model.ngrams,
        "weights": model.weights,
        "issues": model.issue_areas,
        "precedents": model.precedents,
    }
    model.config.update({f"num_{name}": len(table) for name, table in sized.items()})


def _vocabulary(texts: list[torch.Tensor], size: int) -> dict[str, np.ndarray]:
    """The n-grams that occur in the most texts."""
    distinct = [np.unique(ngram_keys(ids).numpy(), return_counts=True)[0] for ids in texts]
    keys, counts = np.unique(np.concatenate(distinct), return_counts=True)
    kept = np.sort(np.argsort(-counts, kind="stable")[:size])
    return {"ngrams": keys[kept], "idf": 1 + np.log(len(texts) / counts[kept])}


def _citation_key(case: Case) -> int:
    """0, which no text gives, for a case that has no citation."""
    keys = citation_keys(_ids(case.get("citation") or ""))
    return int(keys[0]) if len(keys) == 1 else 0


def _precedents(rows: list[Case], labels: np.ndarray) -> dict[str, np.ndarray]:
    keys, first_rows = np.unique([_citation_key(case) for case in rows], return_index=True)
    return {"precedents": keys, "precedent_areas": labels[first_rows]}


def _matrix(model: IssueAreaModel, texts: list[torch.Tensor]) -> sparse.csr_array:
    columns, values = zip(*map(model.features, texts), strict=True)
    starts = np.cumsum([0, *map(len, columns)]).astype(np.int32)
    entries = torch.cat(values).numpy(), torch.cat(columns).int().numpy(), starts
    return sparse.csr_array(entries, (len(texts), len(model.ngrams)))


def _penalties(recipe: ClassifierRecipe, rows: list[Case], texts: list[torch.Tensor]) -> np.ndarray:
    """Short texts say less, and old cases less about the ones to come."""
    terms = np.array([case.get("term") or np.nan for case in rows], float)
    age = terms.mean() - terms if np.isfinite(terms).all() else 0
    lengths = np.array([max(len(ids), 1) for ids in texts])
    return recipe.penalty * (1 + _SHORT_TEXT / lengths) * 2 ** (age / recipe.half_life)


def _pruned(ridge: Ridge, size: int) -> dict[str, np.ndarray]:
    """Keeps the weights that move the training texts' scores most."""
    weights, features = ridge.weights(), ridge.features
    reach = np.sqrt(np.bincount(features.indices, features.data**2, len(weights))).astype(np.float32)
    effects = np.abs(weights) * reach[:, None]
    if effects.size > size:
        weights[effects <= np.partition(effects, -size - 1, axis=None)[-size - 1]] = 0
    table = sparse.csr_array(weights)
    units = np.clip(np.round(table.data / WEIGHT_UNIT), -(2**15), 2**15 - 1)
    return {"row_starts": table.indptr, "columns": table.indices, "weights": units}


def _views(case: Case, text: torch.Tensor, random: np.random.Generator) -> list[torch.Tensor]:
    """Texts of all lengths about one case: its own, its syllabus, and the opening words of the shorter."""
    views = [text]
    if case.get("summary_source") == "syllabus" and not torch.equal(syllabus := _ids(case["summary"]), text):
        views.append(syllabus)
    length = int(np.exp(random.uniform(np.log(_SHORTEST_OPENING), np.log(_LONGEST_OPENING))))
    return [*views, views[-1][:length]] if length < len(views[-1]) else views

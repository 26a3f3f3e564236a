"""Labelled cases from a dataset or a file, and the train and test sides of each experiment."""

from dataclasses import dataclass, field, replace
from itertools import compress
from pathlib import PurePath
from typing import Any

from datasets import ClassLabel, load_dataset

from dataset_scripts.docket_entries import splitting
from dataset_scripts.docket_entries.scdb import FIVE_CLASSES, ISSUE_AREAS, normalize_docket, read_term
from dataset_scripts.splits import SPLITS
from modeling_memsum.classifier.pipeline_classification import text_of
from modeling_memsum.classifier.tokenization_issue_area import word_ids
from modeling_memsum.errors import InputError
from modeling_memsum.records.tables import read_table
from trainers.classification.recipe import ClassifierRecipe

Case = dict[str, Any]
"""A row with its labels as names, and with `split` and `place` (for messages)."""

_KNOWN_LABELS = {"issue_area": ISSUE_AREAS, "issue_class": FIVE_CLASSES}


@dataclass
class Experiment:
    train: list[Case]
    test: list[Case]
    validation: list[Case] = field(default_factory=list)
    extra: list[Case] = field(default_factory=list)
    """Opinions of another config, to train on as well."""


def plan_experiments(recipe: ClassifierRecipe) -> tuple[list[Experiment], list[str]]:
    """The experiments, none of which trains on a held-out case, and the names of the classes."""
    cases, names = load_cases(recipe)
    extra = []
    if recipe.extra_config:
        extra = load_cases(replace(recipe, config=recipe.extra_config, text_column="text"))[0]
        last = recipe.last_train_term if recipe.split == "term" else float("inf")
        extra = [case for case in extra if recipe.first_extra_term <= case["term"] <= last]
    experiments = _split(recipe, cases)
    for experiment in experiments:
        held_out = experiment.test + experiment.validation
        experiment.train, experiment.extra = _without(experiment.train, held_out), _without(extra, held_out)
        if not (experiment.train and experiment.test):
            raise InputError(f"{recipe.dataset} has no separate train and test sides. Use `--split adversarial`.")
    return experiments, names


def is_table(source: str) -> bool:
    return not {".csv", ".tsv", ".json", ".jsonl", ".parquet"}.isdisjoint(PurePath(source.lower()).suffixes)


def load_cases(recipe: ClassifierRecipe) -> tuple[list[Case], list[str]]:
    """The labelled cases, and the names of the classes."""
    text, label = recipe.text_column, recipe.label_column
    needed = [text, label, *(["term"] if recipe.split == "term" or recipe.extra_config else [])]
    cases, names = (_from_table(recipe, needed), []) if is_table(recipe.dataset) else _from_dataset(recipe, needed)
    cases = [case for case in cases if case[label] is not None]
    given = [str(case[label]) for case in cases]
    # Spellings that differ in case or spacing are one label, and the first stands for them.
    spellings = {_spelling(name): name for name in reversed(names or _KNOWN_LABELS.get(label) or given) if name}
    names = names or _KNOWN_LABELS.get(label) or sorted(spellings.values())
    for case, name in zip(cases, given, strict=True):
        if _spelling(name) not in spellings:
            raise InputError(f"{case['place']}: unknown label {name!r} in column {label!r}. Known: {', '.join(names)}.")
        if not (isinstance(case[text], str) and len(word_ids(case[text][:1000]))):
            raise InputError(f"{case['place']} has no text in column {text!r}.")
        case[label] = spellings[_spelling(name)]
    if len({case[label] for case in cases}) < 2:
        raise InputError(f"Column {label!r} needs at least two classes.")
    return cases, names


def _spelling(label: str) -> str:
    return "".join(label.casefold().replace("_", " ").split())


def _split(recipe: ClassifierRecipe, cases: list[Case]) -> list[Experiment]:
    if recipe.split == "dataset":
        sides = {str(side): [case for case in cases if case["split"] == side] for side in SPLITS}
        return [Experiment(**sides)] * recipe.repeats
    if recipe.split == "term":
        cases = [case for case in cases if case["term"] <= recipe.last_test_term]
        later = splitting.term_split(cases, recipe.last_train_term)
        test = [case for case in compress(cases, later) if case["term"] > recipe.last_train_term]
        return [Experiment(list(compress(cases, ~later)), test)] * recipe.repeats
    seeds = range(recipe.seed, recipe.seed + recipe.repeats)
    masks = splitting.adversarial_splits(cases, recipe.text_column, recipe.label_column, seeds, recipe.embedder)
    return [Experiment(list(compress(cases, ~test)), list(compress(cases, test))) for test in masks]


def _without(cases: list[Case], held_out: list[Case]) -> list[Case]:
    """The cases that are none of the held-out ones, in any text or under any of their dockets."""
    keys = set().union(*map(splitting.case_keys, held_out))
    return [case for case in cases if keys.isdisjoint(splitting.case_keys(case))]


def _from_dataset(recipe: ClassifierRecipe, needed: list[str]) -> tuple[list[Case], list[str]]:
    try:
        dataset = load_dataset(recipe.dataset, recipe.config or None)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot load {recipe.config!r} of {recipe.dataset}: {str(error).splitlines()[0]}") from error
    cases: list[Case] = []
    for split, rows in dataset.items():
        if missing := [name for name in needed if name not in rows.features]:
            raise InputError(f"{recipe.dataset} has no column {missing[0]!r}. It has: {', '.join(rows.features)}.")
        names = {name: kind.names for name, kind in rows.features.items() if isinstance(kind, ClassLabel)}
        for number, row in enumerate(rows.to_list(), 1):
            labels = {name: None if row[name] in (None, -1) else _name(names[name], row[name]) for name in names}
            cases.append({**row, **labels, "split": split, "place": f"{recipe.dataset}, {split} row {number}"})
    # An order that does not depend on how the dataset was split, so that a seed names the same split of every build.
    return sorted(cases, key=lambda case: str(case.get("case_id"))), names.get(recipe.label_column, [])


def _name(names: list[str], number: int) -> str:
    return names[number] if 0 <= number < len(names) else str(number)


def _from_table(recipe: ClassifierRecipe, needed: list[str]) -> list[Case]:
    if recipe.extra_config:
        raise InputError(f"{recipe.dataset} is one table, so it has no config {recipe.extra_config!r}.")
    cases = []
    for row in read_table(recipe.dataset, [*needed, *(["split"] if recipe.split == "dataset" else [])]):
        if recipe.split == "dataset" and row["split"].lower() not in SPLITS:
            raise InputError(f"{row.place}: column 'split' has {row['split']!r}, not one of {', '.join(SPLITS)}.")
        case = {name: read_term(row) if name == "term" else row[name] for name in [*needed, "issue", "citation"]}
        try:
            case[recipe.text_column] = text_of(row[recipe.text_column])  # What the pipeline will read of such a text.
        except InputError as error:
            raise InputError(f"{row.place}: {error}") from None
        # Rows with one text or docket are one case, and stay on one side.
        identity = {"case_id": row[recipe.text_column], "dockets": [normalize_docket(row["docket"])]}
        cases.append({**identity, **case, "split": row["split"].lower(), "place": row.place})
    return cases

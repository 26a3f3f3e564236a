"""The figures on a classifier's card."""

from dataclasses import replace
from pathlib import Path

from modeling_memsum.classifier.pipeline_classification import ClassificationPipeline
from modeling_memsum.errors import InputError
from modeling_memsum.hub.cards.record import Metric, TrainingRecord
from modeling_memsum.loading import load_classifier
from trainers.classification import report
from trainers.classification.data import Case, Experiment, plan_experiments
from trainers.classification.recipe import ClassifierRecipe

_TITLES = {
    "accuracy": "Accuracy",
    "macro_f1": "Macro F1",
    "weighted_f1": "Weighted F1",
    "calibration_error": "Expected calibration error",
}


def score_cases(
    classify: ClassificationPipeline, recipe: ClassifierRecipe, cases: list[Case], names: list[str]
) -> report.Scores:
    predictions = classify([{"sentences": [case[recipe.text_column]]} for case in cases])  # As it was trained.
    return report.score([case[recipe.label_column] for case in cases], predictions, names)


def card_metrics(
    classify: ClassificationPipeline,
    recipe: ClassifierRecipe,
    experiment: Experiment,
    test_scores: report.Scores,
    names: list[str],
) -> list[Metric]:
    validation = experiment.validation
    scores = {"validation": score_cases(classify, recipe, validation, names)} if validation else {}
    scores["test"] = test_scores
    return [Metric(title, scores[side][key], split=side) for side in scores for key, title in _TITLES.items()]


def measure_again(folder: Path, dataset: str) -> list[Metric]:
    """A saved classifier's figures on a new build of its dataset, split as its recipe says."""
    recipe = replace(ClassifierRecipe(**TrainingRecord.load(folder).recipe), dataset=dataset, repeats=1)
    if recipe.split == "adversarial":
        raise InputError("An adversarial split, drawn again, would test on cases that this model was trained on.")
    (experiment,), names = plan_experiments(recipe)
    classify = load_classifier(folder)
    return card_metrics(classify, recipe, experiment, score_cases(classify, recipe, experiment.test, names), names)

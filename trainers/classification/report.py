"""Scores as Bleiweiss (2022) reports them: Table 3, the confusion matrix and the loss."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn.metrics import ConfusionMatrixDisplay, classification_report, confusion_matrix

Scores = dict[str, Any]
_MEASURES = ("precision", "recall", "f1-score")


def score(truth: list[str], predictions: list[dict[str, Any]], names: list[str]) -> Scores:
    """The averages are over the classes that occur, in the truth or in the predictions."""
    predicted = [prediction["label"] for prediction in predictions]
    present = [name for name in names if name in truth or name in predicted]
    report = classification_report(truth, predicted, labels=present, output_dict=True, zero_division=0)
    correct = np.array(truth) == np.array(predicted)
    confidence = [prediction["score"] for prediction in predictions if "score" in prediction]
    return {
        "accuracy": float(correct.mean()),
        "macro_f1": report["macro avg"]["f1-score"],
        "weighted_f1": report["weighted avg"]["f1-score"],
        "calibration_error": calibration_error(np.array(confidence), correct) if confidence else float("nan"),
        "rows": {name: report[name] for name in present}
        | {"Macro average": report["macro avg"], "Weighted average": report["weighted avg"]},
        "confusion": confusion_matrix(truth, predicted, labels=names).tolist(),
    }


def calibration_error(confidence: np.ndarray, correct: np.ndarray, bins: int = 10) -> float:
    """The mean gap between score and accuracy, over bins of like score."""
    gaps = np.bincount(np.minimum(confidence * bins, bins - 1).astype(int), weights=confidence - correct)
    return float(np.abs(gaps).sum() / len(correct))


def mean(runs: list[Scores], measure: str) -> float:
    return float(np.mean([run[measure] for run in runs]))


def table(runs: list[Scores]) -> str:
    """Markdown, with each figure the mean over the runs."""
    lines = ["| class | precision | recall | F1 | support |", "|---|---|---|---|---|"]
    for name in dict.fromkeys(name for run in runs for name in run["rows"]):
        rows = [run["rows"][name] for run in runs if name in run["rows"]]
        figures = " | ".join(f"{mean(rows, measure):.3f}" for measure in _MEASURES)
        lines.append(f"| {name} | {figures} | {mean(rows, 'support'):.0f} |")
    lines.append(f"| Accuracy | | | {mean(runs, 'accuracy'):.3f} | |")
    each = ", ".join(f"{run['macro_f1']:.3f}" for run in runs)
    return "\n".join(
        [*lines, "", f"Macro F1 by run: {each}. Calibration error: {mean(runs, 'calibration_error'):.3f}."]
    )


def plot_confusion(runs: list[Scores], names: list[str], path: Path) -> None:
    figure = Figure(figsize=(3 + 0.5 * len(names),) * 2, layout="constrained")
    labels = [name.replace("$", r"\$") for name in names]
    display = ConfusionMatrixDisplay(np.sum([run["confusion"] for run in runs], axis=0), display_labels=labels)
    display.plot(ax=figure.subplots(), cmap="Blues", colorbar=False, xticks_rotation="vertical", values_format="d")
    figure.savefig(path, dpi=120)


def plot_loss(losses: list[float], epochs: int, path: Path) -> None:
    figure = Figure(figsize=(6, 3.5), layout="constrained")
    axes = figure.subplots()
    axes.plot(np.linspace(0, epochs, len(losses)), losses, linewidth=0.7)
    axes.set(xlabel="epoch", ylabel="training loss")
    figure.savefig(path, dpi=120)

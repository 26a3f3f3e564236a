"""Issue-area figures that the trainer does not give.

python -m benchmarks.classification tfidf --recipe FILE.yaml    TF-IDF and an SVM on that recipe's splits
python -m benchmarks.classification shipped --benchmark FILE    the shipped model on each form of a case
python -m benchmarks.classification distributions               Figure 1 and Table 2 of Bleiweiss (2022)
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.pages import DOCS, table
from dataset_scripts.docket_entries.scdb import FIVE_CLASSES, ISSUE_AREAS
from modeling_memsum.evaluation.rows import load_rows
from modeling_memsum.loading import load_classifier, load_summarizer
from trainers.classification import report
from trainers.classification.data import Case, load_cases, plan_experiments
from trainers.classification.recipe import ClassifierRecipe
from trainers.recipe import parse_recipe

Classify = Callable[[list[str]], list[dict[str, Any]]]
Labelled = list[tuple[str, str]]
_COUNTED = ("term", "issue_area", "issue_class", "decision_type", "direction")


def fit_tfidf(examples: Labelled) -> Classify:
    """It gives no probabilities, so it has no calibration error."""
    words = TfidfVectorizer(ngram_range=(1, 2), stop_words="english", min_df=2, max_features=250_000, sublinear_tf=True)
    svm = LinearSVC(class_weight="balanced", tol=0.01, random_state=0)
    model = make_pipeline(words, svm).fit(*zip(*examples, strict=True))
    return lambda texts: [{"label": str(label)} for label in model.predict(texts)]


def tfidf(arguments: list[str]) -> None:
    recipe = parse_recipe(ClassifierRecipe, arguments)
    experiments, names = plan_experiments(replace(recipe, extra_config=None))
    runs = []
    for experiment in experiments:
        train, test = (
            _pairs(side, recipe.text_column, recipe.label_column) for side in (experiment.train, experiment.test)
        )
        runs.append(_score(fit_tfidf(train), test, names))
    print(report.table(runs))


def shipped(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="shipped")
    parser.add_argument("--benchmark", required=True, help="its test opinions, with scdb_id and text")
    parser.add_argument("--dataset", default=ClassifierRecipe.dataset)
    parser.add_argument("--classifier")
    parser.add_argument("--summarizer")
    parser.add_argument("--tfidf", action="store_true", help="also train TF-IDF and an SVM on the same side")
    options = parser.parse_args(arguments)
    recipe = ClassifierRecipe(output="", dataset=options.dataset, label_column="issue_area")
    cases = load_cases(replace(recipe, config="scotus", text_column="text"))[0]
    systems: dict[str, Classify] = {"shipped": load_classifier(options.classifier, device="cpu")}
    if options.tfidf:
        systems["TF-IDF"] = fit_tfidf(_pairs([case for case in cases if case["split"] == "train"], "text"))

    test = {case["case_id"]: case for case in cases if case["split"] == "test"}
    areas = {case["case_id"]: case["issue_area"] for case in cases}
    rows = load_rows(options.benchmark)
    forms = {
        "benchmark opinions": [(row["text"], areas[row["scdb_id"]]) for row in rows if row["scdb_id"] in areas],
        "jos summaries": _pairs([entry for entry in load_cases(recipe)[0] if entry["case_id"] in test], "summary"),
        **_forms([case for case in test.values() if case["summary_source"] == "syllabus"], options.summarizer),
    }
    print("| input | system | cases | mean words | accuracy | macro F1 | calibration error | texts a CPU-second |")
    print("|---" * 8 + "|")
    for form, examples in forms.items():
        words = sum(len(text.split()) for text, _ in examples) / len(examples)
        for name, classify in systems.items():
            started = time.process_time()
            scores = _score(classify, examples, ISSUE_AREAS)
            speed = len(examples) / (time.process_time() - started)
            figures = (
                f"{100 * scores['accuracy']:.1f} | {100 * scores['macro_f1']:.1f} | {scores['calibration_error']:.3f}"
            )
            print(f"| {form} | {name} | {len(examples)} | {words:.0f} | {figures} | {speed:.0f} |", flush=True)


def distributions(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="distributions")
    parser.add_argument("--dataset", default=ClassifierRecipe.dataset)
    parser.add_argument("--config", default="jos")
    parser.add_argument("--output", type=Path, default=DOCS / "jos-distributions.png", metavar="PNG")
    options = parser.parse_args(arguments)
    cases = load_cases(ClassifierRecipe(output="", dataset=options.dataset, config=options.config))[0]
    counts = {name: Counter(case[name] for case in cases if case[name]) for name in _COUNTED}
    figure = Figure(figsize=(9, 5.5), layout="constrained")
    terms, areas, types, lengths = figure.subplots(2, 2).flat
    terms.bar(list(counts["term"]), list(counts["term"].values()))
    terms.xaxis.get_major_locator().set_params(integer=True)
    areas.barh(*zip(*counts["issue_area"].most_common()[::-1], strict=True))
    types.barh(*zip(*counts["decision_type"].most_common()[::-1], strict=True), log=True)
    lengths.hist([len(case["summary"].split()) for case in cases], bins=30)
    for axes, title in zip(figure.axes, ("Term", "Issue area", "Decision type", "Words in the summary"), strict=True):
        axes.set_title(title)
    figure.savefig(options.output, dpi=90)
    print(table(FIVE_CLASSES, [[f"{counts['issue_class'][name]:,}" for name in FIVE_CLASSES]]))
    print("", *(f"{name}: {count:,}" for name, count in counts["direction"].most_common()), sep="\n")


def _forms(cases: list[Case], summarizer: str | None) -> dict[str, Labelled]:
    """The same cases in full, and summarized in several ways."""
    summarize, opinions = partial(load_summarizer(summarizer), focus="overview"), [case["text"] for case in cases]
    overviews = [result["summary_text"] for result in summarize(opinions)]
    texts = {
        "whole opinion": opinions,
        "syllabus": [case["summary"] for case in cases],
        "overview": overviews,
        "opening, as long as the overview": [
            " ".join(opinion.split()[: len(overview.split())])
            for opinion, overview in zip(opinions, overviews, strict=True)
        ],
        "overview in one sentence": [result["summary_text"] for result in summarize(opinions, num_sentences=1)],
    }
    areas = [case["issue_area"] for case in cases]
    return {form: list(zip(values, areas, strict=True)) for form, values in texts.items()}


def _pairs(cases: list[Case], text_column: str, label_column: str = "issue_area") -> Labelled:
    return [(case[text_column], case[label_column]) for case in cases]


def _score(classify: Classify, examples: Labelled, names: list[str]) -> report.Scores:
    return report.score([label for _, label in examples], classify([text for text, _ in examples]), names)


if __name__ == "__main__":
    commands = {"tfidf": tfidf, "shipped": shipped, "distributions": distributions}
    if not sys.argv[1:] or sys.argv[1] not in commands:
        sys.exit(__doc__)
    commands[sys.argv[1]](sys.argv[2:])

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from transformers import pipeline

from model_cards import shipped
from modeling_memsum import InputError, load_classifier
from modeling_memsum.hub.cards.record import TrainingRecord
from trainers.classification import report
from trainers.classification.data import load_cases, plan_experiments
from trainers.classification.recipe import ClassifierRecipe
from trainers.classification.ridge import Ridge
from trainers.classifier import train
from trainers.recipe import parse_recipe

RECIPES = Path(__file__).parents[2] / "trainers" / "recipes"


@pytest.fixture
def recipe(docket_entries, tiny_bert, tmp_path):
    def parse(name, *options):
        places = ["--dataset", docket_entries, "--embedder", tiny_bert, "--output", str(tmp_path / "run")]
        return parse_recipe(ClassifierRecipe, ["--recipe", str(RECIPES / f"{name}.yaml"), *places, *options])

    return parse


def test_held_out_predictions_are_those_of_a_model_fitted_without_the_rows():
    random = np.random.default_rng(0)
    features = sparse.random_array((60, 200), density=0.05, format="csr", dtype=np.float32, rng=random)
    targets, penalties = random.normal(size=(60, 3)).astype(np.float32), random.uniform(0.2, 2, 60)
    query = features[[0]] + features[[5]]
    kept = features[2:].toarray() / penalties[2:, None]
    weights = np.linalg.solve(kept.T @ features[2:].toarray() + np.eye(200), kept.T @ targets[2:])
    assert Ridge(features[2:], targets[2:], penalties[2:]).weights() == pytest.approx(weights, abs=1e-4)
    assert Ridge(features, targets, penalties).held_out(query, [[0, 1]]) == pytest.approx(query @ weights, abs=1e-4)


def test_no_test_case_is_trained_on_in_any_form(recipe):
    experiments, _ = plan_experiments(recipe("classifier-jos"))
    assert len({frozenset(case["case_id"] for case in experiment.test) for experiment in experiments}) == 5
    for experiment in experiments:
        train, extra, test = (
            {case["case_id"] for case in side} for side in (experiment.train, experiment.extra, experiment.test)
        )
        assert train == extra
        assert (len(train), len(test), train & test) == (48, 12, set())


def test_the_split_by_term_holds_for_the_extra_opinions(recipe):
    [experiment], _ = plan_experiments(recipe("classifier-jos", "--split", "term", "--repeats", "1"))
    assert max(case["term"] for case in experiment.train + experiment.extra) == 1990
    assert min(case["term"] for case in experiment.test) == 1991


def test_the_ngram_model_learns_and_is_saved_with_its_report(recipe):
    [scores] = train(settings := recipe("classifier", "--max-weights", "2000"))
    assert scores["accuracy"] == 1
    classify = load_classifier(settings.output)
    assert classify.model.config.num_weights <= 2000
    assert classify("The taxpayer claimed a deduction.")[0]["label"] == "Federal Taxation"
    assert classify("See 901 U. S. 1.")[0]["label"] == "Civil Rights"
    assert {"confusion.png", "loss.png", "report.md", "README.md"} <= {p.name for p in Path(settings.output).iterdir()}


def test_a_card_is_measured_again_only_on_a_fixed_split(recipe):
    train(settings := recipe("classifier", "--max-weights", "2000"))
    trained, command = TrainingRecord.load(settings.output), [settings.dataset, "--model", settings.output]
    replace(trained, metrics=[]).save(settings.output)
    shipped.main(command)
    figures = {metric.name: metric.value for metric in TrainingRecord.load(settings.output).metrics}
    assert figures == pytest.approx({metric.name: metric.value for metric in trained.metrics}, abs=1e-3)

    replace(trained, recipe=trained.recipe | {"split": "adversarial"}).save(settings.output)
    with pytest.raises(SystemExit, match="adversarial"):
        shipped.main(command)


def test_a_users_report_is_not_replaced(recipe):
    (mine := Path((settings := recipe("classifier")).output, "report.md")).parent.mkdir()
    mine.write_text("Mine")
    with pytest.raises(InputError, match=r"report\.md would be replaced"):
        train(settings)
    assert mine.read_text() == "Mine"


def test_the_legalbert_recipe_gives_a_model_for_the_stock_pipeline(recipe, tiny_bert):
    settings = recipe("classifier-legalbert", "--encoder", tiny_bert, "--learning-rate", "0.005", "--epochs", "30")
    [scores] = train(settings)
    assert scores["accuracy"] > 0.5
    stock, ours = pipeline("text-classification", settings.output, device="cpu"), load_classifier(settings.output)
    assert [token.strip() for token in stock.tokenizer.tokenize("Warrant search")] == ["warrant", "search"]
    assert stock.model.dropout.p == 0.3
    [answer] = stock("warrant search")
    assert ours("warrant search") == [{"label": answer["label"], "score": pytest.approx(answer["score"], abs=1e-5)}]
    # What lies past the encoder's window counts too.
    start, end = "warrant search jury " * 60, "antitrust merger patent " * 600
    assert ours(start + end)[0]["label"] == ours(end)[0]["label"] != ours(start)[0]["label"]


def test_an_encoder_never_gets_the_ngram_models_rate():
    assert ClassifierRecipe(output="", encoder="any").learning_rate == 1e-5 < ClassifierRecipe(output="").learning_rate


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("summary,issue_area\nA strike.,unions\nA ship.,Admiralty\n", "row 3: unknown label 'Admiralty'"),
        ("summary,issue_area\nA strike.,Unions\nroe.pdf,Privacy\n", "row 3: The text is only a file's name"),
        ("summary,area\nA strike.,Unions\n", "no column 'issue_area'"),
        ("summary,issue_area\nA strike.,Unions\n...,Privacy\n", "row 3 has no text in column 'summary'"),
        ("summary,issue_area\nA strike.,Unions\nA picket.,Unions\nA file.,Privacy\n", "too small.*row 4"),
    ],
)
def test_bad_tables(tmp_path, table, message):
    (path := tmp_path / "cases.csv").write_text(table)
    with pytest.raises(InputError, match=message):
        plan_experiments(ClassifierRecipe(output="", dataset=str(path), label_column="issue_area"))


def test_a_users_own_labels_ignore_case_and_spacing(tmp_path):
    (path := tmp_path / "cases.csv").write_text(
        "Summary;Topic\nA lease.;Real Estate\nA deed.;real  estate\nA fall.;Tort\n"
    )
    cases, names = load_cases(ClassifierRecipe(output="", dataset=str(path), label_column="topic"))
    assert (names, [case["topic"] for case in cases]) == (["Real Estate", "Tort"], ["Real Estate"] * 2 + ["Tort"])


def test_scores():
    predictions = [{"label": label, "score": 0.95} for label in "aabb"]
    scores = report.score(list("aaab"), predictions, list("abc"))
    assert (scores["accuracy"], scores["confusion"][0]) == (0.75, [2, 1, 0])
    assert (scores["macro_f1"], scores["calibration_error"]) == pytest.approx(((0.8 + 2 / 3) / 2, 0.2))

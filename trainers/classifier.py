"""Trains and tests an issue-area classifier: `accelerate launch -m trainers.classifier --recipe FILE.yaml`."""

import json
from dataclasses import replace
from pathlib import Path

from accelerate.utils import set_seed

from modeling_memsum.classifier.pipeline_classification import ClassificationPipeline
from modeling_memsum.hub.cards.model_card import write_model_card
from modeling_memsum.hub.cards.record import TrainingRecord
from modeling_memsum.hub.cards.sources import sources_of
from modeling_memsum.training.runs import finish, saving, start
from trainers.classification import report
from trainers.classification.data import Experiment, is_table, plan_experiments
from trainers.classification.encoder import fine_tune
from trainers.classification.figures import card_metrics, score_cases
from trainers.classification.ngrams import fit_ngrams
from trainers.classification.recipe import ClassifierRecipe
from trainers.recipe import run


def train(recipe: ClassifierRecipe) -> list[report.Scores]:
    """Runs every experiment, saves the first one's model with a report on all, and returns their test scores."""
    accelerator = start(recipe)
    experiments, names = plan_experiments(recipe)
    output, runs = Path(recipe.output), []
    for number, experiment in enumerate(experiments):
        seeded = replace(recipe, seed=recipe.seed + number)
        set_seed(seeded.seed)
        classify, losses = (fine_tune if recipe.encoder else fit_ngrams)(accelerator, seeded, experiment, names)
        runs.append(score_cases(classify, recipe, experiment.test, names))
        if number == 0 and accelerator.is_main_process:
            with saving(recipe):
                _save_model(classify, recipe, experiment, runs[0], names)
                report.plot_loss(losses, recipe.epochs, output / "loss.png")
    if accelerator.is_main_process:
        print(table := report.table(runs))
        with saving(recipe):
            (output / "report.md").write_text(table + "\n", encoding="utf-8")
            (output / "report.json").write_text(json.dumps(runs, indent=1), encoding="utf-8")
            report.plot_confusion(runs, names, output / "confusion.png")
    finish(accelerator, recipe)
    return runs


def _save_model(
    classify: ClassificationPipeline,
    recipe: ClassifierRecipe,
    experiment: Experiment,
    test_scores: report.Scores,
    names: list[str],
) -> None:
    classify.model.save_pretrained(recipe.output)
    classify.tokenizer.save_pretrained(recipe.output)
    sources = ["user"] if is_table(recipe.dataset) else sources_of(recipe.dataset)
    configs = {recipe.config, recipe.extra_config}
    unused = {source for config, source in (("jos", "jos"), ("scotus", "us-reports")) if config not in configs}
    TrainingRecord(
        name="Issue-area classifier",
        task="text-classification",
        dataset=Path(recipe.dataset).name + ("" if is_table(recipe.dataset) else f" ({recipe.config})"),
        sources=[source for source in sources if source not in unused],
        recipe=recipe.settings(),
        metrics=card_metrics(classify, recipe, experiment, test_scores, names),
        examples={side: len(cases) for side, cases in vars(experiment).items() if cases},
        base_model=recipe.encoder,
        license=recipe.license,
        limitations=["It knows Supreme Court categories only."] if "scdb" in sources else [],
    ).note_origins(recipe.dataset).save(recipe.output)
    write_model_card(recipe.output)


if __name__ == "__main__":
    run(ClassifierRecipe, train)

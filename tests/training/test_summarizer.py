import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file

from modeling_memsum import InputError, MemSumCollator, MemSumTrainer, load_summarizer
from modeling_memsum.hub.cards.record import TrainingRecord
from modeling_memsum.summarizer.modeling_memsum import Pick
from modeling_memsum.training.loop import LoopTrainer
from modeling_memsum.training.recipe import SummarizerRecipe
from modeling_memsum.training.validation import choose_threshold, until_stop
from trainers.recipe import parse_recipe
from trainers.summarizer import train

ROOT = Path(__file__).parents[2]
TINY = ["--model", "{embedding_size: 16, hidden_size: 16, extractor_size: 16}", "--moving-average", "0.9"]
BOTH_STAGES = ["--coverage-epochs", "1", "--epochs", "1"]


@pytest.fixture
def arguments(pairs_file, tmp_path):
    return ["--data", str(pairs_file), "--output", str(tmp_path / "model"), "--batch-size", "4"]


def finds_the_surveyor(summarize, pairs):
    results = summarize([{"sentences": row["sentences"]} for row in pairs], num_sentences=1)
    return [result["summary_text"] for result in results] == [row["syllabus"][0] for row in pairs]


def test_a_new_model_learns_and_is_saved_with_its_record(arguments, pairs):
    recipe = parse_recipe(SummarizerRecipe, [*arguments, *TINY, "--epochs", "8", "--learning-rate", "1e-2"])
    train(recipe)
    summarize = load_summarizer(recipe.output)
    assert finds_the_surveyor(summarize, pairs)
    assert summarize({"sentences": pairs[0]["sentences"]})[0]["summary_text"] == pairs[0]["syllabus"][0]
    assert {metric.name: metric.value for metric in TrainingRecord.load(recipe.output).metrics}["ROUGE-2"] == 100
    assert [path.name for path in Path(recipe.output, ".memsum").iterdir()] == ["written.json"]
    with pytest.raises(InputError, match="already holds a model"):
        train(recipe)


def test_the_fine_tuning_recipe_starts_from_the_shipped_model(arguments, pairs):
    file = ROOT / "trainers/recipes/summarizer-fine-tune.yaml"
    recipe = parse_recipe(SummarizerRecipe, ["--recipe", str(file), *arguments, "--epochs", "8"])
    train(recipe)
    summarize = load_summarizer(recipe.output)
    assert finds_the_surveyor(summarize, pairs)
    assert "certiorari" in summarize.tokenizer.get_vocab()


@pytest.mark.parametrize("fatal_step", [3, 7, 9])
def test_a_killed_run_resumes_to_the_weights_of_an_unbroken_one(arguments, tmp_path, monkeypatch, fatal_step):
    settings = [*TINY, "--coverage-epochs", "1", "--epochs", "2", "--checkpoint-seconds", "0"]
    recipe = parse_recipe(SummarizerRecipe, [*arguments, *settings, "--warmup", "0.2", "--final-rate", "0.1"])
    unbroken = train(replace(recipe, output=str(tmp_path / "unbroken"), checkpoint_seconds=60))
    step, steps = LoopTrainer.training_step, []

    def dies_once(trainer, *given):
        steps.append(trainer.state.global_step)
        if len(steps) == fatal_step:
            raise KeyboardInterrupt
        return step(trainer, *given)

    monkeypatch.setattr(LoopTrainer, "training_step", dies_once)
    with pytest.raises(KeyboardInterrupt):
        train(recipe)
    with pytest.raises(InputError, match="unfinished run with other seed"):
        train(replace(recipe, seed=1))
    (half_written := tmp_path / "model/.memsum/resume-coverage/checkpoint-99").mkdir()
    (half_written / "trainer_state.json").write_text("{")
    resumed = train(replace(recipe, workers=1, checkpoint_seconds=60))
    torch.testing.assert_close(resumed.state_dict(), unbroken.state_dict(), rtol=0, atol=0)
    assert resumed.config.stop_thresholds == unbroken.config.stop_thresholds
    every = [*range(6), *range(12)]
    assert steps == every[:fatal_step] + every[fatal_step - 1 :]


def test_a_run_that_diverges_says_so(arguments):
    with pytest.raises(InputError, match="try a lower learning rate"):
        train(parse_recipe(SummarizerRecipe, [*arguments, *TINY, "--learning-rate", "1e30"]))


def test_two_processes_share_the_search_and_resume_to_the_same_weights(arguments, tmp_path):
    launch = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d"]
    launch += ["--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1", str(Path(__file__).with_name("two_ranks.py"))]
    environment = os.environ | {"GLOO_SOCKET_IFNAME": "lo", "PYTHONPATH": str(ROOT), "CUDA_VISIBLE_DEVICES": ""}
    subprocess.run([*launch, *arguments, *TINY, *BOTH_STAGES, "--checkpoint-seconds", "0"], env=environment, check=True)
    saved = load_file(tmp_path / "model/model.safetensors")
    for rank in range(2):
        result = torch.load(tmp_path / f"rank-{rank}.pt")
        torch.testing.assert_close(result["resumed"], saved, rtol=0, atol=0)
        torch.testing.assert_close(result["unbroken"], saved, rtol=0, atol=0)
        assert result["searched"] == [11, 10][rank]


def test_the_stock_trainer_fine_tunes_the_model(pairs, tmp_path):
    from transformers import Trainer, TrainingArguments

    summarize = load_summarizer()
    settings = {"learning_rate": 2e-3, "num_train_epochs": 5, "per_device_train_batch_size": 4, "use_cpu": True}
    trainer = Trainer(
        summarize.model,
        TrainingArguments(tmp_path, remove_unused_columns=False, save_strategy="no", report_to=[], **settings),
        data_collator=MemSumCollator(summarize.tokenizer),
        train_dataset=pairs,
        eval_dataset=pairs,
    )
    before = trainer.evaluate()["eval_loss"]
    trainer.train()
    assert trainer.evaluate()["eval_loss"] < before
    trainer.save_model()
    assert finds_the_surveyor(load_summarizer(tmp_path), pairs)


def test_the_stop_moves_only_as_far_as_the_rows_warrant():
    assert choose_threshold({0.1: [60, 41, 50], 0.4: [50, 50, 50]}, own=0.4) == 0.4
    assert choose_threshold({0.1: [61, 58, 60], 0.2: [58, 60, 60], 0.4: [50, 50, 50]}, own=0.4) == 0.2


def test_a_summary_has_at_least_one_sentence():
    ranking = [Pick(4, 0.9, 0.99), Pick(2, 0.8, 0.3), Pick(7, 0.5, 0.7), Pick(1, 0.4, 0.2)]
    assert [until_stop(ranking, threshold) for threshold in (0.2, 0.5, 0.8)] == [[4], [4, 2], [4, 2, 7, 1]]


@pytest.mark.parametrize("file", sorted((ROOT / "trainers/recipes").glob("summarizer*.yaml")), ids=lambda f: f.stem)
def test_every_recipe_parses(file, arguments):
    recipe = parse_recipe(SummarizerRecipe, ["--recipe", str(file), *arguments])
    assert recipe.epochs > 1 and recipe.moving_average > 0


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ("--epochs 0", "at least 1"),
        ("--recipe no.yaml", "no.yaml"),
        *((f"--learning-rate {rate}", "learning_rate must be a number") for rate in ("fast", "-1", "nan", "[1]")),
        *((f"--seed {seed}", "seed must be a whole number") for seed in ("abc", "-1", "1.5", 2**40)),
        ("--warmup 1", "below 1"),
        ("--limit -3", "at least 1"),
        ("--coverage-epochs some", "whole number"),
        ("--configs lead", "[list]"),
        ("--model small", "mapping"),
        ("--mixed-precision half", "bf16"),
    ],
)
def test_a_senseless_setting_is_a_usage_error(arguments, extra, message, capsys):
    with pytest.raises(SystemExit):
        parse_recipe(SummarizerRecipe, [*arguments, *extra.split()])
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_an_output_on_a_symlink_loop_gets_one_line(arguments, tmp_path):
    (tmp_path / "model").symlink_to("model")
    with pytest.raises(InputError, match="Cannot write"):
        train(parse_recipe(SummarizerRecipe, arguments))


@pytest.mark.parametrize("name", ["features.py", "README.md", "vocab.json", "training_record.json"])
def test_a_users_file_is_refused_before_training_even_with_overwrite(arguments, tmp_path, name):
    (mine := tmp_path / "model" / name).parent.mkdir()
    mine.write_text("Mine")
    with pytest.raises(InputError, match=f"{name} would be replaced"):
        train(parse_recipe(SummarizerRecipe, [*arguments, "--overwrite"]))
    assert list(mine.parent.iterdir()) == [mine] and mine.read_text() == "Mine"


def test_overwriting_replaces_only_what_a_trainer_wrote(arguments, tmp_path, monkeypatch):
    recipe = parse_recipe(SummarizerRecipe, [*arguments, *TINY, "--overwrite"])
    train(recipe)
    mine = [tmp_path / "model" / name for name in ("report.md", "resume-mine.pt", "model-old.safetensors")]
    for path in mine:
        path.write_text("Mine")
    train(recipe)
    card = tmp_path / "model/README.md"
    monkeypatch.setattr(MemSumTrainer, "evaluate", lambda *_, **__: card.write_text("Mine") and {})  # Edited meanwhile.
    with pytest.raises(InputError, match=r"README\.md would be replaced"):
        train(recipe)
    assert {path.read_text() for path in [*mine, card]} == {"Mine"}


def test_the_collator_takes_pairs_as_people_write_them(summarize, pairs):
    def batch(row):
        torch.manual_seed(0)
        return MemSumCollator(summarize.tokenizer)([row])

    sentences, (summary,) = pairs[0]["sentences"], pairs[0]["syllabus"]
    for row in (
        {"sentences": sentences, "summary": [summary]},
        {"sentences": sentences, "syllabus": summary},
        {"text": " ".join(sentences), "summary": summary},
    ):
        torch.testing.assert_close(batch(row), batch(pairs[0]))
    with pytest.raises(InputError, match="It has: sentences, abstract"):
        batch({"sentences": sentences, "abstract": summary})

import csv
import json
import sys
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from datasets import Dataset
from huggingface_hub import ModelCard
from transformers import TrainingArguments, pipeline

from modeling_memsum import (
    InputError,
    MemSumConfig,
    MemSumModel,
    MemSumTokenizer,
    MemSumTrainer,
    MemSumTrainingArguments,
    load_summarizer,
)
from modeling_memsum.app.cli import run
from modeling_memsum.hub.cards.record import TrainingRecord
from modeling_memsum.summarizer.brief.reading import Reading
from modeling_memsum.summarizer.extraction import Company, Limits
from modeling_memsum.training.brief_targets import targets_from_both
from modeling_memsum.training.data import load_data
from modeling_memsum.training.recipe import FINE_TUNING, SummarizerRecipe
from modeling_memsum.training.rows import training_rows
from trainers.recipe import parse_recipe

ROOT = Path(__file__).parents[2]


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return str(path)


def arguments(folder, **settings):
    return MemSumTrainingArguments(str(folder), **{"num_train_epochs": 6, "use_cpu": True} | settings)


def same_weights(one, other):
    return all(map(torch.equal, one.state_dict().values(), other.state_dict().values()))


def test_the_command_fine_tunes_logs_and_writes_the_card(pairs, summarize, tmp_path, capsys):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    rows = [{"Text": " ".join(row["sentences"]), "Summary": row["syllabus"][0]} for row in pairs]
    train = write_csv(tmp_path / "pairs.csv", [*rows[:20], {"Text": "The mill was sold.", "Summary": ""}])
    mine = tmp_path / "mine"
    options = ["--test-data", write_csv(tmp_path / "others.csv", rows[20:]), "--license", "mit", "--epochs", "8"]
    assert run(["train", train, "--output", str(mine), "--report-to", "tensorboard", *options]) == 0
    assert "Skipped 1 rows with no summary: pairs.csv, row 22" in capsys.readouterr().err
    tuned = pipeline("extractive-summarization", str(mine), device="cpu")
    assert tuned(rows[23]["Text"])[0]["summary_text"] == rows[23]["Summary"]
    assert same_weights(tuned.model.briefer, summarize.model.briefer)
    card = ModelCard.load(mine / "README.md")
    assert (card.data.license, card.data.metrics, card.data.datasets) == ("mit", ["rouge"], None)
    assert "| others.csv | ROUGE-2 |  | 100 |" in card.text and "18 train, 2 validation, 4 test" in card.text
    assert "| model.coverage\\_loss\\_weight | 5.0 |" in card.text and str(tmp_path) not in str(card)
    logs = EventAccumulator(str(mine / "logs/mine")).Reload()
    assert (len(logs.Scalars("train/loss")), len(logs.Scalars("eval/rouge2"))) == (40, 8)


def test_without_the_extra_the_command_names_it(pairs_file, tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "accelerate", None)
    assert run(["train", str(pairs_file), "--output", str(tmp_path / "mine")]) == 1
    assert "[train] extra" in capsys.readouterr().err and not (tmp_path / "mine").exists()


def test_the_recipe_file_has_the_commands_defaults():
    given = ["--recipe", str(ROOT / "trainers/recipes/summarizer-fine-tune.yaml"), "--data", "a", "--output", "b"]
    assert asdict(parse_recipe(SummarizerRecipe, given)) == asdict(
        SummarizerRecipe(data="a", output="b", **FINE_TUNING)
    )


def test_the_trainer_tunes_the_stop_but_not_on_a_test_set(pairs, tmp_path):
    trainer = MemSumTrainer(args=arguments(tmp_path), train_dataset=Dataset.from_list(pairs))
    trainer.train()
    assert trainer.evaluate()["eval_rouge2"] == 100
    tuned = dict(trainer.model.config.stop_thresholds)
    whole = [{"sentences": row["sentences"], "summary": row["sentences"]} for row in pairs]
    assert trainer.evaluate(whole, metric_key_prefix="test")["test_rouge2"] < 50
    trainer.save_model()
    saved = load_summarizer(tmp_path)
    assert (saved.model.config.stop_thresholds, saved.focus) == (tuned, "overview")
    assert {metric.split for metric in TrainingRecord.load(tmp_path).metrics} == {"validation", "test"}
    assert not (tmp_path / "training_args.bin").exists()


def test_the_trainer_resumes_exactly_with_accumulated_gradients(pairs, tmp_path):
    def train(checkpoint=None):
        settings = arguments(tmp_path, num_train_epochs=2, gradient_accumulation_steps=2, save_steps=4)
        trainer = MemSumTrainer(args=settings, train_dataset=pairs)
        trainer.train(checkpoint)
        return trainer.model

    assert same_weights(train(), train(str(tmp_path / "checkpoint-4")))


def test_a_model_that_reads_as_the_authors_do_is_tuned_with_its_vectors_frozen(pairs, tmp_path):
    sizes = {"embedding_size": 8, "hidden_size": 8, "num_pooling_heads": 2, "feed_forward_size": 8}
    base = MemSumModel(MemSumConfig.from_preset("paper", vocab_size=6, freeze_embeddings=True, **sizes))
    base.save_pretrained(tmp_path / "base")
    MemSumTokenizer(words=["<eos>", "<pad>", "<unk>", "the", "surveyor", "at"], known_words_only=True).save_pretrained(
        tmp_path / "base"
    )
    trainer = MemSumTrainer(tmp_path / "base", arguments(tmp_path, max_steps=2), train_dataset=pairs)
    trainer.train()
    assert same_weights(trainer.model.get_input_embeddings(), base.get_input_embeddings())
    assert not same_weights(trainer.model, base)


def test_the_trainer_takes_stock_arguments_and_a_loaded_model(pairs, tmp_path):
    base, settings = load_summarizer(), TrainingArguments(tmp_path, max_steps=2, use_cpu=True, save_strategy="no")
    with pytest.raises(InputError, match="processing_class"):
        MemSumTrainer(base.model, settings, train_dataset=pairs)
    assert MemSumTrainer(base.model, settings, train_dataset=pairs, processing_class=base.tokenizer).train()[0] == 2


def test_roles_teach_the_briefer_alone(labelled, summarize, tmp_path):
    trainer = MemSumTrainer(args=arguments(tmp_path, briefer_rate=1), train_dataset=labelled)
    assert trainer.evaluate(labelled)["eval_brief_holding_first"] < 100
    trainer.train()
    figures = trainer.evaluate(labelled)
    assert figures["eval_brief_holding_first"] == 100 and "eval_brief_party_f1" not in figures
    assert same_weights(trainer.model.network, summarize.model.network) and trainer.pipeline.focus == "brief"


def test_summaries_and_roles_mix(pairs, labelled, summarize, tmp_path):
    rows = [row for both in zip(pairs[:4], labelled, strict=False) for row in both]
    trainer = MemSumTrainer(args=arguments(tmp_path, num_train_epochs=1), train_dataset=rows, eval_dataset=rows)
    trainer.train()
    assert trainer.evaluate().keys() > {"eval_rouge2", "eval_brief_holding_first"}
    assert not same_weights(trainer.model.briefer, summarize.model.briefer)


def test_a_field_that_a_row_lacks_is_taught_the_models_own_reading():
    torch.manual_seed(0)
    reading = Reading(*map(torch.randn, [(3, 9), (3, 4), (3, 1), 8, 1, 20]))
    targets = targets_from_both({"sentences": "abc", "holding": [2], "party": [0], "area": "tax"}, reading)
    assert targets["role_chances"][:, 0].tolist() == [0, 0, 1] and targets["area"].max() == 1
    assert np.allclose(targets["role_chances"][:, 1:], reading.roles.sigmoid()[:, 1:])
    assert np.allclose(targets["outcome"], reading.outcome.softmax(0))
    assert targets["voices"][:, 1].tolist() == [1, 0, 0]
    assert np.allclose(targets["voices"][1:, [0, 2, 3]], reading.voices[1:, [0, 2, 3]].softmax(1))


def test_labels_in_a_csv_file_are_those_in_json_lines(labelled, tmp_path):
    rows = [row | {"outcome": "Affirmed", "remanded": False} for row in labelled]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    sources = (str(tmp_path / "a.jsonl"), write_csv(tmp_path / "a.csv", rows))
    from_json, from_csv = (load_data(SummarizerRecipe(data=source, output="")) for source in sources)
    assert from_json == from_csv and tuple(map(len, from_csv)) == (21, 3, 0)
    assert (from_csv.train[0]["outcome"], from_csv.train[0]["remanded"]) == ("affirmed", False)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"holding": [2]}, "holding is not a list of indices"),
        ({"holding": [-1]}, "holding is not a list of indices"),
        ({"holding": [0], "outcome": "won"}, "outcome is not one of affirmed"),
        ({"holding": [0], "sentences": "We affirm the judgment."}, "not a list of sentences"),
        ({"quoted": [[5, 1]]}, "quoted is not a list of"),
        ({"holding": "The deposit was due."}, "no summary. It has: sentences, holding"),
        ({"summary": "Affirmed.", "sentences": [" "]}, "no text"),
    ],
)
def test_a_faulty_row_is_named(fields, message):
    with pytest.raises(InputError, match=f"Row 1 .*{message}"):
        training_rows([{"sentences": ["The tenant sued for her deposit.", "We hold that it was due."]} | fields])


def test_a_sentence_that_may_not_be_picked_does_not_hold_off_the_stop(summarize):
    wanted = "We hold that the police must obtain a warrant before they search the location history stored in a car."
    batch = dict(summarize.tokenizer([[wanted, "The owner sold the mill.", "It rained.", wanted]], return_tensors="pt"))
    company = Company(torch.arange(4)[None], torch.tensor([[True, False, False, True]]))
    (guided,) = summarize.model.extract(batch, "overview", Limits(2), SimpleNamespace(company=company))
    (without,) = summarize.model.extract(batch | {"selectable": ~company.misleading}, "overview", Limits(2))
    assert guided == without


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec((ROOT / "docs/training.md").read_text(encoding="utf-8").split("```python\n")[1].split("```")[0], {})
    assert load_summarizer("runs/mine").focus == "overview"

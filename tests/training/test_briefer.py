import json
from dataclasses import replace

import pytest
import torch
from huggingface_hub import ModelCard
from transformers import BertConfig, BertModel, BertTokenizer

from model_cards import shipped
from modeling_memsum import load_summarizer
from modeling_memsum.hub.cards.record import TrainingRecord
from trainers import brief_teacher, briefer

SIZES = {"embedding_size": 16, "hidden_size": 32, "num_global_layers": 2, "reviews_draft": True, "pairs_orders": True}


def write(path, rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(map(json.dumps, rows)))
    return str(path)


@pytest.fixture
def encoder(tmp_path):
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "surveyor", "described"]
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    BertModel(BertConfig(vocab_size=len(words), **sizes)).save_pretrained(tmp_path / "bert")
    BertTokenizer({word: index for index, word in enumerate(words)}).save_pretrained(tmp_path / "bert")
    return str(tmp_path / "bert")


def test_a_teacher_and_then_a_briefer_make_a_model_whose_card_tells_of_all(
    pairs, labelled, encoder, summarize, tmp_path
):
    for split, rows in {"train": labelled[:12], "validation": labelled[12:16], "test": labelled[16:18]}.items():
        write(tmp_path / f"briefs/{split}.jsonl", rows)
        write(tmp_path / f"benchmark/{split}.jsonl", pairs[:2])
    (tmp_path / "briefs/README.md").write_text("---\nmemsum_sources: [briefs]\n---\n")
    unlabelled = write(tmp_path / "more.jsonl", [{"sentences": row["sentences"]} for row in pairs[18:]])
    data = {"data": str(tmp_path / "briefs"), "unlabelled": [unlabelled], "batch_size": 6}
    teacher, model = str(tmp_path / "teacher"), tmp_path / "model"
    brief_teacher.train(brief_teacher.TeacherRecipe(output=teacher, encoder=encoder, window=128, **data))
    recipe = briefer.BrieferRecipe(output=str(model), teachers=[teacher], model=SIZES, **data)
    briefer.train(replace(recipe, epochs=6, learning_rate=1e-2))

    saved = load_summarizer(model)
    assert saved({"sentences": pairs[12]["sentences"]})[0]["holding"] == pairs[12]["syllabus"][0]
    torch.testing.assert_close(saved.model.network.state_dict(), summarize.model.network.state_dict())
    assert [stage.dataset for stage in TrainingRecord.load(model).stages] == ["opinions", "briefs", "briefs"]

    shipped.main([data["data"], str(tmp_path / "benchmark"), "--model", str(model)])
    card = ModelCard.load(model / "README.md")
    assert (card.text.count("\n### "), card.data.license, card.data.base_model) == (3, "apache-2.0", None)
    assert "| briefs | Brief: holding first | 100 | 100 |" in card.text and "| benchmark | ROUGE-2 |" in card.text
    assert "Model-labelled" in card.text and "U.S. Reports" in card.text and "['" not in card.text


def test_a_briefer_teaches_the_next_run_and_case_labels_join_the_votes(pairs, labelled, tmp_path):
    for split, rows in {"train": labelled[:12], "validation": labelled[12:16]}.items():
        write(tmp_path / f"briefs/{split}.jsonl", rows)
    areas = {"ferry": "torts", "orchard": "tax", "quarry": "insurance"}
    more = [{"id": word, "sentences": [f"The {word} and the {word} were at issue."]} for word in areas]
    data = {
        "data": str(tmp_path / "briefs"),
        "unlabelled": [write(tmp_path / "more.jsonl", [*more, {"sentences": labelled[0]["sentences"]}])],
        "case_labels": write(tmp_path / "cases.jsonl", [{"id": word, "area": area} for word, area in areas.items()]),
    }
    first = briefer.BrieferRecipe(output=str(tmp_path / "first"), model=SIZES, teach=True, **data)
    assert [row["area"] for row in first.unlabelled_rows(labelled[:12])] == list(areas.values())
    briefer.train(first)
    second = replace(first, output=str(tmp_path / "second"), base_model=first.output, teachers=[first.output])
    briefer.train(replace(second, keep_briefer=True, softening=0.5))

    assert [result["practice_area"] for result in load_summarizer(second.output)(more)] == list(areas.values())
    assert len(TrainingRecord.load(second.output).stages) == 4

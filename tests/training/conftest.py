import json
import random

import pytest

SUBJECTS = ["ferry", "orchard", "mill", "harbor", "bridge", "quarry", "vineyard", "canal"]


@pytest.fixture(scope="session")
def pairs():
    """Fictional decisions, each summarized by its one sentence about a surveyor."""
    choose = random.Random(0)
    rows = []
    for _ in range(24):
        sentences = [
            f"The {choose.choice(['owner', 'county', 'clerk'])} described the {subject} at length on day {day}."
            for day, subject in enumerate(choose.sample(SUBJECTS, 6))
        ]
        summary = f"A surveyor measured every {choose.choice(SUBJECTS)} boundary twice."
        sentences.insert(choose.randrange(7), summary)
        rows.append({"sentences": sentences, "syllabus": [summary]})
    return rows


@pytest.fixture(scope="session")
def pairs_file(pairs, tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "pairs.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in pairs))
    return path


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
    monkeypatch.setenv("HF_DATASETS_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def labelled(pairs):
    """The same decisions, with the surveyor's sentence as the holding."""
    return [{"sentences": row["sentences"], "holding": [row["sentences"].index(row["syllabus"][0])]} for row in pairs]

import json
import re
from pathlib import Path

import pytest
from datasets import load_dataset
from hypothesis import given
from hypothesis import strategies as st

from dataset_scripts.briefs import __main__ as briefs
from dataset_scripts.briefs import label_files
from dataset_scripts.briefs.fingerprints import fingerprint, locate
from dataset_scripts.briefs.schema import SCHEMA
from modeling_memsum.evaluation.briefs import SENTENCE_COLUMNS
from modeling_memsum.evaluation.rows import load_rows

SENTENCES = [
    "The miller came to the landing at noon, and the ferryman would not take him across.",
    "The ferryman argues that the boat is his own to keep or to lend as he pleases.",
    "The trial court agreed with him, and dismissed the miller's complaint.",
    "A ferry that holds itself out to the public must carry every traveller who tenders the fare.",
    "We hold that the ferryman had no right to turn the miller away; the landing is open to the whole county.",
    "The judgment of the trial court is reversed.",
]
LABELS = {"facts": [0], "party": [1], "below": [2], "rule": [3], "holding": [4], "disposition": [5]}


def labelled(id, sentences):
    return (
        {column: [] for column in SENTENCE_COLUMNS}
        | {"id": id, "kind": "lead", "court": "Erewhon Supreme Court", "name": "Quill v. Tarn", "year": 1919}
        | {"source": {"from": "Erewhon Reports", "citation": "9 Ere. 9", "docket": None, "date": None}}
        | {"sentences": sentences, "paragraph_starts": [0, 3], "outcome": "reversed", "remanded": False}
        | {"area": "torts", **LABELS}
    )


ROWS = {
    "train": labelled("a", SENTENCES),
    "validation": labelled("b", [sentence[::-1] for sentence in SENTENCES]),
    "test": labelled("c", [sentence.replace("e", "i") for sentence in SENTENCES]),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("briefs")
    (folder / "whole").mkdir()
    for split, row in ROWS.items():
        (folder / f"whole/{split}.jsonl").write_text(json.dumps(row))
    label_files.main([str(folder / "whole"), "-o", str(folder / "labels")])
    return folder


def test_labels_hold_no_text_and_join_back_to_the_same_rows(folder, build):
    assert "miller" not in (folder / "labels/train.jsonl").read_text()
    built = build(briefs, folder / "whole", "--labels", folder / "labels")
    dataset = load_dataset(str(built.folder), streaming=True)
    assert {split: list(rows) for split, rows in dataset.items()} == {
        split: [row | {"split": split}] for split, row in ROWS.items()
    }
    assert "**model-labelled**" in (built.folder / "README.md").read_text(encoding="utf-8")
    assert load_rows(built.folder)[0]["holding"] == [4]


def test_a_copy_in_any_file_is_found_by_its_words(folder, build, tmp_path):
    first, rest = "This appeal concerns a ferry on the Tarn.", " ".join(SENTENCES).replace("; the", ". The")
    (tmp_path / "Download (3).HTML").write_text(f"<p>ALDER, J.</p><p>{first}</p><p>{rest}</p>", encoding="utf-16")
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    built = build(briefs, tmp_path, "--labels", folder / "labels")
    [row] = built.rows()
    assert (row["id"], row["sentences"][0]) == ("a", first)
    assert {column: row[column] for column in LABELS} == {
        "facts": [1],
        "party": [2],
        "below": [3],
        "rule": [4],
        "holding": [5, 6],
        "disposition": [7],
    }
    assert [name.split(" (")[0] for name in built.skipped()] == ["broken.pdf", "b", "c"]
    assert "b (Quill v. Tarn, Erewhon Supreme Court, Erewhon Reports, 9 Ere. 9)" in built.skipped()


def test_a_like_opinion_with_another_holding_gets_no_labels(folder, build, tmp_path):
    sentences = [*SENTENCES[:4], "But a private skiff is no ferry, and this was one.", SENTENCES[5]]
    (tmp_path / "rows.jsonl").write_text(json.dumps({"sentences": sentences}))
    with pytest.raises(SystemExit, match="3 labelled opinions with no copy"):
        build(briefs, tmp_path, "--labels", folder / "labels")


@given(st.permutations(SENTENCES), st.integers(0, len(SENTENCES) - 2))
def test_a_sentence_is_found_where_it_was_joined_to_its_neighbour(sentences, at):
    copy = [*sentences[:at], " *12 ".join(sentences[at : at + 2]).upper(), *sentences[at + 2 :]]
    for index, sentence in enumerate(sentences):
        assert locate(fingerprint(sentence), 0, list(map(fingerprint, copy))) == [index - (index > at)]


def test_of_a_repeated_sentence_the_nearest_is_taken():
    copy = list(map(fingerprint, SENTENCES * 2))
    assert [locate(copy[0], near, copy) for near in (1, 5)] == [[0], [6]]


def test_the_committed_labels_are_whole_and_follow_the_guide():
    labels, guide = label_files.read_labels(), Path(briefs.__file__).with_name("GUIDE.md").read_text(encoding="utf-8")
    values = set(re.findall(r"`([a-z-]+)`", guide))
    assert len({label["id"] for label in labels}) == len(labels) > 2000
    for label in labels:
        indices = label_files.labelled_indices(label)
        assert len(label["fingerprints"].split()) == len(indices) and max(indices, default=0) < label["length"]
        assert label.keys() ^ set(SCHEMA.names) == {
            "sentences",
            "paragraph_starts",
            "length",
            "checksum",
            "fingerprints",
        }
        assert label["source"]["from"] and {label["area"], label["outcome"] or "other"} <= values

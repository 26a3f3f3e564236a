"""All cases here are fictional."""

import csv
import random

import pytest

TOPICS = {
    1: "warrant search seizure confession jury sentence habeas",
    2: "voting segregation schools discrimination race equal ballot",
    8: "antitrust merger patent railroad bankruptcy securities rates",
    9: "standing mootness jurisdiction remand venue appealable abstention",
    12: "income deduction estate revenue taxpayer dividends depreciation",
}
FILLER = "the court of appeals held that a state may not and we now reverse"


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)])
    return str(path)


@pytest.fixture(scope="session")
def fictional_cases():
    draw = random.Random(0)

    def words(area, count):
        return " ".join(draw.choice((TOPICS[area] if index % 2 else FILLER).split()) for index in range(count))

    return [
        {
            "caseId": f"{1981 + number // 3}-{number:03}",
            "docket": f"{(81 + number // 3) % 100:02}-{number + 1}",
            "usCite": f"{900 + number} U.S. 1",
            "term": 1981 + number // 3,
            "caseName": f"FICTIONAL PARTY {number} v. STATE",
            "issue": area * 10000 + number % 2,
            "issueArea": area,
            "decisionDirection": 1,
            "decisionType": 1,
            "summary": words(area, 20),
            "text": words(area, 200),
        }
        for number, area in enumerate(list(TOPICS) * 12)
    ]


@pytest.fixture(scope="session")
def scdb_file(fictional_cases, tmp_path_factory):
    return write_csv(tmp_path_factory.mktemp("scdb") / "scdb.csv", fictional_cases)


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """Random weights, with LegalBERT's architecture."""
    from transformers import BertConfig, BertModel, BertTokenizer, set_seed

    folder = tmp_path_factory.mktemp("bert")
    letters = "abcdefghijklmnopqrstuvwxyz"
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    BertTokenizer(vocab={token: index for index, token in enumerate(tokens)}).save_pretrained(folder)
    sizes = {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    set_seed(0)
    BertModel(BertConfig(vocab_size=len(tokens), max_position_embeddings=160, **sizes)).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def docket_entries(fictional_cases, scdb_file, tiny_bert, tmp_path_factory):
    """A built dataset, with the configs jos and scotus."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    from dataset_scripts.docket_entries.__main__ import main

    folder = tmp_path_factory.mktemp("entries")
    (folder / "opinions").mkdir()
    for split, cases in (("train", fictional_cases[:50]), ("test", fictional_cases[50:])):
        rows = [
            {
                "id": case["usCite"],
                "scdb_id": case["caseId"],
                "text": case["text"],
                "sentences": [f"We hold that {case['summary']}."],
                "syllabus": [] if case is fictional_cases[-1] else [case["summary"]],
            }
            for case in cases
        ]
        pq.write_table(pa.Table.from_pylist(rows), folder / "opinions" / f"{split}.parquet")
    sources = ["--scdb", scdb_file, "--jos", scdb_file, "--opinions", str(folder / "opinions")]
    main([*sources, "--embedder", tiny_bert, "--output", str(folder / "built")])
    return str(folder / "built")

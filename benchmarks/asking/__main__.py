"""Score `about=` beside BM25 on our queries for validation opinions, and print the table of docs/asking.md."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

from benchmarks.asking.bm25 import bm25
from benchmarks.pages import table
from modeling_memsum import InputError, load_summarizer
from modeling_memsum.evaluation.rows import load_rows
from modeling_memsum.records import Row

QUERIES = Path(__file__).with_name("queries.jsonl")
System = Callable[[Sequence[str], str], list[int]]
"""From an opinion's sentences and a query to indices of sentences, best first."""


def figures(queries: Sequence[Row], answers: Sequence[list[int]]) -> dict[str, float]:
    pairs = list(zip(queries, answers, strict=True))
    asked = [(set(query["relevant"]), picks) for query, picks in pairs if query["relevant"]]
    ruled = [(set(query["rulings"]), picks) for query, picks in pairs if query["rulings"]]
    shares: dict[str, Sequence[float]] = {
        "Relevant first": [bool(relevant.intersection(picks[:1])) for relevant, picks in asked],
        "Ruling first": [bool(rulings.intersection(picks[:1])) for rulings, picks in ruled],
        "Ruling in three": [bool(rulings.intersection(picks[:3])) for rulings, picks in ruled],
        "Precision": [pick in relevant for relevant, picks in asked for pick in picks],
        "Recall of rulings": [len(rulings.intersection(picks)) / len(rulings) for rulings, picks in ruled],
        "Wrongly nothing": [not picks for _, picks in asked],
        "Rightly nothing": [not picks for query, picks in pairs if not query["relevant"]],
    }
    lengths = [len(picks) for _, picks in asked if picks]
    return {name: 100 * fmean(values) for name, values in shares.items()} | {"Sentences": fmean(lengths)}


def systems(model: str | None) -> dict[str, System]:
    summarize = load_summarizer(model)

    def ours(sentences: Sequence[str], query: str) -> list[int]:
        picks = summarize({"sentences": sentences}, about=query)[0]["opinions"][0]["sentences"]
        return [pick["position"] for pick in sorted(picks, key=lambda pick: pick["rank"])]

    return {"memsum": ours, "BM25": bm25, "BM25, every word": partial(bm25, needs_all=True)}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.asking", description=__doc__)
    parser.add_argument("data", help="the briefs dataset")
    parser.add_argument("--half", choices=["held-out", "development"], default="held-out")
    parser.add_argument("--model", help="default: the shipped model")
    options = parser.parse_args(arguments)
    lines = QUERIES.read_text(encoding="utf-8").splitlines()
    queries = [query for query in map(json.loads, lines) if query["half"] == options.half]
    try:
        opinions = {row["id"]: row["sentences"] for row in load_rows(options.data, "validation")}
        if missing := {query["id"] for query in queries} - opinions.keys():
            raise InputError(f"{options.data} lacks {len(missing)} of the opinions, such as {min(missing)}.")
        scores = {
            name: figures(queries, [system(opinions[query["id"]], query["query"]) for query in queries])
            for name, system in systems(options.model).items()
        }
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")
    rows = [[name, *(f"{value:.1f}" for value in row.values())] for name, row in scores.items()]
    print(table(["System", *scores["memsum"]], rows))


if __name__ == "__main__":
    main()

"""The benchmark's figures as an `evaluate` metric. It needs no network."""

from typing import Any

import datasets
import evaluate

# Absolute, since `evaluate.load` runs a copy of this file.
from modeling_memsum.evaluation.figures import figures

_INPUTS = """
Args:
    predictions: for each opinion, `overview` and `key_passages`, the indices of the picked sentences, best first.
    references: for each opinion, `sentences`, `syllabus` (in sentences) and `quoted` ([index, count] pairs).
Returns:
    In percent: rouge1, rouge2, rougeL and holding_recall of the overviews, and precision_at_5, key_rouge1, key_rouge2
    and key_rougeL of the key passages. Also the overviews' mean length in sentences and words.
"""


class OpinionSummaries(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        indices, texts = datasets.List(datasets.Value("int32")), datasets.List(datasets.Value("string"))
        features = {
            "predictions": {"overview": indices, "key_passages": indices},
            "references": {"sentences": texts, "syllabus": texts, "quoted": datasets.List(indices)},
        }
        return evaluate.MetricInfo(
            description="Scores extracts of court opinions against their syllabi and their later-quoted sentences.",
            citation="",
            inputs_description=_INPUTS,
            features=datasets.Features(features),
        )

    def _compute(self, predictions: list[dict[str, Any]], references: list[dict[str, Any]]) -> dict[str, float]:
        return figures(references, *([picks[focus] for picks in predictions] for focus in ("overview", "key_passages")))

"""The benchmark's figures as an `evaluate` metric. It needs no network."""

from itertools import product
from typing import Any

import datasets
import evaluate

# Absolute, since `evaluate.load` runs a copy of this file.
from modeling_memsum.evaluation.figures import figures
from modeling_memsum.text.sentences import split_sentences

_INPUTS = """
Args:
    predictions: for each opinion, its summary as a string, such as a pipeline's `summary_text`; or else `overview` and
        `key_passages`, the indices of the picked sentences, best first.
    references: for each opinion, `sentences`, `syllabus` (in sentences) and `quoted` ([index, count] pairs). Against a
        string, the syllabus alone will do. Either may be a list of sentences, or have one a line.
Returns:
    In percent: rouge1, rouge2, rougeL and holding_recall of the overviews, and precision_at_5, key_rouge1, key_rouge2
    and key_rougeL of the key passages. Also the overviews' mean length in sentences and words.
"""


class OpinionSummaries(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        indices, texts = datasets.List(datasets.Value("int32")), datasets.List(datasets.Value("string"))
        text, row = datasets.Value("string"), {"sentences": texts, "syllabus": texts, "quoted": datasets.List(indices)}
        forms = [({"overview": indices, "key_passages": indices}, row)]
        # The first form that fits is taken, and a `text` would take anything, as Python prints it.
        forms += product((texts, text), (row, texts, text))
        return evaluate.MetricInfo(
            description="Scores extracts of court opinions against their syllabi and their later-quoted sentences.",
            citation="",
            inputs_description=_INPUTS,
            features=[datasets.Features(predictions=ours, references=theirs) for ours, theirs in forms],
        )

    def _compute(self, predictions: list[Any], references: list[Any]) -> dict[str, float]:
        if isinstance(predictions[0], dict):
            return figures(references, *([picks[key] for picks in predictions] for key in ("overview", "key_passages")))
        rows = [
            {"sentences": _sentences(summary), "syllabus": _sentences(reference)}
            for summary, reference in zip(predictions, references, strict=True)
        ]
        return figures(rows, [range(len(row["sentences"])) for row in rows])


def _sentences(summary: Any) -> list[str]:
    if not isinstance(summary, str):
        return summary["syllabus"] if isinstance(summary, dict) else summary
    lines = [line for line in summary.splitlines() if line.strip()]
    return lines if len(lines) > 1 else [sentence.text for sentence in split_sentences(summary)]

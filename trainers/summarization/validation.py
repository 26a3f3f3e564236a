"""Scores a model on validation rows, and finds where it should stop."""

from collections.abc import Sequence
from statistics import fmean

import torch
from accelerate.utils import send_to_device

from modeling_memsum.document import Opinion
from modeling_memsum.evaluation.figures import figures
from modeling_memsum.records import Row
from modeling_memsum.summarizer.extraction import Limits
from modeling_memsum.summarizer.modeling_memsum import MemSumModel, Pick
from modeling_memsum.summarizer.pipeline_summarization import SummarizationPipeline
from modeling_memsum.text.sentences import as_sentences
from modeling_memsum.training.collator import MemSumCollator

THRESHOLDS = [twentieths / 20 for twentieths in range(4, 19)]


def validate(pipeline: SummarizationPipeline, rows: Sequence[Row]) -> dict[str, float]:
    """Sets the model's stop thresholds to the best for these rows, and returns the figures that they give."""
    config = pipeline.model.config
    limits = Limits(config.max_sentences)
    results: dict[str, float] = {}
    for focus, reference in (("overview", "syllabus"), ("key-passages", "quoted")):
        if not (labelled := [row for row in rows if row[reference]]):
            continue
        opinions = [Opinion(as_sentences(row["sentences"])) for row in labelled]
        rankings = [extract.picks for extract in pipeline.extract(opinions, focus, limits, 32)]
        cuts = {threshold: [until_stop(ranking, threshold) for ranking in rankings] for threshold in THRESHOLDS}
        quality = _mean_rouge if focus == "overview" else _quotation_f1
        best = config.stop_thresholds[focus] = max(cuts, key=lambda threshold: quality(labelled, cuts[threshold]))
        if focus == "overview":
            results |= figures(labelled, overviews=cuts[best])
        else:
            results |= figures(labelled, key_passages=[until_stop(ranking, 1) for ranking in rankings])
    return results


@torch.no_grad()
def mean_loss(model: MemSumModel, collator: MemSumCollator, rows: Sequence[Row]) -> dict[str, float]:
    """Over the rows that have a summary. Their episodes are not searched for, so only coverage counts."""
    batches = (collator([{**row, "episodes": []}]) for row in rows if row["syllabus"])
    losses = [model(**send_to_device(batch, model.device)).loss.item() for batch in batches]
    return {"loss": fmean(losses)} if losses else {}


def until_stop(ranking: Sequence[Pick], threshold: float) -> list[int]:
    stops = (step for step, pick in enumerate(ranking) if step and pick.stop_probability > threshold)
    return [pick.position for pick in ranking[: next(stops, None)]]


def _mean_rouge(rows: Sequence[Row], picks: Sequence[Sequence[int]]) -> float:
    found = figures(rows, overviews=picks)
    return fmean(found[name] for name in ("rouge1", "rouge2", "rougeL"))


def _quotation_f1(rows: Sequence[Row], picks: Sequence[Sequence[int]]) -> float:
    quoted = [{index for index, _ in row["quoted"]} for row in rows]
    return fmean(2 * len(a.intersection(b)) / (len(a) + len(b)) for a, b in zip(quoted, picks, strict=True))

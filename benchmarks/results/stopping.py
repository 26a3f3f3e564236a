"""Figures 2 and 3 of the paper: ROUGE and length against the stop threshold."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from modeling_memsum.evaluation.figures import HEADINGS, figures
from modeling_memsum.records import Row
from modeling_memsum.summarizer.extraction import Limits
from modeling_memsum.summarizer.pipeline_summarization import SummarizationPipeline
from modeling_memsum.training.validation import until_stop

THRESHOLDS = [step / 20 for step in range(1, 20)]
Sweep = Mapping[float, Mapping[str, float]]


def sweep(summarize: SummarizationPipeline, rows: Sequence[Row], thresholds: Sequence[float]) -> Sweep:
    """The overviews' figures at each threshold. A lower one only ends the same picks sooner, so the model runs once."""
    opinions = [summarize.preprocess({"sentences": row["sentences"]}).opinions[0] for row in rows]
    longest = summarize.extract(opinions, "overview", Limits(stop_threshold=max(thresholds)), batch_size=32)
    return {cut: figures(rows, [until_stop(each.picks, cut) for each in longest]) for cut in sorted(thresholds)}


def plot(results: Sweep, names: Sequence[str], label: str, chosen: float, path: Path) -> None:
    figure = Figure(figsize=(5, 3.4), layout="constrained")
    axes = figure.subplots()
    for name in names:
        axes.plot(list(results), [values[name] for values in results.values()], marker=".", label=HEADINGS[name])
    axes.axvline(chosen, color="grey", linestyle="--", label=f"Default, {chosen:g}")
    axes.set(xlabel="Stop threshold", ylabel=label, xlim=(0, 1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    figure.legend(loc="outside upper center", ncols=4, frameon=False, fontsize="small")
    figure.savefig(path, dpi=110)

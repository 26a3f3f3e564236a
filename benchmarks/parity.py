"""Checks an imported checkpoint against the authors' own code: `python -m benchmarks.parity DATA CHECKOUT...`.

Their trained weights are not needed. Their code writes a random checkpoint, `import_checkpoint` converts it, and both
sides summarize the same opinions with their default settings.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch

from benchmarks.authors import SPECIAL_WORDS, Authors
from modeling_memsum.checkpoint_import import import_checkpoint
from modeling_memsum.evaluation.rows import load_rows
from modeling_memsum.loading import load_summarizer
from modeling_memsum.summarizer.batching import encode, pad_opinions
from modeling_memsum.text.sentences import as_sentences

TOLERANCE = 1e-4


@dataclass
class Agreement:
    """On one opinion. The gaps are the largest over all steps, and over all remaining sentences."""

    score_gap: float
    stop_gap: float
    same_picks: bool
    stopped_early: bool


def roughen(modules: dict[str, torch.nn.Module]) -> None:
    """Makes fresh weights as demanding as trained ones: no two norms alike, sharp attention, long memories."""
    with torch.no_grad():
        for name, weight in (item for module in modules.values() for item in module.named_parameters()):
            if "norm" in name:
                weight.add_(0.3 * torch.randn_like(weight))
            elif "bias_hh" in name:
                forget_gate = weight.chunk(4)[1]
                forget_gate += 3 * torch.rand_like(forget_gate)
            else:
                weight.mul_(2)


def centre_stop(authors: Authors, modules: dict[str, Any], files: tuple[Path, Path], opinion: list[str]) -> None:
    """A random stop never fires. This one holds off at the first step, and then hovers at the threshold."""
    stops = torch.tensor(authors.summarizer(*files).extract([opinion], 1.0, False, 0, False, True, 4)[2][0]).logit()
    stop, middle = modules["extractor"].ln_stop, stops[1:].mean()
    scale = 2 / (middle - stops[0])
    with torch.no_grad():
        stop.weight *= scale
        stop.bias.copy_(scale * (stop.bias - middle) + torch.tensor(0.7).logit())


def compare(authors: Authors, opinions: Sequence[list[str]], words: Sequence[str], rough: bool) -> list[Agreement]:
    modules = authors.modules(len(SPECIAL_WORDS) + len(words))
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        if rough:
            roughen(modules)
            centre_stop(authors, modules, authors.write_checkpoint(folder, words, modules), opinions[0])
        files = authors.write_checkpoint(folder, words, modules)
        import_checkpoint(*files, folder / "imported", authors.origin)
        theirs, ours = authors.summarizer(*files), load_summarizer(folder / "imported", device="cpu")
        results = ours([{"sentences": sentences} for sentences in opinions])
        return [_compare_one(theirs, ours, *pair) for pair in zip(opinions, results, strict=True)]


def _compare_one(theirs: Any, ours: Any, sentences: list[str], result: dict[str, Any]) -> Agreement:
    threshold, most = ours.model.config.stop_thresholds["overview"], ours.model.config.max_sentences
    _, (picks,), (scores,), (stops,) = theirs.extract([sentences], threshold, False, 0, True, True, most)
    # When nothing is left to take, their code takes a sentence again.
    picks = picks[: sum(bool(sentence.strip()) for sentence in sentences)]
    extracted = torch.tensor(
        [[index in picks[:step] for index in range(len(sentences))] for step in range(len(picks) + 1)]
    )
    batch = pad_opinions([encode(ours.tokenizer, as_sentences(sentences))])
    with torch.inference_mode():
        logits, stop_logits = ours.model.network.score(ours.model.network.encode(batch), extracted[None], "overview")
    remaining, steps = (batch["selectable"] & ~extracted).numpy(), len(extracted)
    score_gaps = logits[0].sigmoid().numpy() - np.concatenate(scores)[:steps, : len(sentences)]
    stop_gaps = stop_logits[0].sigmoid().numpy() - stops[:steps]
    ranked = sorted(result["opinions"][0]["sentences"], key=lambda sentence: sentence["rank"])
    return Agreement(
        score_gap=float(np.abs(score_gaps[remaining]).max()),
        stop_gap=float(np.abs(stop_gaps[remaining.any(1)]).max()),
        same_picks=[sentence["position"] for sentence in ranked] == picks,
        stopped_early=len(picks) < min(most, len(sentences)),
    )


def awkward_opinions(sentences: list[str], limit: int) -> list[list[str]]:
    """Cases where the authors' padding and tokenizer show most, made from a supply of ordinary sentences."""
    odd = ["", "Zzxq qqzx.", " ".join(sentences[:12]), "the <pad> of the <eos> court", "Id., at 5."]
    return [
        sentences[:1],
        sentences[:3],
        sentences[:6] + odd + sentences[6:12],
        sentences[: limit - 1],
        sentences[:limit],
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="opinions in sentences, in any form that `memsum evaluate` takes")
    parser.add_argument("checkouts", nargs="+", type=Authors, help="of bauerem/legal_memsum or nianlonggu/MemSum")
    parser.add_argument("--opinions", type=int, default=10, help="how many, beside five awkward ones")
    arguments = parser.parse_args()
    opinions = [row["sentences"] for row in load_rows(arguments.data, "validation", limit=20 * arguments.opinions)]
    supply = [sentence for opinion in opinions for sentence in opinion]
    words = [word for word, _ in Counter(re.findall(r"\w+", " ".join(supply).lower())).most_common(30_000)]
    print("| code | weights | opinions | same picks | ended by the stop | largest score gap | largest stop gap |")
    print("|---" * 7 + "|")
    holds = True
    for authors in arguments.checkouts:
        within = [opinion for opinion in opinions if len(opinion) <= authors.limit][: arguments.opinions]
        for rough in (False, True):
            found = compare(authors, within + awkward_opinions(supply, authors.limit), words, rough)
            same, early = sum(one.same_picks for one in found), sum(one.stopped_early for one in found)
            gaps = max(one.score_gap for one in found), max(one.stop_gap for one in found)
            cells = (
                authors.origin,
                "roughened" if rough else "fresh",
                len(found),
                same,
                early,
                *(f"{gap:.0e}" for gap in gaps),
            )
            print("| " + " | ".join(map(str, cells)) + " |", flush=True)
            holds &= same == len(found) and max(gaps) <= TOLERANCE
    sys.exit(None if holds else "Parity does not hold.")


if __name__ == "__main__":
    main()

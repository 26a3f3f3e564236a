"""Few sentences belong in a summary, so few would pass 0.5. The head's bias is moved to where that cut does best."""

from collections.abc import Sequence

import torch

from modeling_memsum.evaluation.figures import KEY_PASSAGES, figures, has_key_passages
from modeling_memsum.evaluation.rouge import rouge
from modeling_memsum.records import Row
from modeling_memsum.summarizer.extraction import Limits
from modeling_memsum.text.sentences import as_sentences
from modeling_memsum.token_tagger.pipeline import TokenTaggerPipeline, choose

# Shares of the tokens to let through. Even steps of the bias would be too coarse for a model whose scores lie close.
_SHARES = torch.linspace(0.02, 0.6, 30)


def calibrate(pipeline: TokenTaggerPipeline, rows: Sequence[Row]) -> dict[str, float]:
    """Shifts each focus's bias to its best ROUGE on `rows`, and returns the figures there."""
    opinions = [(as_sentences(row["sentences"]), *pipeline.token_logits(row["sentences"])) for row in rows]
    references = [(row["syllabus"], _quoted(row)) for row in rows]

    def picks(focus: int, shift: float, length: int | None = None) -> list[list[int]]:
        return [
            [pick.position for pick in choose(sentences, logits[:, focus] + shift, owners, Limits(length))]
            for sentences, logits, owners in opinions
        ]

    def quality(focus: int, shift: float) -> float:
        return sum(
            sum(rouge([row["sentences"][index] for index in sorted(indices)], reference[focus]))
            for row, indices, reference in zip(rows, picks(focus, shift), references, strict=True)
        )

    def best_shift(focus: int) -> float:
        ranked = torch.cat([logits[:, focus] for _, logits, _ in opinions]).sort(descending=True).values
        # 0 comes first, so that a tie, or a focus with no references, leaves the bias alone.
        candidates = [0.0, *(-ranked[(_SHARES * len(ranked)).long()]).tolist()]
        return max(candidates, key=lambda shift: quality(focus, shift))

    shifts = [best_shift(focus) for focus in range(2)]
    with torch.no_grad():
        pipeline.model.head.bias += torch.tensor(shifts).to(pipeline.model.head.bias)
    return figures(rows, picks(0, shifts[0]), picks(1, shifts[1], KEY_PASSAGES))


def _quoted(row: Row) -> list[str]:
    return [row["sentences"][index] for index, _ in sorted(row["quoted"])] if has_key_passages(row) else []

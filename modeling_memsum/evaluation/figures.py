"""The benchmark's figures, in percent, for a system's picks."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from ..records import Row
from .rouge import bigram_recall, rouge

Picks = Sequence[Sequence[int]]
"""For each row, the indices of the sentences that a system picked, best first."""

HEADINGS = {
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rougeL": "ROUGE-L",
    "holding_recall": "Holding recall",
    "sentences": "Sentences",
    "words": "Words",
    "precision_at_5": "P@5",
    "key_rouge1": "Key ROUGE-1",
    "key_rouge2": "Key ROUGE-2",
    "key_rougeL": "Key ROUGE-L",
}
KEY_PASSAGES = 5
_FEWEST_QUOTED = 3
_SHORTEST_HOLDING = 11
_ROUGE = ("rouge1", "rouge2", "rougeL")


def figures(rows: Sequence[Row], overviews: Picks | None = None, key_passages: Picks | None = None) -> dict[str, float]:
    """The means of `scores`."""
    return {name: fmean(values) for name, values in scores(rows, overviews, key_passages).items()}


def scores(
    rows: Sequence[Row], overviews: Picks | None = None, key_passages: Picks | None = None
) -> dict[str, list[float]]:
    """Each figure for each of the rows that it applies to. A figure that applies to none is left out.

    Overviews give rouge1, rouge2, rougeL, holding_recall, and their length in sentences and words.
    Key passages give precision_at_5, key_rouge1, key_rouge2 and key_rougeL.
    """
    columns = defaultdict(list)
    for score, all_picks in ((_score_overview, overviews), (_score_key_passages, key_passages)):
        for row, picks in zip(rows, all_picks, strict=True) if all_picks is not None else ():
            for name, value in score(row, picks).items():
                columns[name].append(value)
    return {name: columns[name] for name in HEADINGS if name in columns}


def has_key_passages(row: Row) -> bool:
    """Whether the row's key passages are scored. The picks for any other row may be empty."""
    return len(row["quoted"]) >= _FEWEST_QUOTED


def _score_overview(row: Row, picks: Sequence[int]) -> dict[str, float]:
    if not row["syllabus"]:
        return {}
    summary = _in_document_order(row, picks)
    shares = dict(zip(_ROUGE, rouge(summary, row["syllabus"]), strict=True))
    holding = next((sentence for sentence in row["syllabus"] if sentence.startswith("Held")), "")
    if len(holding.split()) >= _SHORTEST_HOLDING:
        shares["holding_recall"] = bigram_recall(summary, [holding])
    return _percent(shares) | {"sentences": len(summary), "words": len(" ".join(summary).split())}


def _score_key_passages(row: Row, picks: Sequence[int]) -> dict[str, float]:
    if not has_key_passages(row):
        return {}
    picks, quoted = picks[:KEY_PASSAGES], [index for index, _ in row["quoted"]]
    overlap = rouge(_in_document_order(row, picks), _in_document_order(row, quoted))
    shares = {f"key_{name}": value for name, value in zip(_ROUGE, overlap, strict=True)}
    return _percent({"precision_at_5": len(set(picks) & set(quoted)) / KEY_PASSAGES} | shares)


def _in_document_order(row: Row, indices: Sequence[int]) -> list[str]:
    return [row["sentences"][index] for index in sorted(set(indices))]


def _percent(shares: dict[str, float]) -> dict[str, float]:
    return {name: 100 * share for name, share in shares.items()}

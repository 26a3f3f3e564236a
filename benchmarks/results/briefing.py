"""The page's tables on the briefs dataset."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from benchmarks.pages import table
from benchmarks.results.tables import interval
from modeling_memsum import load_summarizer
from modeling_memsum.evaluation.briefs import HEADINGS, Answer, Ratios, from_picks, ratios, totals
from modeling_memsum.evaluation.courts import by_kind_of_court
from modeling_memsum.records import Row
from modeling_memsum.summarizer.configuration_memsum import FOCI
from modeling_memsum.summarizer.extraction import Limits
from modeling_memsum.text.sentences import as_sentences
from modeling_memsum.token_tagger.pipeline import choose

FIGURES = {
    "holdings": ("holding_first", "holding_in_three", "position_in_three", "rule_precision_at_3"),
    "roles": ("has_holding", "has_question", "has_facts", "has_history", "has_reason", "no_trap", "words"),
    "voices": ("party_f1", "below_f1", "other_f1", "disposition", "outcome", "practice_area"),
}
BLOCKS = (*FIGURES, "courts")


def blocks(rows: Sequence[Row], answers: Mapping[str, Sequence[Answer]]) -> Iterator[tuple[str, str]]:
    """The last of `answers` is the model's."""
    measured = {system: ratios(rows, given) for system, given in answers.items()}
    for block, figures in FIGURES.items():
        yield block, _comparison(measured, figures)
    yield "courts", _by_court(rows, answers)


def tagger_answers(folder: Path, rows: Sequence[Row]) -> list[Answer]:
    """Reads each opinion once, where asking its pipeline would read it for each length."""
    tagger, answers = load_summarizer(folder), []
    calls = [("overview", Limits()), ("overview", Limits(3)), ("key-passages", Limits(3))]
    for row in rows:
        sentences, (logits, owners) = as_sentences(row["sentences"]), tagger.token_logits(row["sentences"])
        summary, three, keys = (
            [pick.position for pick in choose(sentences, logits[:, FOCI.index(focus)], owners, limits)]
            for focus, limits in calls
        )
        answers.append(from_picks([row], [summary], [keys])[0]._replace(three=three))
    return answers


def _comparison(systems: Mapping[str, Ratios], figures: Sequence[str]) -> str:
    *_, model = systems.values()
    figures = [name for name in figures if name in totals(model)]
    lines = [
        [system, *(_cell(name, found[name]) for name in figures)]
        for system, found in systems.items()
        if found.keys() >= set(figures)
    ]
    lines.append(["opinions", *(f"{len(model[name]):,}" for name in figures)])
    return table(["", *(HEADINGS[name] for name in figures)], lines)


def _by_court(rows: Sequence[Row], answers: Mapping[str, Sequence[Answer]]) -> str:
    kinds, (*_, model) = by_kind_of_court(rows), answers

    def cells(system: str, *figures: str) -> list[str]:
        found = (totals(ratios(rows, answers[system], chosen)) for chosen in kinds.values())
        return [" / ".join(f"{each[name]:.0f}" if name in each else "–" for name in figures) for each in found]

    lines = [[system, *cells(system, "holding_first", "holding_in_three", "rule_precision_at_3")] for system in answers]
    lines.append([f"{model}: disposition / outcome / area", *cells(model, "disposition", "outcome", "practice_area")])
    lines.append([f"{model}: voice F1, party / below / other", *cells(model, "party_f1", "below_f1", "other_f1")])
    lines.append(["opinions", *(f"{len(chosen):,}" for chosen in kinds.values())])
    return table(["", *kinds], lines)


def _cell(figure: str, pairs: list[tuple[float, int]]) -> str:
    value = totals({figure: pairs})[figure]
    if figure == "words":
        return f"{value:.0f}"
    low, high = interval(*zip(*pairs, strict=True))
    return f"{value:.1f} <sub>{low:.0f} to {high:.0f}</sub>"

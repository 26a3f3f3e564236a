"""The words that all views share."""

import sys
from collections.abc import Sequence
from datetime import date

from ...document import Caution, Opinion
from ...text.escaping import printable

FOCI = {"brief": "Brief", "overview": "Overview", "key-passages": "Key passages"}
VOICES = {"party": "A party argues", "below": "The court below", "other": "Another opinion"}
SEPARATE = {
    "concurrence": "concurring",
    "dissent": "dissenting",
    "concurrence-dissent": "concurring in part and dissenting in part",
    "statement": "separate statement",
}
_KINDS = {
    "majority": "Majority opinion",
    "plurality": "Plurality opinion",
    "per-curiam": "Per curiam",
    "concurrence-dissent": "Concurrence in part and dissent in part",
}
_AREAS = {
    "habeas-postconviction": "Habeas and post-conviction",
    "family-juvenile": "Family and juvenile",
    "employment-labor": "Employment and labor",
    "contracts-commercial": "Contracts and commercial",
    "property-land-use": "Property and land use",
    "environment-energy": "Environment and energy",
    "civil-rights-constitutional": "Civil rights and constitutional",
    "benefits-workers-comp": "Benefits and workers’ compensation",
    "business-securities-antitrust": "Business, securities and antitrust",
    "probate-trusts": "Probate and trusts",
    "government-administrative": "Government and administrative",
}
_MONTHS = ("Jan.", "Feb.", "Mar.", "Apr.", "May", "June", "July", "Aug.", "Sept.", "Oct.", "Nov.", "Dec.")


def complain(message: str) -> None:
    print(f"memsum: {printable(message)}", file=sys.stderr)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    *others, last = names or [""]
    return f"{', '.join(others)} and {last}" if others else last


def day(iso_date: str) -> str:
    """As a citation gives it."""
    when = date.fromisoformat(iso_date)
    return f"{_MONTHS[when.month - 1]} {when.day}, {when.year}"


def practice_area(area: str) -> str:
    return _AREAS.get(area, area.replace("-", " ").capitalize())


def outcome(outcome: str, remanded: bool) -> str:
    if outcome == "other":
        return "Remanded" if remanded else "Other; see the disposition"
    if outcome == "mixed":
        return "Mixed or modified" + ", and remanded" * remanded
    return outcome.capitalize() + " and remanded" * remanded


def kind(opinion: Opinion) -> str:
    """In the byline's words where they say more, as "Concurring in the judgment" does."""
    if opinion.stance and " " in opinion.stance:
        return opinion.stance[0].upper() + opinion.stance[1:]
    return _KINDS.get(opinion.kind, opinion.kind.capitalize())


def authorship(opinion: Opinion) -> str:
    """Such as "Okafor, dissenting, joined by Reyes and Lund"."""
    if not opinion.authors:
        return kind(opinion)
    stance = opinion.stance or SEPARATE.get(opinion.kind) or kind(opinion).lower()
    return f"{listed(opinion.authors)}, {stance}" + f", joined by {listed(opinion.joined_by)}" * bool(opinion.joined_by)


def caution_beside(caution: Caution) -> str:
    if caution.kind == "plurality":
        return "Not the opinion of the court: no majority joined this part."
    if caution.kind == "unpublished":
        return "This is in a part of the opinion that is not published."
    verb = "deletes" if caution.kind == "deleted" else "changes" if caution.is_exact else "may change"
    return f"An attached order {verb} this: {caution.text}"


def caution_on_top(caution: Caution) -> str:
    which = "marked" if caution.is_exact else "not all marked, since memsum cannot tell which they are"
    if caution.kind == "plurality":
        marks = "" if caution.spans == () else f" Sentences from the rest are {which}."
        return f"A majority joined only part of the lead opinion.{marks} {caution.text}"
    if caution.kind == "unpublished":
        return f"Only part of this opinion is published. The unpublished sentences are {which}: {caution.text}"
    if caution.spans is None:
        return f"An attached order changes this opinion, and memsum cannot tell which sentences: {caution.text}"
    return "An attached order changes this opinion. Any sentence here that it touches is marked."

"""Costs as lines of the table of targets."""

from collections.abc import Iterator

from benchmarks.speed.measuring import Cost

HEADINGS = ("job", "memsum", "beside", "ratio", "target", "met", "peak MB", "checked")
Lines = Iterator[list[str]]


def duration(cost: Cost) -> str:
    return f"{cost.seconds:.2f} s" if cost.seconds >= 0.1 else f"{1000 * cost.seconds:.1f} ms"


def each(cost: Cost, count: int) -> Cost:
    return cost._replace(seconds=cost.seconds / count)


def faster(job: str, ours: Cost, theirs: Cost, target: float, note: str, holds: bool = True) -> list[str]:
    ratio = theirs.seconds / ours.seconds
    return _line(job, ours, theirs, f"{ratio:.1f}× as fast", f"at least {target}", holds and ratio >= target, note)


def within(job: str, ours: Cost, floor: Cost, target: float, note: str, holds: bool = True) -> list[str]:
    ratio = ours.seconds / floor.seconds
    return _line(job, ours, floor, f"{ratio:.2f}× the time", f"at most {target}", holds and ratio <= target, note)


def _line(job: str, ours: Cost, other: Cost, ratio: str, target: str, met: bool, note: str) -> list[str]:
    memory = f"{ours.megabytes:,.0f} against {other.megabytes:,.0f}"
    return [job, duration(ours), duration(other), ratio, target, _yes(met), memory, note]


def alone(job: str, cost: Cost, target: str, met: bool, note: str) -> list[str]:
    return [job, duration(cost), "", "", target, _yes(met), f"{cost.megabytes:,.0f}", note]


def _yes(met: bool) -> str:
    return "yes" if met else "**no**"

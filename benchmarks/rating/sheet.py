"""Writes a study: the sheet that a rater reads, the form that they fill in, and the key that they must not see."""

import json
import random
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Template

from modeling_memsum import load_summarizer
from modeling_memsum.errors import InputError
from modeling_memsum.evaluation import briefs, systems
from modeling_memsum.records import Row

DIMENSIONS = ("facts", "law", "policy", "concision", "overall")
FORM, KEY = "ratings.csv", "key.json"
_BASELINES = {"lead": systems.lead, "lexrank": systems.lexrank}


def write_study(folder: Path, rows: Sequence[Row], names: Sequence[str], seed: int | None) -> int:
    """Gives the number of cases. Each system is A in half of them."""
    if any(folder.glob("*")):
        raise InputError(f"{folder} is not empty, and may hold ratings. Give a new folder.")
    rows = [row for row in rows if row["syllabus"] or "reference" not in names]
    if not rows:
        raise InputError("No opinion has a `syllabus` to serve as the reference.")
    draw = random.Random(seed)
    sides = draw.sample(draw.sample("AB", 2) * ((len(rows) + 1) // 2), len(rows))
    pairs = zip(*(_summaries(name, rows) for name in names), strict=True)
    cases = [
        {
            "name": row.get("name") or row.get("id") or "",
            "opinion": " ".join(row["sentences"]),
            "summaries": pair if side == "A" else pair[::-1],
        }
        for row, pair, side in zip(rows, pairs, sides, strict=True)
    ]
    template = Template(Path(__file__).with_name("sheet.html").read_text(encoding="utf-8"), autoescape=True)
    form = [["case", *DIMENSIONS], *([str(number), *[""] * len(DIMENSIONS)] for number in range(1, len(rows) + 1))]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sheet.html").write_text(template.render(cases=cases), encoding="utf-8", errors="replace")
    (folder / FORM).write_text("".join(",".join(line) + "\n" for line in form), encoding="utf-8")
    (folder / KEY).write_text(json.dumps({"systems": names, "side_of_first": sides}), encoding="utf-8")
    return len(rows)


def _summaries(name: str, rows: Sequence[Row]) -> list[list[str]]:
    if name == "reference":
        return [row["syllabus"] for row in rows]
    if name in _BASELINES:
        picked = zip(rows, _BASELINES[name](rows).overviews, strict=True)
        return [[row["sentences"][index] for index in sorted(picks)] for row, picks in picked]
    model, _, focus = name.rpartition(":")
    documents = [{"sentences": row["sentences"], "kind": briefs.separate_kind(row)} for row in rows]
    return [result["summary_text"].splitlines() for result in load_summarizer(model or None)(documents, focus=focus)]

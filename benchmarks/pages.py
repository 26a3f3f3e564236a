"""Refreshes the blocks of a docs page that stand between `<!-- name -->` and `<!-- end -->`, and leaves its prose."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
_BLOCK = re.compile(r"<!-- ([a-z-]+) -->\s*(.*?)\s*<!-- end -->", re.DOTALL)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (headings, ["---"] * len(headings), *rows))


def read_blocks(page: str) -> dict[str, str]:
    return dict(_BLOCK.findall((DOCS / page).read_text(encoding="utf-8")))


def read_rows(page: str, block: str) -> list[list[str]]:
    """The cells of the table that is now in that block, less its headings."""
    return [line[2:-2].split(" | ") for line in read_blocks(page)[block].splitlines()[2:]]


def write_page(page: str, blocks: Mapping[str, str], folder: Path) -> None:
    """Writes the docs page into `folder` with these blocks refreshed."""
    text = _BLOCK.sub(
        lambda block: f"<!-- {block[1]} -->\n\n{blocks[block[1]]}\n\n<!-- end -->" if block[1] in blocks else block[0],
        (DOCS / page).read_text(encoding="utf-8"),
    )
    (folder / page).write_text(text, encoding="utf-8")

"""The case is read from fictional captions, in the layouts of many courts."""

from pathlib import Path

import pytest

from modeling_memsum.structure.case import Case, identify_case

PROSE = """Tilda Varnum rented a stall at the county fair, and was turned away at the gate. She relies on
Marsh v. Quill, 12 F.3d 345 (9th Cir. 1993), which was decided on March 3, 1993, in case
No. 92-1234. That opinion is unpublished, and we are not bound by it. We affirm.
"""
VALUES = {"-": None, "yes": True, "no": False}


def captions():
    for entry in Path(__file__).with_name("captions.txt").read_text(encoding="utf-8").split("\n=== ")[2:]:
        heading, _, text = entry.partition("\n")
        layout, *values = heading.split(" | ")
        before, _, after = text.partition("<PROSE>")
        case = Case(*(VALUES.get(value, value) for value in values))
        yield layout, (f"{before}\n\n{PROSE}{after}", len(before) + 2, case)


CAPTIONS = dict(captions())


@pytest.mark.parametrize("layout", CAPTIONS)
def test_a_caption_gives_its_case(layout):
    text, start, case = CAPTIONS[layout]
    assert identify_case(text, start) == case

import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modeling_memsum.app.case import Case
from modeling_memsum.app.items import Item
from modeling_memsum.app.views.full_text import lay_out
from modeling_memsum.document import Part
from modeling_memsum.readers import Source
from tests.readers import fictional

HTML = """<html><body><p>VARNUM v. TOWN OF ESKER</p><p>JUSTICE QUILL delivered the opinion of the Court.</p>
<p>We said in <i>Ash v. Elm</i> that bees are wild.<sup><a href="#fn1">1</a></sup> The ordinance provides:</p>
<blockquote>no livestock shall be kept in the town.</blockquote>
<p>It says nothing of bees. The judgment is reversed.</p>
<div class="footnote" id="fn1">1 See <i>Oak</i>, on swarms.</div></body></html>"""
HEAD = "VARNUM v. TOWN OF ESKER\n\nJUSTICE QUILL delivered the opinion of the Court.\n\n"


def layouts(content):
    (case,) = Case.read(Item("case", content))
    return lay_out(case)


def pieces(paragraphs):
    return [piece for paragraph in paragraphs for run in paragraph.runs for piece in run.pieces]


def words(paragraph):
    return " ".join("".join(piece.text for piece in run.pieces) for run in paragraph.runs)


def everything(layout):
    notes = [paragraph for _, paragraphs in layout.notes for paragraph in paragraphs]
    return [*layout.front, *layout.byline, *layout.body, *layout.back, *notes]


def test_quotations_italics_and_calls_keep_their_form():
    (layout,) = layouts(HTML.encode())
    assert [paragraph.shape for paragraph in layout.body] == ["", "quotation", ""]
    ((note, paragraphs),) = layout.notes
    styled = [piece for piece in pieces([*layout.body, *paragraphs]) if piece.style]
    assert styled == [("Ash v. Elm", "italic", None), ("1", "call", note.start), ("Oak", "italic", None)]
    assert words(paragraphs[0]) == "See Oak, on swarms."


@pytest.mark.parametrize(
    "content", [fictional.TEXT, fictional.as_html().encode(), fictional.as_rtf().encode()], ids=type
)
def test_a_note_stands_under_the_opinion_that_calls_it(content):
    lead, dissent = layouts(content)
    assert [words(paragraphs[0]) for _, paragraphs in lead.notes] == [fictional.NOTE] and not dissent.notes
    assert words(dissent.byline[0]) == "JUSTICE TAMSIN, dissenting."


def test_endnotes_that_each_opinion_numbers_afresh():
    lead, dissent = layouts(
        f"{HEAD}Bees are wild.[1] They swarm in May.[2] The judgment is reversed.\n\nJUSTICE ROE, dissenting.\n\n"
        "Bees are tame.[1] I respectfully dissent.\n\nNOTES\n\n[1] So says Ash.\n\n[2] So says Elm.\n\n[1] So says Oak."
    )
    assert [[words(paragraphs[0]) for _, paragraphs in each.notes] for each in (lead, dissent)] == [
        ["So says Ash.", "So says Elm."],
        ["So says Oak."],
    ]


def test_a_call_may_end_a_byline():
    (layout,) = layouts(HTML.replace("of the Court.", 'of the Court.<sup><a href="#fn1">1</a></sup>').encode())
    assert pieces(layout.byline)[-1][:2] == ("1", "call")


def test_a_note_runs_on_over_a_page():
    text = f"{HEAD}Bees are wild.1 We reverse.\n\n1 They some-\fThat is all.\n\ntimes swarm."
    call, first, second = (text.index(words) for words in ("1 We", "1 They", "times"))
    parts = [Part("call", call, call + 1, "1"), Part("footnote", first, first + 12, "1")]
    source = Source(text, [(call, call + 1)], parts=[*parts, Part("footnote", second, len(text), "1")])
    ((_, paragraphs),) = lay_out(Case(Item("case", text), source))[0].notes
    assert list(map(words, paragraphs)) == ["They sometimes swarm."]


def test_running_heads_go_and_rows_of_numbers_stay():
    pages = [
        f"{HEAD}The owner kept her hives behind the shop and",
        "sold the honey in the town, which",
        "did not care for it. The judgment is reversed.\n\nIt is so ordered.",
        "APPENDIX A\n\n3 54% 94%\n4 44% 91%\n5 53% 88%",
    ]
    (layout,) = layouts("".join(f"Varnum v. Esker, page {n}\n\n{page}\n\f" for n, page in enumerate(pages, 1)))
    lines = list(map(words, everything(layout)))
    assert not any("page" in line for line in lines[1:])
    assert lines[-3:] == ["3 54% 94%", "4 44% 91%", "5 53% 88%"]


def test_sentences_that_came_split_are_shown_as_they_came():
    (layout,) = layouts(["Bees are wild.", "We reverse."])
    assert list(map(words, layout.body)) == ["Bees are wild.", "We reverse."]


BLOCKS = [
    *fictional.PARAGRAPHS,
    *("The town wrote:", "“No hives may stay.”", "II", "APPENDIX", "¶ 2 The café paid.", "Costs 12 34 56", "\f"),
    *("[1] The note runs on.", "and so on to the end.", "ORDER ON REHEARING", "We concur: Roe, J.", "* * *"),
]


@given(st.lists(st.sampled_from(BLOCKS), max_size=14))
def test_no_word_is_lost_or_repeated_and_each_sentence_is_whole(blocks):
    (case,) = Case.read(Item("case", "\n\n".join([*fictional.PARAGRAPHS[:3], *blocks])))
    laid_out, kept = lay_out(case), list(case.source.text)
    for part in (part for part in case.document.parts if part.role == "furniture"):
        kept[part.start : part.end] = " " * (part.end - part.start)
    shown = " ".join(words(paragraph) for layout in laid_out for paragraph in everything(layout))
    assert Counter(re.findall(r"[^\W\d]+", shown)) == Counter(re.findall(r"[^\W\d]+", "".join(kept)))
    for opinion, layout in zip(case.document.opinions, laid_out, strict=True):
        runs = [run for paragraph in layout.body for run in paragraph.runs]
        assert [run.position for run in runs if run.opens] == list(range(len(opinion.sentences)))

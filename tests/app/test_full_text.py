from modeling_memsum.app.views import full_text
from modeling_memsum.document import Document, Opinion, Sentence

PAGE_BREAK = "\n\n——————\n{} Ibid.\n\fAsh v. Elm, page {}\n\n"
TEXT = (
    "A caption.\n\nThe tenant paid"
    + PAGE_BREAK.format(1, 2)
    + "the rent."
    + PAGE_BREAK.format(2, 3)
    + "We reverse."
    + PAGE_BREAK.format(3, 4)
    + "So ordered.\n\nAn appendix."
)


def sentence(text):
    first, *_, last = text.split()
    start = TEXT.index(first)
    return Sentence(text, start, TEXT.index(last, start) + len(last))


def test_only_running_heads_are_left_out_of_the_report():
    opinion = Opinion([sentence("The tenant paid the rent."), sentence("We reverse."), sentence("So ordered.")])
    assert [block.strip() for block in full_text.within_opinion(TEXT, opinion)] == ["1 Ibid.", "2 Ibid.", "3 Ibid."]
    assert full_text.between_opinions(TEXT, Document([opinion])) == [["A caption."], ["An appendix."]]

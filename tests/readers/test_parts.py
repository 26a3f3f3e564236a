"""What markup states reaches `Source.parts`."""

import pytest

from modeling_memsum.readers import read_bytes
from tests.readers.fictional import run, word_file, word_xml


def parts(data):
    source = read_bytes(data if isinstance(data, bytes) else data.encode())
    return [(part.role, source.text[part.start : part.end], part.label) for part in source.parts]


def paragraph(runs, formatting=""):
    return f"<w:p><w:pPr>{formatting}</w:pPr>{runs}</w:p>"


HTML = (
    "<h2>Facts</h2><p>See <i>Ash </i><em>v. Elm</em>.<a class=footnotemark>1</a>"
    "<aside class=footnote data-label=1><p>1 A note.</aside>"
    "<blockquote>Quoted.</blockquote><ul><li>Listed.</ul><table><tr><td>A<td>B</table>"
)
RTF = (
    r"{\rtf1\pard\outlinelevel0 Facts\par\pard See {\i Ash }{\i v. Elm}.{\super\chftn}{\footnote\chftn A note.}\par"
    r"\pard\li720\ri720 Quoted.\par\pard\ls1 Listed.\par\pard\intbl A\cell B\cell\row\pard\par}"
)
DOCX = word_file(
    paragraph(run("Facts"), '<w:pStyle w:val="Mine"/>')
    + paragraph(
        run("See ")
        + run("Ash ", "<w:i/>")
        + run("v. Elm", '<w:rStyle w:val="Case"/>')
        + run(".")
        + '<w:r><w:footnoteReference w:id="7"/></w:r>'
    )
    + paragraph(run("Quoted."), '<w:ind w:left="720" w:right="720"/>')
    + paragraph(run("Listed."), '<w:numPr><w:numId w:val="1"/></w:numPr>')
    + f"<w:tbl><w:tr><w:tc>{paragraph(run('A'))}</w:tc><w:tc>{paragraph(run('B'))}</w:tc></w:tr></w:tbl>",
    {
        "footnotes.xml": word_xml(f'<w:footnote w:id="7">{paragraph(run("A note."))}</w:footnote>'),
        "styles.xml": word_xml(
            '<w:style w:styleId="H"><w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>'
            '<w:style w:styleId="Mine"><w:basedOn w:val="H"/></w:style>'
            '<w:style w:styleId="Case"><w:rPr><w:i/></w:rPr></w:style>'
        ),
    },
)


@pytest.mark.parametrize("data", [HTML, RTF, DOCX], ids=["html", "rtf", "docx"])
def test_each_format_names_the_same_layout(data):
    assert parts(data) == [
        ("heading", "Facts", None),
        ("italic", "Ash v. Elm", None),
        ("call", "1", "1"),
        ("footnote", "1 A note.", "1"),
        ("quotation", "Quoted.", None),
        ("item", "Listed.", None),
        ("table", "A\n\nB", None),
    ]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("Due <span class=star-pagination>*Page 292</span>", [("page", "*Page 292", "292")]),
        ("Due <a class=page-label data-label=xi></a>", [("page", "*xi", "xi")]),
        ("So<sup>[12]</sup>", [("call", "[12]", "12")]),
        (
            "So<a class=footnote href=#fn1>*</a><div class=footnotes>Notes:"
            "<div class=footnote><a class=footnote>*</a> One.</div><div class=footnote>2. Two.</div></div>",
            [
                ("call", "*", "*"),
                ("footnote", "Notes:", None),
                ("footnote", "* One.", "*"),
                ("footnote", "2. Two.", "2"),
            ],
        ),
        ("<div class=num><span class=num>4</span><p>Held.</div>", [("furniture", "4", None)]),
        ("<p class=court>The court held so.<p class=author>By a reporter", []),
        (f"<table><tr><td>{'Long prose. ' * 40}<td>More.</table>", []),
        (f"<blockquote>{'<p>All the prose.' * 200}</blockquote>", []),
    ],
    ids=["star", "empty star", "call", "list of notes", "site's numbers", "common names", "layout table", "indent"],
)
def test_html_parts(markup, expected):
    assert parts("<body>" + markup) == expected


def test_words_automatic_numbers_are_written_out():
    def level(depth, form, text):
        settings = f'<w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/>'
        return f'<w:lvl w:ilvl="{depth}">{settings}</w:lvl>'

    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{level(0, "upperRoman", "%1.")}{level(1, "lowerLetter", "%1.%2")}'
        f'</w:abstractNum><w:abstractNum w:abstractNumId="1">{level(0, "decimal", "¶ %1")}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="1"/></w:num>'
        '<w:num w:numId="3"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>'
    )
    body = "".join(
        paragraph(run("x"), f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>')
        for list_id, depth in [(1, 0), (1, 1), (2, 0), (1, 1), (1, 0), (1, 1), (2, 0), (3, 0), (0, 0)]
    )
    source = read_bytes(word_file(body, {"numbering.xml": word_xml(numbering)}))
    assert source.text.split(" x\n\n") == ["I.", "I.a", "¶ 1", "I.b", "II.", "II.a", "¶ 2", "IX.", "x"]
    assert [part.role for part in source.parts] == ["item"] * 6

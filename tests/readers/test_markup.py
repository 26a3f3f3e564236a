import html
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modeling_memsum.errors import InputError
from modeling_memsum.readers import read_bytes
from modeling_memsum.structure.parsing import parse_document
from tests.readers.fictional import rtf_escape, run, word_xml, zipped


def shown(source):
    """The text with its asides in braces and its paragraph breaks as bars."""
    text = source.text
    for start, end in reversed(source.asides):
        text = f"{text[:start]}{{{text[start:end]}}}{text[end:]}"
    return text.replace("\n\n", "|")


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>One\n  line.<p>Two &amp; <i>th</i>ree.", "One line.|Two & three."),
        ("One<br>line<br><br>Two", "One\nline|Two"),
        ("<script>no()</script><nav>Home</nav><p hidden>No</p><p style='display: none'>No</p>Yes", "Yes"),
        ("It fails.<sup>12</sup> So<a href='#fn2'>[2]</a> on.", "It fails.{12} So{[2]} on."),
        ("The 5<sup>th</sup> lot of 40 m<sup>2</sup>, <sup>1</sup>/2 sold.", "The 5th lot of 40 m2, 1/2 sold."),
        ("due <span class='star-pagination'>*292</span>process", "due {*292}process"),
        ("<p>Held.</p><aside class='footnote'><p>A note.</p></aside>", "Held.|{A note.}"),
        ("<pre>  Kept\n  as is.</pre>", "  Kept\n  as is."),
        ("<font>" * 3000 + "Deep.", "Deep."),
    ],
    ids=lambda value: value[:30],
)
def test_html(markup, expected):
    assert shown(read_bytes(markup.encode(), "a.html")) == expected


@pytest.mark.parametrize(("title", "expected"), [("Ash v. Elm", "Ash v. Elm"), ("Untitled document", None)])
def test_a_page_title_counts_only_if_it_names_a_case(title, expected):
    assert read_bytes(f"<title>{title}</title><p>Text.".encode()).title == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"One\par Two\line three", "One|Two\nthree"),
        (r"caf\'e9 \ldblquote so\rdblquote  \u8212? \{x\}", "café “so” — {x}"),
        (r"\uc2\u233\'65\'65 end", "é end"),
        (r"{\fonttbl{\f1\fcharset204 Arial;}}\f1\'e4\'e0", "да"),
        (r'See {\field{\*\fldinst HYPERLINK "x"}{\fldrslt Ash}}.', "See Ash."),
        (r"It fails.{\super 3}{\footnote A note.} Next.", "It fails.{3} Next.|{A note.}"),
        (r"{\header Page 2}{\info{\author Clerk}}Kept{\v hidden}{\deleted gone}.", "Kept."),
        (r"{\pict\bin3 }}{}Text.", "Text."),
    ],
)
def test_rtf(body, expected):
    assert shown(read_bytes(("{\\rtf1\\ansi " + body + "}").encode())) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"<w:p>{run('Af')}{run('firmed.')}</w:p><w:p/><w:p>{run('Next.')}</w:p>", "Affirmed.|Next."),
        (f"<w:p><w:del>{run('Affirmed')}</w:del><w:ins>{run('Reversed')}</w:ins></w:p>", "Reversed"),
        (f"<w:p>{run('Seen')}{run(' unseen', '<w:vanish/>')}</w:p>", "Seen"),
        (f"<w:p><w:hyperlink>{run('Ash')}</w:hyperlink><w:r><w:instrText>TA</w:instrText></w:r></w:p>", "Ash"),
        (f"<w:tbl><w:tr><w:tc><w:p>{run('A')}</w:p></w:tc><w:tc><w:p>{run('B')}</w:p></w:tc></w:tr></w:tbl>", "A|B"),
        (f"<w:p>{run('A ')}<w:txbxContent><w:p>{run('Box')}</w:p></w:txbxContent>{run('line')}</w:p>", "A line|Box"),
    ],
    ids=["runs", "tracked changes", "hidden", "fields", "table", "text box"],
)
def test_docx(body, expected):
    assert shown(read_bytes(zipped(word_xml(body)))) == expected


def test_docx_never_reads_an_external_entity(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    entity = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    assert read_bytes(zipped(entity + word_xml("<w:p><w:r><w:t>Text &e;</w:t></w:r></w:p>"))).text == "Text"


LEAD = "The tenant paid the rent on time. We therefore reverse the judgment below."
DISSENT = "The lease had ended long before that day. I would affirm the judgment."
CAP_OPINIONS = [{"type": "majority", "text": LEAD}, {"type": "dissent", "text": DISSENT}]
LISTENER_OPINIONS = [{"type": "040dissent", "html": f"<p>{DISSENT}</p>"}, {"type": "020lead", "plain_text": LEAD}]
CAP_HTML = (
    '<section class="casebody"><section class="head-matter"><h4 class="parties">Ash v. Elm</h4>'
    '<p class="headnotes">Rent paid on time bars an eviction.</p></section>'
    f'<article class="opinion" data-type="majority"><p>{LEAD}</p></article>'
    f'<article class="opinion" data-type="dissent"><p>{DISSENT}</p></article></section>'
)


@pytest.mark.parametrize(
    "case",
    [
        CAP_HTML,
        {"name": "Ash v. Elm", "casebody": {"head_matter": "Rent paid bars an eviction.", "opinions": CAP_OPINIONS}},
        {"name": "Ash v. Elm", "casebody": {"data": CAP_HTML}},
        {"cluster": {"case_name": "Ash v. Elm"}, "opinions": LISTENER_OPINIONS},
        {"case_name": "Ash v. Elm", "sub_opinions": [{"type": "010combined", "html": LEAD}, *LISTENER_OPINIONS]},
    ],
    ids=["CAP HTML", "CAP JSON", "CAP bulk", "CourtListener", "CourtListener with a combined text"],
)
def test_a_database_case_keeps_its_name_and_opinions(case):
    source = read_bytes((case if isinstance(case, str) else json.dumps(case)).encode())
    lead, dissent = parse_document(source.text, source.asides).opinions
    assert source.title == "Ash v. Elm"
    assert " ".join(sentence.text for sentence in lead.sentences) == LEAD
    assert (dissent.kind, " ".join(sentence.text for sentence in dissent.sentences)) == ("dissent", DISSENT)


WORDS = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=6)


@given(st.lists(st.lists(WORDS, min_size=1, max_size=4).map(" ".join), min_size=1, max_size=4))
def test_any_words_survive_each_format(paragraphs):
    files = {
        "a.html": "".join(f"<p>{html.escape(p)}</p>" for p in paragraphs).encode("ascii", "xmlcharrefreplace"),
        "a.rtf": ("{\\rtf1 " + "\\par ".join(map(rtf_escape, paragraphs)) + "}").encode(),
        "a.docx": zipped(word_xml("".join(f"<w:p>{run(p)}</w:p>" for p in paragraphs))),
    }
    for name, data in files.items():
        assert read_bytes(data, name).text == "\n\n".join(paragraphs), name


def soup(pieces):
    return st.lists(st.sampled_from(pieces.split("|")), max_size=30).map("".join)


HTML_SOUP = soup(
    "<p>|</p>|<sup>|</sup>|<pre>|</pre>|<br>|<title>|</title>|<nav>|</body>|</html>|<table>|<td>|<!--|-->|&#0;|&amp|<|"
    "<div class=footnote>|</div>|<opinion type=dissent>|</opinion>|<a href=#fn1>|</a>|<p hidden>|1|Word| |\n"
)
RTF_SOUP = soup(
    r"{|}|{\footnote |{\super |\par |\line |\u-10179?|\u55357|\uc0 |\uc-1 |\'e9|\'|\bin2 |\bin-5 |\*|\ansicpg0 |"
    r"\ansicpg65001 |\fcharset128 |\fcharset2 |\f1 |\v |\|1|Word| "
)
KEYS = st.sampled_from(["casebody", "opinions", "sub_opinions", "text", "type", "html", "plain_text", "name", "data"])
JSON_SOUP = st.recursive(
    st.sampled_from([None, 1, "", "Word", "dissent"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("a.html", HTML_SOUP.map(str.encode)),
        ("a.rtf", RTF_SOUP.map(lambda body: ("{\\rtf1 " + body + "}").encode())),
        ("a.json", JSON_SOUP.map(lambda value: json.dumps(value).encode())),
        ("a.txt", st.binary(max_size=40)),
    ],
    ids=["html", "rtf", "json", "bytes"],
)
@given(st.data())
def test_any_input_is_read_or_refused(name, files, data):
    try:
        source = read_bytes(data.draw(files), name)
    except InputError:
        return
    edges = [0, *(edge for span in source.asides for edge in span), len(source.text)]
    assert source.text.strip() and edges == sorted(edges)


@given(st.data())
def test_a_damaged_docx_is_read_whole_or_refused(data):
    file = bytearray(zipped(word_xml(f"<w:p>{run('Affirmed.')}</w:p>")))
    file[data.draw(st.integers(4, len(file) - 1))] = data.draw(st.integers(0, 255))
    try:
        assert read_bytes(bytes(file)).text == "Affirmed."
    except InputError as error:
        assert "Word" in str(error) or "unpacks to over" in str(error)

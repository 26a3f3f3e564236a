import html
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modeling_memsum.errors import InputError
from modeling_memsum.readers import read_bytes
from tests.readers.fictional import rtf_escape, run, word_file, word_xml, zipped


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
        ("<script>no()</script><nav>Home</nav><p hidden>No</p><p style='display: none'>No</p>Yes", "{Home}|Yes"),
        ("It <del>shall not</del> may<span style='text-decoration: line-through'>be</span>", "It {shall not} may{be}"),
        ("a <font face='WP TypographicSymbols'>A</font>favor", "a “favor"),
        ("<div>Menu</div><main><p>The judgment is reversed.</main>Terms", "{Menu}|The judgment is reversed.|{Terms}"),
        ("<div class=banner><nav>Home</nav><p>Reversed.", "{Home}|Reversed."),
        ("<div class=head-matter><p class=parties>A v. B<p>Denied.</div><opinion></opinion>", "{A v. B}|Denied."),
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
        (r"A\chftn{\*\footnote\chftn One.}\par B\chftn{\footnote\chftn Two.}", "A{1}|{1 One.}|B{2}|{2 Two.}"),
        (r"It {\strike shall not }may \striked1 not\striked0  grant", "It {shall not} may {not} grant"),
        (r'{\field{\*\fldinst{SYMBOL 167 \\f "Arial"}}{\fldrslt}} 1983', "§ 1983"),
        (r'{\field{\*\fldinst SYMBOL 39 \\f "WP TypographicSymbols"}{\fldrslt \'27}} 1983', "§ 1983"),
        (r"{\fonttbl{\f1\fcharset2{\*\panose 0}WP TypographicSymbols;}}{\f1 A}So{\f1\'40}", "“So”"),
        (r"{\fonttbl\f0 Arial;\f1\fcharset2 Symbol;}5 {\f1\'b3} 4 {\f1\u-3919\'b1} 1", "5 ≥ 4 ± 1"),
        (r"Mr. {\upr{Dvorak}{\*\ud{Dvo\u345?\u225?k}}} sued", "Mr. Dvořák sued"),
        (r"{\info{\upr{\title A}{\*\ud{\title A}}}}Text", "Text"),
        (r"\deff1{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}}\'e4{\f0\'e4\plain\'e0}", "дäа"),
        (r"\ansicpg1251{\fonttbl{\f1\fcharset0 Arial;}}\f1 caf\'e9", "café"),
        (r"{\header Page 2}{\info{\author Clerk}}Kept{\v hidden}{\deleted gone}.", "Kept."),
        (r"{\pict\bin3 }}{}Text.", "Text."),
    ],
)
def test_rtf(body, expected):
    assert shown(read_bytes(("{\\rtf1\\ansi " + body + "}").encode())) == expected


NOT_STRUCK = '<w:strike w:val="0"/>'
WORDPERFECT = '<w:rFonts w:ascii="WP TypographicSymbols"/>'


def sign(font, code):
    return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'


def field(instruction, result=None):
    step = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    shown = step("separate") + run(result) if result else ""
    return f"{step('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>{shown}{step('end')}"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"<w:p>{run('Af')}{run('firmed.')}</w:p><w:p/><w:p>{run('Next.')}</w:p>", "Affirmed.|Next."),
        (f"<w:p><w:del>{run('Affirmed')}</w:del><w:ins>{run('Reversed')}</w:ins></w:p>", "Reversed"),
        (f"<w:p>{run('Seen')}{run(' unseen', '<w:vanish/>')}</w:p>", "Seen"),
        (f"<w:p><w:hyperlink>{run('Ash')}</w:hyperlink><w:r><w:instrText>TA</w:instrText></w:r></w:p>", "Ash"),
        (f"<w:tbl><w:tr><w:tc><w:p>{run('A')}</w:p></w:tc><w:tc><w:p>{run('B')}</w:p></w:tc></w:tr></w:tbl>", "A|B"),
        (f"<w:p>{run('A ')}<w:txbxContent><w:p>{run('Box')}</w:p></w:txbxContent>{run('line')}</w:p>", "A line|Box"),
        (f"<w:p>{run('It ')}{run('shall not ', '<w:strike/>')}{run('may', NOT_STRUCK)}</w:p>", "It {shall not} may"),
        (f"<w:p>{sign('Arial', '00A7')}{sign('Symbol', 'F0B3')}{sign('WP TypographicSymbols', '0026')}</w:p>", "§≥¶"),
        (f"<w:p>{sign('WP Phonetic', '0041')}{run('=', WORDPERFECT)}</w:p>", "\ufffd’"),
        (f"<w:p><w:fldSimple w:instr='SYMBOL 167'/>{run(' 1983')}</w:p>", "§ 1983"),
        (f"<w:p>{field('SYMBOL 0xA7')}{field('SYMBOL 182', '¶')}{field('PAGEREF a', '4')}</w:p>", "§¶4"),
    ],
    ids=[
        "runs",
        "tracked changes",
        "hidden",
        "fields",
        "table",
        "text box",
        "struck",
        "signs",
        "fonts",
        "simple field",
        "symbol fields",
    ],
)
def test_docx(body, expected):
    assert shown(read_bytes(zipped(word_xml(body)))) == expected


@pytest.mark.parametrize(
    ("name", "chunk"),
    [
        ("a.html", "<p>Under § 12."),
        ("a.txt", "Under § 12."),
        ("a.rtf", r"{\rtf1 Under \'a7 12.}"),
        ("a.mht", "MIME-Version: 1.0\nContent-Type: text/html\n\n<p>Under &sect; 12."),
        ("a.docx", zipped(word_xml(f"<w:p>{run('Under § 12.')}</w:p>"))),
    ],
    ids=lambda value: value if "a." in str(value)[:2] else "",
)
def test_docx_reads_an_embedded_file_in_its_place(name, chunk):
    body = f"<w:p>{run('Before.')}</w:p><w:altChunk id='r1'/><w:p>{run('After.')}</w:p>"
    links = f"<Relationships><Relationship Id='r1' Target='/word/{name}'/></Relationships>"
    file = word_file(body, {"_rels/document.xml.rels": links, name: chunk})
    assert shown(read_bytes(file)) == "Before.|Under § 12.|After."


def test_markdown_loses_its_marks_but_no_numbers():
    text = b"## Opinion\n\n**ORLEN, J.**\n\n7. See *Ash*, at *531.\n\n[1]: Id."
    assert shown(read_bytes(text, "a.md")) == "Opinion|ORLEN, J.|7. See Ash, at *531.|[1]: Id."


def test_docx_never_reads_an_external_entity(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    entity = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    assert read_bytes(zipped(entity + word_xml("<w:p><w:r><w:t>Text &e;</w:t></w:r></w:p>"))).text == "Text"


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
    "<div class=footnote>|</div>|<opinion type=dissent>|</opinion>|<a href=#fn1>|</a>|<p hidden>|"
    "<main>|</main>|<i>|<s>|<span class=star-pagination>|<p class=parties>|1|Word| |\n"
)
RTF_SOUP = soup(
    r"{|}|{\footnote |{\super |\par |\line |\u-10179?|\u55357|\uc0 |\uc-1 |\'e9|\'|\bin2 |\bin-5 |\*|\ansicpg0 |"
    r"\ansicpg65001 |\fcharset128 |\fcharset2 |\f1 |\v |"
    r"{\upr |{\*\ud |{\*\fldinst SYMBOL |{\fldrslt |\chftn |\intbl |\i |\|1|Word| "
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
    assert all(0 <= part.start < part.end <= len(source.text) for part in source.parts)


@given(st.data())
def test_a_damaged_docx_is_read_whole_or_refused(data):
    file = bytearray(zipped(word_xml(f"<w:p>{run('Affirmed.')}</w:p>")))
    file[data.draw(st.integers(4, len(file) - 1))] = data.draw(st.integers(0, 255))
    try:
        assert read_bytes(bytes(file)).text == "Affirmed."
    except InputError as error:
        assert "Word" in str(error) or "unpacks to over" in str(error)

import codecs

import pytest

from modeling_memsum.errors import InputError
from modeling_memsum.readers import limits, read, read_bytes
from tests.readers import fictional
from tests.readers.fictional import run, word_xml, zipped

TEXTS = {"txt": fictional.TEXT, "html": fictional.as_html(), "rtf": fictional.as_rtf()}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def test_every_format_encoding_and_line_end_gives_the_same_summary(summarize):
    files = {"a.docx": fictional.as_docx()} | {
        f"{encoding}-{len(line_end)}.{suffix}": text.replace("\n", line_end).encode(encoding)
        for suffix, text in TEXTS.items()
        for encoding in ENCODINGS
        for line_end in ("\n", "\r\n")
    }
    sources = [read_bytes(data, name) for name, data in files.items()]
    for options in ({}, {"num_sentences": 2}, {"num_sentences": 50}):
        results = summarize([{"text": source.text, "asides": source.asides} for source in sources], **options)
        summaries = {
            name: (result["disposition"], [(o["kind"], o["authors"], o["summary_text"]) for o in result["opinions"]])
            for name, result in zip(files, results, strict=True)
        }
        assert summaries == dict.fromkeys(files, summaries["a.docx"])
    disposition, (lead, dissent) = summaries["a.docx"]
    assert disposition == "The judgment of the Court of Appeals is reversed."
    assert "“a mere privilege”—one that it may withdraw at will.\n" in lead[2]
    assert dissent[:2] == ("dissent", ["Tamsin"])


@pytest.mark.parametrize("data", [fictional.as_docx(), *(TEXTS[s].encode() for s in ("html", "rtf"))], ids=len)
@pytest.mark.parametrize("name", ["", "opinion.doc", "OPINION.TXT"])
def test_a_format_is_known_by_its_content(data, name):
    assert fictional.PROSE[2] in read_bytes(data, name).text.split("\n\n")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", b"", "no text"),
        ("a.txt", codecs.BOM_UTF8 + b" \r\n", "no text"),
        ("a.html", b"<html><body><img src=scan.png>", "no text"),
        ("a.doc", b"\xd0\xcf\x11\xe0" + bytes(99), r"old Word \(.doc\).*save it as .docx"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted.*password"),
        ("a.wpd", b"\xffWPC" + bytes(99), "WordPerfect.*save it as"),
        ("a.bin", bytes(range(256)), "not a PDF"),
        ("a.pdf", b"<html>Access denied</html>", "not really a .pdf"),
        ("a.mhtml", b"MIME-Version: 1.0\r\r<p>=E2", "not really a .mhtml"),
        ("a.docx", fictional.as_docx()[:5000], "damaged"),
        ("a.csv", b"id,text\n1,Affirmed.", "JSON Lines or Parquet"),
        ("a.zip", zipped("Text.", "a.txt"), "unpack it"),
        ("a.rtf", TEXTS["rtf"][:400].encode(), "cut short"),
        ("a.json", b'{"casebody": {"opin', "cut short"),
        ("a.json", b'{"text": "A"}\n{"text": "B"}', "as a .jsonl file"),
        ("a.json", b'{"colour": "blue"}', "neither"),
        ("a.json", b'{"sub_opinions": ["a link"]}', "only links"),
        ("a.json", b'[{"html": "A", "cluster_id": 1}, {"html": "B", "cluster_id": 2}]', "several cases"),
        ("a.json", b'{"html": "Affirmed.", "main_version": "a link"}', "superseded"),
        ("a.tar", bytes(257) + b"ustar" + bytes(250) + b"%PDF-1.7", "tar archive"),
        ("a.txt", b"Page.\f" * (limits.MAX_PAGES + 1), "5,000 pages"),
        ("a.txt", b"I\n" * (limits.MAX_LINES + 1), "1,000,000 lines"),
        ("a.html", b"<b>" * (limits.MAX_DEPTH + 1), "nested over"),
        ("a.html", b"<br>" * (limits.MAX_TAGS + 1), "2,000,000 tags"),
        ("a.rtf", b"{\\rtf1" + b"{}" * limits.MAX_TAGS + b"}", "2,000,000 tags"),
        ("a.docx", zipped(word_xml("<w:p/>" * limits.MAX_TAGS)), "2,000,000 tags"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(name, data, message):
    with pytest.raises(InputError, match=message):
        read_bytes(data, name)


def test_a_stray_nul_does_not_make_a_text_binary():
    assert read_bytes(fictional.TEXT.replace("pier", "pi\0er", 1).encode()).text == fictional.TEXT


def test_input_beyond_each_limit_is_refused(tmp_path):
    with (tmp_path / "large.pdf").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="limit of 200 MB"):
        read(tmp_path / "large.pdf")
    with pytest.raises(InputError, match="limit of 50 MB"):
        read_bytes(b"a" * (limits.MAX_UNPACKED_BYTES + 1))
    with pytest.raises(InputError, match="unpacks to over 50 MB"):
        read_bytes(zipped(word_xml(" " * limits.MAX_UNPACKED_BYTES)))
    with pytest.raises(InputError, match="10,000,000 characters"):
        read_bytes(zipped(word_xml(f"<w:p>{run('a' * 1_000_000)}</w:p>" * 11)))

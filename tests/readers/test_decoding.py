import sys

import pytest

from modeling_memsum.readers.decoding import decode
from tests.readers.fictional import TEXT


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac-roman"])
def test_every_encoding_gives_the_same_text(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


@pytest.mark.parametrize("stray", [b"\x81", b"\x92", b"\xa7", b"\xe9", b"\xff"])
def test_a_stray_byte_in_utf8_costs_one_character(stray):
    text = decode(TEXT.encode() + stray + b" more")
    assert text.startswith(TEXT) and len(text) == len(TEXT + "? more")


def test_text_that_was_encoded_twice_is_mended():
    assert decode("The town’s power under § 12".encode().decode("cp1252").encode()) == "The town’s power under § 12"


@pytest.mark.parametrize("text", ["“CAFÉ”—see §§ 1–2, ¶¶ 3", "“‘JOSÉ’” and Ñuñoa…”", "a\u00a0§\u00a01, 90°½"])
def test_sound_text_is_left_alone(text):
    assert decode(text.encode()) == text


def test_plain_utf8_needs_neither_slow_import(monkeypatch):
    for name in ("chardet", "ftfy"):
        monkeypatch.setitem(sys.modules, name, None)
    assert decode("See §§ 1–2 (“‘void’”).".encode()) == "See §§ 1–2 (“‘void’”)."

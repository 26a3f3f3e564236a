"""Fictional files of kinds that are easy to misread. expected.json names each one's trap and gives the right values."""

import json
import re
from pathlib import Path

import pytest

from modeling_memsum.readers import read_all

FOLDER = Path(__file__).with_name("awkward_files")
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))
ALIKE = {"majority": "opinion", "order": "opinion"}


def plain(title):
    return re.sub(r"\W", "", title.lower())


@pytest.mark.parametrize("name", EXPECTED)
def test_the_file_is_read_rightly(name, summarize):
    wanted = EXPECTED[name]
    documents = [source.parse() for _, source in read_all(FOLDER / name)]
    opinions = documents[0].opinions
    sentences = [sentence.text for opinion in opinions for sentence in opinion.sentences]
    assert len(documents) == wanted.get("documents", 1)
    assert sentences
    assert set(wanted.get("sentences_include", ())) <= set(sentences)
    assert not [mark for mark in wanted.get("sentences_exclude", ()) if mark in " ".join(sentences)]
    if "title" in wanted:
        assert plain(documents[0].title) == plain(wanted["title"])
    if "opinions" in wanted:
        found = [(ALIKE.get(each.kind, each.kind), each.authors) for each in opinions]
        assert found == [(ALIKE.get(each["kind"], each["kind"]), each["authors"]) for each in wanted["opinions"]]
    if "disposition" in wanted:
        disposition = summarize(documents[0])[0]["disposition"]
        assert (disposition is None) == (wanted["disposition"] is None)
        assert f". {wanted['disposition']}" in f". {' '.join(str(disposition).split())}"

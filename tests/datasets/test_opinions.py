import hashlib
import tarfile

import pytest

from dataset_scripts import opinions
from dataset_scripts.docket_entries.scdb import Decision
from dataset_scripts.scanned_volumes import mend
from dataset_scripts.slip_opinions import add_citations
from dataset_scripts.splits import canonical_key, filing_name, split_of
from dataset_scripts.syllabus import read_syllabus
from dataset_scripts.us_reports import Case
from modeling_memsum.readers import Source

RULE = "A ferry that holds itself out to the public must carry every traveller who tenders the fare."
PROTEST = "The Court today turns every man with a rowboat into a servant of the whole county."
FACTS = "The miller came to the landing at noon, and the ferryman would not take him across the river. " * 6

BOUND = f"""::decision_cite:: 250 U.S. 11 (1919)
::decision_name:: Quill v. Tarn Ferry Co.
::SCDB_caseID:: 1918-999
::opinion::
U.S. Supreme CourtQuill v. Tarn Ferry Co., 250 U.S. 11 (1919)
No. 12
Argued March 3, 1919
Decided April 7, 1919

Syllabus

A ferryman turned away a miller who offered the usual price, and the state court denied all relief.

Held: A public ferry may not choose among its passengers.  P.  250 U. S. 12.

9 F. 99, reversed.

The facts are stated in the opinion.

MR. JUSTICE ALDER delivered the opinion of the Court.

{FACTS}

A ferry that holds itself out to the public must carry
Page 250 U. S. 12
every traveller who tenders the fare. [Footnote 1]

The judgment is reversed.

[Footnote 1]

The fare was a nickel.

MR. JUSTICE BIRCH, dissenting.

{PROTEST} I would affirm the judgment.
"""

SCANNED = f"""::decision_cite:: 510 U.S. 22 (1994)
::decision_name:: Vole v. Wren Bridge Authority
::opinion::
OCTOBER TERM, 1993
Syllabus
VOLE v. WREN BRIDGE AUTHORITY
No. 92-999. Argued November 3, 1993-Decided January 9, 1994
Respondent closed its bridge to petitioner's wagons while it let all others pass, and the courts below approved.
Held: A toll bridge has the duties of a ferry. pp.23-24.
9 F.3d 99, reversed.
CEDAR, J., delivered the opinion for a unanimous Court.
Ann Fictive argued the cause for petitioner. *
JUSTICE CEDAR delivered the opinion of the Court.
{FACTS}The question is whether the keeper of a toll bridge may turn
*Briefs of amici curiae were filed for the Fictional Wagoners' League.
23
Opinion of the Court
away a paying wagoner.1 We have said that "{RULE}" Quill v. Tarn Ferry Co., 250 U. S. 11, 12. A bridge is no
1 One Justice feared that the rule "{PROTEST[16:]}" 250 U. S., at 13. That fear has not
24
different in any way that the law can notice, since it too is the only road across the water for many miles, and we
come true in the years since.
25
hold that it has the same duty.
It is so ordered.
"""

SLIP = """::decision_cite:: 15-999
::decision_name:: Yew v. Tunnel Board
::decision_year:: 2016
::opinion_type:: {kind}
::opinion_author:: {author}
::opinion::
SUPREME COURT OF THE UNITED STATES

No. 15–999

[June 6, 2016]

Justice {author}{role}

{text}
"""


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("us-reports")
    texts = {
        "quill": BOUND,
        "vole": SCANNED,
        "yew-a": SLIP.format(
            kind="Dissent", author="Fir", role=", dissenting.", text="A tunnel is not a ferry at all."
        ),
        "yew-b": SLIP.format(kind="Opinion", author="Elm", role=" delivered the opinion of the Court.", text=FACTS),
        "stray": "Notes to self.",
    }
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def corpus(build, sources):
    return build(opinions, sources)


def test_a_bound_case_has_its_syllabus_and_only_its_own_words(corpus):
    row = corpus.row("250 U.S. 11")
    assert (row["name"], row["year"], row["scdb_id"]) == ("Quill v. Tarn Ferry Co.", 1919, "1918-999")
    assert row["syllabus"] == [
        "A ferryman turned away a miller who offered the usual price, and the state court denied all relief.",
        "Held: A public ferry may not choose among its passengers.",
    ]
    assert row["text"] == f"{FACTS.strip()}\n{RULE}\nThe judgment is reversed."
    assert row["paragraph_starts"] == [0, 6, 7]


def test_a_scanned_case_loses_its_counsel_heads_and_footnotes(corpus):
    row = corpus.row("510 U.S. 22")
    assert row["syllabus"][1:] == ["Held: A toll bridge has the duties of a ferry."]
    assert row["sentences"][6] == "The question is whether the keeper of a toll bridge may turn away a paying wagoner."
    assert row["sentences"][-2].startswith("A bridge is no different")
    assert row["sentences"][-2].endswith("many miles, and we hold that it has the same duty.")
    assert mend(SCANNED).notes[-1] == "come true in the years since."


def test_later_cases_label_lead_and_separate_opinions(corpus):
    assert split_of("250 U.S. 11") == split_of("510 U.S. 22") == "train"
    assert corpus.quoted("250 U.S. 11") == {RULE: 1}
    assert corpus.quoted("250 U.S. 11", "separate-opinions") == {PROTEST: 1}


def test_the_files_of_a_recent_case_are_joined(corpus):
    assert (corpus.row("15-999")["kind"], corpus.row("15-999")["text"]) == ("majority", FACTS.strip())
    assert corpus.row("15-999", "separate-opinions")["kind"] == "dissent"


def test_what_is_left_out_is_named(corpus):
    assert corpus.skipped().keys() == {"stray.txt", "15-999"}
    assert "::decision\\_cite::" in (corpus.folder / "README.md").read_text(encoding="utf-8")


def test_an_archive_of_windows_files_gives_the_same_rows(build, corpus, sources, tmp_path):
    with tarfile.open(tmp_path / "volumes.tar.xz", "w:xz") as archive:
        for path in sources.iterdir():
            (tmp_path / path.name).write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode("cp1252"))
            archive.add(tmp_path / path.name, f"data/{path.name}")
    assert build(opinions, tmp_path / "volumes.tar.xz").rows() == corpus.rows()


def test_load_dataset_opens_and_streams_it(corpus, tmp_path):
    from datasets import load_dataset

    assert "250 U.S. 11" in list(load_dataset(str(corpus.folder), cache_dir=str(tmp_path))["train"]["id"])
    stream = load_dataset(str(corpus.folder), "separate-opinions", split="train", streaming=True)
    assert next(iter(stream))["quoted"] == [[0, 1]]


def test_a_syllabus_never_stands_in_for_an_opinion(build, tmp_path):
    (tmp_path / "quill.txt").write_text(BOUND[: BOUND.index("MR. JUSTICE ALDER")], encoding="utf-8")
    (tmp_path / "vole.txt").write_text(SCANNED, encoding="utf-8")
    built = build(opinions, tmp_path)
    assert [row["id"] for row in built.rows()] == ["510 U.S. 22"]
    assert "250 U.S. 11" in built.skipped()


def test_a_split_court_keeps_only_the_lead_opinions_reasons():
    text = (
        "Held: The judgment is affirmed. Pp. 3-9.\n\n9 F.2d 99, affirmed.\n\n"
        "JUSTICE ELM, joined by JUSTICE FIR, concluded that:\n\n1. A tunnel is a road. Pp. 3-5.\n\n"
        "JUSTICE OAK concluded that the case is moot. Pp. 6-9.\n\nELM, J., announced the judgment of the Court."
    )
    assert " ".join(read_syllabus(text, (0, len(text)))) == (
        "Held: The judgment is affirmed. JUSTICE ELM, joined by JUSTICE FIR, concluded that: A tunnel is a road."
    )


def test_the_split_follows_the_published_rule():
    for page in range(1, 200):
        bucket = int(hashlib.sha256(f"split:250 U.S. {page}".encode()).hexdigest(), 16) % 100
        expected = "test" if bucket < 10 else "validation" if bucket < 14 else "train"
        assert split_of(f"250 U. S. {page} (1919)") == expected
    assert split_of("467 U.S. 837") == split_of("No. 19–1392") == "test"
    assert canonical_key("No. 08a332.") == "08A332"
    assert filing_name(["39 S. Ct. 4", "250 U. S. 11"], "cluster 7") == "250 U.S. 11"


def test_a_docket_takes_the_more_held_out_side_of_its_citation():
    case = Case("15-999", "", 2016, None)
    assert case.split == "train"
    add_citations([case], {"2015-999": Decision("2015-999", ["15-999"], "597 U.S. 215", 2015, "Yew", *[None] * 4)})
    assert (case.split, case.scdb_id) == ("test", "2015-999")


def test_a_slip_opinion_replaces_its_text_files_and_brings_a_syllabus(build, sources, tmp_path, monkeypatch):
    note = "NOTE: Where it is feasible, a syllabus will be released.\n\n"
    text = (
        f"{note}Syllabus\n\nYEW v. TUNNEL BOARD\n\nNo. 15–999. Argued March 1, 2016—Decided June 6, 2016\n\n"
        "The Board shut its tunnel to petitioner, who had paid the toll, and the lower courts saw no wrong in it.\n\n"
        "Held: A tunnel must stay open to all. Pp. 2–3.\n\n9 F. 3d 99, reversed.\n\n"
        "ELM, J., delivered the opinion for a unanimous Court.\n\f"
        f"JUSTICE ELM delivered the opinion of the Court.\n\n{FACTS}"
    )
    monkeypatch.setattr("modeling_memsum.readers.read", lambda path: Source(text, [(0, len(note))]))
    (tmp_path / "15-999.pdf").touch()
    row = build(opinions, sources, "--slip-opinions", tmp_path).row("15-999")
    assert (row["name"], row["text"]) == ("Yew v. Tunnel Board", FACTS.strip())
    assert row["syllabus"][0].startswith("The Board shut")
    assert row["syllabus"][1:] == ["Held: A tunnel must stay open to all."]

"""Fictional records of the Caselaw Access Project (CAP) and CourtListener."""

import json

import pytest

from modeling_memsum.errors import InputError
from modeling_memsum.readers import cases_in_bytes, read_bytes

LEAD = "The tenant paid the rent on time. We therefore reverse the judgment below."
DISSENT = "The lease had ended long before that day. I would affirm the judgment."
CAP_OPINIONS = [{"type": "majority", "text": LEAD}, {"type": "dissent", "text": DISSENT}]
LISTENER_OPINIONS = [{"type": "040dissent", "html": f"<p>{DISSENT}</p>"}, {"type": "020lead", "plain_text": LEAD}]
CAP_HTML = (
    '<section class="casebody"><section class="head-matter"><h4 class="parties">Ash<a class="footnotemark">1</a> v. Elm'
    '</h4><p class="headnotes">Rent paid on time bars an eviction.</p></section>'
    f'<article class="opinion" data-type="majority"><p>{LEAD}</p></article>'
    f'<article class="opinion" data-type="dissent"><p>{DISSENT}</p></article></section>'
)
LINK = "https://example.invalid/api/rest/v4/{}/".format


def as_file(case):
    return (case if isinstance(case, str) else json.dumps(case)).encode()


def opinions(case):
    source = read_bytes(as_file(case))
    return [(p.kind, p.authors, source.text[p.start : p.end]) for p in source.parts if p.role == "opinion"]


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
def test_a_case_keeps_its_name_and_opinions(case):
    assert read_bytes(as_file(case)).title == "Ash v. Elm"
    assert opinions(case) == [("majority", (), LEAD), ("dissent", (), DISSENT)]


@pytest.mark.parametrize(
    ("cap", "listener", "kind"),
    [
        ("unanimous", "015unamimous", "majority"),
        ("plurality", "025plurality", "plurality"),
        ("concurrence", "030concurrence", "concurrence"),
        ("concurring-in-part-and-dissenting-in-part", "035concurrenceinpart", "concurrence-dissent"),
        ("rehearing", "070rehearing", "order"),
        ("on-the-merits", "010combined", None),
    ],
)
def test_a_stated_type_and_author_are_passed_on(cap, listener, kind):
    expected = [(kind, ("Orlen",), LEAD)]
    assert opinions({"casebody": {"opinions": [{"type": cap, "author": "Orlen", "text": LEAD}]}}) == expected
    assert opinions({"type": listener, "author": LINK("people/1"), "author_str": "Orlen", "html": LEAD}) == expected
    assert opinions({"author": {"name_last": "Orlen"}, "html": f"<opinion type={cap}>{LEAD}</opinion>"}) == expected


@pytest.mark.parametrize(("flag", "kind"), [(True, "per-curiam"), ("t", "per-curiam"), ("f", "majority")])
def test_per_curiam(flag, kind):
    assert opinions({"type": "020lead", "per_curiam": flag, "html": LEAD}) == [(kind, (), LEAD)]


def test_cap_xml_names_its_head_matter_byline_and_vote():
    source = read_bytes(
        b"<casebody><parties>Ash v. Elm</parties><docketnumber>No. 4</docketnumber><court>High Court</court>"
        b"<summary>A lease.</summary><attorneys>Quist, for Ash.</attorneys><opinion type='majority'>"
        b"<author>ORLEN, J.</author><p>Reversed.</p><judges>All concur.</judges></opinion></casebody>"
    )
    assert [part.role for part in source.parts] == [*["caption"] * 4, "counsel", "opinion", "byline", "vote"]
    assert (source.title, source.case) == ("Ash v. Elm", {"docket": "No. 4", "court": "High Court"})


def test_the_case_comes_from_the_metadata():
    cap = {
        "court": {"name_abbreviation": "Ald."},
        "decision_date": "2031-05-03",
        "docket_number": "31-4",
        "citations": [{"type": "parallel", "cite": "9 P.3d 1"}, {"type": "official", "cite": "58 Ald. 2"}],
        "casebody": {"opinions": CAP_OPINIONS},
    }
    cluster = {
        "docket": {"court": LINK("courts/ald"), "docket_number": "31-4"},
        "date_filed": "2031-05-03",
        "precedential_status": "Unpublished",
        "citations": [
            {"volume": 2031, "reporter": "WL", "page": "1", "type": 7},
            {"volume": 58, "reporter": "Ald.", "page": "2", "type": 2},
        ],
        "sub_opinions": LISTENER_OPINIONS,
    }
    shared = {"date": "2031-05-03", "docket": "31-4", "citation": "58 Ald. 2"}
    assert read_bytes(as_file(cap)).case == shared | {"court": "Ald."}
    assert read_bytes(as_file(cluster)).case == shared | {"court": "ald", "published": False}
    assert "date" not in read_bytes(as_file(cap | {"decision_date": "2031"})).case
    assert "date" not in read_bytes(as_file(cluster | {"date_filed_is_approximate": True})).case


def test_a_superseded_version_is_not_read():
    versions = [{"html": "Affirmed.", "main_version": LINK("opinions/2")}, {"html": "Reversed.", "main_version": None}]
    assert read_bytes(as_file(versions)).text == "Reversed."


def test_missing_pages_and_opinions_are_named():
    page = read_bytes(as_file({"next": LINK("opinions"), "previous": None, "results": LISTENER_OPINIONS}))
    cluster = read_bytes(as_file({"cluster": {"sub_opinions": ["a", "b", "c"]}, "opinions": LISTENER_OPINIONS}))
    assert '"next"' in page.warnings[0] and "2 of the case's 3" in cluster.warnings[0]
    assert not read_bytes(as_file({"next": None, "results": LISTENER_OPINIONS})).warnings


@pytest.mark.parametrize(
    "records",
    [
        [{"html": "A.", "cluster_id": 1}, {"html": "C.", "cluster_id": 2}, {"html": "B.", "cluster_id": 1}],
        [{"html": text, "cluster": LINK(f"clusters/{n}")} for text, n in (("A.", 1), ("B.", 1), ("C.", 2))],
        [{"casebody": {"opinions": [{"text": text}]}} for text in ("A.\nB.", "C.")],
    ],
)
def test_several_cases_give_a_source_each(records):
    for file in (as_file(records), as_file({"results": records})):
        assert [source.text for source in cases_in_bytes(file)] == ["A.\n\nB.", "C."]
        with pytest.raises(InputError, match="several cases"):
            read_bytes(file)


def test_a_case_without_text_is_named_and_holds_up_no_other():
    (source,) = cases_in_bytes(as_file([{"html": "", "cluster_id": 1}, {"html": "A.", "cluster_id": 2}]))
    assert (source.text, source.warnings) == ("A.", ["the file has no text for case 1"])


def test_a_tagged_dissent_needs_no_byline():
    tagged = [
        opinion | {"author_str": name} for opinion, name in zip(LISTENER_OPINIONS, ("Tamsin", "Orlen"), strict=True)
    ]
    document = read_bytes(as_file(tagged)).parse()
    assert [(each.kind, each.authors, " ".join(s.text for s in each.sentences)) for each in document.opinions] == [
        ("majority", ["Orlen"], LEAD),
        ("dissent", ["Tamsin"], DISSENT),
    ]

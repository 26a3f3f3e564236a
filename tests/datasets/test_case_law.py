import bz2
import json
import zipfile

import pytest

from dataset_scripts import caselaw_access_project, courtlistener
from dataset_scripts.splits import split_of

RULE = "A miner who stakes a claim on the ice takes nothing when the river thaws in spring."
FACTS = 'The plaintiff set four stakes marked "A\\B" in the frozen channel.'
BODY = [FACTS, RULE, "The complaint is dismissed."]
HEADNOTE = "Stakes that are set in river ice do not mark the bounds of a placer claim."


def cap_files(page, head_matter, paragraphs):
    html = (
        f'<section class="casebody"><section class="head-matter"><h4 class="parties">ORE v. FLOE.</h4>{head_matter}'
        '</section><article class="opinion" data-type="majority"><p class="author">SPRUCE, District Judge.</p>'
        f"{''.join(f'<p>{paragraph}</p>' for paragraph in paragraphs)}</article></section>"
    )
    record = {
        "id": page,
        "name_abbreviation": "Ore v. Floe",
        "decision_date": f"19{page:02}-05",
        "citations": [{"type": "official", "cite": f"77 Fict. {page}"}],
        "casebody": {"opinions": [{"type": "majority", "text": "\n".join(paragraphs)}]},
    }
    return {f"json/{page:04}-01.json": json.dumps(record), f"html/{page:04}-01.html": html}


def test_a_volume_gives_headnotes_and_quotations(build, tmp_path):
    broken = HEADNOTE.replace("river", '<a class="page-label">*2</a>river')
    head_matter = (
        f'<p class="headnotes">1. Mines and Minerals — Location.</p><p class="headnotes">{broken}</p>'
        '<p class="headnotes">[Ed. Note.—For other cases, see Mines.]</p><p class="attorneys">A. Fictive, for Ore.</p>'
    )
    files = cap_files(1, head_matter, BODY) | cap_files(9, "", [f"We held that “{RULE}” 77 Fict. 1, 2."])
    files |= {"metadata/VolumeMetadata.json": "{}", "json/0020-01.json": '{"id": 2'}
    with zipfile.ZipFile(tmp_path / "77.zip", "w") as volume:
        for name in sorted(files):
            volume.writestr(name, files[name])
    built = build(caselaw_access_project, tmp_path, tmp_path / "77.zip", "--split", "test")
    row = built.row("77 Fict. 1")
    assert (row["name"], row["year"], row["syllabus"], row["sentences"]) == ("Ore v. Floe", 1901, [HEADNOTE], BODY)
    assert built.quoted("77 Fict. 1") == {RULE: 1}
    assert built.skipped()["77.zip/0020-01"] == "files that are not the JSON of a case"
    assert len(built.rows()) == 2


CLUSTERS = [
    {
        "id": 1,
        "case_name": "Ore v. Floe",
        "date_filed": "1901-05-02",
        "syllabus": "",
        "headnotes": f"<p>{HEADNOTE}</p>",
    },
    {"id": 2, "case_name": 'In re "Floe"', "date_filed": "1950-01-09", "syllabus": HEADNOTE, "headnotes": None},
    {"id": 3, "case_name": "Lost v. Found", "date_filed": "1960-01-09", "syllabus": "", "headnotes": ""},
]
OPINIONS = [
    {"id": 12, "type": "040dissent", "plain_text": "The ice was thick enough to hold a claim.", "cluster_id": 1},
    {
        "id": 21,
        "type": "010combined",
        "plain_text": f'{HEADNOTE}\n\nIt is law that "{RULE}" 77 Fict. 1.',
        "cluster_id": 2,
    },
    {"id": 11, "type": "020lead", "plain_text": "\n\n".join(BODY), "cluster_id": 1},
]
CITATIONS = [{"id": 5, "volume": 77, "reporter": "Fict.", "page": "1", "type": 1, "cluster_id": 1}]

# How PostgreSQL's COPY has written a value, under each set of options that the export script has had.
DIALECTS = {
    "escape": lambda value: '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"',
    "doubled": lambda value: '"' + value.replace('"', '""') + '"',
    "backtick": lambda value: f"`{value}`",
}


def check_courtlistener(built):
    first, second = built.row("77 Fict. 1"), built.row("cluster 2")
    assert (first["sentences"], first["syllabus"], first["year"]) == (BODY, [HEADNOTE], 1901)
    assert (second["name"], second["syllabus"]) == ('In re "Floe"', [HEADNOTE])
    assert second["text"].startswith("It is law")
    assert built.quoted("77 Fict. 1") == {RULE: 1}
    assert built.row("77 Fict. 1", "separate-opinions")["kind"] == "dissent"
    assert built.skipped() == {"cluster 3": "clusters whose opinions are in none of the files"}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_bulk_files_are_joined_in_every_dialect(build, tmp_path, dialect):
    for name, records in {"opinion-clusters": CLUSTERS, "opinions": OPINIONS, "citations": CITATIONS}.items():
        rows = [["" if value is None else DIALECTS[dialect](str(value)) for value in row.values()] for row in records]
        text = "".join(",".join(cells) + "\n" for cells in [records[0], *rows])
        (tmp_path / f"{name}-2026-01-31.csv.bz2").write_bytes(bz2.compress(text.encode()))
    check_courtlistener(build(courtlistener, tmp_path, "--split", "train"))


def test_api_objects_are_joined_however_they_were_saved(build, tmp_path):
    cluster = CLUSTERS[0] | {"citations": CITATIONS, "sub_opinions": ["https://example.org/opinions/11/"]}
    (tmp_path / "one.json").write_text(json.dumps({"cluster": cluster, "opinions": OPINIONS[::2]}))
    (tmp_path / "page.json").write_text(json.dumps({"next": None, "results": CLUSTERS[1:]}))
    (tmp_path / "more.jsonl").write_text(json.dumps(OPINIONS[1]) + "\n")
    check_courtlistener(build(courtlistener, tmp_path, "--split", "train"))


def test_a_supreme_court_case_keeps_its_side_in_another_corpus(build, tmp_path):
    citations = [{"volume": 9, "reporter": "S. Ct.", "page": "9"}, {"volume": 467, "reporter": "U.S.", "page": "837"}]
    (tmp_path / "one.json").write_text(json.dumps([CLUSTERS[0] | {"citations": citations}, OPINIONS[2]]))
    assert split_of("9 S. Ct. 9") == "train"
    assert build(courtlistener, tmp_path).row("467 U.S. 837")["split"] == "test"


@pytest.mark.parametrize("form", ["api", "bulk"])
def test_a_superseded_version_is_left_out(build, tmp_path, form):
    shared = {"type": "010combined", "cluster_id": 1}
    versions = [
        {"id": 9, "plain_text": "The judgment is affirmed.", "date_created": "2024-01-02", **shared},
        {"id": 10, "plain_text": "The judgment is reversed.", "date_created": "2024-03-04", **shared},
    ]
    if form == "api":
        (tmp_path / "a.json").write_text(json.dumps([versions[0] | {"main_version": "/opinions/10/"}, versions[1]]))
    else:
        urls = ["http://court.example/1.pdf", "https://court.example/1.pdf"]
        rows = [
            [*versions[0], "download_url"],
            *([*row.values(), url] for row, url in zip(versions, urls, strict=True)),
        ]
        (tmp_path / "opinions.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    built = build(courtlistener, tmp_path)
    assert built.row("cluster 1")["text"] == "The judgment is reversed." and not built.rows("separate-opinions")


def test_a_missing_page_of_results_is_named(build, tmp_path):
    (tmp_path / "1.json").write_text(
        json.dumps({"next": "?cursor=b", "previous": None, "results": OPINIONS[2:]}, indent=1)
    )
    assert "`next` page is in none of the files" in build(courtlistener, tmp_path).skipped()["1.json, line 1"]
    (tmp_path / "2.json").write_text(json.dumps({"next": None, "previous": "?cursor=a", "results": OPINIONS[:1]}))
    assert "1.json, line 1" not in build(courtlistener, tmp_path).skipped()

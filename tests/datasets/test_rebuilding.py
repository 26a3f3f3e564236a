import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from dataset_scripts import corpus, pairs
from dataset_scripts.docket_entries.scdb import read_scdb

PAIR = {"text": "The tenant stayed on, and the owner sued. We affirm.", "summary": "The owner wins."}


@pytest.fixture
def rebuild(tmp_path):
    (tmp_path / "cases.jsonl").write_text(json.dumps(PAIR))
    return lambda split: pairs.main([str(tmp_path / "cases.jsonl"), "--split", split, "-o", str(tmp_path / "d")])


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


@pytest.mark.parametrize("has_list", [True, False])
def test_a_rebuild_removes_only_its_own_files(rebuild, tmp_path, has_list):
    rebuild("train")
    if not has_list:
        (tmp_path / "d/.memsum-build.json").unlink()
    shutil.copytree(tmp_path / "d/default", tmp_path / "d/backup")
    (tmp_path / "d/default/mine-00000.parquet").write_text("Mine.")
    rebuild("test")
    rows = {name for name in contents(tmp_path / "d") if name.endswith(".parquet")}
    assert rows == {"backup/train-00000.parquet", "default/mine-00000.parquet", "default/test-00000.parquet"}


@pytest.mark.parametrize("name", ["README.md", "skipped.csv", "default/test-00000.parquet"])
def test_a_rebuild_replaces_nothing_of_the_users(rebuild, tmp_path, name):
    rebuild("train")
    (tmp_path / "d" / name).write_text("Mine.")
    before = contents(tmp_path / "d")
    with pytest.raises(SystemExit, match=f"{name} is not as a build wrote it"):
        rebuild("test")
    assert contents(tmp_path / "d") == before


def test_a_skipped_csv_does_not_make_a_folder_a_build(rebuild, tmp_path):
    (tmp_path / "d").mkdir()
    (tmp_path / "d/skipped.csv").write_text("Mine.")
    with pytest.raises(SystemExit, match="not an earlier build"):
        rebuild("train")


def test_a_loop_of_links_gets_one_line(rebuild, tmp_path):
    (tmp_path / "d").symlink_to("d")
    with pytest.raises(SystemExit, match="leads nowhere"):
        rebuild("train")


def test_a_pool_on_windows_has_at_most_61_workers(monkeypatch):
    sizes = []
    monkeypatch.setattr(corpus, "cpu_count", lambda: 128)
    monkeypatch.setattr(corpus, "ProcessPoolExecutor", lambda size: sizes.append(size) or ThreadPoolExecutor(1))
    with monkeypatch.context() as windows:
        windows.setattr("sys.platform", "win32")
        assert list(corpus._label_all(str.upper, [("name", "a")])) == [("name", "A")]
    assert sizes == [61]


def test_an_scdb_file_reads_as_pandas_and_r_save_it(tmp_path):
    header = "caseId,docket,usCite,term,caseName,issue,issueArea,decisionDirection,decisionType\n"
    rows = {
        "plain": "80010,8,2,1\n1999-2,7,,1999,C v. D,,,,2",
        "saved": "80010.0,8.0,2.0,1.0\n1999-2,7.0,,1999.0,C v. D,NA,NA,,2",
    }
    for name, text in rows.items():
        (tmp_path / name).write_text(f"{header}1999-1,98-1,,1999,A v. B,{text}\n")
    decisions = read_scdb(str(tmp_path / "saved"))
    assert decisions == read_scdb(str(tmp_path / "plain")) and decisions["1999-1"].issue_area == "Economic Activity"

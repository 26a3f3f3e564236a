import bz2
import gzip
import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modeling_memsum.app.inputs import Inputs
from modeling_memsum.errors import InputError
from modeling_memsum.evaluation.rows import load_rows
from modeling_memsum.records.files import open_bytes, read_records
from modeling_memsum.records.tables import read_table

ROW = {"sentences": ["The café’s lease “ran out” under § 4."], "syllabus": ["It ended."], "quoted": []}
LINES = 2 * (json.dumps(ROW, ensure_ascii=False) + "\r\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("suffix", "pack"), [("", bytes), (".gz", gzip.compress), (".xz", lzma.compress), (".bz2", bz2.compress)]
)
def test_a_file_opens_alike_for_every_command(tmp_path, encoding, suffix, pack):
    path = tmp_path / f"test.jsonl{suffix}"
    path.write_bytes(pack(LINES.encode(encoding)))
    assert load_rows(path) == load_rows(tmp_path) == [ROW, ROW]
    assert [row.value("sentences") for row in read_table(str(path), ["sentences"])] == [ROW["sentences"]] * 2
    assert [item.content for item in Inputs([str(path)]).items(bool, None)] == [ROW["sentences"]] * 2


def test_a_markdown_fence_around_a_table_is_no_row(tmp_path):
    (path := tmp_path / "pasted.csv").write_text('```csv\ntext,summary\n"It ran\n```\nout.",It ended.\n```\n')
    assert [row["text"] for row in read_table(str(path), ["summary"])] == ["It ran\n```\nout."]


def test_a_table_may_show_its_encoding_late(tmp_path):
    text = "docket,summary\n" + f"1,{'plain ' * 200}\n" * 1000 + f"2,{ROW['sentences'][0]}\n"
    (tmp_path / "late.csv").write_bytes(text.encode("cp1252"))
    assert read_table(str(tmp_path / "late.csv"), ["summary"])[-1]["summary"] == ROW["sentences"][0]


def test_a_url_is_read_as_a_path_is(tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(LINES.encode()))
    assert len(read_table((tmp_path / "a.jsonl.gz").as_uri(), ["syllabus"])) == 2
    with pytest.raises(InputError, match="check the URL"):
        read_table((tmp_path / "absent.csv").as_uri(), ["syllabus"])


@given(st.binary(max_size=200), st.sampled_from([b"", b'{"a', b"[{", b"a,b\n", b"PAR1", b"\x1f\x8b\x08", b"\xff\xfe"]))
def test_any_bytes_give_records_or_one_error(tmp_path_factory, data, start):
    path = tmp_path_factory.getbasetemp() / "records"
    path.write_bytes(start + data)
    try:
        with open_bytes(path) as file:
            numbers = [record.number for record in read_records(file, path.name)]
    except InputError as error:
        assert str(error).startswith(str(path))
    else:
        assert numbers == sorted(set(numbers))

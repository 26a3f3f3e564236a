import gzip
import io
import tarfile
import zipfile
from email.message import EmailMessage
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modeling_memsum.errors import InputError
from modeling_memsum.readers import containers, read_all
from tests.readers import fictional

A, B = b"The judgment is affirmed.", b"The judgment is reversed."


def as_zip(*members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in members:
            archive.writestr(name, data)
    return file.getvalue()


def as_tar(*members, mode="w"):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode=mode) as archive:
        for name, data in members:
            member = tarfile.TarInfo(name)
            if isinstance(data, str):
                member.type, member.linkname, data = tarfile.SYMTYPE, data, b""
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return file.getvalue()


def as_mail(*members, body="Please find the opinions attached."):
    message = EmailMessage()
    message["From"] = "clerk@example.invalid"
    message.set_content(body)
    for name, data in members:
        message.add_attachment(data, "application", "octet-stream", filename=name)
    return bytes(message)


PACKERS = {
    "b.zip": as_zip,
    "stored.zip": lambda *members: as_zip(*members, method=zipfile.ZIP_STORED),
    "b.tar": as_tar,
    "b.tgz": lambda *members: as_tar(*members, mode="w:gz"),
    "b.tar.xz": lambda *members: as_tar(*members, mode="w:xz"),
    "b.tar.bz2": lambda *members: as_tar(*members, mode="w:bz2"),
    "misnamed.pdf": as_zip,
    "b.eml": as_mail,
}


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(name, data):
        Path(name).write_bytes(data)
        return {name: str(got) if isinstance(got, InputError) else got.text.encode() for name, got in read_all(name)}

    return run


@pytest.mark.parametrize("name", PACKERS)
def test_a_container_is_read_like_a_folder(read, name):
    clutter = [("__MACOSX/._a.txt", b"\0"), (".DS_Store", b"\0"), ("app.js", b"go()")]
    page = [("p.html", b"<p>" + A), ("p_files/ad.html", b"<p>Buy now.")]
    found = read(
        name, PACKERS[name](("a.txt", A), ("d/b.txt.gz", gzip.compress(B)), ("w", fictional.as_docx()), *clutter, *page)
    )
    assert sorted(found) == [f"{name}/{member}" for member in ("a.txt", "d/b.txt.gz", "p.html", "w")]
    assert (found[f"{name}/a.txt"], found[f"{name}/d/b.txt.gz"]) == (A, B) and b"Harbor" in found[f"{name}/w"]


def test_a_saved_pages_resources_are_passed_over(tmp_path):
    for name in ("p.html", "p_files/frame.html", "p_files/opinion.rtf", "q_files/a.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(A)
    assert [Path(name).name for name, _ in read_all(tmp_path)] == ["p.html", "opinion.rtf", "a.txt"]


def test_a_members_name_is_only_a_label(read, tmp_path):
    found = read("b.tar", as_tar(("../a.txt", A), ("./a.txt", B), ("link", "b.tar")))
    assert (found["b.tar/a.txt"], found["b.tar/a (2).txt"]) == (A, B) and "not an ordinary file" in found["b.tar/link"]
    assert [path.name for path in tmp_path.iterdir()] == ["b.tar"] and not (tmp_path.parent / "a.txt").exists()


def test_an_emails_body_is_read_if_it_is_the_opinion(read):
    assert list(read("m.eml", as_mail(("a.txt", A), body=fictional.TEXT))) == ["m.eml/body.txt", "m.eml/a.txt"]
    assert list(read("m.eml", as_mail(body=fictional.TEXT))) == ["m.eml"]


def test_nesting_has_a_limit(read):
    data = as_mail(("c.tar", as_tar(("d.zip", as_zip(("a.txt", A))))))
    assert read("b.zip", as_zip(("m.eml", data))) == {"b.zip/m.eml/c.tar/d.zip/a.txt": A}
    (error,) = read("a.zip", as_zip(("b.zip", as_zip(("m.eml", data))))).values()
    assert "nested over 4 deep" in error


@pytest.mark.parametrize("name", ["b.zip", "b.tar.xz", "inner.gz"])
def test_expansion_has_a_limit(read, monkeypatch, name):
    monkeypatch.setattr(containers, "MAX_FILE_BYTES", 100_000)
    blank = b" " * 3_000_000
    data = PACKERS[name](("a.txt", blank)) if name in PACKERS else as_zip(("a.txt.gz", gzip.compress(blank)))
    assert all("100 times its size" in error for error in [*read(name, data).values()] or [""])


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("b.zip", as_zip(), "no documents in it"),
        ("b.zip", as_zip(("a.txt", A))[:-30], "damaged"),
        ("b.zip", as_zip(("a.txt", A), method=zipfile.ZIP_STORED).replace(A, B), "damaged"),
        ("b.zip", as_zip(("a.txt", A), method=zipfile.ZIP_BZIP2), "unusual method"),
        ("b.tar", as_tar(("a.txt", A), ("b.txt", B))[:1024], "cut short"),
        ("b.tar", as_tar(("a.txt", A), ("b.txt", B)).replace(b"b.txt", b"c.txt"), "damaged"),
        ("b.tgz", as_tar(("a.txt", A), mode="w:gz")[:-4], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_never_taken_for_the_end(read, name, data, message):
    assert message in [*read(name, data).values()][-1]


@given(st.sampled_from(list(PACKERS)), st.floats(0, 1), st.binary(max_size=8))
def test_a_damaged_container_gives_files_or_errors(name, share, noise):
    data = PACKERS[name](("a.txt", A), ("b.txt", B))
    place = int(share * min(len(data), 2048))
    outcomes = []
    for file in containers.files_in(name, io.BytesIO(data[:place] + noise + data[place + 4 :])):
        try:
            outcomes.append(file.read())
        except InputError as error:
            outcomes.append(error)
    assert outcomes

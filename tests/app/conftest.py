import io
import json
import shutil
import sys
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

from modeling_memsum.app import cli
from tests.readers.fictional import TEXT


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def memsum(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in a folder that holds opinion.txt."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "opinion.txt").write_text(TEXT, encoding="utf-8")

    def run(command, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return Outcome(cli.run(command.split()), *capsys.readouterr())

    return run


@pytest.fixture(scope="session", autouse=True)
def quiet_loading():
    from transformers.utils import logging

    logging.disable_progress_bar()


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("needs chromium")
    with playwright.sync_playwright() as driver:
        playwright.expect.set_options(timeout=30_000)
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    """Only the page under test may be fetched."""
    outside = []
    page = browser.new_page()
    page.route(
        lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"),
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    yield page
    page.close()
    assert not outside

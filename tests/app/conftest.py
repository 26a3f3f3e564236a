import io
import json
import sys
from typing import NamedTuple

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

import re
from pathlib import Path

import pytest

from modeling_memsum.app.cli import run

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_readme_shows_the_real_output(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    assert run(blocks("README.md", "sh")[0].splitlines()[0].partition("memsum ")[2].split()) == 0
    assert capsys.readouterr().out.split() == blocks("README.md", "text")[0].split()


@pytest.mark.parametrize("page", ["README.md", "docs/usage.md", "docs/classification.md"])
def test_the_python_examples_run(page, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(blocks(page, "python")[0], {})
    assert "Criminal Procedure" in capsys.readouterr().out


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

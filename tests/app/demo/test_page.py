"""The page in headless Chromium."""

import csv
import shutil
import threading
from importlib.resources import files
from pathlib import Path

import pytest

from modeling_memsum import SummarizationPipeline
from tests.readers import fictional

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

ROOT = Path(__file__).parents[3]
MARKUP = "</script><img src=x onerror=alert(1)> &amp; ${1 + 1} {{value}} $& @children"
PICKS = ".summary section.majority .pick"


@pytest.fixture
def page(page, demo):
    """Whatever a test does, no script fails, no request is refused, and no other tab opens."""
    faults = []
    page.context.on("page", faults.append)
    page.on("pageerror", faults.append)
    page.on("response", lambda response: response.status == 403 and faults.append(response.url))
    page.goto(demo.local_url)
    page.locator("#run").wait_for()
    yield page
    assert not faults


@pytest.fixture
def report(page):
    return page.frame_locator("#report iframe")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "cafe.docx").write_bytes(fictional.as_docx())
    (tmp_path / "old.wpd").write_bytes(b"\xffWPC")
    shutil.copyfile(ROOT / "examples/fictional-opinion.txt", tmp_path / "search.txt")
    return tmp_path


def choose(page, *paths):
    page.locator("#files input[type=file]").set_input_files(paths)


def drop(page, selector, *paths):
    """As from the desktop: a page that does not take it has the browser open the file."""
    target, session = page.locator(selector), page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    box = None
    # A real drag repeats its events. One alone is lost if the page is still scrolling to its last result.
    for _ in range(100):
        target.scroll_into_view_if_needed()
        before, box = box, target.bounding_box()
        event = {"x": box["x"] + 10, "y": max(box["y"], 0) + 10, "data": data}
        for kind in ("dragEnter", "dragOver"):
            session.send("Input.dispatchDragEvent", event | {"type": kind})
        page.wait_for_timeout(200)
        if box == before == target.bounding_box() and page.locator("body.dragging").count():
            break
    expect(page.locator("body.dragging")).to_be_attached()
    session.send("Input.dispatchDragEvent", event | {"type": "drop"})


def set_length(page, length):
    page.get_by_label("Length").click()
    page.get_by_role("option", name=length, exact=True).click()


def saved(page, label):
    with page.expect_download() as download:
        page.get_by_text(label).click()
    return download.value.suggested_filename, download.value.path().read_text(encoding="utf-8-sig")


def test_the_example_is_the_one_in_the_docs():
    shipped = files("modeling_memsum.app") / "demo/example.txt"
    assert shipped.read_bytes() == (ROOT / "examples/fictional-opinion.txt").read_bytes()


def test_the_example_is_briefed_and_each_focus_explained(page, report):
    expect(page.get_by_label("Brief: the holding")).to_be_checked()
    page.locator("#run").click()
    expect(page.locator("#report")).to_contain_text("try the example")
    page.get_by_label("An example").check()
    expect(report.locator(".source")).to_contain_text("Brief")
    page.get_by_label("Key passages: the points of law").check()
    expect(report.locator(".source")).to_contain_text("Key passages")


def test_many_files_give_one_report_and_a_spreadsheet(page, report, folder):
    drop(page, "h1", *(folder / name for name in ("search.txt", "cafe.docx", "old.wpd")))
    expect(page.locator("#report [role=status]")).to_have_text("2 cases read, 1 not read")
    expect(report.locator(".row.failed")).to_contain_text("WordPerfect")
    name, html = saved(page, "Save the report")
    assert name.lower().endswith("brennick-v-city-of-port-alder-and-1-more.html")
    assert html.count("<article") == 2 and "about:srcdoc" not in html
    sheet, text = saved(page, "Save the spreadsheet")
    assert sheet == name.replace(".html", ".csv")
    assert [row["source"] for row in csv.DictReader(text.splitlines(True))] == ["search.txt", "cafe.docx", "old.wpd"]

    drop(page, "#report iframe", folder / "cafe.docx")
    expect(page.locator("#report [role=status]")).to_have_text("1 case read")
    drop(page, "#run", folder)
    expect(page.locator("#report [role=status]")).to_have_text("2 cases read, 1 not read")


def test_back_never_breaks_the_report(page, report, folder):
    page.evaluate("history.pushState(null, '', '#here')")
    for name in ("search.txt", "cafe.docx"):
        choose(page, folder / name)
        expect(report.locator("article header")).to_contain_text(name)
        report.locator(f"{PICKS} a").last.click()
        expect(report.locator(".text :target")).to_be_attached()
    page.evaluate("history.back()")
    page.wait_for_function("!location.hash")
    expect(report.locator("article header")).to_contain_text("cafe.docx")


def test_a_change_during_a_run_is_not_lost(page, report, monkeypatch):
    started, may_finish, forward = threading.Event(), threading.Event(), SummarizationPipeline._forward

    def held(*args, **options):
        started.set()
        may_finish.wait(60)
        return forward(*args, **options)

    monkeypatch.setattr(SummarizationPipeline, "_forward", held)
    page.get_by_label("An example").check()
    while not started.is_set():
        page.wait_for_timeout(50)
    page.wait_for_function("getComputedStyle(document.body, '::before').content.includes('Summarizing')")
    page.get_by_label("Key passages").check()
    set_length(page, "3 sentences")
    page.locator("#run").click()
    may_finish.set()
    expect(report.locator(".source")).to_contain_text("Key passages")
    expect(report.locator(PICKS)).to_have_count(3)


def test_neither_input_erases_the_other(page, report, folder):
    pasted = fictional.TEXT.replace("a mere privilege", MARKUP)
    page.get_by_label("Pasted text").check()
    page.get_by_label("The opinion").fill(pasted)
    drop(page, "#text", folder / "old.wpd")
    expect(page.locator("#report [role=alert]")).to_contain_text("WordPerfect")
    choose(page, folder / "search.txt")
    expect(report.locator("article header")).to_contain_text("search.txt")

    page.get_by_label("Pasted text").check()
    expect(page.get_by_label("The opinion")).to_have_value(pasted)
    expect(report.locator(".text")).to_contain_text(MARKUP)
    page.get_by_label("The opinion").press("x")
    page.get_by_label("Files", exact=True).check()
    expect(report.locator("article header")).to_contain_text("search.txt")


def test_a_subject_is_looked_for(page, report):
    page.get_by_label("An example").check()
    for subject, answer in (("<drone>", "on “<drone>”"), ("easements", "Nothing on “easements”")):
        page.get_by_label("ask about").fill(subject)
        page.get_by_label("ask about").press("Enter")
        expect(report.locator(".source")).to_contain_text(answer)


@pytest.mark.parametrize("size", [(360, 640), (1100, 500)], ids=["phone", "laptop"])
def test_a_result_or_an_error_comes_into_view(page, folder, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    for name, role in (("old.wpd", "alert"), ("search.txt", "status")):
        page.evaluate("scrollTo(0, 0)")
        choose(page, folder / name)
        expect(page.locator(f"#report [role={role}]")).to_be_in_viewport(ratio=0.9)
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    assert page.locator("#report iframe").bounding_box()["width"] > 0.9 * size[0]


def test_the_stated_limit_is_the_docs_and_is_kept(page, folder):
    limit = "200 documents and 200 MB in all"
    assert limit in (ROOT / "docs/serving.md").read_text(encoding="utf-8")
    expect(page.locator("#files")).to_contain_text(limit)
    with (folder / "huge.pdf").open("wb") as huge:
        huge.truncate(200_000_001)
    drop(page, "h1", folder / "huge.pdf")
    expect(page.locator("#refusal")).to_contain_text(limit)
    (folder / "many.jsonl").write_text(201 * '{"text": "We affirm."}\n')
    choose(page, folder / "many.jsonl")
    expect(page.locator("#report [role=alert]")).to_contain_text(limit)
    expect(page.locator("#refusal")).to_be_hidden()


def test_a_model_that_cannot_brief_is_not_offered_a_brief(monkeypatch):
    gradio = pytest.importorskip("gradio")
    from modeling_memsum.app.demo.page import add_page

    monkeypatch.setattr(SummarizationPipeline, "has_briefer", False)
    monkeypatch.setattr(SummarizationPipeline, "focus", "overview")
    with gradio.Blocks(analytics_enabled=False) as blocks:
        add_page(None)
    (focus,) = (block for block in blocks.blocks.values() if block.elem_id == "focus")
    assert [key for _, key in focus.choices] == ["overview", "key-passages"] and focus.value == "overview"

"""The report and the demo in headless Chromium. Only the page under test may be fetched."""

import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pypdfium2
import pytest

from tests.readers import fictional

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")

DISPOSITION = "The judgment of the Court of Appeals is reversed."
MARKUP = 'The sign read <img src=x onerror="alert(1)"> and </p><script>alert(2)</script> in large letters.'
FILLER = "The harbor master kept a careful record of every boat that came in.\n\n" * 40
TEXT = fictional.TEXT.replace("The question is", f"{MARKUP}\n\n{FILLER}The question is")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        expect.set_options(timeout=30_000)
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    outside = []
    page = browser.new_page()
    page.route(
        lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"),
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    yield page
    page.close()
    assert not outside


@pytest.fixture
def report(memsum, page):
    Path("<b>case.txt").write_text(TEXT, encoding="utf-8")
    assert memsum("summarize <b>case.txt --sentences 99 --output report.html").status == 0
    page.goto(Path("report.html").resolve().as_uri())
    return page


def test_the_report_links_each_pick_to_its_place_and_back(report):
    expect(report.locator("dd").first).to_have_text(DISPOSITION)
    expect(report.locator(".area")).to_contain_text("% likely")
    assert report.locator("mark").all_inner_texts() == report.locator("li").all_inner_texts()
    summary, text = (report.locator(side).bounding_box() for side in (".summary", ".text"))
    assert summary["x"] + summary["width"] <= text["x"] + 1

    expect(report.locator("mark").last).not_to_be_in_viewport()
    report.locator("li a").last.click()
    expect(report.locator("mark").last).to_be_in_viewport()
    report.locator("mark").first.click()
    expect(report.locator("li").first).to_be_in_viewport()


def test_the_report_keeps_markup_as_text_and_fits_a_phone_and_paper(report):
    assert report.locator("script, img, b").count() == 0
    expect(report.locator(".text")).to_contain_text(MARKUP)

    report.set_viewport_size({"width": 360, "height": 700})
    assert report.evaluate("document.documentElement.scrollWidth") == 360

    with pypdfium2.PdfDocument(report.pdf()) as pages:
        printed = " ".join(word for page in pages for word in page.get_textpage().get_text_range().split())
    assert printed.count("I would leave the matter to the voters") == 2 and fictional.NOTE in printed


def test_the_demo_summarizes_text_and_files(page, tmp_path, monkeypatch):
    monkeypatch.setenv("GRADIO_TEMP_DIR", str(tmp_path / "uploads"))
    pytest.importorskip("gradio")
    from modeling_memsum.app.demo import serve

    (tmp_path / "case.docx").write_bytes(fictional.as_docx())
    (tmp_path / "old.wpd").write_bytes(b"\xffWPC")
    demo = serve(prevent_thread_lock=True, quiet=True)
    try:
        assert demo.local_url.startswith("http://127.0.0.1:") and not demo.analytics_enabled
        assert list(demo.get_api_info()["named_endpoints"]) == ["/summarize"]
        page.goto(demo.local_url)
        report, button = page.frame_locator("#report iframe"), page.get_by_role("button", name="Summarize")
        button.click()
        expect(page.locator("#report")).to_contain_text("paste an opinion first")

        page.locator("#file input[type=file]").set_input_files(tmp_path / "old.wpd")
        expect(page.locator("#report")).to_contain_text("WordPerfect")

        page.get_by_label("Or paste an opinion").fill(TEXT)
        page.get_by_label("Key passages").check()
        page.get_by_label("Length").click()
        page.get_by_role("option", name="3 sentences").click()
        button.click()
        expect(report.locator(".summary .majority li")).to_have_count(3)
        expect(page.locator("#file")).not_to_contain_text("old")
        expect(report.locator(".source")).to_contain_text("Key passages")
        expect(report.locator(".text")).to_contain_text(MARKUP)
        report.locator("li a").last.click()
        expect(report.locator("mark").last).to_be_in_viewport()

        page.locator("#file input[type=file]").set_input_files(tmp_path / "case.docx")
        expect(report.locator("header")).to_contain_text("case.docx")
        expect(report.locator("dd").first).to_have_text(DISPOSITION)
        with page.expect_download() as saved:
            page.get_by_text("Save this report").click()
        assert DISPOSITION in saved.value.path().read_text(encoding="utf-8")
    finally:
        demo.close()

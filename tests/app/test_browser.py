"""The report in headless Chromium."""

from pathlib import Path

import pypdfium2
import pytest

from tests.readers import fictional

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = 'The sign read <img src=x onerror="alert(1)"> and </p><script>alert(2)</script> in large letters.'
FILLER = "The harbor master kept a careful record of every boat that came in.\n\n" * 40
TEXT = fictional.TEXT.replace("The question is", f"{MARKUP}\n\n{FILLER}The question is").replace(
    "JUSTICE TAMSIN", "\fJUSTICE TAMSIN"
)
LAST = "I would leave the matter to the voters of Wexley."


@pytest.fixture
def report(memsum, page):
    Path("<b>case.txt").write_text(TEXT, encoding="utf-8")
    assert memsum("summarize <b>case.txt --focus overview --sentences 99 --output report.html").status == 0
    page.goto(Path("report.html").resolve().as_uri())
    return page


@pytest.fixture
def docket(memsum):
    """A report of two cases and a failure, in which the failure was written last."""
    Path("second.txt").write_text(TEXT.replace("WEXLEY", "ULVERTON"), encoding="utf-8")
    Path("old.wpd").write_bytes(b"\xffWPC")
    assert memsum("summarize opinion.txt second.txt old.wpd --output docket.html").status == 1
    return Path("docket.html").resolve().as_uri()


def test_each_pick_links_to_its_place_and_back(report):
    summary, text = (report.locator(side).bounding_box() for side in (".summary", ".text"))
    assert summary["x"] + summary["width"] <= text["x"] + 1
    expect(report.locator("#cases")).to_be_hidden()

    expect(report.locator("mark").last).not_to_be_in_viewport()
    report.locator(".pick a").last.click()
    expect(report.locator("mark").last).to_be_in_viewport()
    expect(report.locator("a.page").last).to_have_text("PDF p. 2")
    report.locator("mark").first.click()
    expect(report.locator("section .pick").first).to_be_in_viewport()


def test_choosing_an_opinion_moves_both_columns(report):
    report.locator("nav a", has_text="Tamsin").click()
    for side in (".summary", ".text"):
        expect(report.locator(f"{side} .dissent h2")).to_be_in_viewport()


def test_a_call_links_to_its_note_and_back(report):
    report.locator("sup a").click()
    expect(report.locator(".note:target")).to_contain_text(fictional.NOTE)
    report.locator(".note a").click()
    expect(report.locator("sup a:target")).to_be_in_viewport()


def test_a_pick_can_be_selected_or_copied_with_its_citation(report):
    pick = report.locator(".pick").last
    pick.scroll_into_view_if_needed()
    box = pick.locator(".words").bounding_box()
    report.mouse.move(box["x"] + 1, box["y"] + 8)
    report.mouse.down()
    report.mouse.move(box["x"] + 150, box["y"] + 8)
    report.mouse.up()
    assert report.evaluate("getSelection().toString()").startswith("I would leave")

    report.context.grant_permissions(["clipboard-read"])
    pick.get_by_role("button", name="Copy").click()
    copied = f"“{LAST}” Harbor Café, Inc. v. Town of Wexley, PDF p. 2 (Tamsin, J., dissenting)."
    assert report.evaluate("navigator.clipboard.readText()") == copied


def test_markup_stays_text_and_the_report_fits_a_phone_and_paper(report):
    assert report.locator("body :is(script, img), .source b").count() == 0
    expect(report.locator(".text")).to_contain_text(MARKUP)

    report.set_viewport_size({"width": 360, "height": 700})
    assert report.evaluate("document.documentElement.scrollWidth") == 360

    with pypdfium2.PdfDocument(report.pdf()) as pages:
        printed = " ".join(word for page in pages for word in page.get_textpage().get_text_range().split())
    assert printed.count(LAST) == 2 and fictional.NOTE in printed


@pytest.mark.parametrize("has_scripts", [True, False])
def test_many_cases_open_with_a_list_that_names_the_failures(browser, docket, has_scripts):
    with browser.new_context(java_script_enabled=has_scripts) as context:
        page = context.new_page()
        page.goto(docket)
        rows = sorted(page.locator(".row").all(), key=lambda row: row.bounding_box()["y"])
        assert len(rows) == 3 and "old.wpd" in rows[0].inner_text() and "WordPerfect" in rows[0].inner_text()
        expect(page.locator("article:visible")).to_have_count(0)

        page.get_by_role("link", name="ULVERTON").click()
        expect(page.locator("article:visible h1")).to_contain_text("ULVERTON")
        expect(page.locator(".citation:visible")).to_have_count(
            0 if has_scripts else page.locator(".pick:visible").count()
        )
        page.locator(".pick a:visible").last.click()
        expect(page.locator("mark:target")).to_be_in_viewport()
        page.locator(".back:visible").click()
        expect(rows[0]).to_be_in_viewport()


def test_the_list_finds_a_case_by_any_of_its_words(page, docket):
    page.goto(docket)
    page.get_by_label("Find a case").fill("Harbor  MASTER")
    expect(page.locator(".row:visible")).to_have_count(1)
    expect(page.locator(".row:visible")).to_contain_text("ULVERTON")

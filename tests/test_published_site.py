"""The committed reports, in headless Chromium with the network blocked."""

import os
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import sync_playwright

from fakenews_lab.parameters.studies import PAPERS, STUDIES
from fakenews_lab.reporting.index import write_index
from tests.support import ROOT, Results

SITE = ROOT / "reports" / "published"
CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser):
    """Opens a page on a phone's screen, and afterwards checks what happened meanwhile."""
    context = browser.new_context(viewport={"width": 390, "height": 844}, offline=True)
    page, requests, complaints = context.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)

    def open_page(name):
        page.goto((SITE / f"{name}.html").as_uri())
        return page

    yield open_page
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert complaints == []
    context.close()


def page_overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


@pytest.mark.parametrize("name", ["index", *STUDIES])
def test_a_page_stands_alone_and_fits_a_phone(visit, name):
    page = visit(name)
    assert page_overflow(page) <= 0
    assert page.evaluate("[...document.images].every(i => i.alt.length > 20 && i.naturalWidth)")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(element => element.id)")
    assert len(ids) == len(set(ids))
    links = page.evaluate("[...document.links].map(link => link.href)")
    assert len(links) > 5
    for link in map(urlsplit, links):
        if link.scheme == "file":
            assert Path(url2pathname(link.path)).resolve().is_relative_to(SITE)
            assert Path(url2pathname(link.path)).is_file()
            assert not link.fragment or link.fragment in ids or unquote(link.fragment) in ids
    assert page.locator("pre.output").count() == 0
    assert "failed: " not in page.inner_text("main")


@pytest.mark.parametrize("name", STUDIES)
def test_the_code_is_one_click_away_and_runs_left_to_right(visit, name):
    page = visit(name)
    assert page.locator("figure img").count() > 0
    code, shown = page.locator(".code pre"), page.locator(".code pre:visible")
    assert shown.count() == 0
    page.click("#code-toggle")
    assert shown.count() == code.count() > 5
    assert page_overflow(page) <= 0
    assert code.evaluate_all("all => all.every(pre => getComputedStyle(pre).direction == 'ltr')")
    page.click("#code-toggle")
    assert shown.count() == 0


@pytest.mark.parametrize("name", PAPERS)
def test_a_report_opens_with_its_conclusions(visit, name):
    conclusions, page = Results(SITE / name).summary["conclusions"], visit(name)
    assert 3 <= len(conclusions) <= 5
    shown = page.locator(".conclusions .statement")
    assert shown.all_inner_texts() == [conclusion["statement"] for conclusion in conclusions]
    assert shown.first.bounding_box()["y"] < page.viewport_size["height"]
    assert "authors were not contacted" in page.locator(".overview").inner_text()


def test_the_site_is_small_and_rests_on_real_data():
    assert sum(path.stat().st_size for path in SITE.rglob("*") if path.is_file()) < 15 * 10**6
    statuses = {d["status"] for study in STUDIES for d in Results(SITE / study).summary["datasets"]}
    assert "generated" not in statuses


def test_the_stored_summaries_still_give_the_stored_index(tmp_path):
    copy = shutil.copytree(SITE, tmp_path / "site")
    assert write_index(copy, {}) == []
    assert (copy / "index.html").read_text("utf-8") == (SITE / "index.html").read_text("utf-8")

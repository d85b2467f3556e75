from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import lxml.html
import nbformat
import pytest

from stylo_utils.book.execute import run_cells
from stylo_utils.paths import PROJECT

pytestmark = pytest.mark.browser

HTML = PROJECT / "_build" / "html"
SOURCES = [*PROJECT.glob("notebooks/*.ipynb"), *PROJECT.glob("book/**/*.md")]
PAGES = sorted(path.relative_to(PROJECT).with_suffix(".html").as_posix() for path in SOURCES)
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")


def faults_of(tab, path):
    """What is wrong with a page on a desktop in the light, and on a phone in the dark."""
    found = []
    listeners = {
        "console": lambda line: line.type == "error" and found.append(f"console: {line.text}"),
        "pageerror": lambda error: found.append(f"script: {error}"),
        "requestfailed": lambda request: found.append(f"request: {request.url}"),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size(DESKTOP)
    tab.goto(path.as_uri())
    for size, theme in (DESKTOP, "light"), (PHONE, "dark"):
        tab.set_viewport_size(size)
        found += tab.evaluate(FAULTS, theme)
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    links = set(tab.evaluate("[...document.querySelectorAll('a[href]')].map(a => a.href)"))
    return found + [f"link: {link}" for link in links if broken(link)]


def broken(link):
    address = urlsplit(link)
    if address.scheme != "file":
        return False
    target = Path(url2pathname(address.path))
    return not target.is_file() or bool(
        address.fragment and unquote(address.fragment) not in anchors(target)
    )


@cache
def anchors(path):
    return set(lxml.html.fromstring(path.read_bytes()).xpath("//@id"))


@pytest.mark.parametrize("page", PAGES)
def test_a_page_has_no_faults(tab, page):
    assert faults_of(tab, HTML / page) == []
    if page.startswith("notebooks/"):
        assert tab.locator(".corpus-notice").count()
        assert tab.locator(f"a[href='{Path(page).stem}.ipynb']").count() == 1


def test_each_kind_of_fault_is_noticed(tab, tmp_path):
    pixel = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>"
    (tmp_path / "bad.html").write_text(
        '<article><img src="gone.png"><a href="#nowhere">here</a><p>Take $x^2$ and</p>'
        f'<div class="cell_output"><img src="{pixel}" alt="A figure that the dark shows through">'
        '<p style="color: #eee; background: #fff">pale</p>'
        '</div><p style="width: 900px">wide</p><script>console.error("a"); b()</script></article>'
    )
    kinds = {fault.partition(":")[0] for fault in faults_of(tab, tmp_path / "bad.html")}
    assert kinds == {
        "console", "script", "request", "link", "image", "alt", "raw", "sideways", "transparent",
        "faint",
    }  # fmt: skip


def test_the_menu_leads_to_a_chapter_on_a_phone(tab):
    tab.set_viewport_size(PHONE)
    tab.goto((HTML / "book/index.html").as_uri())
    tab.locator(".primary-toggle:visible").click()
    tab.get_by_role("link", name="2. Word graphs").click(timeout=5000)
    tab.wait_for_url("**/02-word-graphs.html")


def test_a_solution_unfolds_with_its_output(tab):
    tab.set_viewport_size(DESKTOP)
    tab.goto((HTML / "notebooks/05-representations.html").as_uri())
    solution = tab.locator("details.solution").first
    output = solution.locator(".cell_output")
    assert not output.is_visible()
    solution.locator("summary").click()
    assert "0.625" in output.inner_text() and output.is_visible()


def test_a_downloaded_notebook_has_its_figures_and_runs_in_an_empty_folder(tab, tmp_path):
    tab.set_viewport_size(DESKTOP)
    tab.goto((HTML / "notebooks/02-word-graphs.html").as_uri())
    with tab.expect_download() as download:
        tab.locator(".btn-download-source-button").click()
    notebook = nbformat.read(download.value.path(), 4)
    written = nbformat.read(PROJECT / "notebooks/02-word-graphs.ipynb", 4)
    assert [cell.source for cell in notebook.cells] == [cell.source for cell in written.cells]
    figures = str(notebook).count("'image/png'")
    run_cells(notebook, resources={"metadata": {"path": tmp_path}})
    assert str(notebook).count("'image/png'") == figures > 0


def test_search_finds_icpm(tab):
    tab.goto((HTML / "search.html").as_uri() + "?q=ICPM")
    result = tab.locator("#search-results a[href*='05-representations']").first
    assert "Representations" in result.inner_text()


def test_every_control_of_the_explorable_figures_redraws_its_figure(tab):
    tab.goto((HTML / "book/explore.html").as_uri())
    figures = tab.locator(".explore").all()
    assert len(figures) == 3
    for figure in figures:
        controls = figure.locator("select, input").all()
        assert len(controls) >= 2
        for control in controls:
            before = figure.locator("svg").inner_html()
            control.press("ArrowDown")
            after = figure.locator("svg").inner_html()
            assert after != before
            assert "NaN" not in after

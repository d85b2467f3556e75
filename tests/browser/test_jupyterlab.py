"""The notebooks that a reader gets, in JupyterLab with no extension. These need no built book."""

import json
import os
import re
import secrets
import subprocess
import sys
import time

import pytest

from stylo_utils.cli.main import main
from stylo_utils.evaluate import recorded

pytestmark = pytest.mark.browser

RAW = r":::|\{glue|data-number|</?(details|summary|span)|\*\*\w|\\[a-z]+\{"


@pytest.fixture(scope="module")
def open_in_lab(browser, tmp_path_factory):
    root, home = tmp_path_factory.mktemp("reader"), tmp_path_factory.mktemp("jupyter")
    assert main(["init", str(root / "init")]) == main(["teach", str(root / "course"), "5"]) == 0
    settings = home / "lab/user-settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
    settings.parent.mkdir(parents=True)
    settings.write_text('{"windowingMode": "none"}')  # draw the cells that are off screen too
    token = secrets.token_hex()
    folders = {f"JUPYTER_{name}_DIR": str(home) for name in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "jupyterlab", "--core-mode", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    server = subprocess.Popen(
        command, cwd=root, env=os.environ | folders | {"JUPYTER_TOKEN": token}
    )
    tab = browser.new_page(viewport={"width": 1280, "height": 900})
    tab.set_default_timeout(120_000)

    def open_notebook(path):
        address = json.loads(next(home.glob("jpserver-*.json")).read_text())["url"]
        tab.goto(f"{address}lab/tree/{path}?reset&token={token}")
        notebook = tab.locator(".jp-Notebook:visible")
        notebook.locator(".jp-RenderedMarkdown summary").last.wait_for()
        notebook.locator("h2", has_text="Check yourself").wait_for()
        return notebook

    try:
        while not any(home.glob("jpserver-*-open.html")):
            assert server.poll() is None, "JupyterLab did not start"
            time.sleep(0.2)
        yield open_notebook
    finally:
        tab.close()
        server.terminate()
        server.wait()


def prose_of(notebook):
    return " ".join(" ".join(notebook.locator(".jp-RenderedMarkdown").all_inner_texts()).split())


def test_a_copied_chapter_shows_its_numbers_and_folds_its_solutions(open_in_lab):
    notebook = open_in_lab("init/02-word-graphs.ipynb")
    prose = prose_of(notebook)
    auc = recorded("graph/kinds").groupby("method").auc.mean()
    assert f"between {auc.min():.2f} and {auc.max():.2f}" in prose
    assert not re.search(RAW, prose)
    solution = notebook.locator("details", has_text="link_counts").first
    assert "Exercise 1. " in prose and "link_counts" not in notebook.inner_text()
    solution.locator("summary").click()
    assert "link_counts" in solution.locator("pre").inner_text()


def test_a_student_copy_reads_right_and_its_check_says_what_to_run_first(open_in_lab):
    notebook = open_in_lab("course/release/05-representations/05-representations.ipynb")
    prose = prose_of(notebook)
    models = recorded("graph/models").query("method == 'graph + ICPM'")
    assert f"The mean over all 50, though, is {models.specificity.mean():.2f}," in prose
    assert not re.search(RAW, prose) and "Solution" not in prose
    notebook.page.get_by_text(re.compile(r"\| Idle")).wait_for()
    cell = notebook.locator(".jp-CodeCell", has_text='check("icpm-by-hand")')
    cell.locator(".jp-InputPrompt").click()
    notebook.page.keyboard.press("Control+Enter")
    cell.get_by_text("Run All Above Selected Cell").wait_for()

"""The built book in a real browser: `pytest -m browser tests/browser`, after `stylo book`."""

import shutil

import pytest


@pytest.fixture(scope="session")
def tab():
    from playwright.sync_api import sync_playwright

    program = shutil.which("google-chrome") or shutil.which("chromium")
    assert program, "neither chromium nor google-chrome is on the PATH"
    with sync_playwright() as playwright:
        no_lookups = "--host-resolver-rules=MAP * ~NOTFOUND"
        browser = playwright.chromium.launch(executable_path=program, args=[no_lookups])
        yield browser.new_context(offline=True, reduced_motion="reduce").new_page()
        browser.close()

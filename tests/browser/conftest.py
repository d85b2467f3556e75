"""The built book in a real browser: `pytest -m browser tests/browser`, after `stylo book`."""

import shutil

import pytest


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("google-chrome") or shutil.which("chromium")
    assert program, "neither chromium nor google-chrome is on the PATH"
    with sync_playwright() as playwright:
        no_lookups = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=program, args=[no_lookups])
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def tab(browser):
    return browser.new_context(offline=True, reduced_motion="reduce").new_page()

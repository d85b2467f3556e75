"""The built book in a real browser: `pytest -m browser tests/browser`, after `stylo book`."""

import shutil

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: opens the built book; runs only with -m browser")


def pytest_collection_modifyitems(config, items):
    if "browser" not in config.option.markexpr:
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("browser")])
        items[:] = [item for item in items if not item.get_closest_marker("browser")]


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

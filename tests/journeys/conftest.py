"""Journeys drive a real browser against a real server and its worker."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.battlescribe.marsh import ARMOURY, SYSTEM, WARDENS, reavers
from tests.battlescribe.steps import file_name, xml
from tests.conftest import SAMPLE_PACK
from tests.site import serving

MAC_CHROMIUM = Path("/Applications/Chromium.app/Contents/MacOS/Chromium")
PATIENCE = 30_000

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    imported = tmp_path_factory.mktemp("fens")
    for file in (SYSTEM, ARMOURY, WARDENS, reavers(30)):
        (imported / file_name(file)).write_bytes(xml(file))
    with serving(tmp_path_factory.mktemp("site"), "--pack", SAMPLE_PACK, "--pack", imported) as server:
        yield server.url


# Playwright keeps an event loop running while it is open, and Django's ORM refuses to work under one.
@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), MAC_CHROMIUM)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        yield launched
        launched.close()


@pytest.fixture
def device(browser, site):
    """Opens a page in a browser with no cookies. A script error or a blocked resource on any page fails the test."""
    contexts, errors = [], []

    def open_page(width=1280, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, base_url=site, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []

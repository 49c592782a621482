import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.services import program
from tests.support.site import Site

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    """It lasts only as long as this package, because its event loop upsets Django's ORM."""
    with sync_playwright() as playwright:
        shell = program("chromium-headless-shell", "chromium-headless-shell")
        chromium = playwright.chromium.launch(executable_path=shell)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """A page in a browser of its own. Any script error or CSP violation fails the test."""
    contexts, errors = [], []

    def open_(site, path="/", phone=True, **options):
        options = {"service_workers": "block"} | (PHONE if phone else DESKTOP) | options
        contexts.append(context := browser.new_context(base_url=site.url, **options))
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on(
            "console", lambda line: "Security Policy" in line.text and errors.append(line.text)
        )
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture(scope="module")
def prepared_site(prepared):
    """One server for a module's tests that leave nothing on it."""
    site = Site(DATABASE_URL="", REDIS_URL="").start_from(prepared)
    yield site
    site.close()

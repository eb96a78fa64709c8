from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect, sync_playwright
from pytest_django.live_server_helper import LiveServer

DESK, PHONE, PROJECTOR = (1366, 768), (390, 844), (1920, 1080)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Drawing and fetching cost less in the browser's own process than in two more.
LEAN = ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def live_server():
    """With static files left to the app, as in a hall, where a browser may keep them."""
    server = LiveServer("localhost", start=False)
    server.thread.static_handler = lambda application: application
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="package")
def browser(chromium_path):
    # Playwright runs an event loop on this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=chromium_path, args=QUIET + LEAN)


@pytest.fixture
def open_page(browser):
    """Opens an address on a device of its own. A script error, or anything that the CSP blocks, fails the test."""
    contexts, errors = [], []

    def open_(address, *, size=DESK, client=None, locale="en-GB"):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, locale=locale)
        contexts.append(context)
        if client:
            session = client.cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": urljoin(address, "/")}])
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        page.goto(address)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert errors == []

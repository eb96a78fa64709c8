from urllib.parse import urljoin

import pytest
from django.core.servers.basehttp import WSGIRequestHandler
from playwright.sync_api import expect, sync_playwright
from pytest_django.live_server_helper import LiveServer

from tests.browser.devices import Devices

DESK, PHONE, PROJECTOR = (1366, 768), (390, 844), (1920, 1080)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
LEAN = [
    # Drawing and fetching cost less in the browser's own process than in two more.
    "--in-process-gpu",
    # RenderDocument would build a tab's frame anew for each page. A `--disable-features` would replace Playwright's.
    "--enable-features=NetworkServiceInProcess2,RenderDocument:level/crashed-frame",
    # A device's tabs share one process.
    "--process-per-site",
    "--disable-site-isolation-trials",
    # So that no spare one is started. Each device still gets its own.
    "--renderer-process-limit=1",
    # No page lives long enough to repay the optimising compilers.
    "--js-flags=--no-opt --no-maglev --no-flush-bytecode",
]

expect.set_options(timeout=15_000)


def viewport(size):
    return {"width": size[0], "height": size[1]}


@pytest.fixture(scope="session")
def live_server():
    """With static files left to the app, as in a hall, where a browser may keep them."""
    # Django writes an answer in pieces, and the last would wait 40 ms for the first to be acknowledged.
    WSGIRequestHandler.disable_nagle_algorithm = True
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


@pytest.fixture(scope="package")
def devices(browser, live_server):
    return Devices(browser, viewport(DESK), live_server.url + "/healthz")


@pytest.fixture
def open_page(devices):
    """Opens an address on a device of its own. A script error, or anything that the CSP blocks, fails the test."""
    errors = []

    def open_(address, *, size=DESK, client=None, locale="en-GB", script=None):
        """`script` runs in each page of the tab, before the page's own."""
        context = devices.lend(locale)
        if client:
            session = client.cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": urljoin(address, "/")}])
        page = context.new_page()
        if size != DESK:
            page.set_viewport_size(viewport(size))
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        if script:
            page.add_init_script(script)
        page.goto(address)
        return page

    yield open_
    devices.take_back()
    assert errors == []

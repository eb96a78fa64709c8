"""Sparing a test the wait for a page's next poll."""

from contextlib import suppress

from playwright.sync_api import Error

# Keeps the timers of up to two seconds at hand. Only a timer that the page has set is run, so it must still poll.
SHORT_TIMERS = """(() => {
    const { setTimeout, clearTimeout } = window, waiting = new Map();
    let skipsNext = false;
    window.setTimeout = (callback, ms, ...rest) => {
        if (!(ms > 0 && ms <= 2000)) return setTimeout(callback, ms, ...rest);
        const run = () => waiting.delete(id) && callback(...rest), id = setTimeout(run, skipsNext ? 0 : ms);
        skipsNext = false;
        waiting.set(id, run);
        return id;
    };
    window.clearTimeout = (id) => {
        waiting.delete(id);
        clearTimeout(id);
    };
    window.skipWait = () => {
        // With none waiting, a poll is on its way, and may have set out too early.
        skipsNext = !waiting.size;
        for (const run of waiting.values()) setTimeout(run);
    };
})()"""


def skip_wait(page):
    """Has the page do now what it would within two seconds: poll, send again, or let a new row be clicked."""
    # A poll that came by itself may be reloading the page.
    with suppress(Error):
        page.evaluate("skipWait()")

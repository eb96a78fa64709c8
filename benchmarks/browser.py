"""From a click to the screen, on a slow laptop: `python -m benchmarks.browser [COMMIT]`.

Chromium's processor is throttled fourfold. Beside a commit, the two versions take turns.
"""

import argparse
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from operator import truediv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.beside_release import DESK, HOST, PEOPLE, ROOT, desk_of, unpack
from benchmarks.scratch import record_in_play, spread
from games.engine.record.writing import to_json

PLAYERS, THROTTLE, TURNS = 40, 4, 11


class Click(NamedTuple):
    path: str
    button: str
    # The part of the page whose text changes once the server has answered.
    shows: str
    # How many rounds are drawn. With none, everyone has yet to come.
    drawn: int


CLICKS = {
    "A result": Click(DESK, ".board .match button", "#latest", drawn=4),
    "A check-in": Click(PEOPLE, "#list tbody button", "#counts", drawn=0),
}

# The task that follows an animation frame runs once that frame is painted.
WATCH = """selector => {
  const text = () => document.querySelector(selector).textContent, before = text();
  window.shown = new Promise((resolve) => addEventListener("click", (click) => {
    new MutationObserver((_, observer) => {
      if (text() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - click.timeStamp)));
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  }, { once: true, capture: true }));
}"""


class Laptop:
    """A window, signed in to one server."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    @contextmanager
    def _throttled(self) -> Iterator[None]:
        """Only for a click: a throttled window keeps a core busy even while it is idle."""
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
        yield
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})

    def _busy(self) -> float:
        metrics = self.devtools.send("Performance.getMetrics")["metrics"]
        return next(1000 * float(metric["value"]) for metric in metrics if metric["name"] == "TaskDuration")

    def press(self, click: Click, turn: int) -> tuple[float, float]:
        """Milliseconds until the answer is painted, and the processor time of the page's thread meanwhile."""
        buttons = self.page.locator(click.button)
        buttons.nth(7 * turn % buttons.count()).hover()
        # As a hand would. Whatever the last click and the pointer set off is over by then.
        self.page.wait_for_timeout(800)
        self.page.evaluate(WATCH, click.shows)
        self.page.mouse.down()
        with self._throttled():
            busy = self._busy()
            self.page.mouse.up()
            return self.page.evaluate("shown"), self._busy() - busy


@contextmanager
def laptop_at(browser: Browser, source: Path, record: Path, click: Click) -> Iterator[Laptop]:
    with desk_of(source, record) as desk:
        if not click.drawn:
            desk.open_door(PLAYERS)
        address = f"http://{HOST}:{desk.connection.port}"
        with browser.new_context(base_url=address, locale="pl", viewport={"width": 1366, "height": 768}) as context:
            context.add_cookies([{"name": name, "value": c.value, "url": address} for name, c in desk.cookies.items()])
            yield Laptop(context.new_page())


def _measure(laptops: list[Laptop], click: Click) -> list[list[tuple[float, float]]]:
    times: dict[Laptop, list[tuple[float, float]]] = {laptop: [] for laptop in laptops}
    for laptop in laptops:
        laptop.page.goto(click.path)
    for turn in range(TURNS):
        for laptop in laptops[:: -1 if turn % 2 else 1]:
            times[laptop].append(laptop.press(click, turn))
    return list(times.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?")
    commit = parser.parse_args().commit
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        released, record = Path(scratch, "released"), Path(scratch, "record.json")
        if commit:
            unpack(commit, released)
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        sources = (released, ROOT) if commit else (ROOT,)
        headings = ["Click", "Measure", *([commit, "Now", "Share"] if commit else ["Time"])]
        print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
        for name, click in CLICKS.items():
            record.write_text(to_json(record_in_play(PLAYERS, click.drawn)), "utf-8")
            with ExitStack() as running:
                laptops = [running.enter_context(laptop_at(browser, source, record, click)) for source in sources]
                versions = _measure(laptops, click)
            for index, measure in enumerate(("Until it is shown", "The page's processor time")):
                times = [[pair[index] for pair in version] for version in versions]
                share = [f"{median(map(truediv, times[1], times[0])):.2f}"] if commit else []
                print(f"| {' | '.join([name, measure, *map(spread, times), *share])} |")


if __name__ == "__main__":
    main()

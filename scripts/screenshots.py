"""Makes the README's screenshots from the demo: `python -m scripts.screenshots`. It needs Chromium on the PATH."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"


def take_screenshots(link: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(locale="pl-PL", viewport={"width": 1366, "height": 768})
        page.goto(link)
        home = page.url
        page.goto(f"{home}desk/")
        page.wait_for_selector("#forecast b")
        page.screenshot(path=IMAGES / "desk.png")
        page.set_viewport_size({"width": 1920, "height": 1080})
        page.goto(f"{home.replace('/staff/', '/e/')}screen/")
        page.wait_for_selector("#sound:not(.awake)", state="attached")
        page.screenshot(path=IMAGES / "projector.png", animations="disabled")


def main() -> None:
    command = [sys.executable, str(ROOT / "manage.py"), "demo", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as demo:
        try:
            printed = ""
            while "To stop, press" not in printed and demo.stdout and (line := demo.stdout.readline()):
                printed += line
            if not (link := re.search(r"http://\S+/join/\S+", printed)):
                raise SystemExit(f"the demo did not start:\n{printed}")
            take_screenshots(link[0])
        finally:
            demo.terminate()
            demo.communicate()


if __name__ == "__main__":
    main()

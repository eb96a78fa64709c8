"""Plays an evening on dist/turniej-windows.zip under Wine. `./scripts/check-windows` builds the zip and runs this."""

import io
import json
import re
import shutil
import sys
import zipfile
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin, urlsplit

import xlsxwriter

from scripts.windows import conda
from scripts.windows.build import DEMO, GUIDES, PASSWORD, START, TOP_FOLDER, ZIP
from scripts.windows.visitor import Visitor
from scripts.windows.wine import Failed, Laptop, Window, wait_for

MOST_BYTES = 60_000_000
# Explorer stops at 260 characters, and the folder that the zip is unpacked in needs its share.
LONGEST_PATH = 130
FOLDER = "Świetlica w Łodzi (1)"
NAME, FIRST_PASSWORD, SECOND_PASSWORD = "Małgorzata", "żółw-na-planszy", "pionek-i-kostka"
PEOPLE = ("Łucja Żak", "Józef Ćwik", "Bożena Śliwa", "Michał Gąsior", "Żaneta Kępa", "Paweł Jeż")
CTRL_C, ENTER = "\x03", "\r"


def require(holds: object, claim: str) -> None:
    if not holds:
        raise Failed(f"it is not true that {claim}")
    print(f"ok  {claim}", flush=True)


def check(laptop: Laptop) -> None:
    top = unzip(laptop)
    start_inside_the_zip(laptop, top)

    window = laptop.start(top / START, "--port", "0")
    organiser = Visitor(laptop.opened_address())
    event = make_account_and_event(organiser)
    require((laptop.data / "turniej.sqlite3").exists(), "the data is in the user's folder, and not on the stick")
    import_workbook(organiser, event)
    enter_result(organiser, event)
    get_forecast(organiser, event)
    require("Poradnik organizatora" in organiser.open("/guide/"), "the guide is in the app")
    standings, backup = read_standings(organiser, event), back_up(laptop, organiser)
    let_in_phones(organiser)
    start_again(laptop, top, organiser)
    reset_password(laptop, top, organiser)
    stop(laptop, window)

    restore_on_the_first_page(laptop, top, backup, event, standings)
    restore_by_command(laptop, top, backup)
    load_compiled_packages(laptop, top)
    open_demo(laptop, top)


def unzip(laptop: Laptop) -> Path:
    with zipfile.ZipFile(ZIP) as archive:
        require(ZIP.stat().st_size < MOST_BYTES, "the zip is under 60 MB")
        require(max(map(len, archive.namelist())) <= LONGEST_PATH, "its paths are short")
        archive.extractall(laptop.stick / FOLDER)
    top = laptop.stick / FOLDER / TOP_FOLDER
    wanted = {START, DEMO, PASSWORD, *GUIDES.values(), "program"}
    require({path.name for path in top.iterdir()} == wanted, "its top folder holds only what a volunteer needs")
    # It crashes Wine 8. Python does without it.
    (top / "program/DLLs/_wmi.pyd").unlink()
    return top


def start_inside_the_zip(laptop: Laptop, top: Path) -> None:
    """Explorer copies out only the file that was clicked."""
    for name in (START, DEMO, PASSWORD):
        window = laptop.start(Path(shutil.copy(top / name, laptop.stick)))
        window.expect("Then run this file")
        window.press(ENTER)
        require(window.exit_code() == 1 and "Najpierw rozpakuj" in window.text, f"{name} alone says to unzip first")


def make_account_and_event(organiser: Visitor) -> str:
    """Returns the event's slug."""
    require("/join/" in organiser.address and "Hasło" in organiser.page, "the browser opens the first page, in Polish")
    files = re.findall(r'"(/static/[^"#]+)', organiser.page)
    require(files and all(organiser.download(file) for file in files), "its styles are served")
    organiser.submit(username=NAME, password=FIRST_PASSWORD)
    organiser.open("/new/")
    organiser.submit(name="Zimowy wieczór gier")
    path = urlsplit(organiser.address).path
    require(path.startswith("/staff/"), "an account and an event are made")
    return path.split("/")[2]


def import_workbook(organiser: Visitor, event: str) -> None:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as workbook:
        sheet = workbook.add_worksheet("Zgłoszenia")
        sheet.write_row(0, 0, ["Imię", "Nazwisko", "Gry", "Wiek", "Regulamin", "RODO"])
        for row, name in enumerate(PEOPLE, 1):
            sheet.write_row(row, 0, [*name.split(), "wszystkie", 40, "tak", "tak"])
    organiser.open(f"/staff/{event}/people/import/")
    organiser.submit(file=("zgłoszenia.xlsx", content.getvalue()))
    listed = organiser.submit(confirm=organiser.button("confirm"))
    require(all(name.split()[1] in listed for name in PEOPLE), "a workbook is imported")


def enter_result(organiser: Visitor, event: str) -> None:
    for number in range(1, len(PEOPLE) + 1):
        organiser.submit(f"/staff/{event}/people/{number}/check-in/")
    organiser.submit(f"/staff/{event}/desk/start/")
    before = read_standings(organiser, event)
    # In a new database the first match is number 1.
    organiser.submit(f"/staff/{event}/desk/match/1/result/", outcome="first:played", seen="open")
    require(before[0][0] == 0 < read_standings(organiser, event)[0][0], "a result is entered, and scores")


def read_standings(visitor: Visitor, event: str) -> list[tuple[float, int]]:
    """The points and start number of every row of every game, the most points first."""
    games = json.loads(visitor.download(f"/e/{event}/standings.json"))["games"]
    return sorted(((row["points"], row["player"]) for game in games for row in game["table"]), reverse=True)


def get_forecast(organiser: Visitor, event: str) -> None:
    time = wait_for("a forecast", lambda: re.search(r"\d\d:\d\d", organiser.open(f"/staff/{event}/forecast/line/")))
    require(time, "the forecast gives a time")


def back_up(laptop: Laptop, organiser: Visitor) -> Path:
    folder = laptop.stick / "Kopie – październik"
    folder.mkdir()
    organiser.open("/backups/")
    organiser.submit(folder=laptop.windows_path(folder))
    organiser.submit("/backups/now/")
    copies = sorted(folder.rglob("*.sqlite3"))
    require(copies, "a backup reaches the stick")
    return copies[-1]


def let_in_phones(organiser: Visitor) -> None:
    def switched() -> bool:
        # The server moves to another socket, and answers nobody meanwhile.
        with suppress(OSError, HTTPException):
            return 'name="on" value="0"' in organiser.open("/phones/")
        return False

    organiser.open("/phones/")
    with suppress(OSError, HTTPException):
        organiser.submit("/phones/switch/", on="1")
    require(wait_for("phones to be let in", switched), "the switch lets in phones, and the app carries on")


def start_again(laptop: Laptop, top: Path, organiser: Visitor) -> None:
    second = laptop.start(top / START)
    same = urlsplit(laptop.opened_address()).netloc == urlsplit(organiser.address).netloc
    require(same and second.exit_code() == 0, "starting twice opens the running app")


def reset_password(laptop: Laptop, top: Path, organiser: Visitor) -> None:
    window = laptop.start(top / PASSWORD)
    for prompt in ("Nowe hasło:", "Powtórz hasło:"):
        window.expect(prompt)
        window.press(SECOND_PASSWORD + ENTER)
    window.expect("Press any key")
    window.press(ENTER)
    require(window.exit_code() == 0 and signs_in(organiser.address, SECOND_PASSWORD), "a forgotten password is reset")


def signs_in(address: str, password: str) -> bool:
    visitor = Visitor(urljoin(address, "/login/"))
    visitor.submit(username=NAME, password=password)
    return "/login/" not in visitor.address


def stop(laptop: Laptop, window: Window) -> None:
    window.press(CTRL_C)
    window.expect("turniej has stopped")
    tidy = not (laptop.data / "turniej.sqlite3-wal").exists()
    require(tidy and not re.search("Traceback|Unexpected exit|ERROR", window.text), "Ctrl+C stops it cleanly")
    laptop.switch_off()


def restore_on_the_first_page(
    laptop: Laptop, top: Path, backup: Path, event: str, standings: list[tuple[float, int]]
) -> None:
    shutil.rmtree(laptop.data)
    window = laptop.start(top / START, "--port", "0")
    spare = Visitor(laptop.opened_address())
    spare.open("restore/")
    spare.submit(file=(backup.name, backup.read_bytes()))
    wait_for("the restored account", lambda: signs_in(spare.address, FIRST_PASSWORD))
    require(read_standings(spare, event) == standings, "a spare laptop restores the backup from its first page")
    stop(laptop, window)


def restore_by_command(laptop: Laptop, top: Path, backup: Path) -> None:
    shutil.rmtree(laptop.data)
    code = laptop.start(top / START, "restore", laptop.windows_path(backup)).exit_code()
    require(code == 0 and (laptop.data / "turniej.sqlite3").exists(), f"{START} passes on a command and its file")


def load_compiled_packages(laptop: Laptop, top: Path) -> None:
    """A small evening never imports these, so a library missing from the zip would go unnoticed."""
    modules = "rustworkx, psutil, numpy, PIL._imaging, lxml.etree"
    modules += ", ssl, bz2, lzma, _decimal, pyexpat, compression.zstd"
    window = laptop.start(top / START, "shell", "--no-imports", "--command", f"import {modules}")
    require(window.exit_code() == 0, "the other compiled packages load")


def open_demo(laptop: Laptop, top: Path) -> None:
    laptop.start(top / DEMO, "--port", "0")
    require("/staff/" in Visitor(laptop.opened_address()).address, "the demo opens on its evening")


def main() -> None:
    with TemporaryDirectory() as scratch:
        laptop = Laptop(Path(scratch))
        try:
            conda.fetch_python(Path(scratch, "conda"))
            laptop.set_up(c_runtime=Path(scratch, "conda/ucrtbase.dll"))
            check(laptop)
        except Exception:
            for window in laptop.windows:
                print(f"\n== {window.title}\n{window.text.strip()}", file=sys.stderr)
            raise
        finally:
            laptop.switch_off()


if __name__ == "__main__":
    main()

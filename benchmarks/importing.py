"""Importing a long list through its pages, and refusing files past the limits: `python -m benchmarks.importing`."""

import base64
import re
import time
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from benchmarks.scratch import GAMES, spread
from benchmarks.served import SLUG, evening_in_a_folder
from tournament.limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES
from tournament.web.spreadsheets import Rows, csv_download, xlsx_download

PEOPLE, RUNS = 2000, 5
HEADINGS = ["Sygnatura czasowa", "Imię i nazwisko", "Telefon", "Gry", "Niepełnoletni", "RODO", "Wizerunek"]


def signups() -> Rows:
    start, letters = datetime.fromisoformat("2026-01-12 08:00"), str.maketrans("0123456789", "aąbcćdeęfg")
    rows = [HEADINGS]
    for number in range(PEOPLE):
        name, games = f"Anna Ż{str(number).translate(letters)}", ", ".join(GAMES[number % 2 :])
        rows.append([str(start - timedelta(minutes=number)), name, f"500{number:06}", games, "nie", "tak", "tak"])
    return rows


def files_too_large() -> Iterator[tuple[str, bytes]]:
    from tests.registration.importing.helpers import archive, ods, with_a_cell_at

    yield "a file past 20 MB", b"a" * (MAX_FILE_BYTES + 1)
    yield "20 MB of short rows", b"Anna Nowak;warcaby\n" * (MAX_FILE_BYTES // 19)
    yield "a workbook past 100 MB unpacked", archive({"xl/a.xml": bytes(MAX_UNPACKED_BYTES + 1)})
    yield "an xlsx with a cell at Z1000000", with_a_cell_at(b"Z1000000")
    yield "an ods with a million repeated rows", ods([["a"]], rows_repeated=10**6)


def upload(client: Client, slug: str, content: bytes) -> tuple[str, float]:
    begun = time.perf_counter()
    page = client.post(f"/staff/{slug}/people/import/", {"file": SimpleUploadedFile("list", content)}).text
    return page, time.perf_counter() - begun


def time_import(client: Client, content: bytes) -> tuple[float, float]:
    """The preview and the confirmation, into a new event."""
    from tournament.events.services import create_event

    event = create_event(actor=None, name="Import")
    page, preview = upload(client, event.slug, content)
    (digest,) = set(re.findall(r'name="confirm" value="(\w+)"', page))
    begun = time.perf_counter()
    client.post(
        f"/staff/{event.slug}/people/import/", {"content": base64.b64encode(content).decode(), "confirm": digest}
    )
    confirmation = time.perf_counter() - begun
    if event.people.count() != PEOPLE:
        raise SystemExit(f"{event.people.count()} people were imported, not {PEOPLE}")
    return preview, confirmation


def report(work: str, times: list[float]) -> None:
    print(f"| {work} | {spread([1000 * each for each in times])} |")


def main() -> None:
    with evening_in_a_folder(8):
        from tournament.models import Role, Staff

        client = Client(headers={"Host": "localhost", "Accept-Language": "en"})
        staff = Staff.objects.create(username="Door", role=Role.DOOR)
        client.force_login(staff, "django.contrib.auth.backends.ModelBackend")
        print(f"| Work | Time, in {RUNS} runs |\n|---|---|")
        for kind, file in (("CSV", csv_download("", signups())), ("xlsx", xlsx_download("", {"A": signups()}))):
            content = file.getvalue()
            runs = [time_import(client, content) for _ in range(RUNS)]
            report(f"Preview of {PEOPLE:,} rows, {kind}", [preview for preview, _ in runs])
            report(f"Import of {PEOPLE:,} rows, {kind}", [confirmation for _, confirmation in runs])
        for what, content in files_too_large():
            refusals = [upload(client, SLUG, content) for _ in range(RUNS)]
            if not all("the limit of" in page for page, _ in refusals):
                raise SystemExit(f"{what} was not refused with its limit")
            report(f"Refusing {what}", [seconds for _, seconds in refusals])


if __name__ == "__main__":
    main()

"""Reading a list, and making files to read."""

import io
import zipfile
from datetime import datetime
from pathlib import Path
from xml.sax.saxutils import escape
from zoneinfo import ZoneInfo

import xlsxwriter

from registration.importing.listed import EventFacts
from registration.importing.matching.services import preview_import
from registration.importing.reading.lists import FoundList
from registration.importing.reading.rows import Reading
from tests.factories import GAME_NAMES
from tournament.models import Event, Game

LISTS = Path(__file__).with_name("lists")
LUDO, DRAUGHTS, MORRIS, NOUGHTS = GAME_NAMES
ZONE = ZoneInfo("Europe/Warsaw")
GAMES = [Game(pk=pk, name=name, name_edited=True) for pk, name in enumerate(GAME_NAMES, 1)]
# As if prefetched, so that reading a list needs no database.
_EVENT = Event(pk=1, starts_at=datetime(2026, 2, 14, 16, tzinfo=ZONE))
_EVENT._prefetched_objects_cache = {"games": GAMES, "categories": [], "teams": []}
FACTS = EventFacts(_EVENT)


def sample(name):
    return (LISTS / name).read_bytes()


def located(content, facts=FACTS, encoding="", sheet="", header_row=None):
    return FoundList(content.encode() if isinstance(content, str) else content, facts, encoding, sheet, header_row)


def read(content, answers=None, **choices):
    return Reading(located(content, **choices).layout, answers or {})


def previewed(event, content, answers=None):
    """The outcome of a list, and the list's questions."""
    reading = read(content, answers, facts=EventFacts(event))
    return preview_import(event=event, actor=None, people=reading.people), list(reading.questions)


def anna(heading, cell, answers=None):
    """One person with one more column, D."""
    (listed,) = read(f"Imię\tNazwisko\tGry\t{heading}\nAnna\tNowak\twszystkie\t{cell}", answers).people
    return listed


def causes(findings):
    return [finding.cause for finding in findings]


def xlsx(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "default_date_format": "yyyy-mm-dd hh:mm"}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


def archive(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for name, text in members.items():
            file.writestr(name, text)
    return content.getvalue()


def with_a_cell_at(place):
    workbook = zipfile.ZipFile(io.BytesIO(xlsx(A=[["a"], ["b"]])))
    return archive({name: workbook.read(name).replace(b'r="A2"', b'r="%s"' % place) for name in workbook.namelist()})


def ods(rows, *, rows_repeated=1, columns_repeated=1):
    """With the million blank rows that LibreOffice writes below a formatted list."""
    cell = f'<table:table-cell table:number-columns-repeated="{columns_repeated}" office:value-type="string">'
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{rows_repeated}">'
        + "".join(f"{cell}<text:p>{escape(text)}</text:p></table:table-cell>" for text in row)
        + "</table:table-row>"
        for row in rows
    )
    blank = '<table:table-cell table:number-columns-repeated="1024"/>'
    body += f'<table:table-row table:number-rows-repeated="1048000">{blank}</table:table-row>'
    table = f'<office:spreadsheet><table:table table:name="Lista">{body}</table:table></office:spreadsheet>'
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text"))
    body = f"<office:body>{table}</office:body>"
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )

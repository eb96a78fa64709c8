"""Reading a list, and making files to read."""

import io
import zipfile
from datetime import date
from pathlib import Path
from xml.sax.saxutils import escape
from zoneinfo import ZoneInfo

import xlsxwriter

from registration.importing.files.source import open_source
from registration.importing.matching.services import plan_import, setting_of
from registration.importing.phrases.game_names import GameNames
from registration.importing.reading.locating import locate
from registration.importing.reading.rows import Setting
from tests.factories import GAME_NAMES
from tournament.catalogue import KNOWN_GAMES

LISTS = Path(__file__).with_name("lists")
LUDO, DRAUGHTS, MORRIS, NOUGHTS = GAME_NAMES
GAMES = GameNames(GAME_NAMES, {name: known.names for name, known in zip(GAME_NAMES, KNOWN_GAMES.values(), strict=True)})
SETTING = Setting(GAMES, date(2026, 2, 14), ZoneInfo("Europe/Warsaw"))


def sample(name):
    return (LISTS / name).read_bytes()


def located(content, **choices):
    return locate(open_source(content.encode() if isinstance(content, str) else content), SETTING, **choices)


def read(content, answers=None, **choices):
    return located(content, **choices).read(SETTING, answers or {})


def planned(event, content, answers=None):
    """The plan for a list, and the list's questions."""
    setting = setting_of(event)
    source = open_source(content.encode() if isinstance(content, str) else content)
    reading = locate(source, setting).read(setting, answers or {})
    return plan_import(event=event, actor=None, entries=reading.entries), [q.key for q in reading.questions]


def anna(heading, cell, answers=None):
    """One person with one more column, D."""
    (entry,) = read(f"Imię\tNazwisko\tGry\t{heading}\nAnna\tNowak\twszystkie\t{cell}", answers).entries
    return entry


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
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content><office:body>{table}</office:body></office:document-content>",
        }
    )

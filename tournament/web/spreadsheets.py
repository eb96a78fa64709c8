"""Tables to download. Whatever a user typed stays text in them."""

import csv
import io
import re
from collections.abc import Collection, Mapping, Sequence
from itertools import count

import xlsxwriter
from django.http import FileResponse

Rows = Sequence[Sequence[str | float | None]]

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MAX_SHEET_NAME = 31
NARROWEST, WIDEST = 6, 50
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xlsx_download(filename: str, sheets: Mapping[str, Rows]) -> FileResponse:
    """A sheet for each name. The first row of each is its header."""
    content = io.BytesIO()
    # Otherwise the library would put names into temporary files.
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True})
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(_sheet_name(name, taken={other.lower() for other in workbook.sheetnames}))
            sheet.freeze_panes(1, 0)
            widths: dict[int, int] = {}
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    if cell not in (None, ""):
                        style = None if row else bold
                        if isinstance(cell, str):
                            sheet.write_string(row, column, _NOT_IN_XML.sub(" ", cell), style)
                        else:
                            sheet.write_number(row, column, cell, style)
                        widths[column] = max(widths.get(column, NARROWEST), len(str(cell)) + 3)
            for column, width in widths.items():
                sheet.set_column(column, column, min(width, WIDEST))
    content.seek(0)
    return FileResponse(content, as_attachment=True, filename=filename, content_type=XLSX)


def csv_download(filename: str, rows: Rows) -> FileResponse:
    """Polish Excel splits at semicolons, and takes a file for UTF-8 only if it starts with the byte-order mark."""
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in cells] for cells in rows
    )
    content = io.BytesIO(text.getvalue().encode("utf-8-sig"))
    return FileResponse(content, as_attachment=True, filename=filename, content_type="text/csv; charset=utf-8")


def _sheet_name(wanted: str, *, taken: Collection[str]) -> str:
    """Excel wants a short name, unique in any case, without a few characters, and keeps "History" for itself."""
    name = " ".join(re.sub(r"[\[\]:*?/\\]", " ", _NOT_IN_XML.sub(" ", wanted)).split()).strip("' ") or "-"
    endings = (f" ({number})" if number > 1 else "" for number in count(1))
    candidates = (name[: MAX_SHEET_NAME - len(ending)].rstrip("' ") + ending for ending in endings)
    return next(candidate for candidate in candidates if candidate.lower() not in {*taken, "history"})


# Text that a spreadsheet would run. An export puts an apostrophe before it, and an import takes that off.
# Apostrophes already in front count too, so that adding one can be undone.
FORMULA = re.compile(r"['\s]*[=+\-@]")

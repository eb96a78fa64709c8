"""The script that reads xlsx, xls and ods. It prints the sheets as JSON, or exits with the cause of a refusal."""

import io
import json
import re
import sys
import zipfile
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO, Any
from xml.etree.ElementTree import iterparse

from python_calamine import PasswordError, SheetTypeEnum, SheetVisibleEnum, load_workbook

MARKED = re.compile(rb"strike(?! val=.(0|false))|hidden=.(1|true)|\sht=.0|commentList")


@dataclass
class Sheet:
    records: list[list[str]] = field(default_factory=list)
    # A row's number, a cause and its text. Row 0 stands for the whole sheet.
    flags: list[tuple[int, str, str]] = field(default_factory=list)
    # The first row, the last row and the column of each merged cell, counted from 0.
    merges: list[tuple[int, int, int]] = field(default_factory=list)


def cap_memory(limit: int) -> None:
    if sys.platform != "win32":
        import resource

        # A crash must not leave the list on the disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Refused where a lower cap is already in force, and on macOS.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


def check_archive(archive: zipfile.ZipFile, unpacked: int) -> IO[bytes] | None:
    """Refuses what is too large or no workbook. Returns the content of an ods."""
    if sum(member.file_size for member in archive.infolist()) > unpacked:
        sys.exit("UNPACKS_TOO_LARGE")
    is_ods = "content.xml" in archive.namelist()
    if is_ods and b"encryption-data" in archive.read("META-INF/manifest.xml"):
        sys.exit("PASSWORD")
    if not is_ods and not any(name.lower().startswith("xl") for name in archive.namelist()):
        sys.exit("NOT_A_LIST")
    return archive.open("content.xml") if is_ods else None


def read_cells(content: bytes, sheets: dict[str, Sheet], rows: int, columns: int, cells: int, longest: int) -> None:
    workbook = load_workbook(io.BytesIO(content))
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            read, sheet = workbook.get_sheet_by_name(about.name), sheets.setdefault(about.name, Sheet())
            height, width = (last + 1 for last in read.end or (0, 0))
            cells -= height * width
            if height > rows or width > columns or cells < 0:
                sys.exit("SHEET_TOO_LARGE")
            for row in read.to_python(skip_empty_area=False):
                # As a spreadsheet shows it: a phone kept as a number is 500000001, not 500000001.0.
                sheet.records.append([f"{one:.15g}" if isinstance(one, float) else str(one)[:longest] for one in row])
            sheet.merges += [(top, bottom, left) for (top, left), (bottom, _) in read.merged_cell_ranges or ()]
            # A cell merged downwards is read as ditto marks under its first row.
            for top, bottom, column in sheet.merges:
                for record in sheet.records[top + 1 : bottom + 1] if column < width else ():
                    record[column] = "〃"
        elif about.typ == SheetTypeEnum.WorkSheet:
            sheets[about.name] = Sheet(flags=[(0, "HIDDEN_SHEET", about.name)])


def flag_xlsx(content: bytes, sheets: dict[str, Sheet], columns: int) -> None:
    """Adds strike-throughs, hidden rows and comments, since calamine gives only the values."""
    # Loading takes as long as reading the list, and most workbooks have none of these.
    archive = zipfile.ZipFile(io.BytesIO(content))
    if not any(MARKED.search(archive.read(name)) for name in archive.namelist()):
        return
    # openpyxl would load numpy, whose threads do not fit under the cap.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    import openpyxl

    workbook = openpyxl.load_workbook(io.BytesIO(content), rich_text=True, keep_links=False)
    for name, sheet in ((name, sheet) for name, sheet in sheets.items() if sheet.records):
        styled = workbook[name]
        conditions = (rule.dxf for rules in styled.conditional_formatting for rule in rules.rules)
        if any(style and style.font and style.font.strike for style in conditions):
            sheet.flags.append((0, "FORMATTING_UNSEEN", ""))
        heights = styled.row_dimensions.items()
        sheet.flags += [(number, "HIDDEN_ROW", "") for number, row in heights if row.hidden or row.height == 0]
        for number, cells in enumerate(styled.iter_rows(1, len(sheet.records), 1, min(styled.max_column, columns)), 1):
            sheet.flags += [(number, "COMMENT", cell.comment.text) for cell in cells if cell.comment]
            parts: list[Any] = [part for cell in cells if isinstance(cell.value, list) for part in cell.value]
            parts += [cell for cell in cells if cell.value is not None]
            if any(part.font.strike for part in parts if not isinstance(part, str)):
                sheet.flags.append((number, "STRUCK", ""))


def survey_ods(content: IO[bytes], rows: int, columns: int) -> dict[str, Sheet]:
    """The flags and merges, which calamine does not give. It measures too, since one tag can be a million rows."""
    sheets: dict[str, Sheet] = {}
    struck: set[str | None] = set()
    sheet, number = Sheet(), 0
    for _, element in iterparse(content):
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
        if element.tag == "table":
            sheets[element.attrib["name"]], sheet, number = sheet, Sheet(), 0
        elif element.tag == "style" and any(part.get("text-line-through-style", "none") != "none" for part in element):
            struck.add(element.attrib["name"])
        elif element.tag == "table-row":
            first, number, column = number + 1, number + int(element.get("number-rows-repeated", 1)), 0
            notes = ((text for p in note.iter("p") for text in p.itertext()) for note in element.iter("annotation"))
            found = {("COMMENT", " ".join(texts)): True for texts in notes}
            found["STRUCK", ""] = any(p.get("style-name") in struck for c in filter(len, element) for p in c.iter())
            found["HIDDEN_ROW", ""] = element.get("visibility", "visible") != "visible" and any(map(len, element))
            sheet.flags += [(n, *flag) for flag in found if found[flag] for n in range(first, min(number, rows) + 1)]
            for cell in element:
                if (height := int(cell.get("number-rows-spanned", 1))) > 1:
                    sheet.merges.append((number - 1, number + height - 2, column))
                column += int(cell.get("number-columns-repeated", 1))
                if "value-type" in cell.attrib and (number > rows or column > columns):
                    sys.exit("SHEET_TOO_LARGE")
            element.clear()
    return sheets


def main(memory: int, unpacked: int, rows: int, columns: int, cells: int, longest: int) -> None:
    cap_memory(memory)
    content = sys.stdin.buffer.read()
    ods = check_archive(zipfile.ZipFile(io.BytesIO(content)), unpacked) if content.startswith(b"PK") else None
    sheets = survey_ods(ods, rows, columns) if ods else {}
    try:
        read_cells(content, sheets, rows, columns, cells, longest)
    except PasswordError:
        sys.exit("PASSWORD")
    try:
        if not ods:
            flag_xlsx(content, sheets, columns)
    except Exception:
        # As for any xls. The library has no common error for what it cannot read.
        for sheet in sheets.values():
            sheet.flags += [(0, "FORMATTING_UNSEEN", "")] if sheet.records else []
    print(json.dumps([(name, sheet.records, sheet.flags) for name, sheet in sheets.items()]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

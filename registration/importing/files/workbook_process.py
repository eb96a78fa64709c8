"""The script that `workbooks` runs: a workbook in, and out a refusal, or each sheet's cells and merges as JSON."""

import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineError, PasswordError, SheetTypeEnum, SheetVisibleEnum, load_workbook


def cap_memory(limit: int) -> None:
    if sys.platform != "win32":
        import resource

        # A crash must not leave the list on the disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Refused where a lower cap is already in force, and on macOS.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


def as_text(value: object) -> str:
    """A cell as text. A phone kept as a number is 500000001, not 500000001.0."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def read(content: bytes, rows: int, columns: int, cells: int, longest: int) -> dict[str, object] | str:
    workbook = load_workbook(io.BytesIO(content))
    sheets: dict[str, object] = {}
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name)
            height, width = (last + 1 for last in sheet.end or (0, 0))
            cells -= height * width
            if height > rows or width > columns or cells < 0:
                return "sheet_too_large"
            records = sheet.to_python(skip_empty_area=False)
            merges = [(top, bottom, left) for (top, left), (bottom, _) in sheet.merged_cell_ranges or ()]
            sheets[about.name] = [[as_text(value)[:longest] for value in record] for record in records], merges
        elif about.typ == SheetTypeEnum.WorkSheet:
            sheets[about.name] = None
    return sheets


def main() -> None:
    memory, *limits = map(int, sys.argv[1:])
    cap_memory(memory)
    try:
        answer = read(sys.stdin.buffer.read(), *limits)
    except PasswordError:
        answer = "password"
    except CalamineError as error:
        answer = "sheet_too_large" if "limit exceeded" in str(error) else "damaged"
    sys.stdout.write(json.dumps(answer))


if __name__ == "__main__":
    main()

"""Strike-throughs, hidden rows and comments in xlsx and ods. calamine gives only the values."""

import io
import posixpath
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError, iterparse

from registration.importing.files.sheets import LONGEST_CELL, Sheet
from registration.importing.findings import MAX_ROWS, Cause, Finding

# By the sheet's name and the row's number. Row 0 stands for the whole sheet.
_Flags = dict[tuple[str, int], list[Finding]]
_UNSEEN, _STRUCK, _HIDDEN = Finding(Cause.FORMATTING_UNSEEN), Finding(Cause.STRUCK), Finding(Cause.HIDDEN_ROW)


def with_formatting(sheets: Sequence[Sheet], content: bytes) -> list[Sheet]:
    """The sheets with their rows flagged. Where that cannot be done, as in xls, each sheet says so."""
    flags: _Flags = defaultdict(list)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            (_read_ods if "content.xml" in archive.namelist() else _read_xlsx)(archive, flags)
    except (zipfile.BadZipFile, zlib.error, ParseError, LookupError, ValueError, EOFError, RuntimeError):
        flags |= {(sheet.name, 0): [_UNSEEN] for sheet in sheets}
    return [
        Sheet(
            sheet.name,
            [replace(row, flags=tuple(dict.fromkeys(flags.get((sheet.name, row.number), ())))) for row in sheet.rows],
            _UNSEEN if sheet.rows and (sheet.name, 0) in flags else None,
        )
        for sheet in sheets
    ]


def _elements(archive: zipfile.ZipFile, path: str, *tags: str) -> Iterator[Element]:
    """Each finished element of those names, without namespaces. It is emptied afterwards, to spare memory."""
    with archive.open(path) as file:
        for _, element in iterparse(file):
            element.tag = element.tag.rpartition("}")[2]
            element.attrib = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
            if element.tag in tags:
                yield element
                element.clear()


def _comment(texts: Iterator[str]) -> Finding:
    return Finding(Cause.COMMENT, " ".join(" ".join(texts).split())[:LONGEST_CELL])


def _related(archive: zipfile.ZipFile, path: str) -> dict[str, tuple[str, str]]:
    """By id, the kind and the path of each part that a part refers to."""
    folder, name = posixpath.split(path)
    if (relations := f"{folder}/_rels/{name}.rels") not in archive.namelist():
        return {}
    return {
        link.attrib["Id"]: (
            link.attrib["Type"].rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
        )
        for link in _elements(archive, relations, "Relationship")
    }


def _strikes(element: Element) -> bool:
    return any(strike.get("val") not in ("0", "false") for strike in element.iter("strike"))


def _read_xlsx(archive: zipfile.ZipFile, flags: _Flags) -> None:
    related = _related(archive, "xl/workbook.xml")
    parts = dict(related.values())
    fonts: list[bool] = []
    styles: set[str] = set()
    by_condition = False
    for part in _elements(archive, parts["styles"], "fonts", "cellXfs", "dxfs") if "styles" in parts else ():
        if part.tag == "fonts":
            fonts = list(map(_strikes, part))
        elif part.tag == "cellXfs":
            styles = {str(index) for index, style in enumerate(part) if fonts[int(style.get("fontId", 0))]}
        else:
            by_condition = _strikes(part)
    shared = _elements(archive, parts["sharedStrings"], "si") if "sharedStrings" in parts else ()
    texts = {str(index) for index, text in enumerate(shared) if _strikes(text)}
    for sheet in _elements(archive, "xl/workbook.xml", "sheet"):
        if sheet.get("state", "visible") != "visible":
            continue
        name, path, number = sheet.attrib["name"], related[sheet.attrib["id"]][1], 0
        if by_condition:
            flags[name, 0].append(_UNSEEN)
        for row in _elements(archive, path, "row"):
            number = int(row.get("r", number + 1))
            if row.get("hidden") in ("1", "true") or float(row.get("ht", 1)) == 0:
                flags[name, number].append(_HIDDEN)
            for cell in filter(len, row):
                if (
                    cell.get("s", "0") in styles
                    or _strikes(cell)
                    or (cell.get("t") == "s" and cell.findtext("v") in texts)
                ):
                    flags[name, number].append(_STRUCK)
        for kind, part_path in _related(archive, path).values():
            for comment in _elements(archive, part_path, "comment") if kind == "comments" else ():
                flags[name, int(re.sub(r"\D", "", comment.attrib["ref"]))].append(_comment(comment.itertext()))


def _read_ods(archive: zipfile.ZipFile, flags: _Flags) -> None:
    struck: set[str | None] = set()
    rows: list[tuple[int, Finding]] = []
    number = 0
    for element in _elements(archive, "content.xml", "style", "table-row", "table"):
        if element.tag == "style":
            if any(part.get("text-line-through-style", "none") != "none" for part in element):
                struck.add(element.attrib["name"])
        elif element.tag == "table":
            for row, flag in rows:
                flags[element.attrib["name"], row].append(flag)
            rows, number = [], 0
        else:
            found = [_comment(t for p in note.iter("p") for t in p.itertext()) for note in element.iter("annotation")]
            filled = [cell for cell in element if len(cell)]
            if any(part.get("style-name") in struck for cell in filled for part in cell.iter()):
                found.append(_STRUCK)
            if filled and element.get("visibility", "visible") != "visible":
                found.append(_HIDDEN)
            first, number = number + 1, number + int(element.get("number-rows-repeated", 1))
            rows += [(row, flag) for flag in found for row in range(first, min(number, MAX_ROWS) + 1)]

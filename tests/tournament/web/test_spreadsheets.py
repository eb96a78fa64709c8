import io
import zipfile
from xml.etree import ElementTree

import pytest
from python_calamine import load_workbook

from tournament.web.spreadsheets import csv_download, xlsx_download

RISKY = ["=1+1", "{=SUM(A1)}", "+48 500 000 001", "@A1", "007", "https://example.org", "<r><t>rich</t></r>", "_x0041_"]


def opened(content):
    return load_workbook(io.BytesIO(content))


def test_text_in_a_workbook_stays_text():
    content = xlsx_download("a.xlsx", {"List": [RISKY, [3, None, 0]]}).getvalue()

    header, numbers = opened(content).get_sheet_by_name("List").to_python()
    assert header == RISKY
    assert numbers[:3] == [3, "", 0]
    sheet = zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet
    assert b"hyperlink" not in sheet


def test_any_name_makes_a_sheet():
    names = ["Kółko/krzyżyk?", "'quoted'", "", "History", "Go", "GO", "x" * 40, "x" * 41]

    assert opened(xlsx_download("a.xlsx", {name: [["a"]] for name in names}).getvalue()).sheet_names == [
        "Kółko krzyżyk", "quoted", "-", "History (2)", "Go", "GO (2)", "x" * 31, "x" * 27 + " (2)"
    ]  # fmt: skip


def test_csv_is_what_polish_excel_expects():
    response = csv_download("zgłoszenia.csv", [["Imię", "Gry"], ["Łucja; Żak", -3, None]])

    assert response.getvalue().decode() == '\ufeffImię;Gry\r\n"Łucja; Żak";-3;\r\n'
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''zg%C5%82oszenia.csv"


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "\t=1", "'=1"])
def test_a_formula_in_csv_gets_an_apostrophe(text):
    assert csv_download("a.csv", [[text]]).getvalue().decode("utf-8-sig") == f"'{text}\r\n"


def test_no_character_that_xml_forbids_breaks_a_workbook():
    codes = [*range(9), 11, 12, *range(14, 32), 0xD800, 0xDFFF, 0xFFFE, 0xFFFF]
    texts = [f"{code}{chr(code)}ż" for code in codes]
    content = xlsx_download("a.xlsx", {text: [[text], [f"<r>&{text}</r>"]] for text in texts}).getvalue()

    parts = zipfile.ZipFile(io.BytesIO(content))
    for name in parts.namelist():
        ElementTree.fromstring(parts.read(name))
    workbook = opened(content)
    assert {name: workbook.get_sheet_by_name(name).to_python() for name in workbook.sheet_names} == {
        f"{code} ż": [[f"{code} ż"], [f"<r>&{code} ż</r>"]] for code in codes
    }

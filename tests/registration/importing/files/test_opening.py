import csv
import io
import unicodedata
from datetime import datetime

import pytest

from registration.importing.files.source import read_sheets
from registration.importing.findings import Cause, Unreadable
from tests.registration.importing.helpers import ZONE, archive, located, ods, read, sample, with_a_cell_at, xlsx
from tournament.limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES
from tournament.web.spreadsheets import csv_download

PLAIN = sample("plain.csv").decode()
ROWS = list(csv.reader(io.StringIO(PLAIN)))


def saved(**dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(ROWS)
    return text.getvalue()


def people_in(content, encoding):
    return read(content, encoding=encoding).people


def refusal(content):
    with pytest.raises(Unreadable) as caught:
        read(content)
    return caught.value.finding


SAME_LIST = {
    **{name: PLAIN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    **{name: PLAIN.encode(name) for name in ("cp1250", "iso-8859-2", "cp852")},
    "decomposed letters": unicodedata.normalize("NFD", PLAIN),
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "bars": saved(delimiter="|"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "old Mac lines": saved(lineterminator="\r"),
    "a declared separator": "sep=;\r\n" + saved(delimiter=";"),
    "a million blank rows": saved(delimiter=";") + ";;;;;;;;\r\n" * 1_048_000,
    "a game on each line": PLAIN.replace(", ", "\n"),
    "xlsx": xlsx(Lista=ROWS),
    "xls": sample("plain.xls"),
    "ods": ods(ROWS),
    "a later sheet": xlsx(Info=[["Turniej", 2026]], Pusty=[], Lista=ROWS),
}


@pytest.mark.parametrize("way", SAME_LIST)
def test_a_list_reads_the_same_however_it_was_saved(way):
    listed_people = read(SAME_LIST[way], {"unseen-consents": "yes"}).people

    assert len(listed_people) == 7
    assert listed_people == read(PLAIN).people


def test_staff_can_name_an_encoding_that_cannot_be_detected():
    assert read_sheets("Søren;Müller".encode("cp1252"), "cp1252")[0].rows[0].cells == {0: "Søren", 1: "Müller"}


@pytest.mark.parametrize("rows", ["Іван;Śliwa;x", "Małgorzata;Kos;✓\nAnna;Nowak;x"])
def test_a_short_list_in_utf_8_is_not_taken_for_a_code_page(rows):
    assert located(f"First name;Surname;Games\n{rows}").encoding == "utf-8"


DAMAGED = PLAIN.encode().replace(b"Nowak", b"Now\xffk")


def test_a_damaged_byte_that_hides_utf_8_stops_the_list_and_points_to_the_encoding():
    assert "Choose another encoding, most likely UTF-8" in str(located(DAMAGED).obstacle)


@pytest.mark.parametrize("read_as", ["cp1250", "iso-8859-2", "cp852", "cp1251"])
@pytest.mark.parametrize("name", [*(f"Ewa;Ko{sign}a" for sign in "ąćęłńóśźż"), "Łucja;Kos", "Ewa;Żak", "Олена;Коваль"])
def test_a_name_in_utf_8_read_as_anything_else_is_held_back(name, read_as):
    (listed,) = people_in(f"First name;Surname;Games\n{name};all".encode(), read_as)

    assert listed.problems[0].cause == Cause.BROKEN_LETTERS


def test_once_utf_8_is_chosen_one_damaged_byte_spoils_one_name():
    listed_people = people_in(DAMAGED, "utf-8")

    assert listed_people[0].problems[0].cause == Cause.BROKEN_LETTERS
    assert listed_people[1:] == read(PLAIN).people[1:]


@pytest.mark.parametrize(
    ("name", "saved_as", "read_as"),
    [
        *((name, "iso-8859-2", "cp1250") for name in ("Ewa;Bąk", "Jaś;Kos", "Ewa;Kuźma", "Ewa;Śliwa")),
        ("Józef;Kos", "cp852", "cp1250"),
        ("Michał;Kos", "cp1250", "cp852"),
        ("Michał;Kos", "cp1250", "cp1251"),
    ],
)
def test_a_name_in_the_wrong_encoding_points_to_the_encoding(name, saved_as, read_as):
    (listed,) = read(f"First name;Surname;Games\n{name};all".encode(saved_as).decode(read_as)).people

    assert "encoding" in str(listed.problems[0])


def test_a_workbook_keeps_its_row_numbers_dates_and_tick_boxes():
    moment = datetime.fromisoformat("2026-01-02 18:30")
    rows = {3: ["", "Full name", "Games", "GDPR", "Timestamp"], 6: ["", "Anna Nowak", "all", True, moment]}

    (listed,) = read(xlsx(List=rows)).people

    assert (listed.row, listed.consents, listed.signed_up_at) == (7, ["organising"], moment.replace(tzinfo=ZONE))


def test_a_second_list_in_a_workbook_is_pointed_out_and_can_be_chosen():
    content = xlsx(Dzieci=ROWS[:3], Seniorzy=ROWS[:2])

    assert located(content).other_lists == ["Seniorzy"]
    assert len(read(content, sheet="Seniorzy").people) == 1


def test_the_guard_against_formulas_is_taken_off_again():
    cells = ("=1+1", "'=1", "+48 500", "-", "@home", "'t Hart")

    assert read_sheets(csv_download("a.csv", [cells]).getvalue())[0].rows[0].cells == dict(enumerate(cells))


@pytest.mark.parametrize(
    "rows",
    ['"Ewa;Lis;all\nJan;Kot;all\n', '"Ewa;Lis;all\nJan;Kot;"all"\n', 'Ewa;";all\nJan;";"all"\n'],
)
def test_a_stray_quotation_mark_cannot_swallow_rows(rows):
    finding = refusal("Imię;Nazwisko;Gry\nAnna;Nowak;all\n" + rows)

    assert (finding.cause, finding.value) == (Cause.OPEN_QUOTE, 3)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("cell", ["\n", "\r\n", ",", ";", "\t", "\n|"])
@pytest.mark.parametrize("after", [("warcaby", "tak"), ("warcaby", ""), ()])
def test_a_quoted_line_break_or_separator_is_one_cell_and_no_ditto_marks(separator, cell, after):
    rows = [("Imię", "Nazwisko", "Uwagi", "Gry", "RODO")[: 3 + len(after)], ("Iga", "Bór", "nic", *after)]
    text = "\n".join(map(separator.join, [*rows, ("Anna", "Nowak", f'"{cell}"', *after)]))

    last = read_sheets(text.encode())[0].rows[-1]

    assert (last.cell(0), last.cell(3), last.width, last.repeats) == ("Anna", "".join(after[:1]), len(rows[0]), set())


@pytest.mark.parametrize(
    ("rows", "repeats"),
    [
        ('Jan;";";all', [{1, 2}]),
        ('Jan;Kos;";"', [{2, 3}]),
        ('Jan;";"', [{1, 2}]),
        ('Jan;Kos;3a;"\n";Lis;3b;all', [{3}, {0}]),
        ('Jan;";3a;all\nOla;";3b;all', [{1}, {1}]),
    ],
)
def test_two_ditto_marks_are_not_taken_for_a_quoted_cell(rows, repeats):
    (sheet,) = read_sheets(f"Imię;Nazwisko;Klasa;Gry\nAnna;Nowak;3a;all\n{rows}".encode())

    assert [row.repeats for row in sheet.rows[2:]] == repeats


REFUSED = {
    "nothing": (b"", Cause.EMPTY),
    "separators": (b";;\r\n;;\r\n", Cause.EMPTY),
    "blank workbook": (xlsx(A=[]), Cause.EMPTY),
    "pdf": (b"%PDF-1.7\n", Cause.NOT_A_LIST),
    "picture": (b"\x89PNG" + bytes(range(256)), Cause.NOT_A_LIST),
    "docx": (archive({"word/document.xml": "<a/>"}), Cause.NOT_A_LIST),
    "html": (b"<html><table>", Cause.WEB_PAGE),
    "encrypted ods": (archive({"content.xml": "?", "META-INF/manifest.xml": "<encryption-data/>"}), Cause.PASSWORD),
    "half an xlsx": (xlsx(A=ROWS)[:3000], Cause.DAMAGED),
    "half an xls": (sample("plain.xls")[:3000], Cause.DAMAGED),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_what_is_not_a_list_is_refused_with_its_cause(kind):
    content, cause = REFUSED[kind]

    assert refusal(content).cause == cause


TOO_LARGE = {
    "file": (lambda: b"a" * (MAX_FILE_BYTES + 1), "20 MB"),
    "unpacked": (lambda: archive({"xl/a.xml": bytes(MAX_UNPACKED_BYTES + 1)}), "100 MB"),
    "people": (lambda: PLAIN + "Jan,Kot\n" * 4994, "5000 people"),
    "rows": (lambda: "a\n" * 20_001, "20000 rows"),
    "columns": (lambda: "a;" * 201, "200 columns"),
    "the last cell": (lambda: with_a_cell_at(b"XFD1048576"), "20000 rows"),
    "a cell that takes the reader's memory": (lambda: with_a_cell_at(b"Z1000000"), "20000 rows"),
    "a low cell": (lambda: with_a_cell_at(b"A30000"), "20000 rows"),
    "repeated rows": (lambda: ods([["a"]], rows_repeated=90_000, columns_repeated=1000), "20000 rows"),
    "more repeated rows": (lambda: ods([["a"]], rows_repeated=10**6, columns_repeated=16_000), "20000 rows"),
}


@pytest.mark.parametrize("kind", TOO_LARGE)
def test_too_large_a_file_is_refused_with_the_limit_named(kind):
    make, limit = TOO_LARGE[kind]

    assert limit in str(refusal(make()))

import csv
import io
from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from registration.importing.findings import Cause, Unreadable
from registration.importing.listed import Role
from registration.importing.reading.rows import Reading
from tests.factories import GAME_NAMES
from tests.registration.importing.helpers import (
    DRAUGHTS,
    LUDO,
    MORRIS,
    NOUGHTS,
    ZONE,
    anna,
    causes,
    located,
    read,
    sample,
)


@pytest.mark.parametrize(
    ("heading", "cell", "name"),
    [
        ("Imię i nazwisko", "Anna Maria Bąk - Wróbel", ("Anna Maria", "Bąk-Wróbel")),
        ("Imię i nazwisko", "Jan van der Berg", ("Jan", "van der Berg")),
        ("Imię i nazwisko", "Nowak, Anna", ("Anna", "Nowak")),
        ("Nazwisko i imię", "Nowak Kowalska Anna Maria", ("Anna Maria", "Nowak Kowalska")),
        ("Uczestnik", "Nowak Anna", ("Anna", "Nowak")),
        ("Uczestnik", "Anna Nowak", ("Anna", "Nowak")),
        ("Nazwisko", "Nowak Anna", ("Anna", "Nowak")),
    ],
)
def test_a_name_in_one_cell_is_split(heading, cell, name):
    (listed,) = read(f"{heading}\tGry\n{cell}\tall").people

    assert (listed.first_name, listed.last_name, listed.problems) == (*name, [])


def test_the_order_of_names_is_asked_when_nothing_shows_it():
    text = "Uczestnik;Gry\nLi Wei;all"

    assert causes(read(text).people[0].problems) == [Cause.NAME_ORDER]
    assert read(text, {"name-order:A": "last_first"}).people[0].last_name == "Li"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (";", Cause.NO_NAME),
        ("Anna;", Cause.HALF_A_NAME),
        ("Anna;#REF!", Cause.HALF_A_NAME),
        ("Anna;" + "a" * 101, Cause.LONG_NAME),
    ],
)
def test_a_row_needs_a_whole_name(name, cause):
    assert causes(read(f"Imię;Nazwisko;Gry\n{name};all").people[0].problems) == [cause]


def test_a_name_that_lost_its_polish_letter_is_pointed_out():
    assert causes(read("Imię;Nazwisko;Gry\n?ukasz;Lis;all").people[0].remarks) == [Cause.ODD_NAME]


@pytest.mark.parametrize(
    "cell",
    [
        *("500-000-001", "(+48) 500 000 001", "0048500000001", "48500000001", "0 500 000 001", "'+48500000001"),
        *("500000001.0", "500000001,00", "500,000,001", "500.000.001", "5,00000001E+08", '="500000001"'),
        *("tel. 500 000 001 (mama)", "500000001 / 500000002"),
    ],
)
def test_a_phone_is_read_in_any_spelling(cell):
    assert anna("Telefon", cell).phone == "+48500000001"


@pytest.mark.parametrize(
    ("cell", "remarks"), [("5E+08", [Cause.ROUNDED_PHONE]), ("50000001", [Cause.BAD_PHONE]), ("brak", []), ("", [])]
)
def test_a_phone_that_cannot_be_read_is_only_a_remark(cell, remarks):
    listed = anna("Telefon", cell)

    assert (listed.phone, listed.problems, causes(listed.remarks)) == ("", [], remarks)


@pytest.mark.parametrize(
    ("cell", "games"),
    [
        ("KÓŁKO I KRZYŻYK i młynek", [MORRIS, NOUGHTS]),
        ("warcaby+chinczyk/kółko", [LUDO, DRAUGHTS, NOUGHTS]),
        ("Nine men’s morris, noughts & crosses and checkers.", [DRAUGHTS, MORRIS, NOUGHTS]),
        ("wszystkie cztery", GAME_NAMES),
        ("wszystko oprócz młynka", [LUDO, DRAUGHTS, NOUGHTS]),
    ],
)
def test_games_are_found_in_one_cell(cell, games):
    (listed,) = read(f"Imię\tNazwisko\tGry\nAnna\tNowak\t{cell}").people

    assert (listed.games, listed.problems) == (games, [])


def test_an_unknown_game_is_asked_about_once():
    text = "Imię;Nazwisko;Gry\nAnna;Nowak;Warcby, Szachy błyskawiczne, Młynek\nJan;Kot;warcby"
    unanswered, answered = read(text), read(text, {"game:warcby": DRAUGHTS, "game:szachy blyskawiczne": "-"})

    assert [question.example for question in unanswered.questions.values()] == ["Warcby", "Szachy błyskawiczne"]
    assert all(listed.problems for listed in unanswered.people)
    assert [(listed.games, listed.problems) for listed in answered.people] == [
        ([DRAUGHTS, MORRIS], []),
        ([DRAUGHTS], []),
    ]


def test_an_unknown_mark_for_a_game_holds_the_row_back():
    assert causes(anna("Warcaby", "może").problems) == [Cause.UNKNOWN_GAME_MARK]


@pytest.mark.parametrize("cell", ["TAK.", "x", "+", "1", "✔️", "PRAWDA", "Yes", "Wyrażam zgodę", "Tak, zgadzam się"])
def test_the_usual_marks_give_consent(cell):
    assert anna("RODO", cell).consents == ["organising"]


@pytest.mark.parametrize(
    "cell",
    [
        *("", "nie", "-", "0", "FAŁSZ", "Nie wyrażam zgody", "I do not agree", "brak zgody", "n/d"),
        *("?", "tak?", "tak/nie", "✗", "doniesie", "Tak, ale bez nazwiska", "Wyrażam sprzeciw", "2", "takie tam"),
    ],
)
def test_nothing_else_gives_consent(cell):
    listed = anna("RODO", cell)

    assert (listed.consents, listed.problems) == ([], [])


def test_staff_can_say_what_an_unknown_mark_means():
    assert causes(anna("Wizerunek", "podpis").remarks) == [Cause.UNKNOWN_MARK]
    assert anna("Wizerunek", "podpis", {"mark:D:podpis": "yes"}).consents == ["image"]


def test_consents_can_be_named_in_one_cell():
    assert anna("Zgody", "Akceptuję regulamin;RODO, wizerunek").consents == ["rules", "organising", "image"]
    assert anna("Zgody", "Nie wyrażam zgody na: RODO, wizerunek").consents == []


AGES = {
    "Niepełnoletni": {"tak": True, "nie": False, "": None, "?": None, "pełnoletnia": False, "Nie mam 18 lat": True},
    "Pełnoletni": {"tak": False, "nie": True, "": None, "Nie jestem osobą pełnoletnią": True, "nie wiem": None},
    "Wiek": {"17": True, "18 lat": False, "7-12": True, "16-25": None, "60+": False, "0": None, "2015": True},
    "Ponad 18 lat": {"tak": False, "nie mam jeszcze ukończonych 18 lat": True, "nie mam już 18 lat": None},
    "Rok urodzenia": {"2009": True, "2008": None, "2007": False, "85": False, "2030": None},
    "Data urodzenia": {"14.02.2008": False, "15.02.2008": True, "01/03/2008": None, "01/03/2012": True},
}


@pytest.mark.parametrize(("heading", "cell"), [(heading, cell) for heading, cells in AGES.items() for cell in cells])
def test_the_age_is_known_only_when_the_cell_settles_it(heading, cell):
    assert anna(heading, cell).minor is AGES[heading][cell]


def test_columns_that_disagree_leave_the_age_unknown():
    listed = anna("Pełnoletni\tWiek", "tak\t12")

    assert (listed.minor, causes(listed.remarks)) == (None, [Cause.AGES_DISAGREE])


def test_a_blank_among_ticks_means_adult_only_if_staff_say_so():
    text = "Imię;Nazwisko;Gry;Niepełnoletni\nAnna;Nowak;all;\nIga;Żak;all;x"

    assert [listed.minor for listed in read(text).people] == [None, True]
    assert [listed.minor for listed in read(text, {"blank:D": "no"}).people] == [False, True]


@pytest.mark.parametrize(
    "cell",
    [
        *("2026-01-13 18:30", "13.01.2026 r., godz. 18.30", "13-01-26 18:30:00", "1/13/2026 6:30 PM"),
        *("13/01/2026 18:30", "2026-01-13T17:30:00.000Z", "2026/01/13 7:30:00 PM GMT+2", "46035,7708333333"),
        *("wtorek, 13 stycznia 2026 18:30", "Jan 13th, 2026 at 6:30 pm", "13 I 2026 18:30"),
    ],
)
def test_a_time_of_signup_is_read_in_any_spelling(cell):
    assert anna("Data zgłoszenia", cell).signed_up_at == datetime(2026, 1, 13, 18, 30, tzinfo=ZONE)


def test_the_hour_may_have_its_own_column():
    assert anna("Data\tGodzina", "13.01.2026\t9:05").signed_up_at == datetime(2026, 1, 13, 9, 5, tzinfo=ZONE)


@pytest.mark.parametrize("cell", ["wczoraj", "31.02.2026", "13.13", "2026-01-13 25:00", "0001-01-01"])
def test_an_unreadable_time_keeps_the_row_beside_its_neighbour(cell):
    text = f"Imię;Nazwisko;Gry;Data\nJan;Kot;all;5.01.2026\nAnna;Nowak;all;{cell}\nIga;Lis;all;9.01.2026"

    before, listed, _ = read(text).people

    assert (listed.problems, causes(listed.remarks), listed.signed_up_at) == ([], [Cause.BAD_TIME], before.signed_up_at)


@pytest.mark.parametrize(
    ("cell", "day"), [("13.01", "2026-01-13"), ("3 grudnia", "2025-12-03"), ("15.02", "2026-02-15")]
)
def test_a_day_without_a_year_is_near_the_event(cell, day):
    assert anna("Data zgłoszenia", cell).signed_up_at.date().isoformat() == day


def test_day_or_month_first_is_asked_unless_another_row_shows_it():
    text = "Imię;Nazwisko;Gry;Data\nAnna;Nowak;all;01/02/2026\n"

    assert causes(read(text).people[0].remarks) == [Cause.DATE_ORDER]
    assert read(text, {"date-order:D": "day-first"}).people[0].signed_up_at.month == 2
    assert read(text + "Jan;Kot;all;01/13/2026").people[0].signed_up_at.month == 1


HEADINGS = st.sampled_from(
    [*map(str, Role.labels), *(f"Game: {name}" for name in GAME_NAMES), *GAME_NAMES, "Uczestnik", "Zgody", ""]
)
PIECES = [*GAME_NAMES, "tak", "oprócz", "Razem", "Anna", "500000001", "01/02/", "2026", "13:05", "E+10", "99999", "+"]
CELLS = st.lists(st.sampled_from(PIECES) | st.text('019 .,;:/-"\t\r\n²١') | st.text(max_size=5), max_size=3).map(
    "".join
)


@settings(max_examples=150)
@given(
    headings=st.lists(HEADINGS, max_size=8),
    rows=st.lists(st.lists(CELLS, max_size=9), min_size=1, max_size=6),
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-16"]),
)
def test_whatever_the_cells_hold_every_person_is_read_under_their_row_number(headings, rows, separator, encoding):
    people = {number: f"Kot{'a' * number}" for number in range(2, len(rows) + 2)}
    text = io.StringIO()
    records = [["Jan", surname, *cells] for surname, cells in zip(people.values(), rows, strict=True)]
    csv.writer(text, delimiter=separator).writerows([["Imię", "Nazwisko", *headings], *records])
    try:
        place = located(text.getvalue().encode(encoding))
    except Unreadable as refused:
        reading, causes_of_refusal = None, {refused.finding.cause}
    else:
        place.layout.choose(0, Role.FIRST)
        place.layout.choose(1, Role.LAST)
        reading = Reading(place.layout, {})

    if reading:
        # Where another column holds a name too, the row is asked about or has a second person.
        unsure = {listed.row for listed in reading.people if Cause.WHO_PLAYS in causes(listed.problems)}
        firsts = {listed.row: listed.last_name for listed in reading.people if not listed.part}
        assert firsts | {row: people[row] for row in unsure} == people
        assert all(str(finding) for listed in reading.people for finding in listed.problems + listed.remarks)
    else:
        # PersonCells full of control characters, or ones that look like the work of ditto marks.
        assert causes_of_refusal <= {Cause.NOT_A_LIST, Cause.OPEN_QUOTE}


def damaged(names):
    @st.composite
    def files(draw):
        content = bytearray(sample(draw(st.sampled_from(names))))
        for _ in range(draw(st.integers(1, 5))):
            start = draw(st.integers(0, len(content)))
            patch = draw(st.binary(min_size=1, max_size=4))
            content[start : start + draw(st.sampled_from([len(patch), 0, 40]))] = patch
        return bytes(content)

    return files()


def assert_refused_or_every_row_accounted_for(content):
    with suppress(Unreadable):
        place = located(content)
        reading = Reading(place.layout, {})
        numbers = [*reading.skipped, *(listed.row for listed in reading.people)]
        assert sorted(numbers) == [row.number for row in place.layout.sheet.rows]


@settings(max_examples=150)
@given(st.binary() | damaged(["plain.csv", "clerk-cp1250.csv", "web-form.csv", "typed-utf16.txt"]))
def test_damaged_text_never_crashes_the_reader_or_loses_a_row(content):
    assert_refused_or_every_row_accounted_for(content)


@settings(max_examples=30)
@given(damaged(["office-form.xlsx", "plain.xls"]))
def test_a_damaged_workbook_never_crashes_the_reader_or_loses_a_row(content):
    assert_refused_or_every_row_accounted_for(content)

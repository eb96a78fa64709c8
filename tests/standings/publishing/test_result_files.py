import csv
import io

import pytest
from python_calamine import load_workbook

from games.services.ending import end_game
from games.setup.services import edit_game
from registration.models import Consent
from registration.services.consents import withdraw_consent
from registration.services.signup import edit_person
from tests.factories import EventFactory, arrive, crowd, sign_up
from tests.playing import play_to_the_end
from tests.standings.printouts.reading import fetch, tables

PUBLISHING = {"for": "publishing"}


def csv_rows(response):
    return list(csv.reader(io.StringIO(response.getvalue().decode("utf-8-sig")), delimiter=";"))


def workbook(response):
    book = load_workbook(io.BytesIO(response.getvalue()))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


@pytest.fixture
def finished(db):
    event = EventFactory(games=2, rounds=2, counted_games=1)
    crowd(event, 2)
    sign_up(event, last_name="Absent")
    play_to_the_end(event)
    return event


def test_the_csv_has_the_general_table_with_each_games_score_and_place(organiser, finished):
    response = fetch(organiser, finished, "results_csv")

    header, *rows = csv_rows(response)
    assert header[6:8] == ["Chińczyk: points", "Chińczyk: place"]
    assert rows == [
        ["1", "1", "Anna Nowak", "11", "1", "2", "11", "1", "11", "1", "Warcaby", ""],
        ["2", "2", "Bartek Lis", "2", "0", "0", "2", "2", "2", "2", "Warcaby", ""],
    ]
    assert 'filename="zimowy-turniej-results.csv"' in response["Content-Disposition"]


def test_the_workbook_has_a_sheet_for_each_game_with_numbers_as_numbers(organiser, finished):
    book = workbook(fetch(organiser, finished, "results_xlsx"))

    assert list(book)[:3] == ["General classification", "1. Chińczyk", "2. Warcaby"]
    assert book["2. Warcaby"][1] == [1, 1, "Anna Nowak", 6, 5, 11, 2, 4, 3, 3, ""]


def test_the_one_game_left_after_a_cancellation_fills_the_csvs_place_and_points(organiser):
    event = EventFactory(games=2, rounds=1)
    crowd(event, 2)
    end_game(game=event.games.first(), actor=None)
    play_to_the_end(event)

    assert csv_rows(fetch(organiser, event, "results_csv"))[1][:4] == ["1", "1", "Anna Nowak", "3"]


def test_a_game_cannot_take_the_general_tables_sheet(organiser, event):
    edit_game(game=event.games.first(), actor=None, name="General classification")

    assert len(workbook(fetch(organiser, event, "results_xlsx"))) == 5


def test_the_files_name_says_that_it_is_not_final(organiser, event):
    response = fetch(organiser, event, "results_xlsx", **PUBLISHING)

    assert "zimowy-turniej-results-not-final-for-publishing.xlsx" in response["Content-Disposition"]


def test_publishing_names_in_full_only_those_who_consent_to_promotion(organiser):
    event = EventFactory(games=1)
    _, bartek, celina = crowd(event, 3, consents=list(Consent.Kind))
    arrive(event, first_name="Darek", last_name="Sowa")
    withdraw_consent(person=bartek, actor=None, kind=Consent.Kind.PROMOTION)
    edit_person(person=celina, actor=None, hidden=True)

    versions = [
        csv_rows(fetch(organiser, event, "results_csv", **PUBLISHING))[1:],
        *(rows[1:] for rows in workbook(fetch(organiser, event, "results_xlsx", **PUBLISHING)).values()),
        *tables(fetch(organiser, event, "protocol", **PUBLISHING)),
    ]

    assert [[row[2] for row in rows] for rows in versions] == [["Anna Nowak", "Bartek L.", "No. 3", "Darek S."]] * 5


def test_a_formula_in_a_name_stays_text(organiser, event):
    arrive(event, first_name="=1+1", last_name="Lis")

    assert csv_rows(fetch(organiser, event, "results_csv"))[1][2] == "'=1+1 Lis"
    assert workbook(fetch(organiser, event, "results_xlsx"))["1. Chińczyk"][1][2] == "=1+1 Lis"

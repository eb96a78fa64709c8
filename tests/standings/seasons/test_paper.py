import io

import pytest
from python_calamine import CalamineWorkbook

from registration.services.consents import give_consent
from tests.formats import enter, event_of, play_on
from tests.pictures import give_branding
from tests.standings.seasons.cast import ANNA, BARTEK, CELINA, at, entry, played, read, season_of
from tournament.events.services import edit_event


@pytest.fixture
def events(db):
    groups = {"categories": {"Dzieci": [CELINA]}, "teams": {ANNA: "=SP 1", CELINA: "=SP 1"}}
    return [played("Styczeń", ANNA, BARTEK, CELINA, **groups), played("Luty", CELINA, ANNA, **groups)]


@pytest.fixture
def season(events):
    return season_of(*events, place_points=[3, 1.5], counting="best", how_many=1, podium=2)


def workbook(client, season, **query):
    book = CalamineWorkbook.from_filelike(io.BytesIO(client.get(at("season_workbook", season), query).getvalue()))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def test_the_printout_has_every_table_with_its_parts(organiser, season):
    page = read(organiser, "season_printout", season)
    assert "1 Anna Nowak 3 1½ 3 2 Celina Wrona 0 3 3 3 Bartek Lis 1½ – 1½" in page
    assert "1 =SP 1 3 + 3 6" in page
    assert ("Liga" in page, "not final" in page) == (True, False)


def test_the_workbook_holds_numbers_and_names_what_is_dropped(organiser, season):
    sheets = workbook(organiser, season)
    assert list(sheets) == ["1. General classification", "2. Dzieci", "3. Teams", "Events"]
    assert sheets["1. General classification"][:2] == [
        ["Place", "Player", "Total", "I. Styczeń", "II. Luty", "Not counted"],
        [1, ANNA, 3, 3, 1.5, "II"],
    ]
    assert sheets["3. Teams"][1] == [1, "=SP 1", 6, 3, 3, ""]


def test_what_is_for_publishing_follows_consents_and_the_ceremony(organiser, events, season):
    give_consent(person=entry(events[0], ANNA), actor=None, kind="promotion", how="paper")
    edit_event(event=events[1], actor=None, revealed=0)
    assert "1 Anna Nowak 3 3 2 Bartek L. 1½ 1½" in read(organiser, "season_printout", season, **{"for": "publishing"})
    rows = workbook(organiser, season, **{"for": "publishing"})["1. General classification"]
    assert [row[1:3] for row in rows[1:]] == [[ANNA, 3], ["Bartek L.", 1.5], ["Celina W.", 0]]


def test_diplomas_go_to_each_podium_or_to_everyone(organiser, season):
    page = read(organiser, "season_diplomas", season)
    for words in (
        "Anna Nowak for taking place 1 in the season Liga",
        "Celina Wrona for taking place 2 in the season Liga",
        "Celina Wrona for taking place 1 in the season, in the category “Dzieci” Liga",
        "=SP 1 for taking place 1 among the season's teams Liga",
    ):
        assert words in page
    assert BARTEK not in page
    assert read(organiser, "season_diplomas", season, **{"for": "everyone"}).count("for taking part") == 3


@pytest.mark.parametrize("route", ["season", "season_printout", "season_diplomas", "season_public", "season_screen"])
def test_an_empty_season_says_what_it_waits_for(organiser, route):
    assert "appear with the first results" in read(organiser, route, season_of())


@pytest.mark.parametrize("route", ["season_printout", "season_diplomas"])
def test_paper_takes_the_branding_of_the_latest_event(organiser, events, season, route):
    for event in events:
        give_branding(event, logos=1, funding=f"Fundusz {event.name}")

    page = organiser.get(at(route, season), {"style": "formal"}).text

    assert ("Fundusz Luty" in page, "Fundusz Styczeń" in page, 'class="crest"' in page) == (True, False, True)


def test_a_table_with_a_quarter_has_decimals_throughout(organiser):
    skat = {"table_size": 3, "rounds": 1, "place_points": {"3": [5, 2.5, 1]}}
    event = event_of({"Skat": skat}, players=3, rules={"general": False})
    row = play_on(event, 1).state.open_matches[0]
    enter(event, row, "table:placed/1,1,3/")
    page = read(organiser, "season_printout", season_of(event, place_points=None))
    assert ("3.75 3.75" in page, "1.00 1.00" in page) == (True, True)

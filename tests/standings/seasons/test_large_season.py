import sqlite3

import pytest
from django.db import connection

from registration.models import Person
from standings.seasons import matching
from standings.seasons.players import load_teams_and_categories, players_of
from standings.seasons.services import create_season
from standings.seasons.views import paging, public
from tests.factories import EventFactory
from tests.standings.seasons.cast import ANNA, BARTEK, CELINA, DAREK, played, read, season_of
from tournament.limits import MAX_PEOPLE


@pytest.mark.sqlite_only
def test_a_season_may_have_more_entries_than_a_query_has_variables(db):
    events = EventFactory.create_batch(2)
    Person.objects.bulk_create(Person(event=event, number=number) for event in events for number in range(1, 2601))
    events[1].categories.create(name="Seniorzy").people.add(events[1].people.last())
    season = create_season(actor=None, name="Liga", events=events)

    before = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, MAX_PEOPLE)
    try:
        load_teams_and_categories(players := players_of(season).values())
    finally:
        connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, before)

    assert [name for player in players for name in player.entries[0].membership_names] == ["Seniorzy"]


def test_a_long_table_comes_in_pages_with_a_search_and_paper_stays_whole(organiser, monkeypatch):
    season = season_of(played("Luty", ANNA, BARTEK, CELINA, DAREK))
    assert "Find" not in read(organiser, "season_public", season)
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    monkeypatch.setattr(public, "_MOST_ON_THE_PROJECTOR", 3)

    def shown(route, **query):
        page = read(organiser, route, season, **query)
        return [name for name in ("Anna", "Bartek", "Celina", "Darek") if name in page]

    for route in ("season_public", "season"):
        assert shown(route) == shown(route, table="table-1", page="x") == ["Anna", "Bartek"]
        assert shown(route, table="table-1", page=2) == ["Celina", "Darek"]
        assert shown(route, q="SOWA darek") == ["Darek"]
    # A guess at a surname that the public does not see is not confirmed.
    assert (shown("season_public", q="darek sikora"), shown("season", q="darek sikora")) == (["Darek"], [])
    assert shown("season_screen") == ["Anna", "Bartek", "Celina"]
    assert len(shown("season_printout")) == 4


def test_the_staffs_table_stops_at_the_first_proposal(organiser, monkeypatch):
    season = create_season(actor=None, name="Liga", events=[played(name, ANNA, BARTEK, CELINA) for name in "AB"])
    made, make = [], matching.Proposal
    monkeypatch.setattr(matching, "Proposal", lambda *fields: made.append(fields) or make(*fields))

    assert "Confirm who is who" in read(organiser, "season", season)
    assert len(made) == 1

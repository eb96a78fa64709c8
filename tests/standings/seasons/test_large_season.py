import sqlite3

import pytest
from django.db import connection

from registration.models import Person
from standings.seasons.players import load_teams_and_categories, players_of
from standings.seasons.services import create_season
from tests.factories import EventFactory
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

    assert [name for player in players for name in player.entries[0].group_names] == ["Seniorzy"]

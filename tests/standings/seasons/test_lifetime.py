"""Whom a season names, as its events expire, are erased, copied and deleted."""

import re
from datetime import date

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from registration.models import Consent, Person
from registration.naming import has_surname
from registration.privacy.erasure import erase_everyone, erase_person
from standings.copying.services import copy_event
from standings.seasons.rankings import shown_rankings
from standings.seasons.returning import find_returning
from standings.seasons.services import add_event, join_players, remove_event
from standings.seasons.standings import read_season
from tests.standings.seasons.cast import ANNA, BARTEK, CELINA, at, entry, played, read, season_of, totals
from tournament.models import Event

pytestmark = pytest.mark.django_db
PAGES = ("season", "season_people", "season_public", "season_screen", "season_printout", "season_diplomas")


def expire(event):
    """As when the day comes: the stamp stays."""
    Event.objects.filter(pk=event.pk).update(keep_until=date(2001, 1, 1))


def erase(event):
    erase_everyone(event=event, actor=None, typed_name=event.name)


def copy_of(event, *, in_seasons=True):
    for person in event.people.filter(erased=False):
        person.consents.get_or_create(kind=Consent.Kind.ORGANISING, how=Consent.How.PAPER)
    return copy_event(event=event, actor=None, name="Kopia", key=f"{event.pk}", with_people=True, in_seasons=in_seasons)


def everything(organiser, season):
    pages = [read(organiser, route, season) for route in PAGES]
    players = Person.objects.filter(event__meetings__season=season, checked_in=True)
    return " ".join(pages + [read(organiser, "season_player", season, person.pk) for person in players])


@pytest.mark.parametrize("end", [expire, erase])
def test_a_player_is_named_while_any_meeting_holds_them(organiser, end):
    first = played("Styczeń", ANNA, BARTEK, teams={ANNA: "Wronowie", BARTEK: "Lisowie"})
    second = played("Luty", CELINA, ANNA, teams={ANNA: "Nowakowie"})
    season = season_of(first, second, teams_by="events")
    end(first)
    public = read(organiser, "season_public", season)
    assert all(name in public for name in ("Anna N.", "Celina W.", "No. I/2", "Nowakowie"))
    assert "Lis" not in public
    assert ("Wronowie" in public) == (end is erase)
    assert totals(season)[0] == (ANNA, 70)
    assert "Bartek" not in everything(organiser, season)
    end(second)
    assert not re.search("Anna|Celina", everything(organiser, season))


def test_a_copy_that_is_not_played_yet_holds_its_people(client):
    first = played("Styczeń", ANNA, BARTEK)
    season = season_of(first)
    copy_of(first)
    erase(first)
    assert totals(season) == [(ANNA, 40), (BARTEK, 30)]
    assert "Anna N." in client.get(at("season_public", season)).text


def test_a_request_made_where_they_are_not_checked_in(organiser):
    first = played("Styczeń", ANNA, BARTEK)
    season, copy = season_of(first), copy_of(first)
    erase_person(person=entry(copy, ANNA), actor=None)
    assert totals(season) == [("Data erased", 40), (BARTEK, 30)]
    assert not re.search("Anna|Nowak", everything(organiser, season))
    assert not find_returning(copy, "Anna")
    assert find_returning(copy, "Bartek")


@pytest.mark.parametrize("how", ["deleted", "taken out", "the other is put back"])
def test_a_request_outlives_its_event(organiser, how):
    first, second = played("Styczeń", ANNA, BARTEK), played("Luty", ANNA, BARTEK)
    season = season_of(first, second)
    erase_person(person=entry(first, ANNA), actor=None)
    if how == "deleted":
        first.delete()
    elif how == "taken out":
        remove_event(season=season, event=first, actor=None)
    else:
        remove_event(season=season, event=second, actor=None)
        add_event(season=season, event=second, actor=None)
    assert totals(season)[0][0] == "Data erased"
    assert not re.search("Anna|Nowak", everything(organiser, season))


@pytest.mark.parametrize("when", ["before the copy", "after it", "in it"])
def test_a_request_covers_a_copy_that_joins_the_season_later(organiser, when):
    first, second, third = (played(name, ANNA, BARTEK) for name in ("Styczeń", "Luty", "Marzec"))
    season = season_of(first, second)
    if when == "before the copy":
        erase_person(person=entry(first, ANNA), actor=None)
    copy = copy_of(copy_of(second, in_seasons=False), in_seasons=False)
    if when != "before the copy":
        add_event(season=season, event=third, actor=None)
        join_players(season=season, groups=[(entry(first, ANNA).pk, entry(third, ANNA).pk)])
        erase_person(person=entry(copy if when == "in it" else third, ANNA), actor=None)
    add_event(season=season, event=copy, actor=None)
    assert not re.search("Anna|Nowak", everything(organiser, season))
    assert find_returning(copy, "Bartek")[0].joined


def test_a_family_team_loses_its_name_with_its_last_bearer_and_keeps_its_place():
    family, teams = (ANNA, "Jan Nowak"), {BARTEK: "SP Lisków", CELINA: "Wronowie"}
    teams |= dict.fromkeys(family, "Nowakowie")
    first, second = (played(name, *family, BARTEK, CELINA, teams=teams) for name in ("Styczeń", "Luty"))
    season = season_of(first, second, teams_by="events")

    def lines():
        return [(line.name, line.total) for line in shown_rankings(read_season(season, for_public=False))[-1].lines]

    before = lines()
    erase_person(person=entry(first, ANNA), actor=None)
    assert first.teams.filter(name="Nowakowie").exists()
    erase_person(person=entry(first, "Jan"), actor=None)
    assert not first.teams.filter(name="Nowakowie").exists()
    erase(first)
    assert lines() == before == [("Nowakowie", 140), ("SP Lisków", 40), ("Wronowie", 20)]
    erase(second)
    assert [total for _name, total in lines()] == [140, 40, 20]
    assert not re.search("Nowak|Wron", str(lines()))
    assert lines()[1][0] == "SP Lisków"


@pytest.mark.parametrize(
    ("surname", "theirs", "not_theirs"),
    [
        ("Kowalska", "Kowalscy; Rodzina Kowalskich; Kowalski Team", "SP im. Kowalskiego; Kowale"),
        ("Nowicki", "Nowiccy; Nowicka i syn", "Nowicjusze"),
        ("Zawadzki", "Zawadzcy", "Zawady"),
        ("Góra-Wróbel", "Górowie; Wróblowie; Klan Wróblów", "Górnik Zabrze"),
    ],
)
def test_a_surname_in_a_teams_name(surname, theirs, not_theirs):
    assert all(has_surname(name, surname) for name in theirs.split(";"))
    assert not any(has_surname(name, surname) for name in not_theirs.split(";"))


@pytest.mark.parametrize("asked", [True, False])
def test_an_erasure_in_the_first_meeting_does_not_block_copying_the_third(asked):
    first, second, third = (played(name, ANNA, BARTEK) for name in ("Styczeń", "Luty", "Marzec"))
    season = season_of(first, second, third)
    erase_person(person=entry(first, ANNA), actor=None) if asked else erase(first)
    copy = copy_of(third)
    assert totals(season) == [("Data erased" if asked else ANNA, 120), (BARTEK, 90)]
    assert bool(find_returning(copy, "Anna")) != asked
    assert find_returning(copy, "Bartek")[0].joined


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_tells_a_request_from_an_erasure_of_everyone():
    first, second = played("Styczeń", ANNA, BARTEK, CELINA), played("Luty", ANNA, BARTEK, CELINA)
    season, copy = season_of(first, second), copy_of(second)
    erase_person(person=entry(first, ANNA), actor=None)
    erase_person(person=entry(copy, CELINA), actor=None)
    erase(first)
    MigrationExecutor(connection).migrate([("standings", "0004_projector")])
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    assert totals(season) == [("Data erased", 80), (BARTEK, 60), ("Data erased", 40)]

import pytest

from registration.services.consents import give_consent
from registration.services.signup import edit_person
from standings.seasons.services import edit_season, split_off
from standings.seasons.standings import public_stamps
from tests.factories import sign_up
from tests.formats import enter, event_of, play_on
from tests.playing import evening
from tests.standings.seasons.cast import ANNA, BARTEK, CELINA, DAREK, at, entry, played, read, season_of, totals
from tournament.events.services import edit_event
from tournament.web.live import live_etag

pytestmark = pytest.mark.django_db
public_page = pytest.mark.parametrize("route", ["season_public", "season_screen"])


@public_page
def test_names_are_short_and_hidden_anywhere_is_hidden(client, route):
    teams = {ANNA: "Nowakowie", BARTEK: "Lisy"}
    first, second = (played(name, ANNA, BARTEK, teams=teams) for name in ("Styczeń", "Luty"))
    season = season_of(first, second)
    edit_person(person=entry(first, ANNA), actor=None, hidden=True)
    page = read(client, route, season)
    assert "1 name hidden 40 40 80 2 Bartek L. 30 30 60" in page
    assert ("Anna" in page, "Nowak" in page, "Lisy" in page) == (False, False, True)


def test_a_full_name_needs_consent_and_the_switch_in_every_event(client):
    events = [played(name, ANNA, BARTEK) for name in ("Styczeń", "Luty")]
    season = season_of(*events)
    for event in events:
        give_consent(person=entry(event, ANNA), actor=None, kind="promotion", how="paper")
        assert "Nowak" not in read(client, "season_public", season)
        edit_event(event=event, actor=None, full_names=True)
    assert "Anna Nowak 40 40 80 2 Bartek L." in read(client, "season_public", season)


@public_page
@pytest.mark.parametrize("secret", [{"revealed": 0}, {"public_pages": False}])
def test_nothing_of_a_withheld_event_shows(client, organiser, route, secret):
    first = played("Styczeń", ANNA, BARTEK)
    second = played("Luty", BARTEK, CELINA, "Anna Nowicka", categories={"Dzieci": [BARTEK]}, teams={BARTEK: "Orły"})
    season = season_of(first, second)
    assert totals(season)[0] == (BARTEK, 70)
    edit_event(event=second, actor=None, **secret)
    page = read(client, route, season)
    assert "1 Anna N. 40 40 2 Bartek L. 30 30" in page
    assert "leave out an event" in page
    assert not any(word in page for word in ("Celina", "Dzieci", "Orły", "70"))
    assert "public_pages" not in secret or "Luty" not in page
    assert "Bartek Lis 30 40 70" in read(organiser, "season", season)


def test_someone_not_checked_in_is_not_shown_and_changes_no_name(client, event):
    sign_up(event, first_name="Anna", last_name="Nowicka")
    page = read(client, "season_public", season_of(played("Styczeń", ANNA, DAREK), event))
    assert (page.count("Anna"), "Anna N. 40" in page, "no results yet" in page) == (1, True, True)


@public_page
def test_a_season_that_is_switched_off_tells_nothing(client, route):
    response = client.get(at(route, season_of(played("Styczeń", ANNA, BARTEK), public_pages=False)))
    assert (response.status_code, "Liga" in response.text, public_stamps()) == (404, False, {})


def test_the_etag_follows_every_event_and_the_season(client):
    first, second = event_of({"Go": {"rounds": 1}}, players=2, rules={"general": False}), played("Luty", ANNA, BARTEK)
    play_on(first)
    season, seen = season_of(first, second), []
    match = evening(first).state.matches[0]
    for change in (
        lambda: None,
        lambda: enter(first, match, "second:played" if match.facts.won(match.facts.players[0]) else "first:played"),
        lambda: split_off(season=season, entry=entry(second, ANNA).pk),
        lambda: edit_season(season=season, actor=None, place_points=[2, 1]),
        second.delete,
    ):
        change()
        response = client.get(at("season_public", season), headers={"If-None-Match": ", ".join(e for e, _ in seen)})
        assert response.status_code == 200
        assert response["ETag"] == live_etag(public_stamps()["season.liga"], "en")
        assert client.get(at("season_public", season), headers={"If-None-Match": response["ETag"]}).status_code == 304
        seen.append((response["ETag"], response.text))
    assert len({page for _etag, page in seen}) == len(seen)


def test_namesakes_are_told_apart_by_event_and_start_number(client):
    page = read(client, "season_public", season_of(played("Styczeń", ANNA, BARTEK, ANNA)))
    assert "1 Anna N. (I/1) 40 40 2 Bartek L. 30 30 3 Anna N. (I/3)" in page

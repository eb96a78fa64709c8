import re

import pytest

from standings.seasons.services import create_season
from tests.standings.seasons.cast import ANNA, BARTEK, at, entry, played, read, season_of, submit, totals

pytestmark = pytest.mark.django_db


def unconfirmed(*events):
    return create_season(actor=None, name="Liga", events=events)


def test_nobody_is_joined_unasked_and_only_a_matching_phone_comes_ticked(organiser):
    first, second = played("Styczeń", ANNA, BARTEK), played("Luty", ANNA, BARTEK)
    for event in (first, second):
        event.people.filter(first_name="Anna").update(phone="+48500123456")
    season = unconfirmed(first, second)
    boxes = re.findall(
        r'name="same" value="([\d ]+)"[^>]*?(checked)?>', organiser.get(at("season_people", season)).text
    )
    assert ([ticked for _value, ticked in boxes], len(totals(season))) == (["checked", ""], 4)
    for _twice in range(2):
        submit(organiser, "season_people", season, same=boxes[0][0])
    assert totals(season) == [(ANNA, 80), (BARTEK, 30), (BARTEK, 30)]
    assert "nothing to confirm" in submit(organiser, "season_people", season, different=boxes[1][0])
    assert "Bartek Lis (I/2) 30 – 30 2 Bartek Lis (II/2)" in read(organiser, "season", season)


def test_two_entries_of_one_event_are_never_one_person(organiser):
    first, second = played("Styczeń", ANNA, ANNA), played("Luty", ANNA, BARTEK)
    season, (one, other), later = unconfirmed(first, second), first.people.all(), entry(second, ANNA)
    assert "Tick the entries that are one person" in read(organiser, "season_people", season)
    both = [f"{one.pk} {later.pk}", f"{other.pk} {later.pk}"]
    assert "two entries in “Styczeń”" in submit(organiser, "season_people", season, same=both)
    assert len(totals(season)) == 4
    assert "nothing to confirm" in submit(organiser, "season_people", season, picked=[other.pk, later.pk])
    assert totals(season)[:2] == [(ANNA, 70), (ANNA, 40)]


def test_a_split_entry_is_not_proposed_again_but_can_be_joined_by_hand(organiser):
    events = [played(name, ANNA, BARTEK) for name in ("Styczeń", "Luty", "Marzec")]
    season, (first, second, _third) = season_of(*events), (entry(event, ANNA).pk for event in events)
    submit(organiser, "season_player", season, first, split=first)
    assert totals(season) == [(BARTEK, 90), (ANNA, 80), (ANNA, 40)]
    assert "nothing to confirm" in read(organiser, "season_people", season)
    submit(organiser, "season_player", season, first, other=second)
    assert (totals(season)[0], season.different_people.count()) == ((ANNA, 120), 0)


def test_someone_outside_the_season_cannot_be_joined(organiser):
    inside, outside = played("Styczeń", ANNA, BARTEK), played("Luty", ANNA, BARTEK)
    season = unconfirmed(inside)
    picked = [entry(event, ANNA).pk for event in (inside, outside)]
    assert "nothing was saved" in submit(organiser, "season_people", season, picked=picked)
    assert "Nothing was joined" in submit(organiser, "season_people", season)
    assert not season.same_people.exists()

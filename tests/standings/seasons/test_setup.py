import json
from datetime import date

import pytest
from django.urls import reverse

from games.engine.record.reading import read_record
from registration.terms.services import edit_wordings
from standings.loading import load_record
from standings.models import Season
from standings.seasons.services import add_event, create_season, edit_season, follow_carried, follow_copy
from tests.factories import EventFactory, sign_up
from tests.standings.seasons.cast import ANNA, BARTEK, CELINA, entry, played, read, season_of, submit, totals
from tournament.models import Event

pytestmark = pytest.mark.django_db
FORM = {"name": "Liga", "key": "a" * 32, "scoring": "places", "place_points": "11 9 8", "counting": "all"}
FORM |= {"podium": 3, "teams_by": "members", "overall": "on", "public_pages": "on", "category_places": "on"}
FAR = date(2090, 6, 30)


def test_a_season_is_made_once_and_shows_its_parts(organiser):
    events = [played("Styczeń", ANNA, BARTEK), played("Luty", BARTEK, CELINA, ANNA)]
    for _twice in range(2):
        organiser.post(
            reverse("new_season"), FORM | {"events": [e.pk for e in events], "counting": "best", "how_many": 1}
        )
    season = Season.objects.get()
    assert "may have played in several events" in read(organiser, "season", season)
    submit(
        organiser, "season_people", season, same=[" ".join(str(entry(e, n).pk) for e in events) for n in (ANNA, BARTEK)]
    )
    assert "1 Bartek Lis 9 11 11 2 Anna Nowak 11 8 11 3 Celina Wrona – 9 9" in read(organiser, "season", season)
    assert organiser.get(season.get_absolute_url()).text.count("<s title") == 2


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ("11, 9, 8", [11, 9, 8]),
        ("10,8,5", [10, 8, 5]),
        ("5-3-2", [5, 3, 2]),
        ("2 1,5 ½", [2, 1.5, 0.5]),
        ("3; 1;", [3, 1]),
    ],
)
def test_points_for_places_are_read_as_people_type_them(organiser, typed, points):
    organiser.post(reverse("new_season"), FORM | {"place_points": typed})
    assert Season.objects.get().place_points == points


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"place_points": ""}, "such as: 11 9 8 7"),
        ({"place_points": "11 dziewięć"}, "for each place"),
        ({"place_points": "10,5"}, "a half or the next place"),
        ({"place_points": "9 11"}, "cannot pay more"),
        ({"counting": "drop"}, "Say how many"),
        ({"counting": "best", "how_many": 0}, "greater than or equal to 1"),
    ],
)
def test_a_faulty_setting_is_explained(organiser, fault, message):
    assert message in organiser.post(reverse("new_season"), FORM | fault).text
    assert not Season.objects.exists()


def test_changed_settings_rescore_at_once(organiser):
    season = season_of(played("Styczeń", ANNA, BARTEK))
    assert totals(season) == [(ANNA, 40), (BARTEK, 30)]
    submit(
        organiser, "season_settings", season, **FORM, **{"initial-scoring": "points", "initial-place_points": "11 9 8"}
    )
    assert totals(season) == [(ANNA, 11), (BARTEK, 9)]


def test_of_several_tables_none_counts_until_one_is_chosen_and_the_next_event_follows(organiser):
    first, second = (played(name, ANNA, BARTEK, games=("Szachy", "Warcaby")) for name in ("Styczeń", "Luty"))
    season = season_of(first)
    assert "no table is chosen" in read(organiser, "season", season)
    assert totals(season) == []
    submit(organiser, "season_events", season, event=first.pk, game=first.games.last().pk)
    submit(organiser, "season_events", season, add=second.pk)
    assert totals(season) == [(BARTEK, 40), (BARTEK, 40), (ANNA, 30), (ANNA, 30)]


@pytest.mark.parametrize("rules", [{"general": False}, {"minimum_games": 1, "winner_bonus": 0}])
@pytest.mark.parametrize("chosen", [False, True])
def test_a_category_is_read_from_whichever_table_counts(rules, chosen):
    event = played("Styczeń", ANNA, BARTEK, CELINA, categories={"Dzieci": [BARTEK, CELINA]}, rules=rules)
    season = season_of(event, place_points=[11, 9, 8])
    season.meetings.update(game=event.games.get() if chosen else None)
    assert totals(season, ranking=1) == [(BARTEK, 11), (CELINA, 9)]


def test_taking_an_event_out_and_deleting_the_season_ask_first_and_keep_the_events(organiser):
    first, second = played("Styczeń", ANNA, BARTEK), played("Luty", ANNA, BARTEK)
    season = season_of(first, second)
    assert "out of the season?" in submit(organiser, "season_remove_event", season, first.pk)
    assert totals(season)[0] == (ANNA, 80)
    submit(organiser, "season_remove_event", season, first.pk, sure="yes")
    assert totals(season)[0] == (ANNA, 40)
    assert "Delete the season “Liga”?" in submit(organiser, "delete_season", season)
    submit(organiser, "delete_season", season, sure="yes")
    assert (Season.objects.count(), Event.objects.count(), second.people.count()) == (0, 2, 2)


def test_joining_never_extends_a_date_that_was_promised(organiser):
    empty, signed, own_notice = (EventFactory(keep_until=date(2080, 1, 1)) for _ in range(3))
    sign_up(signed)
    edit_wordings(event=own_notice, actor=None, texts={"notice": "Dane usuniemy w styczniu."})
    season = create_season(actor=None, name="Liga", events=[signed, own_notice], keep_until=FAR)
    assert "until the season's date: 30 June 2090" in submit(organiser, "season_events", season, add=empty.pk)
    assert read(organiser, "season_events", season).count("to be erased after 1 January 2080") == 2
    sign_up(empty)
    edit_season(season=season, actor=None, keep_until=date(2095, 1, 1))
    assert [event.keep_until.year for event in Event.objects.order_by("pk")] == [2090, 2080, 2080]


def test_a_locked_event_can_join():
    event = played("Styczeń", ANNA, BARTEK)
    Event.objects.update(locked=True)
    season = season_of()
    add_event(season=season, event=event, actor=None)
    assert totals(season)[0] == (ANNA, 40)


def test_a_copy_joins_with_its_people_and_the_same_game():
    source, copy = (played(name, ANNA, BARTEK, games=("Szachy", "Warcaby")) for name in ("Styczeń", "Luty"))
    season = season_of(source)
    season.meetings.update(game=source.games.last())
    follow_copy(source=source, copy=copy, actor=None)
    follow_carried(dict(zip(source.people.all(), copy.people.all(), strict=True)))
    assert totals(season) == [(BARTEK, 80), (ANNA, 60)]


def test_where_each_category_has_its_own_game_they_all_count():
    fields = {"Młodsi": [1, 2], "Starsi": [3, 4]}
    record = {
        "format": 2,
        "event": "Styczeń",
        "rules": {"general": False, "rounds": 1},
        "categories": list(fields),
        "players": [{"number": n, "categories": [name]} for name, numbers in fields.items() for n in numbers],
        "games": [
            {
                "name": name,
                "category": name,
                "players": [a, b],
                "rounds": [{"matches": [{"a": a, "b": b, "winner": b}]}],
            }
            for name, (a, b) in fields.items()
        ],
    }
    event = load_record(record=read_record(json.dumps(record).encode()), slug="styczen")
    season = season_of(event, place_points=[11, 9], overall=False)
    assert [totals(season, table) for table in (0, 1)] == [[("No. 2", 11), ("No. 1", 9)], [("No. 4", 11), ("No. 3", 9)]]

"""What went wrong where the parts meet, in a school's chess day and a club's night."""

import pytest

from games.services.ending import end_game
from games.services.results import enter_result
from games.services.rounds import draw_first_rounds
from registration.services.attendance import go_home
from registration.services.groups import add_category
from tests.factories import EventFactory, arrive, sign_up
from tests.formats import CHESS, KNOCK_OUT, TABLES, event_of, play_on
from tests.pages import at, read, submit, text
from tests.standings.seasons.cast import season_of


def test_a_conflict_between_two_desks_tells_namesakes_apart(desk):
    event = EventFactory(games=1)
    arrive(event), arrive(event)
    draw_first_rounds(event=event, actor=None)
    match = event.games.get().matches.first()
    enter_result(match=match, actor=None, outcome="first:played", seen="open")
    first, second = match.numbers

    page = read(desk, "correct", event, match.pk, query="outcome=second:played&conflict=1")

    assert f"Saved: Anna Nowak ({first}) wins" in page
    assert f"Yours, not saved: Anna Nowak ({second}) wins" in page


def test_the_card_offers_no_change_of_games_to_someone_whose_category_has_one(organiser):
    event = EventFactory(games=2)
    for game in event.games.all():
        game.category = add_category(event=event, actor=None, name=game.name)
        game.save()
    arrive(event, games=[game], categories=[game.category])

    assert "Change games" not in read(organiser, "person", event, 1)


def test_the_card_of_a_latecomer_without_a_consent_leads_to_where_it_is_recorded(event, organiser, desk):
    sign_up(event, minor=True)

    assert at("complete", event, 1) in organiser.get(at("person", event, 1)).text
    assert "Send them to the door" in read(desk, "person", event, 1)
    assert "Arrived late" not in read(desk, "person", event, 1)


def test_the_rules_on_paper_leave_out_a_cancelled_game(organiser):
    event = event_of({"Szachy": CHESS, "Catan": TABLES}, players=4, rules={"general": False})
    assert "Tables of up to" in read(organiser, "consent_form", event)

    end_game(game=event.games.get(name="Catan"), actor=None)

    assert "Tables of up to" not in read(organiser, "consent_form", event)


def test_the_overview_gives_each_podium_a_line(organiser):
    event = event_of({"Szachy": CHESS, "Warcaby": CHESS}, players=4, rules={"general": False})
    play_on(event)

    assert "<br>Warcaby: 1." in organiser.get(at("home", event)).text


@pytest.mark.parametrize(
    ("rules", "promise"),
    [
        (CHESS, "against a bye holder"),
        (TABLES, "finds them a free seat"),
        (KNOCK_OUT, "Nothing is left to draw"),
    ],
)
def test_the_door_promises_a_latecomer_only_what_their_game_allows(door, rules, promise):
    event = event_of({"Gra": rules}, players=4, rules={"general": False})
    late = sign_up(event)
    draw_first_rounds(event=event, actor=None)

    page = submit(door, "check_in", event, late.number)

    assert promise in page
    assert page.count("Play has begun") == (rules is not KNOCK_OUT)


@pytest.mark.parametrize(
    ("name", "offered"),
    [("Liga: spotkanie 9", "Liga: spotkanie 10"), ("Mistrzostwa SP 12", "Mistrzostwa SP 12")],
)
def test_a_copy_is_offered_the_next_meeting_s_number(organiser, name, offered):
    assert organiser.get(at("copy_event", EventFactory(name=name))).context["form"]["name"].value() == offered


@pytest.mark.parametrize("place_points", [None, [3, 2, 1]])
def test_a_season_of_points_says_that_finals_add_none(organiser, place_points):
    event = event_of({"Gra": TABLES | {"finalists": 4}}, players=8, rules={"general": False})

    page = text(organiser.get(season_of(event, place_points=place_points).get_absolute_url()))

    assert ("Finals pay no points" in page) == (place_points is None)


@pytest.mark.parametrize(("rules", "wanted"), [(CHESS, 5), (TABLES, 3)])
def test_the_overview_says_when_a_round_will_not_fit_on_the_boards(organiser, rules, wanted):
    event = event_of({"Gra": rules}, players=11, rules={"general": False})
    event.games.update(boards=2)

    assert f"Boards: 2. To play a whole round at once takes {wanted}." in read(organiser, "home", event)


def test_a_late_correction_of_locked_results_offers_the_organiser_the_key(organiser, desk):
    event = event_of({"Gra": CHESS}, players=4, rules={"general": False})
    play_on(event)
    submit(organiser, "lock", event, locked="yes")
    match = event.games.get().matches.first()

    pages = [read(client, "correct", event, match.pk, query="outcome=open") for client in (organiser, desk)]

    assert ["Unlock the results" in page for page in pages] == [True, False]


def test_the_overviews_podium_tells_namesakes_apart(organiser):
    event = EventFactory(games=1, rounds=1)
    arrive(event), arrive(event)
    play_on(event)
    assert "1. Anna Nowak (1), 2. Anna Nowak (2)" in read(organiser, "home", event)


def test_the_history_names_a_tables_players_once(organiser):
    event = event_of({"Osadnicy": TABLES | {"rounds": 1}}, players=3)
    play_on(event, 2)
    assert "Osadnicy, round 1: 1. Anna Nowak (1), 2. Bartek Lis (2), 3. Celina" in read(organiser, "history", event)


def test_the_door_does_not_show_someone_who_has_gone_home_as_being_here(event, door):
    go_home(person=(person := arrive(event)), actor=None, games=[event.games.first()])
    assert "checked in" in read(door, "person_details", event, 1)

    go_home(person=person, actor=None)

    page = read(door, "person_details", event, 1)
    assert ("out of play" in page, "checked in" in page) == (True, False)

import pytest

from games.services.results import enter_result
from standings.actions import StandingsAction
from standings.results.services import strike_out_throw
from standings.screens.services import reveal
from tests.factories import EventFactory, crowd, loaded
from tests.formats import event_of, play_on
from tests.pages import at, read, submit
from tests.playing import draw, play_game, play_round, throw
from tournament.events.services import edit_event

NAMES = ["Anna N.", "Bartek L.", "Celina W.", "Darek S."]


@pytest.fixture
def tied(db):
    """Anna and Celina are level for the title."""
    return loaded([[(1, 2, 1), (3, 4, 3)]], players=4, rules={"rounds": 1})


@pytest.fixture
def final(tied):
    """The steps are Anna (the game), Bartek (third), Celina (second) and Anna (first)."""
    event, game = tied
    throw(event, game, {1: 6, 3: 2})
    throw(event, None, {2: 5, 4: 1})
    return event, game


def on_the_projector(client, event):
    page = read(client, "screen", event)
    return [name for name in NAMES if name in page]


def test_a_new_throw_in_mid_ceremony_shows_nobody_who_was_not_announced(final, client, organiser):
    event, _game = final
    reveal(event=event, actor=None, count=3)
    assert on_the_projector(client, event) == ["Anna N.", "Bartek L.", "Celina W."]
    strike_out_throw(throw=event.throws.last(), actor=None)
    throw(event, None, {2: 1, 4: 5})
    assert on_the_projector(client, event) == ["Anna N."]
    assert "Darek" not in read(client, "public", event)
    assert "The results have changed during the ceremony" in read(organiser, "screens", event)

    assert "nothing was revealed" in submit(organiser, "ceremony", event, step=4, seen=3)
    assert "have changed" not in submit(organiser, "ceremony", event, step=2, seen=1)
    assert on_the_projector(client, event) == ["Anna N.", "Darek S."]


def test_the_podium_and_the_article_say_what_parted_equal_points(db, client, organiser):
    event, game = loaded([[(1, 2, 1), (3, 4, 3)]], players=4, rules={"rounds": 1, "winner_bonus": 0, "podium": 2})
    throw(event, game, {1: 6, 3: 2})
    reveal(event=event, actor=None, count=2)
    assert read(client, "screen", event).count("parted by") == 1
    reveal(event=event, actor=None, count=3)
    assert "3 pts parted by games won 1:0" in read(client, "screen", event)
    assert "Anna N. (3 pts; parted by games won 1:0)" in read(organiser, "afterwards", event)


def test_a_replaced_winner_is_revealed_under_the_same_step_number(final, client):
    event, game = final
    reveal(event=event, actor=None, count=1)
    enter_result(match=game.matches.first(), actor=None, outcome="neither:both_absent", seen="first:played")
    assert on_the_projector(client, event) == []
    reveal(event=event, actor=None, count=1, seen=0)
    assert on_the_projector(client, event) == ["Celina W."]


def test_one_step_back_works_while_a_throw_is_missing(final, client, organiser):
    event, _game = final
    reveal(event=event, actor=None, count=3)
    strike_out_throw(throw=event.throws.last(), actor=None)
    assert "nothing to reveal" not in submit(organiser, "ceremony", event, step=2, seen=3)
    throw(event, None, {2: 5, 4: 1})
    assert on_the_projector(client, event) == ["Anna N.", "Bartek L."]


def test_a_double_click_reveals_one_winner_once(final, organiser):
    event, _game = final
    reveal(event=event, actor=None, count=0)
    for _click in range(2):
        assert "nothing was revealed" not in submit(organiser, "ceremony", event, step=1, seen=0)
    assert event.history.filter(action=StandingsAction.REVEALED).count() == 1


def test_a_ceremony_that_logged_only_its_count_goes_on(final, client):
    event, _game = final
    reveal(event=event, actor=None, count=2)
    event.history.filter(action=StandingsAction.REVEALED).update(data={"step": 2})
    assert on_the_projector(client, event) == ["Anna N.", "Bartek L."]


def test_after_the_last_winner_phones_show_the_tables_and_the_projector_the_podium(final, client):
    event, _game = final
    reveal(event=event, actor=None, count=3)
    assert "The ceremony is on" in read(client, "public", event)
    reveal(event=event, actor=None, count=4)
    assert "Darek S." in read(client, "public", event)
    assert "place 4" in read(client, "player", event, 4)
    assert client.get(at("standings_json", event)).json()["held_back"] is False
    assert "Darek S." not in on_the_projector(client, event)


def test_showing_the_tables_asks_first_and_names_whom_it_gives_away(final, organiser, client):
    event, _game = final
    reveal(event=event, actor=None, count=3)
    assert f'href="{at("show_rankings", event)}"' in organiser.get(at("screens", event)).text
    question = read(organiser, "show_rankings", event)
    assert "Not revealed yet General classification, place 1: Anna Nowak (1) Show them now" in question
    assert client.get(at("standings_json", event)).json()["held_back"]


@pytest.mark.parametrize("held_back", [False, True])
def test_whoever_must_throw_is_called_to_the_desk(tied, client, held_back):
    event, _game = tied
    edit_event(event=event, actor=None, announcement="Herbata!")
    reveal(event=event, actor=None, count=0 if held_back else None)
    own = read(client, "player", event, 3)
    assert "To the desk for a throw" in own
    assert "No more matches" not in own
    assert "for a throw" not in read(client, "player", event, 2)
    assert ("place 1" in own) != held_back
    for page in (
        read(client, "public", event),
        read(client, "screen", event),
        read(client, "screen_view", event, "general"),
    ):
        assert all(words in page for words in ("To the desk for a throw:", "Celina W.", "Herbata!"))
        assert ("place 1" in page) != held_back
    assert ("a throw will decide" in own) != held_back


def test_someone_at_a_board_is_called_to_throw_after_the_match(client, db):
    event = EventFactory(games=2, rounds=1)
    crowd(event, 4)
    first, second = event.games.all()
    play_game(first)
    winner = min(first.matches.first().numbers)
    assert "to the desk for a throw" in read(client, "screen_view", event, "hall")
    draw(second)
    page = read(client, "player", event, winner)
    assert all(words in page for words in ("Warcaby board", "After this match, come to the desk"))


def test_holding_back_is_suggested_from_the_last_round_until_it_is_done(organiser, desk):
    event = EventFactory(games=1, rounds=2)
    crowd(event, 4)
    play_round(game := event.games.get())
    assert "Hold back" not in read(organiser, "verdict", event)
    draw(game)
    assert all("Hold back the tables" in read(organiser, route, event) for route in ("verdict", "rankings"))
    assert "ask the organiser to hold back" in read(desk, "verdict", event)
    submit(organiser, "ceremony", event, stay="yes")
    assert "Hold back" not in read(organiser, "verdict", event)


def test_the_throws_form_suggests_holding_back_and_is_returned_to(tied, organiser):
    event, game = tied
    form = at("throw", event, query=f"game={game.pk}&players=1,3")
    assert "Hold back the tables" in organiser.get(form).text
    assert organiser.post(at("ceremony", event), {"stay": "yes"}, headers={"Referer": form})["Location"] == form


def test_every_place_of_a_long_podium_reaches_the_projector_when_revealed(client, db):
    event = event_of({"Go": {"rounds": 2}}, players=16, rules={"podium": 16})
    play_on(event)
    for step in range(1, 18):
        reveal(event=event, actor=None, count=step)
        assert client.get(at("screen", event)).text.count('class="name revealed"') == 1, step

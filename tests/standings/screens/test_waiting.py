"""What a waiting player is told."""

from games.services.boards import set_away
from games.services.sitting_out import sit_out
from games.setup.services import edit_game
from games.waiting import Hindrance, Waits
from registration.services.signup import edit_person
from standings.rankings.cards import Card
from standings.screens.public import PublicView
from tests.factories import EventFactory, crowd
from tests.formats import CHESS, KNOCK_OUT, LEAGUE, TABLES, enter, event_of, mixed_event, step, usual_result
from tests.pages import read
from tests.playing import draw, evening, open_matches, win
from tournament.events.services import edit_event


def told(event, number):
    return [coming.when for coming in PublicView(evening(event)).directions.of(number).coming]


def waiting(event):
    """What those who are not at a board are told first."""
    return {words[0] for number in evening(event).state.people if (words := told(event, number))}


def finish_one(event):
    play = evening(event).state
    # The latest, so that some players fall behind.
    row = [match for match in play.open_matches if match.board][-1]
    enter(event, row, usual_result(row, play.rules_in(row)))


def test_a_duel_waits_for_the_draw_a_board_a_player_and_the_round(db):
    event = EventFactory(games=1, rounds=2)
    game = event.games.get()
    edit_game(game=game, actor=None, boards=1)
    crowd(event, 4)
    assert waiting(event) == {"after the draw"}
    draw(game)
    assert waiting(event) == {"when a board is free"}
    edit_game(game=game, actor=None, paused=True)
    assert waiting(event) == {"when this game resumes"}
    edit_game(game=game, actor=None, paused=False)
    finish_one(event)
    assert waiting(event) == {"when round 1 ends"}
    one, other = open_matches(game)[0].numbers
    set_away(person=event.people.get(number=one), actor=None, away=True)
    assert told(event, other) == [f"when {PublicView(evening(event)).names[one]} is back"]
    assert told(event, one) == [""]


def test_the_phone_and_the_projector_name_the_opponent_as_the_public_knows_them(db, client):
    event = EventFactory(games=2, rounds=1)
    first, second = event.games.all()
    crowd(event, 3)
    free = draw(first).byes.get().seat.person.number
    (busy,) = set(draw(second).matches.get().numbers) - {free}
    name = PublicView(evening(event)).names[busy]
    assert f"Next: Warcaby , when {name} finishes" in read(client, "player", event, free)
    assert f"next: Warcaby , when {name} finishes" in read(client, "screen", event)
    edit_person(person=event.people.get(number=busy), actor=None, hidden=True)
    assert name not in read(client, "player", event, free) + client.get(f"/e/{event.slug}/screen/").text
    edit_event(event=event, actor=None, hall_paused=True)
    assert "Break Coming up: Warcaby" in read(client, "player", event, free)


def test_finals_are_promised_to_nobody(db):
    event = event_of({"Szachy": CHESS | {"rounds": 1, "finalists": 2}}, players=4)
    step(event)
    finish_one(event)
    assert waiting(event) == {"the finals, for those who go through"}


def test_a_knock_out_waits_for_the_opponent_and_the_loser_for_nothing(db):
    event = event_of({"Go": KNOCK_OUT | {"third_place": False}}, players=4)
    assert waiting(event) == {"after the draw"}
    step(event)
    match = open_matches(event.games.get())[0]
    win(match)
    assert [told(event, number) for number in sorted(match.numbers)] == [["when the opponent is known"], []]
    assert (
        Card(evening(event), min(match.numbers), evening(event).state.names(), memberships=True).games[0].row.place
        is None
    )


def test_a_table_waits_for_the_rest_of_its_players(db):
    event = event_of({"Szachy": CHESS | {"rounds": 1}, "Osadnicy": TABLES | {"rounds": 1}}, players=4)
    step(event)
    finish_one(event)
    assert waiting(event) == {"when the rest of the table is free"}


def test_someone_who_sits_out_is_not_promised_that_round(db):
    event = event_of({"Szachy": CHESS | {"rounds": 2}}, players=5)
    sit_out(game=event.games.get(), actor=None, player=1, number=1, points=0)
    assert told(event, 1) == ["after sitting out round 1"]
    step(event)
    sit_out(game=event.games.get(), actor=None, player=1, number=2, points=0)
    assert PublicView(evening(event)).directions.of(1).state == "no more matches"


def test_without_tables_nobody_is_said_to_be_held_for_one(db):
    """That reason is what is left when the others fail, so it would show where they and the caller disagree."""
    event, met = event_of({"Szachy": LEAGUE, "Go": CHESS | {"rounds": 1}}, players=6), set()
    for game in event.games.all():
        edit_game(game=game, actor=None, boards=2)
    step(event)
    while (play := evening(event).state).open_matches:
        busy = {player for match in play.open_matches if match.board for player in match.facts.players}
        met |= {wait.hindrance for player in play.people.keys() - busy for wait in Waits(play).of(player)}
        finish_one(event)
    assert {Hindrance.PLAYING, Hindrance.BEHIND} <= met
    assert Hindrance.HELD not in met


def test_in_every_format_whoever_plays_later_was_told_of_that_game(db):
    event, dismissed = mixed_event(players=8), set()
    while step(event):
        play = evening(event).state
        playing = {(player, match.game) for match in play.open_matches for player in play.present(match)}
        assert playing.isdisjoint(dismissed)
        awaited = {(player, wait.game) for player in play.people for wait in Waits(play).of(player)}
        dismissed |= {(player, game) for player in play.people for game in range(5)} - awaited - playing
    assert len(dismissed) == 40

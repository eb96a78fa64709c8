from games.services.ending import end_game
from registration.services.attendance import set_disqualified
from standings.results.services import strike_out_throw
from tests.factories import EventFactory, arrive, crowd, sign_up
from tests.playing import play_game, play_round, play_to_the_end, throw
from tests.standings.printouts.reading import fetch, tables, text


def test_a_final_protocol_has_the_tables_rulings_and_signatures(organiser):
    event = EventFactory(games=2, rounds=1, winner_bonus=4)
    crowd(event, 2)
    sign_up(event, last_name="Absent")
    play_to_the_end(event)

    response = fetch(organiser, event, "protocol")

    general, ludo, _ = tables(response)
    assert general == [["1", "1", "Anna Nowak", "7", "7", "14"], ["2", "2", "Bartek Lis", "1", "1", "2"]]
    assert ludo[0] == ["1", "1", "Anna Nowak", "1", "+4", "7"]
    for part in ("Place 1 Anna Nowak (14 pts)", "Bonus for winning a game: 4", "We confirm", "Referee Organiser"):
        assert part in text(response)
    assert "not final" not in text(response)


def test_until_it_is_final_it_says_why_and_confirms_nothing(organiser):
    event = EventFactory(games=2, rounds=1)
    crowd(event, 4)
    play_game(event.games.first())

    page = text(fetch(organiser, event, "protocol"))

    assert "The results are not final Games not finished: Warcaby A throw is needed: Chińczyk, place 1" in page
    assert "We confirm" not in page
    assert "The podium" not in page


def test_it_records_every_throw_even_one_struck_out(organiser):
    event = EventFactory(games=1, rounds=1)
    game = event.games.get()
    crowd(event, 4)
    play_game(game)
    other = max(min(match.numbers) for match in game.matches.all())
    throw(event, game, {1: 2, other: 1})
    strike_out_throw(throw=event.throws.get(), actor=None)
    throw(event, game, {1: 3, other: 0}, how="play_off")

    throws = text(fetch(organiser, event, "protocol")).partition("Throws")[2]

    assert "Dice: Anna Nowak: 2" in throws
    assert ": 1 (struck out) Chińczyk. Play-off: Anna Nowak: 3" in throws


def test_it_records_the_organisers_decisions_and_tells_namesakes_apart(organiser):
    event = EventFactory(games=2)
    ludo, draughts = event.games.all()
    _, bartek = crowd(event, 2)
    arrive(event, exempt=True)
    play_round(ludo)
    end_game(game=ludo, actor=None)
    end_game(game=draughts, actor=None)
    set_disqualified(person=bartek, actor=None, disqualified=True)

    page = text(fetch(organiser, event, "protocol"))

    assert "Games cancelled Warcaby Games ended early Chińczyk" in page
    assert "Admitted with fewer games Anna Nowak (3) Disqualifications Bartek Lis" in page

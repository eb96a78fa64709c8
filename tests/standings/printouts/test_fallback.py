from games.engine.facts import GameRecord, Match, Round, Stage
from games.engine.ranking.tie_breaks.results import Results
from games.services.ending import end_game
from registration.services.attendance import go_home
from standings.printouts.fallback import RoundBox, round_boxes
from tests.factories import EventFactory, arrive, crowd
from tests.playing import draw, play_game, play_round, settle_ties
from tests.standings.printouts.reading import fetch, sheets, tables, text
from tournament.rules import Rules


def test_its_boxes_tell_played_open_missed_and_undrawn_rounds_apart():
    rounds = (Round((Match((1, 2), 1, "walkover"),), byes=(3,)), Round((Match((1, 3)), Match((2, 4), 4, "dice"))))
    results = Results(GameRecord("Go", (1, 2, 3, 4), (Stage(Rules(rounds=3), rounds=rounds),)), fixed_opponents=False)

    assert round_boxes(results) == {
        1: [RoundBox(3, [2], won=True), RoundBox(None, [3]), RoundBox()],
        2: [RoundBox(0, [1]), RoundBox(1, [4]), RoundBox()],
        3: [RoundBox(2, is_bye=True), RoundBox(None, [1]), RoundBox()],
        4: [RoundBox(0), RoundBox(3, [2], won=True), RoundBox()],
    }


def test_it_shows_open_matches_who_has_met_whom_and_byes(desk):
    event = EventFactory(games=1, rounds=3)
    game = event.games.get()
    crowd(event, 3)
    play_round(game)
    winner, loser = sorted(game.matches.get().numbers)
    rested = 6 - winner - loser
    draw(game)

    open_matches, table, general = tables(fetch(desk, event, "fallback_sheet"))

    assert [row[:3] for row in open_matches] == [["Chińczyk", "2", "1"]]
    assert [[row[0], *row[2:]] for row in table] == [
        [str(winner), f"{loser} 3*", f"{rested}", "", "3", "", "", ""],
        [str(loser), f"{winner} 1", "B 2", "", "3", "", "", ""],
        [str(rested), "B 2", f"{winner}", "", "2", "", "", ""],
    ]
    assert [row[3] for row in general] == ["3", "3", "2"]


def test_totals_are_left_blank_until_the_title_is_settled(desk):
    event = EventFactory(games=1, rounds=1)
    crowd(event, 4)
    play_game(event.games.get())
    waiting = fetch(desk, event, "fallback_sheet")
    settle_ties(event)
    settled = fetch(desk, event, "fallback_sheet")

    assert "A throw is needed Chińczyk, place 1" in text(waiting)
    assert tables(waiting)[0][0][-3:] == ["", "", ""]
    assert "Dice: Anna Nowak (1): 6" in text(settled)
    assert tables(settled)[0][0][-3:] == ["8", "1", "1"]


def test_leavers_are_marked_and_cancelled_games_and_phones_left_out(desk):
    event = EventFactory(games=3)
    go_home(person=arrive(event, phone="+48500000001"), actor=None)
    end_game(game=event.games.all()[1], actor=None)

    printed = " ".join(sheets(fetch(desk, event, "fallback_sheet")))

    assert "Anna Nowak out of play" in printed
    assert "Warcaby" not in printed
    assert "500" not in printed


def test_the_method_follows_the_events_settings(desk):
    event = EventFactory(pairing="lots", win=7, opponents_points_break_ties=True, dropped_games_break_ties=True)
    arrive(event)

    method = sheets(fetch(desk, event, "fallback_sheet"))[0]

    for part in ("Points play no part", "A win pays 7", "the opponents' points", "Dropped games count in this too"):
        assert part in method
    assert "Group the slips by points" not in method

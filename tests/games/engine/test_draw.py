from collections import Counter
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from msgspec.structs import replace

from games.engine.draw import obstacle_to_draw, repeats, with_next_round
from games.engine.facts import GameRecord, Match, Player, Record, Round, Stage
from games.engine.formats.base import Obstacle, with_rounds
from games.engine.pairing import BYE
from games.engine.record.reading import read_record
from games.engine.record.writing import to_json
from tournament.rules import Rules

A, B, C, D, E, F = range(1, 7)
SEEDS = [str(seed) for seed in range(12)]
both_ways = pytest.mark.parametrize("pairing", ["swiss", "lots"])


def record_of(size, *rounds, games=("Młynek",), pairing="swiss", seed="seed", **details):
    numbers = tuple(range(1, size + 1))
    return Record(
        event="Zimowy turniej",
        seed=seed,
        rules=Rules(pairing=pairing),
        players=tuple(map(Player, numbers)),
        games=tuple(
            GameRecord(name, numbers, (Stage(Rules(pairing=pairing), rounds=rounds),), **details) for name in games
        ),
    )


def played(*pairs, byes=()):
    """The first of each pair has won."""
    return Round(tuple(Match((a, b), a, "played") for a, b in pairs), byes)


def play(record, rounds):
    for _ in range(rounds):
        *earlier, last = with_next_round(record, 0).games[0].rounds
        record = with_rounds(record, 0, (*earlier, played(*(match.pair for match in last.matches), byes=last.byes)))
    return record


def next_round(record):
    return with_next_round(record, 0).games[0].rounds[-1]


def pairs_in(round_):
    return {match.pair for match in round_.matches}


@both_ways
def test_seven_players_get_four_different_byes(pairing):
    for seed in SEEDS:
        game = play(record_of(7, pairing=pairing, seed=seed), 4).games[0]
        assert len({round_.byes for round_ in game.rounds}) == 4
        assert not repeats(game)


@both_ways
def test_three_players_share_the_byes_and_their_repeats_are_labelled(pairing):
    game = play(record_of(3, pairing=pairing), 4).games[0]
    last = game.rounds[3]
    assert sorted(Counter(round_.byes for round_ in game.rounds).values()) == [1, 1, 2]
    assert repeats(game) == {(4, (BYE, *last.byes)), (4, last.matches[0].pair)}


@both_ways
def test_four_players_meet_everyone_and_then_have_labelled_rematches(pairing):
    game = play(record_of(4, played((A, B), (C, D)), played((A, C), (B, D)), pairing=pairing), 2).games[0]
    assert pairs_in(game.rounds[2]) == {(A, D), (B, C)}
    assert repeats(game) == {(4, pair) for pair in pairs_in(game.rounds[3])}
    assert len(repeats(game)) == 2


@both_ways
def test_six_players_are_never_drawn_into_a_dead_end(pairing):
    so_far = played((A, D), (B, E), (C, F)), played((A, E), (F, B), (D, C))
    for seed in SEEDS:
        game = play(record_of(6, *so_far, pairing=pairing, seed=seed), 2).games[0]
        assert pairs_in(game.rounds[2]) != {(A, F), (B, D), (C, E)}
        assert not repeats(game)


@pytest.mark.parametrize("size", [5, 37])
def test_the_first_byes_of_four_games_go_to_four_people(size):
    for seed in SEEDS:
        record = record_of(size, games="abcd", seed=seed)
        for position in range(4):
            record = with_next_round(record, position)
        assert len({game.rounds[0].byes for game in record.games}) == 4


def test_swiss_pairs_winners_with_winners_and_lists_the_leaders_first():
    drawn = next_round(record_of(8, played((1, 2), (3, 4), (5, 6), (7, 8))))
    assert [(match.players[0] % 2, match.players[1] % 2) for match in drawn.matches] == [(1, 1), (1, 1), (0, 0), (0, 0)]


def test_swiss_gives_the_bye_to_the_lowest_points():
    first = Round((Match((A, B), A, "played"), Match((C, D), C, "walkover")), byes=(E,))
    assert {next_round(record_of(5, first, seed=seed)).byes for seed in SEEDS} == {(D,)}


def test_lots_ignore_who_won():
    one_way, other_way = played((1, 2), (3, 4), (5, 6)), played((2, 1), (3, 4), (6, 5))
    assert next_round(record_of(6, one_way, pairing="lots")) == next_round(record_of(6, other_way, pairing="lots"))


def test_two_who_were_paired_have_met_even_if_neither_came():
    first = Round((Match((A, B), how="both_absent"), Match((C, D), how="both_absent")))
    assert all((A, B) not in pairs_in(next_round(record_of(4, first, seed=seed))) for seed in SEEDS)


def test_leavers_and_the_disqualified_are_not_drawn():
    record = record_of(6, withdrawn=(B,))
    record = replace(record, players=(Player(A, disqualified=True), *record.players[1:]))
    assert sorted(next_round(record).players) == [C, D, E, F]


@pytest.mark.parametrize(
    ("record", "obstacle"),
    [
        (record_of(2), None),
        (record_of(1), Obstacle.TOO_FEW),
        (record_of(2, withdrawn=(A,)), Obstacle.TOO_FEW),
        (record_of(2, ended=True), Obstacle.ENDED),
        (record_of(2, *[played((A, B))] * 4), Obstacle.ALL_DRAWN),
        (record_of(2, Round((Match((A, B)),))), Obstacle.RESULTS_MISSING),
        (record_of(2, Round((Match((A, B)),)), pairing="lots"), None),
    ],
)
def test_a_draw_says_what_it_waits_for(record, obstacle):
    assert obstacle_to_draw(record, record.games[0]) is obstacle


@pytest.mark.parametrize(
    ("size", "rounds", "pairs", "bye"),
    [
        (7, 1, [(1, 6), (2, 3), (5, 7)], 4),
        (13, 3, [(1, 4), (3, 6), (2, 7), (9, 12), (5, 11), (10, 13)], 8),
        (12, 4, [(1, 8), (2, 6), (3, 7), (5, 9), (4, 12), (10, 11)], None),
    ],
)
def test_a_seed_gives_the_same_draw_on_every_machine(size, rounds, pairs, bye):
    drawn = next_round(play(record_of(size), rounds))
    assert ([match.pair for match in drawn.matches], drawn.byes) == (pairs, (bye,) if bye else ())


@pytest.mark.parametrize("size", [7, 21])
def test_names_and_the_order_of_lists_change_nothing(size):
    record = play(record_of(size), 2)
    renamed = replace(
        record,
        event="Letni turniej",
        players=tuple(Player(player.number, "Jan", "Nowak") for player in reversed(record.players)),
        games=(replace(record.games[0], name="Szachy", players=record.games[0].players[::-1]),),
    )
    assert next_round(renamed) == next_round(record)


def test_another_seed_or_another_game_gets_another_draw():
    record = with_next_round(with_next_round(record_of(20, games="ab"), 0), 1)
    drawn = [*(game.rounds[0] for game in record.games), next_round(record_of(20, seed="other"))]
    assert len({round_.matches for round_ in drawn}) == 3


@pytest.fixture
def run_draw(tmp_path):
    def run(record, *options):
        path, out, err = tmp_path / "record.json", StringIO(), StringIO()
        path.write_text(to_json(record), encoding="utf-8")
        call_command("draw", str(path), *options, stdout=out, stderr=err)
        return read_record(out.getvalue().encode()), err.getvalue()

    return run


def test_the_command_draws_every_game_that_is_ready_and_says_why_not_the_others(run_draw):
    record = with_rounds(record_of(4, games=("Młynek", "Warcaby")), 1, (Round((Match((A, B)), Match((C, D), C))),))
    drawn, messages = run_draw(record)
    assert drawn.games[0] == with_next_round(record, 0).games[0]
    assert len(drawn.games[1].rounds) == 1
    assert messages == "Warcaby: not drawn: it waits for the result of 1-2\n"


def test_the_command_finds_one_game_without_polish_letters(run_draw):
    drawn, _ = run_draw(record_of(4, games=("Warcaby", "Młynek")), "--game", "mlynek")
    assert [len(game.rounds) for game in drawn.games] == [0, 1]


def test_the_command_labels_repeats(run_draw):
    _, messages = run_draw(play(record_of(3), 3))
    assert "round 4: a second bye for" in messages
    assert "round 4: a rematch of" in messages


@pytest.mark.parametrize(
    ("record", "game", "cause"),
    [
        (record_of(4), "Szachy", r"no game 'Szachy' \(games: Młynek\)"),
        (record_of(1), "Młynek", "fewer than two players"),
        (record_of(2, played((A, C))), "Młynek", "round 1: unknown player 3"),
    ],
)
def test_the_command_refuses_with_the_cause(run_draw, record, game, cause):
    with pytest.raises(CommandError, match=cause):
        run_draw(record, "--game", game)

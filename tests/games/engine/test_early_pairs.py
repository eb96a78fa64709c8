"""Pairing those who have finished a round, before it is over."""

import pytest
from msgspec.structs import replace

from games.engine.draw import repeats, with_next_round
from games.engine.early import early_pairs, unfounded, with_early_pairs
from games.engine.facts import Adjustment, GameRecord, Match, Player, Record, Round, stages_for
from games.engine.formats import results_of
from games.engine.formats.base import with_game, with_rounds
from games.engine.ranking.tie_breaks.fide import buchholz
from games.engine.record.checking import RecordError
from games.engine.record.reading import read_record
from games.engine.record.writing import to_json
from games.engine.simulation.evening import played_out
from games.engine.simulation.model_evening import model_evening
from games.engine.stages import stage_is_over
from tournament.rules import Rules


def first_round(players, finished, **settings):
    """1 meets 2, 3 meets 4 and so on. In the first `finished` matches the odd number has won."""
    rules, numbers = Rules(**settings), tuple(range(1, players + 1))
    matches = tuple(Match((a, a + 1), a if a < 2 * finished else None) for a in range(1, players, 2))
    game = GameRecord("game", numbers, stages_for(rules))
    record = Record(event="early", rules=rules, players=tuple(map(Player, numbers)), games=(game,))
    return with_rounds(record, 0, (Round(matches, (players,) if players % 2 else ()),))


def paired(record, busy=frozenset(), sitting_out=()):
    return sorted(match.pair for match in early_pairs(record, 0, busy, sitting_out))


def test_winners_meet_winners_and_losers_losers_if_they_are_free():
    record = first_round(14, finished=2)
    assert paired(record) == [(1, 3), (2, 4)]
    assert paired(record, busy={3}) == paired(record, sitting_out={1, 14}) == [(2, 4)]


@pytest.mark.parametrize(
    ("players", "settings"),
    [(10, {}), (12, {"sides": True}), (12, {"team_mates_apart": True}), (12, {"pairing": "lots"}), (12, {"rounds": 1})],
)
def test_some_games_wait_for_the_whole_round(players, settings):
    assert not paired(first_round(players, finished=2, **settings))


def test_the_ordinary_draw_is_left_four_in_all_and_two_on_each_total_in_the_middle():
    assert len(paired(first_round(14, finished=6))) == 5
    record = first_round(12, finished=5)
    game = record.games[0].with_stage(0, adjustments=(Adjustment(11, 10), Adjustment(12, -10)))
    assert sorted(a % 2 for a, _b in paired(replace(record, games=(game,)))) == [0, 1]


def test_a_loser_is_left_for_the_bye():
    assert all(a % 2 for a, _b in paired(first_round(13, finished=2)))


def test_the_draw_completes_a_partial_round_which_nobody_has_missed():
    before = first_round(13, finished=6, rounds=2, win=1, loss=0, bye=1)
    record = with_early_pairs(before, 0, [Match((1, 3))], {})
    game = record.games[0]
    assert not stage_is_over(with_early_pairs(before, 0, [Match((1, 3), 1)], {}).games[0])
    assert buchholz(results_of(game)) == buchholz(results_of(before.games[0]))
    _first, second = with_next_round(record, 0).games[0].rounds
    assert (second.matches[0], second.partial, sorted(second.players)) == (Match((1, 3)), False, [*range(1, 14)])


@pytest.mark.parametrize(
    ("later", "settings", "fault"),
    [
        ((Round(partial=True), Round()), {}, "nothing can be drawn after it"),
        ((Round(byes=(1,), partial=True),), {}, "its bye is drawn only with the rest"),
        ((Round(partial=True),), {"pairing": "lots"}, "only a round of Swiss duels"),
    ],
)
def test_a_record_cannot_have_a_partial_round_just_anywhere(later, settings, fault):
    record = first_round(12, finished=2, **settings)
    record = replace(with_rounds(record, 0, record.games[0].rounds + later), format=3)
    with pytest.raises(RecordError, match=fault):
        read_record(to_json(record).encode())


def test_a_pair_is_unfounded_by_a_correction_an_undo_or_a_leaver():
    pairs = [Match((1, 3)), Match((5, 7))]
    record = with_early_pairs(first_round(16, finished=4), 0, pairs, {})
    first, second = record.games[0].rounds
    assert not unfounded(record, 0, pairs)
    assert unfounded(with_game(record, 0, withdrawn=(3,)), 0, pairs) == pairs[:1]
    for result in (Match((1, 2), 2), Match((1, 2))):
        corrected = with_rounds(record, 0, (replace(first, matches=(result, *first.matches[1:])), second))
        assert unfounded(corrected, 0, pairs) == pairs[:1]


@pytest.mark.parametrize("players", [11, 14])
def test_many_rounds_of_a_small_field_have_everyone_once_and_no_repeat(players):
    for seed in range(4):
        scenario = model_evening(seed, players=players, boards=[8], minutes=[10], rules=Rules(rounds=5))
        (game,) = played_out(scenario, seed).record.games
        assert [sorted(round_.players) for round_ in game.rounds] == [list(game.players)] * 5
        assert not repeats(game)

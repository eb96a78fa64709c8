import json
from collections import Counter
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from games.engine.draw import with_results_followed
from games.engine.record.checking import RecordError
from games.engine.record.reading import read_record
from games.engine.record.writing import to_json
from games.engine.stages import bracket_of, is_finished, undrawn_matches
from standings.scoring.standings import score
from tests.games.engine.test_formats import checked, lowest_wins


def seeded(count, **rules):
    """Start numbers are the seeds."""
    numbers = list(range(1, count + 1))
    stage = {"rules": {"pairing": "double_knock_out", **rules}, "seeds": numbers}
    games = [{"name": "Gra", "players": numbers, "stages": [stage]}]
    record = {"format": 3, "event": "Puchar", "players": [{"number": n} for n in numbers], "games": games}
    return read_record(json.dumps(record).encode())


def one_by_one(record, result, pick=lambda matches: matches[0]):
    """The record after each result."""
    record = with_results_followed(record, 0)
    while waiting := list(record.games[0].open_matches()):
        game, chosen = record.games[0], pick(waiting)
        rounds = (replace(r, matches=tuple(result(m) if m is chosen else m for m in r.matches)) for r in game.rounds)
        record = with_results_followed(replace(record, games=(game.with_rounds(rounds),)), 0)
        yield record


def played(record, result=lowest_wins):
    return checked(list(one_by_one(record, result))[-1])


def matches(record):
    return [match for round_ in record.games[0].rounds for match in round_.matches]


def places(record):
    return {player: row.place for player, row in score(record).games[0].rows.items()}


def challenger_wins_finals(match):
    return replace(match, winner=max(match.players), how="played") if match.bracket == "final" else lowest_wins(match)


@pytest.mark.parametrize("count", range(3, 41))
def test_everyone_but_the_winner_loses_exactly_twice(count):
    chance = Random(count)

    def any_result(match):
        how = chance.choice(["played"] * 8 + ["walkover", "both_absent"])
        return replace(match, how=how, winner=None if how == "both_absent" else chance.choice(match.players))

    for _ in range(3 if count <= 16 else 1):
        for record in one_by_one(seeded(count, sides=True), any_result, chance.choice):
            assert all(r.matches and len(set(r.players)) == len(r.players) for r in record.games[0].rounds)
        losses = Counter(m.opponents(m.winner or min(m.players))[0] for m in matches(checked(record)))
        last = matches(record)[-1]
        winner = last.winner or min(last.players)
        assert is_finished(record.games[0])
        assert losses.pop(winner, 0) <= 1
        assert losses == dict.fromkeys(set(range(1, count + 1)) - {winner}, 2)


def test_five_players_round_by_round():
    rounds = played(seeded(5)).games[0].rounds
    assert [sorted((match.bracket, *match.players) for match in round_.matches) for round_ in rounds] == [
        [("", 4, 5)],
        [("", 1, 4), ("", 2, 3)],
        [("", 1, 2), ("losers", 3, 5)],
        [("losers", 3, 4)],
        [("losers", 2, 3)],
        [("final", 1, 2)],
    ]


@pytest.mark.parametrize(("count", "step"), [(4, 2), (8, 3), (16, 4), (32, 5), (64, 7)])
def test_no_result_can_bring_a_rematch_early(count, step):
    """Two have met if the later to drop beat the other, so one's match must lead to the other's."""
    slots = bracket_of(seeded(count).games[0]).slots
    winners = {
        slot.number: (slot.round, slot.number - 1 - count + (count >> (slot.round - 1)))
        for slot in slots
        if slot.number
    }
    losers = [slot for slot in slots if slot.bracket == "losers"]
    entries = [(winners[number], slot) for slot in losers for number in slot.losers_of if number]

    def line_at(slot, later):
        return slot.line * later.lines // slot.lines if slot.step <= later.step else None

    rematches = [
        slot.step
        for ((early, line), first), ((late, other), second) in product(entries, repeat=2)
        if early < late and line >> (late - early) == other
        for slot in losers
        if line_at(first, slot) == line_at(second, slot) == slot.line
    ]
    assert min(rematches) == step


def test_places_go_by_how_late_each_went_out():
    assert list(places(played(seeded(13))).values()) == [1, 2, 3, 4, 5, 5, 7, 7, 9, 9, 9, 9, 13]


@pytest.mark.parametrize(("second_final", "finals"), [(True, 2), (False, 1)])
def test_the_unbeaten_player_loses_the_final(second_final, finals):
    record = played(seeded(4, second_final=second_final), challenger_wins_finals)
    assert [match.pair for match in matches(record) if match.bracket == "final"] == [(1, 2)] * finals
    assert places(record) == {1: 2, 2: 1, 3: 3, 4: 4}


def test_the_finalists_change_sides_for_a_second_final():
    first, second = matches(played(seeded(3, sides=True), challenger_wins_finals))[-2:]
    assert first.players == second.players[::-1]


@pytest.mark.parametrize("count", [3, 5, 13, 32])
def test_the_forecast_counts_every_match_that_may_come(count):
    record = seeded(count)
    assert undrawn_matches(record, record.games[0]) == 2 * count - 1


@pytest.mark.parametrize(("right", "wrong"), [('"losers"', '"final"'), ('"format": 3', '"format": 2')])
def test_a_record_that_misnames_a_bracket_or_its_format_is_refused(right, wrong):
    with pytest.raises(RecordError, match="game 'Gra'"):
        read_record(to_json(played(seeded(4))).replace(right, wrong).encode())

"""The tie-breaks `mini_table` and `best_places`, on cases worked out by hand."""

from django.utils.translation import override

from games.engine.facts import GameRecord, Match, Player, Record, Round, stages_for
from standings.rankings.place_notes import _parted
from standings.scoring.standings import score
from tournament.rules import GameSettings, Rules


def rows_after(matches, **settings):
    own, players = GameSettings(**settings), sorted({player for match in matches for player in match.players})
    game = GameRecord("Gra", tuple(players), stages_for(Rules().with_settings(own)), settings=own)
    game = game.with_stage(0, rounds=tuple(Round((match,)) for match in matches))
    record = Record(event="Puchar", rules=Rules(general=False), players=tuple(map(Player, players)), games=(game,))
    return score(record).games[0].rows


def places(rows):
    return [rows[player].place for player in sorted(rows)]


def note(row):
    with override("en"):
        return _parted(row.parting, "en")


def beat(winner, loser, won, lost):
    return Match((winner, loser), winner, scores={winner: won, loser: lost})


def group(*matches, pairing="all_play_all"):
    return rows_after(matches, pairing=pairing, win=2, loss=1, scores=True, tie_breaks=("mini_table",))


def test_a_ring_of_three_goes_by_the_ratio_of_sets():
    rows = group(beat(1, 2, 3, 0), beat(2, 3, 3, 2), beat(3, 1, 3, 1))
    assert places(rows) == [1, 3, 2]
    assert note(rows[1]) == "parted by the ratio of scores in their own matches 1.33:1.25"


def test_sets_against_anyone_else_do_not_count():
    ring = beat(1, 2, 3, 0), beat(2, 3, 3, 2), beat(3, 1, 3, 1)
    assert places(group(*ring, beat(1, 4, 3, 2), beat(2, 4, 3, 0), beat(3, 4, 3, 0))) == [1, 3, 2, 4]


def test_two_left_level_by_the_ratio_start_again_from_their_own_match():
    # 1 has 8:6, 2 has 6:7 and 3 has 6:7.
    rows = group(beat(1, 2, 5, 2), beat(2, 3, 4, 2), beat(3, 1, 4, 3))
    assert places(rows) == [1, 2, 3]
    assert note(rows[3]) == "parted by their own matches 1:2"


def test_those_who_have_not_all_met_stay_level():
    assert places(group(beat(1, 3, 3, 0), beat(2, 4, 3, 2), pairing="swiss")) == [1, 1, 3, 3]


def test_losing_no_set_is_the_best_ratio():
    matches = beat(1, 2, 3, 0), beat(2, 3, 3, 1), Match((3, 1), 3, "walkover")
    rows = rows_after(matches, pairing="all_play_all", win=1, loss=0, scores=True, tie_breaks=("mini_table",))
    assert places(rows) == [1, 2, 3]
    assert note(rows[1]).endswith("∞:0.75")


def tables(*orders):
    matches = [Match(order, places={p: place for place, p in enumerate(order, 1)}, is_table=True) for order in orders]
    return rows_after(matches, table_size=4, place_points={4: (4, 3, 2, 1)}, tie_breaks=("best_places",))


def test_a_first_and_a_third_place_go_before_two_seconds():
    rows = tables((1, 2, 3, 4), (4, 2, 1, 3))
    assert places(rows) == [1, 2, 4, 3]
    assert note(rows[1]) == "parted by how often they took place no. 1, 1:0"


def test_second_places_part_those_with_as_many_firsts():
    rows = tables((1, 3, 2, 4), (2, 1, 3, 4), (3, 4, 2, 1))
    assert places(rows) == [2, 3, 1, 4]
    assert note(rows[2]) == "parted by how often they took place no. 2, 0:1"

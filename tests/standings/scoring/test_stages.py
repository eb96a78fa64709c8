"""Scoring a game in stages."""

from games.engine.cut import cut
from standings.scoring.document import standings_document
from standings.scoring.standings import score
from tests.games.engine.staged import BRACKET, GROUPS, decided, drawn, rounds, staged, thrown

SCORES = {"win": 2, "loss": 0, "scores": True}
ONE_GROUP = {"pairing": "all_play_all"}


def table(record, *keys):
    return [tuple(getattr(row, key) for key in keys) for row in score(record).games[0].rows.values()]


def needed(record):
    return standings_document(score(record))["dice_needed"]


def two_groups(*results, field=2, **settings):
    first = {"rules": GROUPS | settings, "groups": [[1, 2, 3], [4, 5]], "rounds": rounds(*results)}
    return staged(5, first, BRACKET | {"field": field}, rules=SCORES)


def test_even_groups_go_by_place_and_then_by_the_figures_per_match():
    # 1 has more points than 4 and the greater difference, but 4 won by more in each match.
    record = two_groups((1, 2, 3, 1), (1, 3, 3, 1), (2, 3, 3, 2), (4, 5, 3, 0))
    assert table(record, "player", "place") == [(4, 1), (1, 2), (2, 3), (5, 4), (3, 5)]
    assert score(record).games[0].stages[0].through == {1, 4}


def test_levels_come_one_after_another():
    record = two_groups((1, 2), (1, 3), (2, 3), (4, 5), grouping="levels")
    assert table(record, "player") == [(1,), (2,), (3,), (4,), (5,)]


def test_a_tie_in_a_group_throws_before_the_tie_across_the_cut():
    ring = rounds((1, 2), (2, 3), (3, 1), (4, 5), (5, 6), (6, 4))
    record = staged(6, {"rules": GROUPS, "groups": [[1, 2, 3], [4, 5, 6]], "rounds": ring}, BRACKET | {"field": 3})
    assert needed(record) == [{"game": "Dart", "stage": 1, "players": group} for group in ([1, 2, 3], [4, 5, 6])]
    assert cut(record, record.games[0]).through == []
    record = thrown(thrown(record, 1, 2, 3), 4, 5, 6)
    assert needed(record) == [{"game": "Dart", "stage": 1, "players": [2, 5]}]
    assert sorted(drawn(thrown(record, 5, 2)).games[0].stage.seeds) == [1, 4, 5]


def test_a_tie_below_the_places_that_go_on_needs_no_throw():
    results = rounds((1, 2), (1, 3), (4, 5))
    record = staged(5, {"rules": GROUPS, "groups": [[1, 2, 3], [4, 5]], "rounds": results}, BRACKET | {"field": 2})
    assert needed(record) == []


def test_a_leaver_does_not_throw_for_going_through():
    ring = {"rules": ONE_GROUP, "groups": [[1, 2, 3]], "rounds": rounds((1, 2), (2, 3), (3, 1))}
    assert needed(staged(3, ring, BRACKET | {"field": 2}, withdrawn=[3])) == []


def test_the_last_stages_throws_serve_the_podium():
    record = drawn(staged(4, GROUPS, BRACKET | {"field": 2}, seeded=[1, 2, 3, 4]))
    record = decided(drawn(decided(record)))
    assert needed(record) == [{"game": "Dart", "stage": 2, "players": [3, 4]}]
    assert table(thrown(record, 4, 3), "player", "place") == [(1, 1), (2, 2), (4, 3), (3, 4)]


def test_carried_points_count_once_and_a_later_stage_outranks_an_earlier():
    first = {"rules": ONE_GROUP, "groups": [[1, 2, 3]], "rounds": rounds((1, 2), (1, 3), (2, 3))}
    first["adjustments"] = [{"player": 1, "points": -0.5}]
    second = {"rules": {"rounds": 1, "field": 2, "carry": True, "win": 1}, "groups": [[1, 2]], "rounds": rounds((2, 1))}
    second["adjustments"] = [{"player": 2, "points": -4}]
    record = staged(3, first, second, rules={"win": 2, "loss": 0})
    assert table(record, "player", "points", "round_wins") == [(1, 3.5, 2), (2, -1, 2), (3, 0, 0)]
    (group,) = standings_document(score(record))["games"][0]["stages"][1]["groups"]
    assert (group["name"], [row["points"] for row in group["table"]]) == ("A", [3.5, -1])


def test_an_adjustment_counts_in_no_tie_break():
    names = ["opponents_points", "buchholz", "progressive", "sonneborn_berger"]
    stage = {"rules": {"tie_breaks": names}, "groups": [[1, 2, 3]], "rounds": rounds((1, 2), (1, 3), (2, 3))}
    adjusted = staged(3, stage | {"adjustments": [{"player": 1, "points": -5}]})
    assert table(adjusted, "player", "points") == [(2, 4), (3, 2), (1, 1)]
    assert dict(table(adjusted, "player", "tie_breaks")) == dict(table(staged(3, stage), "player", "tie_breaks"))
    assert len(drawn(adjusted).games[0].rounds) == 4


def test_an_annulled_leaver_has_no_place_and_their_matches_count_for_nobody():
    stage = {"rules": ONE_GROUP | {"annul_leavers": True}, "groups": [[1, 2, 3]], "annulled": [3]}
    record = staged(3, stage | {"rounds": rounds((2, 3), (1, 2))}, withdrawn=[3])
    assert table(record, "player", "place", "points") == [(1, 1, 3), (2, 2, 1), (3, None, 0)]


def test_only_a_drawn_stage_of_rounds_has_groups_in_the_document():
    record = staged(4, GROUPS, BRACKET)

    def groups(record):
        return [len(stage.get("groups", ())) for stage in standings_document(score(record))["games"][0]["stages"]]

    assert (groups(record), groups(drawn(decided(drawn(record))))) == ([0, 0], [2, 0])

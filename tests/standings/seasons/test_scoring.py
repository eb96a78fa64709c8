from fractions import Fraction

from standings.seasons.scoring import EventResults, Part, Result, SeasonRules, season_rankings

GRAND_PRIX = [11, 9, 8, 7, 6, 5, 4, 3, 2, 1]


def event(points, **more):
    """From points by player. Equal points share a place."""
    places = {player: 1 + sum(other > own for other in points.values()) for player, own in points.items()}
    return EventResults({player: Result(places[player], own) for player, own in points.items()}, **more)


def tables(*events, **rules):
    return season_rankings(dict(enumerate(events)), SeasonRules(**rules))


def order(table):
    return [(row.place, row.key, row.total) for row in table.rows]


def test_points_are_added_up_exactly():
    third = Fraction(10, 3)
    (table,) = tables(event({1: third, 2: 4}), event({1: third, 2: 5}), event({1: third, 3: -2}))
    assert order(table) == [(1, 1, 10), (2, 2, 9), (3, 3, -2)]


def test_places_pay_from_the_list_and_a_shared_one_pays_both():
    (table,) = tables(event({1: 5, 2: 4, 3: 4, 4: 1}), place_points=[3, 1.5, 1])
    assert order(table) == [(1, 1, 3), (2, 2, Fraction(3, 2)), (2, 3, Fraction(3, 2)), (4, 4, 0)]


def test_only_the_best_count_and_the_rest_are_marked():
    (table,) = tables(event({1: 2}), event({1: 7}), event({1: 5}), best=2)
    assert table.rows[0].total == 12
    assert table.rows[0].parts == {0: Part(2, False), 1: Part(7, True), 2: Part(5, True)}


def test_a_missed_event_is_the_first_to_be_dropped():
    (table,) = tables(event({1: 2, 2: 4}), event({1: 3, 2: 4}), event({1: 4}), drop=1)
    assert order(table) == [(1, 2, 8), (2, 1, 7)]


def test_one_result_counts_however_many_are_dropped():
    assert order(tables(event({1: 2}), drop=2)[0]) == [(1, 1, 2)]


def test_level_players_go_by_their_best_results_in_turn_and_then_share():
    (table,) = tables(event({1: 5, 2: 6, 3: 4, 4: 6}), event({1: 5, 2: 4, 3: 6, 4: 4}), event({4: 1}), best=2)
    assert order(table) == [(1, 4, 10), (2, 2, 10), (2, 3, 10), (4, 1, 10)]


def test_a_category_pays_for_its_own_places_unless_told_otherwise():
    open_day = event({1: 9, 2: 8, 3: 7, 4: 6}, categories={"Szkolna": {3: 1, 4: 2}})
    assert order(tables(open_day, place_points=GRAND_PRIX)[1]) == [(1, 3, 11), (2, 4, 9)]
    assert order(tables(open_day, place_points=GRAND_PRIX, category_places=False)[1]) == [(1, 3, 8), (2, 4, 7)]


def test_categories_match_by_name_and_each_event_says_who_is_in_them():
    first = event({1: 9, 2: 8}, categories={"mlodsi": {1: 1, 2: 2}, "Starsi": {}})
    second = event({1: 9, 2: 8}, categories={"Młodsi": {2: 1}, "Starsi": {1: 1}})
    young, old = tables(first, second, place_points=GRAND_PRIX, overall=False)
    assert (young.category, order(young)) == ("Młodsi", [(1, 2, 20), (2, 1, 11)])
    assert (old.category, order(old)) == ("Starsi", [(1, 1, 11)])


def test_an_event_without_the_category_goes_by_the_others():
    found = tables(
        event({1: 9, 2: 8, 3: 7}), event({2: 1, 3: 2}, categories={"Dzieci": {3: 1, 2: 2}}), place_points=[5, 3]
    )
    assert order(found[1]) == [(1, 2, 8), (1, 3, 8)]


def test_everyones_table_stays_while_there_is_no_category():
    assert order(tables(event({1: 1}), overall=False)[0]) == [(1, 1, 1)]


def test_teams_add_up_their_best_members_or_each_event():
    events = [
        event({1: 9, 2: 1, 3: 6}, teams={1: "3A", 2: "3A", 3: "3b"}),
        event({1: 1, 2: 8, 3: 6}, teams={1: "3a", 2: "3a", 3: "3b"}),
    ]
    assert order(tables(*events)[-1]) == [(1, "3a", 19), (2, "3b", 12)]
    assert order(tables(*events, team_counted=1)[-1]) == [(1, "3b", 12), (2, "3a", 10)]
    assert order(tables(*events, team_counted=1, teams_by_event=True)[-1]) == [(1, "3a", 17), (2, "3b", 12)]
    assert order(tables(*events, teams_by_event=True, place_points=[2, 1])[-1]) == [(1, "3a", 4), (2, "3b", 2)]

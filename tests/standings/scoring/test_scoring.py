import json
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from games.engine.facts import GameRecord, Match, Player, Record, Round, Stage, Throw, stages_for
from games.engine.ranking.levels import Parting, after_throws, by_values, placings
from games.engine.ranking.tally import tally
from games.engine.record.reading import read_record
from standings.scoring.document import standings_document
from standings.scoring.honours import PrizeRules, Prizes
from standings.scoring.rows import GENERAL
from standings.scoring.standings import score
from tournament.rules import Rules

CASES = sorted(Path(__file__).parent.glob("cases/*.expected.json"))


def case(name):
    return read_record((Path(__file__).parent / "cases" / f"{name}.json").read_bytes())


def by_player(document):
    """The order of level rows is free."""
    tables = (*document["games"], *document.get("categories", ()))
    for rows in (document["general"], *(table["table"] for table in tables)):
        rows.sort(key=lambda row: row["player"])
    for key in ("categories", "teams", "dice_needed"):
        document.get(key, []).sort(key=lambda part: [str(part.get(name)) for name in ("game", "name", "category")])
    return document


@pytest.mark.parametrize("expected", CASES, ids=lambda path: path.name.split(".")[0])
def test_the_standings_equal_those_of_a_separate_implementation(expected):
    document = standings_document(score(case(expected.name.split(".")[0])))
    assert by_player(document) == by_player(json.loads(expected.read_text("utf-8")))


def test_win_win_bye_loss_is_nine_points_and_two_round_wins():
    played = (Round((Match((1, 2), 1),)), Round((Match((1, 3), 1),)), Round(byes=(1,)), Round((Match((1, 4), 4),)))
    own = tally(GameRecord("Warcaby", (1, 2, 3, 4), (Stage(Rules(), rounds=played),)))[1]
    assert (own.points, own.round_wins) == (9, 2)


@pytest.mark.parametrize(
    ("name", "player", "parting"),
    [("games-won-first", 1, "games_won"), ("round-wins-second", 6, "round_wins"), ("podium-play-off", 4, "play_off")],
)
def test_a_place_knows_which_rule_parted_it(name, player, parting):
    assert score(case(name)).general[player].parting.rule == parting


@st.composite
def records(draw):
    numbers = list(range(1, draw(st.integers(2, 7)) + 1))
    rules = Rules(
        rounds=draw(st.integers(1, 2)),
        opponents_points_break_ties=draw(st.booleans()),
        dropped_games_break_ties=draw(st.booleans()),
    )
    hows = st.sampled_from(["played"] * 6 + ["dice", "walkover", "both_absent", None])

    def throws(players):
        pips = st.fixed_dictionaries(dict.fromkeys(players, st.integers(1, 6)))
        return tuple(Throw(scores=scores) for scores in draw(st.lists(pips, max_size=3)))

    def game(name):
        players = draw(st.permutations(numbers))[draw(st.integers(0, 1)) :]
        rounds = []
        for _round in range(rules.rounds):
            order = draw(st.permutations(players))
            results = [(a, b, draw(hows)) for a, b in zip(order[::2], order[1::2], strict=False)]
            matches = tuple(Match((a, b), None if how in (None, "both_absent") else a, how) for a, b, how in results)
            rounds.append(Round(matches, (order[-1],) if len(order) % 2 else ()))
        return GameRecord(name, tuple(players), (Stage(rules, rounds=tuple(rounds), throws=throws(players)),))

    players = tuple(Player(n, disqualified=draw(st.integers(0, 9)) == 9) for n in numbers)
    games = tuple(game(name) for name in "ABCD"[: draw(st.integers(1, 4))])
    return Record(event="x", rules=rules, players=players, games=games, throws=throws(numbers))


def check_a_place_is_one_more_than_the_number_of_players_ahead(record):
    standings = score(record)
    for rows in (standings.general, *(table.rows for table in standings.games)):
        placed = [row for row in rows.values() if row.place]
        assert all(row.place == 1 + sum(other.place < row.place for other in placed) for row in placed)
        for upper, lower in pairwise(placed):
            assert upper.points >= lower.points
            if upper.points == lower.points and upper.place != lower.place:
                assert upper.parting.own != upper.parting.rival
                assert lower.parting.own != lower.parting.rival
        assert all(row.parting.own > row.parting.rival for row in placed if row.parting and row.place == 1)


def check_the_total_is_the_best_three_scores_and_only_a_sole_leader_has_a_bonus(record):
    standings = score(record)
    for number, row in standings.general.items():
        scores = sorted(table.rows[number].score for table in standings.games if number in table.rows)
        assert row.points == sum(scores[-3:])
    for table in standings.games:
        leaders = [row.player for row in table.rows.values() if row.place == 1]
        paid = [row.player for row in table.rows.values() if row.bonus]
        assert paid == (leaders if table.finished and len(leaders) == 1 else [])
    assert not any(standings.general[player.number].place for player in record.players if player.disqualified)


def check_final_results_have_no_tie_on_the_podium(record):
    standings = score(record)
    titles_settled = all(t.finished and sum(r.place == 1 for r in t.rows.values()) <= 1 for t in standings.games)
    assert standings.final == (titles_settled and not any(row.shared for row in standings.podium_of(GENERAL)))


def check_the_order_in_which_facts_are_listed_changes_nothing(record):
    games = tuple(replace(game.with_rounds(game.rounds[::-1]), players=game.players[::-1]) for game in record.games)
    shuffled = replace(record, players=record.players[::-1], games=games)
    assert standings_document(score(shuffled)) == standings_document(score(record))


@given(records())
def test_what_holds_for_any_record(record):
    """One test, since making a record takes far longer than scoring it."""
    check_a_place_is_one_more_than_the_number_of_players_ahead(record)
    check_the_total_is_the_best_three_scores_and_only_a_sole_leader_has_a_bonus(record)
    check_final_results_have_no_tie_on_the_podium(record)
    check_the_order_in_which_facts_are_listed_changes_nothing(record)


def test_second_place_is_explained_by_the_throw_that_she_lost():
    throws = [Throw(scores={1: 5, 2: 5, 3: 2}), Throw(scores={1: 6, 2: 1})]
    places = placings(after_throws(by_values(dict.fromkeys((1, 2, 3), (9,)), ("points",)), throws))
    assert [placing.parting for placing in places] == [Parting("dice", *pips) for pips in ((6, 1), (1, 6), (2, 5))]


def test_a_game_open_to_one_category_is_not_among_the_games_of_anyone_else():
    played = (Round((Match((1, 2), 1),)),)
    games = (
        GameRecord("A", (1, 2), (Stage(Rules(), rounds=played),)),
        GameRecord("B", (1,), stages_for(Rules()), withdrawn=(1,), category="Dzieci"),
    )
    players = (Player(1, categories=("Dzieci",)), Player(2))
    general = score(Record(event="x", rules=Rules(), categories=("Dzieci",), players=players, games=games)).general
    assert {number: (row.games_required, row.place) for number, row in general.items()} == {1: (2, None), 2: (1, 1)}


def test_the_ceremony_takes_a_games_categories_before_its_own_podium():
    record = case("category-has-its-own-throws")
    standings = score(record)
    order = [(honour.game, honour.category) for honour in Prizes(record, standings, PrizeRules()).all]
    assert list(dict.fromkeys(order)) == [(0, "Do 12 lat"), (0, "Kobiety"), (0, None)]

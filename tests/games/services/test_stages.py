"""A game in stages, played through the services."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.dealing import entered
from games.engine.record.reading import read_record
from games.engine.record.writing import to_json
from games.services.ending import end_game, reopen_game
from games.services.pairs import opponent_offers, pair_with_opponent, swap_players
from games.services.rounds import undo_draw
from games.services.sitting_out import round_to_sit_out, sit_out
from games.services.stages import draw_stage, swap_entrants, undo_stage
from games.setup.stage_services import set_stages
from games.state import read_state
from registration.services.attendance import check_in, come_back, go_home, undo_check_in
from standings.history.sentences import tell
from standings.loading import load_record
from standings.scoring.document import standings_document
from tests.factories import arrive, sign_up
from tests.formats import LEAGUE, TABLES, draw_next_stage, enter, play_on
from tests.playing import draw, evening, match_of, win
from tests.stages import GROUPS, THREE_STAGES, staged_event
from tournament.changes import change
from tournament.events.services import edit_event
from tournament.refusals import Refused

pytestmark = pytest.mark.django_db

SWISS_GROUPS = {"pairing": "swiss", "rounds": 2, "groups": 2}
FINAL = {"pairing": "knock_out", "field": 2}


def begun(stages, players, **others):
    """Everyone is seeded by start number, so two groups are 1, 4, 5, 8 and 2, 3, 6, 7."""
    event = staged_event(stages, players=players, seeded=range(1, players + 1), **others)
    draw_next_stage(event.games.get())
    return event, event.games.get()


def played(event):
    return evening(event).record.games[0]


def play_until_stage(event, index):
    for _step in range(50):
        if played(event).reached == index:
            return played(event)
        play_on(event, 1)
    raise AssertionError("the stage was never drawn")


def person(event, number):
    return event.people.get(number=number)


def test_a_stage_is_drawn_as_it_was_previewed_and_only_once():
    event = staged_event(seeded=[9, 5])
    game, preview = event.games.get(), entered(evening(event).record, 0)
    with pytest.raises(Refused, match="has just changed"):
        draw_stage(game=game, actor=None, seen=preview.entrants[::-1], index=0)
    for _click in range(2):
        draw_stage(game=game, actor=None, seen=preview.entrants, index=0)
    assert played(event).stage.groups == preview.groups
    assert [group[0] for group in preview.groups[:2]] == [9, 5]
    assert game.matches.count() == 12


def test_every_step_of_three_stages_is_exported_and_loaded_whole():
    event, _game = begun(THREE_STAGES, 10)
    for step in range(30):
        now = play_on(event, 1)
        text = to_json(now.record)
        copy = evening(load_record(record=read_record(text.encode()), slug=f"copy-{step}"))
        assert json.loads(to_json(copy.record))["games"] == json.loads(text)["games"]
        assert standings_document(copy.standings) == standings_document(now.standings)
        if now.standings.final:
            break
    assert now.standings.final
    assert [len(stage.entrants) for stage in now.record.games[0].stages] == [10, 6, 2]
    assert len(now.record.games[0].rounds[0].byes) == 2
    assert all(told.sentence for told in tell(event, event.history.all()))


def test_the_state_takes_as_many_queries_for_many_groups_as_for_few():
    counts = []
    for groups in (2, 8):
        event, _game = begun([SWISS_GROUPS | {"groups": groups}, FINAL], 3 * groups, slug=f"of-{groups}")
        with change(event, None), CaptureQueriesContext(connection) as queries:
            assert len(read_state(event).record.games[0].rounds[0].byes) == groups
        counts.append(len(queries))
    assert counts[0] == counts[1] > 5


def test_a_throw_serves_its_own_stage():
    event, game = begun([GROUPS, FINAL], 6)
    for winner, loser in ((1, 4), (4, 5), (5, 1), (2, 3), (2, 6), (3, 6)):
        win(game.matches.filter(players__seat__person__number=loser).get(players__seat__person__number=winner), winner)
    with pytest.raises(Refused, match="throw"):
        draw_next_stage(game)
    now = play_on(event)
    assert len(now.record.games[0].stages[0].throws) == 1
    assert now.counted_throws == set(now.throws)
    assert set(now.record.games[0].stage.seeds) == {1, 2}


def test_a_swap_of_groups_leaves_the_other_groups_at_their_boards():
    event, game = begun([GROUPS | {"groups": 3}, FINAL], 12)
    before = played(event).stage
    untouched = [m for m in evening(event).state.matches if set(m.facts.players) <= set(before.groups[2])]
    with pytest.raises(Refused, match="two different groups"):
        swap_entrants(game=game, actor=None, one=1, other=6, seen=before.entrants)
    for _click in range(2):
        swap_entrants(game=game, actor=None, one=6, other=5, seen=before.entrants)
    now = evening(event)
    assert now.record.games[0].stage.groups[:2] == ((1, 5, 7, 12), (2, 6, 8, 11))
    assert {m.facts.pair for m in now.state.matches_by_player[5]} == {(1, 5), (5, 7), (5, 12)}
    assert any(match.board for match in untouched)
    assert set(untouched) <= set(now.state.matches)
    win(match_of(person(event, 3), game))
    with pytest.raises(Refused, match="until it has a result"):
        swap_entrants(game=game, actor=None, one=6, other=5, seen=played(event).stage.entrants)


def test_a_swap_in_the_bracket_changes_its_matches():
    event, game = begun([{"pairing": "knock_out"}], 6)
    swap_entrants(game=game, actor=None, one=1, other=6, seen=(1, 2, 3, 4, 5, 6))
    assert sorted(m.facts.pair for m in evening(event).state.matches) == [(1, 3), (4, 5)]
    assert play_on(event).standings.final


def test_draws_are_undone_from_the_latest_and_only_without_results():
    event, game = begun(THREE_STAGES, 8)
    undo_draw(game=game, actor=None, number=1)
    assert not played(event).begun
    play_until_stage(event, 1)
    with pytest.raises(Refused, match="later stage"):
        undo_draw(game=game, actor=None, number=2)
    first = evening(event).state.matches[0]
    with pytest.raises(Refused, match="later stage"):
        enter(event, first, "open")
    undo_stage(game=game, actor=None)
    assert (played(event).reached, len(played(event).rounds)) == (0, 2)
    with pytest.raises(Refused, match="already has a result"):
        undo_stage(game=game, actor=None)
    assert play_on(event).standings.final


def test_a_stage_has_its_own_kind_of_result():
    event, _game = begun([GROUPS, FINAL | {"scores": True}], 6)
    with pytest.raises(Refused, match="not possible"):
        enter(event, evening(event).state.matches[0], "first:played//3,1")
    play_until_stage(event, 1)
    for outcome in ("first:played//3,1", "first:played//3,2"):
        enter(event, evening(event).state.matches[-1], outcome)
    assert evening(event).state.matches[-1].outcome == "first:played//3,2"


def test_latecomers_join_the_smallest_group_and_stay_there():
    event, _game = begun([GROUPS, FINAL], 7)
    assert [arrive(event).number for _one in range(2)] == [8, 9]
    now = evening(event)
    assert now.record.games[0].stage.groups == ((1, 4, 5, 8, 9), (2, 3, 6, 7))
    assert {p for m in now.state.matches_by_player[8] for p in m.facts.players} == {1, 4, 5, 8, 9}
    assert play_on(event).standings.final


def test_a_latecomer_is_offered_only_their_own_group_s_bye_holder():
    event, game = begun([SWISS_GROUPS, FINAL], 6)
    mistaken = arrive(event)
    undo_check_in(person=mistaken, actor=None)
    assert len(played(event).stage.entrants) == 6
    late = arrive(event).number
    (offer,) = opponent_offers(evening(event).state, 0)
    assert offer.opponent.number in (1, 4, 5)
    pair_with_opponent(game=game, actor=None, number=1, latecomer=late, opponent=offer.opponent.number)
    assert played(event).rounds[0].byes[0] in (2, 3, 6)


def test_pairs_are_swapped_within_a_group_only():
    event, game = begun([SWISS_GROUPS, FINAL], 8)
    (opponent,) = evening(event).state.matches_by_player[1][0].facts.opponents(1)
    with pytest.raises(Refused, match="same group"):
        swap_players(round_=game.rounds.get(), actor=None, one=1, other=2, seen=opponent)
    swap_players(round_=game.rounds.get(), actor=None, one=1, other=min({4, 5, 8} - {opponent}), seen=opponent)
    assert opponent not in evening(event).state.matches_by_player[1][0].facts.players


def test_an_early_leaver_decides_nothing_until_they_return():
    """4 beats 1 and leaves. By the walkovers 3 would win; without 4's matches 1 does, on 1½."""
    event, game = begun([{"annul_leavers": True}], 4, settings=LEAGUE)

    def decide(one, other, winner=None):
        row = next(m for m in evening(event).state.matches if m.facts.pair == (one, other))
        side = "first" if row.facts.players[0] == winner else "second"
        enter(event, row, f"{side}:played" if winner else "neither:draw")

    decide(1, 4, 4)
    decide(2, 3)
    go_home(person=person(event, 4), actor=None)
    decide(1, 2, 1)
    decide(1, 3)
    table = evening(event).standings.games[0]
    assert (table.winner, table.rows[1].points, table.rows[3].points, table.rows[4].place) == (1, 1.5, 1, None)
    come_back(person=person(event, 4), actor=None)
    assert (played(event).stage.annulled, game.matches.filter(outcome="open").count()) == ((), 2)
    decide(2, 4, 4)
    go_home(person=person(event, 4), actor=None)
    assert played(event).stage.annulled == ()


def test_an_annulment_outlasts_a_return_after_the_cut():
    event, _game = begun([GROUPS, FINAL], 8)
    go_home(person=person(event, 1), actor=None)
    table = play_until_stage(event, 1).stages[0]
    come_back(person=person(event, 1), actor=None)
    assert played(event).stages[0] == table
    assert read_record(to_json(evening(event).record).encode()).games[0].stages[0].annulled == (1,)


def test_a_later_stage_ends_early_by_itself_and_is_reopened():
    event, game = begun([GROUPS, {"pairing": "swiss", "rounds": 3, "field": 4}, FINAL], 6)
    before = play_until_stage(event, 1).stages[0]
    win(game.matches.filter(outcome="open").first())
    end_game(game=game, actor=None)
    assert played(event).stages[0] == before
    assert [len(round_.matches) for round_ in played(event).stage.rounds] == [1]
    reopen_game(game=game, actor=None)
    assert [len(round_.matches) for round_ in played(event).stage.rounds] == [2]
    assert play_on(event).standings.final


def test_undoing_a_stage_leaves_the_one_before_ended_as_it_was():
    event, game = begun(THREE_STAGES, 8)
    play_on(event, 1)
    end_game(game=game, actor=None)
    assert not play_until_stage(event, 1).ended
    read_record(to_json(evening(event).record).encode())
    undo_stage(game=game, actor=None)
    assert (played(event).ended, len(played(event).rounds)) == (True, 1)


def test_only_those_who_went_through_sit_out_a_later_stage_s_round():
    event, game = begun([GROUPS, {"pairing": "swiss", "rounds": 2, "field": 4}], 6)
    edit_event(event=event, actor=None, auto_draw=True)
    play_until_stage(event, 1)
    state = evening(event).state
    assert [round_to_sit_out(state, 0, player) for player in (1, 6)] == [5, None]
    sit_out(game=game, actor=None, player=1, number=5, points=0.5)
    assert play_on(event, 1).record.games[0].rounds[4].requested_byes == {1: 0.5}


def test_whoever_the_draw_left_without_a_table_is_seated_once_it_is_undone():
    event, game = begun([{"least_at_table": 4, "rounds": 2}], 9, settings=TABLES)
    assert len(played(event).rounds[0].requested_byes) == 1
    undo_draw(game=game, actor=None, number=1)
    for _one in range(3):
        arrive(event)
    draw(game)
    assert len(played(event).rounds[0].players) == 12


def test_a_later_stage_with_no_result_is_not_left_to_the_dice():
    event, game = begun([GROUPS, {"pairing": "swiss", "rounds": 2, "field": 4}], 6)
    play_until_stage(event, 1)
    with pytest.raises(Refused, match="Take its draw back"):
        end_game(game=game, actor=None)
    undo_stage(game=game, actor=None)
    set_stages(game=game, actor=None, stages=[GROUPS])
    assert evening(event).standings.games[0].finished


def test_someone_who_comes_after_the_groups_were_ended_is_recorded_in_one():
    event = staged_event([GROUPS, {"pairing": "knock_out"}], players=6)
    game, late = event.games.get(), sign_up(event)
    draw(game)
    win(game.matches.first())
    end_game(game=game, actor=None)
    check_in(person=late, actor=None)
    stages = read_record(to_json(play_on(event).record).encode()).games[0].stages
    assert all(late.number in stage.entrants for stage in stages)


def test_a_request_to_sit_out_does_not_pass_into_the_next_stage():
    event, game = begun([GROUPS, {"pairing": "swiss", "rounds": 3, "field": 2}, FINAL], 6)
    play_until_stage(event, 1)
    sit_out(game=game, actor=None, player=1, number=5, points=0)
    go_home(person=person(event, 2), actor=None)
    draw_next_stage(game)
    assert not evening(event).state.sitting_out
    with pytest.raises(Refused, match="first stage is over"):
        arrive(event)

"""Every format through the services, on a real database."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from django.db import IntegrityError
from msgspec.structs import replace

from games.engine.record.reading import read_record
from games.engine.record.writing import to_json
from games.models import Match, MatchPlayer
from games.outcomes import full_outcome
from games.services.ending import end_game, reopen_game
from games.services.pairs import opponent_offers, reseat, seat_offers
from games.services.results import Conflict, enter_result, match_in
from games.services.rounds import draw_first_rounds, undo_draw
from games.services.sitting_out import round_to_sit_out, sit_out
from games.services.stages import draw_stage, undo_stage
from registration.services import attendance
from standings.history.sentences import tell
from standings.loading import load_record
from standings.scoring.document import standings_document
from standings.scoring.standings import score
from tests.factories import EventFactory, arrive
from tests.formats import (
    CHESS,
    KNOCK_OUT,
    LEAGUE,
    SCORED_TABLES,
    TABLES,
    WORDS,
    draw_next_stage,
    enter,
    event_of,
    mixed_event,
    play_on,
)
from tests.playing import draw, evening, throw
from tournament.changes import change
from tournament.refusals import Refused

pytestmark = pytest.mark.django_db


def begun(settings, players):
    event = event_of({"Gra": settings}, players=players, rules={"general": False})
    draw_first_rounds(event=event, actor=None)
    return event, event.games.get()


def played(event):
    return evening(event).record.games[0]


def open_rows(event):
    return evening(event).state.open_matches


def person(event, number):
    return event.people.get(number=number)


def wins(event, row, player):
    enter(event, row, full_outcome(replace(row.facts, winner=player, how="played")))


def sentences(event):
    return [told.sentence for told in tell(event, event.history.all())]


def test_an_event_of_every_format_is_exported_and_loaded_whole():
    event = mixed_event()
    for turn, steps in enumerate([1, 3, 3, 500]):
        written = to_json(play_on(event, steps).record)
        again = evening(load_record(record=read_record(written.encode()), slug=f"again-{turn}")).record
        assert json.loads(written)["format"] == 2
        assert to_json(again) == written
        assert score(again).final == (steps == 500)


def test_the_original_evening_is_still_exported_as_format_1():
    event = EventFactory()
    arrive(event), arrive(event), draw(event.games.first())
    written = json.loads(to_json(evening(event).record))
    assert (written["format"], len(written["rules"])) == (1, 11)
    assert written["games"][0].keys() == {"name", "players", "withdrawn", "ended", "rounds", "throws"}
    assert written["games"][0]["rounds"][0].keys() == {"matches", "bye"}
    assert "categories" not in standings_document(evening(event).standings)


def test_the_database_refuses_someone_twice_in_a_round():
    begun({}, 4)
    one, other = Match.objects.all()
    with pytest.raises(IntegrityError):
        MatchPlayer.objects.create(match=one, round=one.round, seat=other.players.first().seat, order=2)


def test_a_change_to_one_event_cannot_begin_inside_a_change_to_another():
    one, other = EventFactory(), EventFactory(seed="other")
    with pytest.raises(RuntimeError), change(one, None), change(other, None):
        pass


def test_a_change_that_logs_nothing_still_frees_a_leavers_board():
    event, game = begun({}, 2)
    with change(event, None):
        game.seats.filter(person__number=1).update(withdrawn=True)
    assert (open_rows(event), played(event).rounds[0].matches[0].winner) == ([], 2)


def test_the_history_reads_on_when_a_setting_it_names_has_gone():
    event = EventFactory()
    event.history.create(action="event_edited", data={"changes": {"lives": [1, 2]}})
    assert sentences(event)[0] == "Settings changed: lives."


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({}, "neither:draw"),
        ({}, "first:played//3,1"),
        ({}, "table:placed/1,2/"),
        (KNOCK_OUT | {"draw": 1}, "neither:draw"),
        (TABLES, "first:played"),
        (TABLES, "table:placed/1,1,2,3/"),
        (SCORED_TABLES, "table:placed/1,2,3,4/1,2,3,4"),
        (SCORED_TABLES, "table:placed/1,2,3,/4,3,2,1"),
        (WORDS, "first:played//x,1"),
    ],
)
def test_a_result_that_the_rules_do_not_allow_is_refused(settings, code):
    event, _game = begun(settings, 4)
    with pytest.raises(Refused, match=r"not possible|no draws"):
        enter(event, open_rows(event)[0], code)


def test_two_desks_with_the_same_winner_and_other_scores_are_in_conflict():
    event, _game = begun(WORDS, 2)
    (row,) = open_rows(event)
    assert enter(event, row, "first:played//300,250")
    assert not enter(event, row, "first:played//300,250")
    with pytest.raises(Conflict):
        enter(event, row, "first:played//300,205")
    assert sentences(event)[0].endswith("wins (300:250).")


def test_taking_back_a_tables_result_clears_its_places_and_scores():
    event, _game = begun(SCORED_TABLES | {"rounds": 1}, 4)
    (row,) = open_rows(event)
    enter(event, row, "table:placed/1,1,3,/7,7,-2,")
    assert sorted(r.points for r in evening(event).standings.games[0].rows.values()) == [-2, 0, 7, 7]
    enter_result(match=match_in(event, row.pk), actor=None, outcome="open", seen="table:placed/1,1,3,/7,7,-2,")
    assert [again.facts for again in open_rows(event)] == [row.facts]
    assert set(MatchPlayer.objects.values_list("place", "score")) == {(None, None)}


def test_a_leavers_table_plays_on_until_one_player_is_left():
    event, _game = begun(TABLES | {"rounds": 1}, 3)
    attendance.go_home(person=person(event, 1), actor=None)
    assert [row.board for row in open_rows(event)] == [1]
    attendance.go_home(person=person(event, 2), actor=None)
    assert played(event).rounds[0].matches[0].places == {3: 1}
    attendance.come_back(person=person(event, 2), actor=None)
    assert [row.board for row in open_rows(event)] == [1]


def test_a_latecomer_is_offered_a_free_seat_and_a_stale_form_moves_nobody():
    event, game = begun(TABLES, 7)
    late = arrive(event).number
    ((_game, latecomer, table, _others),) = seat_offers(evening(event).state, 0)
    assert (latecomer.number, len(table.facts.players)) == (late, 3)
    reseat(game=game, actor=None, player=late, table=table.pk)
    assert [(len(row.facts.players), bool(row.board)) for row in open_rows(event)] == [(4, True), (4, True)]
    with pytest.raises(Refused, match="just changed"):
        reseat(game=game, actor=None, player=late, table=table.pk)


def test_players_change_tables_within_the_sizes():
    event, game = begun(TABLES, 7)
    four, three = open_rows(event)
    with pytest.raises(Refused, match="2 to 4"):
        reseat(game=game, actor=None, player=three.facts.players[0], table=four.pk)
    reseat(game=game, actor=None, player=three.facts.players[0], table=four.pk, instead_of=four.facts.players[1])
    larger, smaller = sorted((row.facts.players for row in open_rows(event)), key=len, reverse=True)
    assert (larger[1], smaller[0]) == (three.facts.players[0], four.facts.players[1])


@pytest.mark.parametrize("pairing", ["swiss", "lots"])
def test_a_requested_bye_pays_its_points_and_is_otherwise_a_missed_round(pairing):
    event, game = begun(CHESS | {"pairing": pairing, "rounds": 2}, 6)
    if pairing == "lots":
        draw(game)
    assert round_to_sit_out(evening(event).state, 0, 6) == 2
    sit_out(game=game, actor=None, player=6, number=2, points=0.5)
    play_on(event, 2 if pairing == "swiss" else 0)
    second = played(event).rounds[1]
    assert (second.requested_byes, 6 in second.players, not second.byes) == ({6: 0.5}, False, False)
    assert opponent_offers(evening(event).state, 0) == []
    assert play_on(event).standings.games[0].rows[6].points == Fraction(1, 2)


def meetings(event):
    return Counter(match.pair for round_ in played(event).rounds for match in round_.matches)


@pytest.mark.parametrize("cycles", [1, 2])
def test_in_all_play_all_a_latecomer_meets_everyone(cycles):
    event, _game = begun(LEAGUE | {"cycles": cycles}, 5)
    attendance.go_home(person=person(event, 5), actor=None)
    arrive(event)
    assert meetings(event) == dict.fromkeys(combinations(range(1, 7), 2), cycles)
    assert all(5 not in row.facts.pair for row in open_rows(event))
    attendance.come_back(person=person(event, 5), actor=None)
    assert len(open_rows(event)) == 15 * cycles


def test_all_play_all_takes_no_21st_player():
    event, _game = begun(LEAGUE, 20)
    with pytest.raises(Refused, match="at most 20"):
        arrive(event)


def test_all_play_all_is_undone_whole_and_reopened_whole():
    event, game = begun(LEAGUE, 4)
    undo_draw(game=game, actor=None, number=3)
    assert not game.rounds.exists()
    draw(game)
    row = open_rows(event)[0]
    wins(event, row, row.facts.players[0])
    end_game(game=game, actor=None)
    assert len(meetings(event)) == 1
    reopen_game(game=game, actor=None)
    assert meetings(event) == dict.fromkeys(combinations(range(1, 5), 2), 1)


def test_with_sides_each_player_is_called_round_by_round():
    event, _game = begun(LEAGUE, 6)
    while rows := open_rows(event):
        for row in (row for row in rows if row.board):
            assert not [r for r in rows if r.round < row.round and set(r.facts.pair) & set(row.facts.pair)]
        called = next(row for row in rows if row.board)
        wins(event, called, called.facts.players[0])


def test_the_finals_wait_for_the_throw_at_the_cut_and_for_what_the_desk_saw():
    event, game = begun({"rounds": 1, "finalists": 2}, 6)
    play_on(event, 1)
    (tie,) = evening(event).standings.dice_needed
    with pytest.raises(Refused):
        draw_next_stage(game)
    throw(event, game, dict(zip(tie.players, (1, 5, 6), strict=True)))
    with pytest.raises(Refused, match="just changed"):
        draw_stage(game=game, actor=None, seen=tie.players[:2], index=1)
    draw_stage(game=game, actor=None, seen=tie.players[:0:-1], index=1)
    assert [row.facts.players for row in open_rows(event)] == [tuple(tie.players[:0:-1])]
    assert not event.games_to_join()


def test_a_finals_result_is_corrected_until_a_match_that_depends_on_it_has_one():
    event, game = begun(KNOCK_OUT, 4)
    play_on(event, 1)
    semi = evening(event).state.matches[0]
    loser = semi.facts.opponents(semi.facts.winner)[0]
    wins(event, semi, loser)
    final = next(row for row in open_rows(event) if not row.facts.third_place)
    assert loser in final.facts.pair
    wins(event, final, loser)
    semi = evening(event).state.matches[0]
    with pytest.raises(Refused, match="Take that one back first"):
        wins(event, semi, semi.facts.opponents(loser)[0])
    for service in (end_game, undo_stage):
        with pytest.raises(Refused, match="results"):
            service(game=game, actor=None)
    assert play_on(event).standings.games[0].winner == loser


def test_a_finalist_who_leaves_forfeits_when_their_match_is_known_and_may_return():
    event, _game = begun(KNOCK_OUT, 3)
    top = played(event).stage.seeds[0]
    attendance.cancel(person=person(event, top), actor=None)
    play_on(event, 1)
    assert (open_rows(event), played(event).stage.rounds[1].matches[0].how) == ([], "walkover")
    attendance.come_back(person=person(event, top), actor=None)
    assert [row.facts.players[0] for row in open_rows(event)] == [top]


def test_a_game_whose_finalists_have_all_left_can_still_finish():
    event, _game = begun({"rounds": 1, "finalists": 2}, 2)
    play_on(event, 1)
    for number in (1, 2):
        attendance.go_home(person=person(event, number), actor=None)
    assert play_on(event).standings.games[0].winner == 1

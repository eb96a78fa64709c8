"""The desk and the staff's pages of play, beyond the original evening's duels."""

import html
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.desk.search import find
from games.engine.formats.base import Obstacle
from games.models import Match
from games.services.rounds import draw_first_rounds
from games.state import read_state
from games.waiting import whereabouts
from games.words import obstacle_in_words
from registration.services.attendance import go_home
from standings.scoreboard import read_scoreboard
from tests.factories import EventFactory, arrive, crowd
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
    step,
)
from tests.pages import at, confirmed, read, submit, text
from tests.playing import evening
from tournament.changes import take_lock


def begun(rules, players, **event_rules):
    event = event_of({"Gra": rules}, players=players, rules=event_rules)
    draw_first_rounds(event=event, actor=None)
    return event, event.games.get()


def rows(event):
    return evening(event).state.matches


def sheet(row, *, places=(), scores=(), absent=(), **more):
    """The form's fields, from values in order of seats."""
    seats = row.facts.players
    data = {f"place-{player}": value for player, value in zip(seats, places, strict=False)}
    data |= {f"score-{player}": value for player, value in zip(seats, scores, strict=False)}
    return data | {"sheet": "1", "seen": row.outcome, "absent": [seats[seat] for seat in absent]} | more


def name(event, number):
    return event.people.get(number=number).name


def test_every_page_of_play_opens_at_every_step_of_a_mixed_evening(desk):
    event, going, seen = mixed_event(players=8), True, {}
    while going:
        play = evening(event).state
        moved_on = [position for position, game in enumerate(play.record.games) if game != seen.get(position)]
        seen = dict(enumerate(play.record.games))
        latest = {(match.game, match.facts.is_open): match.pk for match in play.matches if match.game in moved_on}
        addresses = [at("desk", event, query="q=1"), at("person", event, 1)]
        addresses += [
            at(route, event, play.games[position].pk) for position in moved_on for route in ("game", "finals")
        ]
        addresses += [at("match", event, pk) for pk in latest.values()]
        assert {desk.get(address, follow=True).status_code for address in addresses} == {200}
        going = step(event)


def test_the_original_evenings_desk_has_nothing_of_the_other_formats(desk):
    crowd(event := EventFactory(), 9)
    draw_first_rounds(event=event, actor=None)
    page = desk.get(at("desk", event, query="q=1")).text
    assert "first:played" in page
    assert not re.search(r"neither:draw|data-sheet|starts|legend|finals|Sitting|Resting", page)


@pytest.mark.parametrize(
    ("rules", "typed", "code"),
    [
        (TABLES, {"places": (2, 1, 4, 3)}, "table:placed/2,1,4,3/"),
        (TABLES, {"places": (1, 2, 2, 3)}, "table:placed/1,2,2,4/"),
        (TABLES, {"places": (3, 1, 2, 4), "absent": [1]}, "table:placed/2,,1,3/"),
        (TABLES, {"absent": [0, 1, 2, 3]}, "table:placed"),
        (SCORED_TABLES, {"scores": (10, "−3", 30, 10)}, "table:placed/2,4,1,2/10,-3,30,10"),
        (SCORED_TABLES, {"scores": (10, 0, 30, 10), "places": ("", 1, "", 2)}, "table:placed/3,4,1,2/10,0,30,10"),
        (TABLES | {"scores": True}, {"places": (4, 3, 2, 1)}, "table:placed/4,3,2,1/"),
        (WORDS, {"scores": (300, 410)}, "second:played//300,410"),
        (WORDS, {"scores": (300, 300)}, "neither:draw//300,300"),
        (WORDS, {"scores": (300, 300), "places": (2, 1)}, "second:played//300,300"),
        (WORDS, {"scores": (300, 410), "outcome": "first:referee"}, "first:referee//300,410"),
        (WORDS, {"scores": (300, 410), "outcome": "first:walkover"}, "first:walkover"),
    ],
)
def test_a_sheet_makes_the_result_that_was_meant(desk, rules, typed, code):
    event, _game = begun(rules, 4)
    row = rows(event)[0]
    submit(desk, "result", event, row.pk, **sheet(row, **typed))
    assert rows(event)[0].outcome == code


@pytest.mark.parametrize(
    ("rules", "typed", "cause"),
    [
        (TABLES, {"places": (3, 1, 2)}, "Give a place, or mark as absent"),
        (TABLES, {"places": (3, 1, 2, 7)}, "a place is a number from 1 to 4"),
        (SCORED_TABLES, {"scores": (3, 1, 2)}, "Give a score, or mark as absent"),
        (SCORED_TABLES, {"places": (3, 1, 2, 4)}, "Give a score, or mark as absent"),
        (SCORED_TABLES, {"scores": (3, 1, 2, "2,4")}, "a score is a whole number"),
        (SCORED_TABLES, {"scores": (3, 1, 2, 1_000_000)}, "a score is a whole number"),
        (WORDS, {"scores": (3,)}, "Give a score for"),
        (WORDS, {"scores": (3, 4), "outcome": "first:played"}, "The scores say that"),
        (WORDS | KNOCK_OUT, {"scores": (3, 3)}, "cannot be drawn"),
    ],
)
def test_a_bad_sheet_names_the_cause_and_keeps_what_was_typed(desk, rules, typed, cause):
    event, _game = begun(rules, 4)
    row = rows(event)[0]
    answer = desk.post(at("result", event, row.pk), sheet(row, **typed))
    assert cause in text(answer)
    assert re.search(rf'name="(place|score)-{row.facts.players[0]}" value="3"', answer.text)
    assert rows(event)[0].facts.is_open


def test_a_tables_result_is_repeated_contested_corrected_and_undone_like_a_duels(desk, organiser):
    event, _game = begun(TABLES, 4, general=False)
    row = rows(event)[0]
    submit(organiser, "result", event, row.pk, **sheet(row, places=(1, 2, 3, 4)))
    assert "this was already saved" in submit(desk, "result", event, row.pk, **sheet(row, places=(1, 2, 3, 4)))
    conflict = submit(desk, "result", event, row.pk, **sheet(row, places=(2, 1, 3, 4)))
    assert "Another desk has changed this result." in conflict

    saved = rows(event)[0]
    asked = desk.post(at("result", event, row.pk), sheet(saved, places=(1, 1, 1, 4), correct="1")).url
    page = text(desk.get(asked))
    assert "Gra 5 → 3.33 (−1.67)" in page
    assert ("Gra. The podium:" in page, "eneral classification" in page, rows(event)[0]) == (True, False, saved)
    desk.post(asked, {"seen": saved.outcome})
    assert rows(event)[0].outcome == "table:placed/1,1,1,4/"
    submit(desk, "undo_result", event, row.pk, outcome="open", seen="table:placed/1,1,1,4/")
    assert rows(event)[0].facts.is_open


def test_a_preview_leaves_nothing_for_other_readers(desk):
    event, _game = begun(TABLES, 4)
    before = evening(event)
    assert "What will change" in read(desk, "correct", event, rows(event)[0].pk, query="outcome=table:placed/1,2,3,4/")
    assert read_state.latest[event.pk] == (event.stamp, before.state)
    assert read_scoreboard.latest[event.pk] == (event.stamp, before)


def test_the_finder_leads_to_a_tables_sheet_and_offers_nothing_to_post(desk):
    event, _game = begun(TABLES, 4)
    Match.objects.update(called_at=timezone.now() - timedelta(minutes=5))
    take_lock(event)
    page = desk.get(at("finder", event, query="q=3")).text
    assert (f'data-opens="sheet-{rows(event)[0].pk}"' in page, "<form" in page) == (True, False)
    assert find(evening(event).state, "3", desk.staff).sure


def test_a_leaver_is_shown_as_gone_and_their_table_plays_on(desk):
    event, _game = begun(TABLES, 4)
    go_home(person=event.people.get(number=2), actor=None)
    page = read(desk, "desk", event)
    assert ("Bartek Lis out of play" in page, "bring them back" in page) == (True, False)
    play = evening(event).state
    assert (whereabouts(play, 1).match.board, whereabouts(play, 2)) == (1, (None, "no more matches"))


def test_a_latecomer_is_offered_a_seat_and_players_move_or_change_places(desk):
    event, game = begun(TABLES, 6)
    late = arrive(event, first_name="Zofia", last_name="Późna").number
    for page in (read(desk, "desk", event), read(desk, "person", event, late)):
        assert "Zofia Późna can take a free seat" in page
    submit(desk, "reseat", event, game.pk, 1, late, table=rows(event)[0].pk)
    small, full = rows(event)
    assert "A free seat Give the seat" in read(desk, "reseat", event, game.pk, 1, late)
    submit(desk, "reseat", event, game.pk, 1, late, table=small.pk, other=small.facts.players[0])
    assert {row.facts.players for row in rows(event)} == {
        (late, *small.facts.players[1:]),
        (*full.facts.players[:3], small.facts.players[0]),
    }
    assert "have just changed" in submit(desk, "reseat", event, game.pk, 1, late, table=full.pk)


def test_empty_boards_say_that_a_table_holds_its_players(desk):
    event = event_of({"Szachy": CHESS, "Osadnicy": TABLES}, players=4)
    chess, tables = event.games.all()
    for game in (chess, tables):
        submit(desk, "draw", event, game.pk, round=1)
    first, second = rows(event)[:2] if rows(event)[0].game == 0 else rows(event)[1:]
    enter(event, first, "neither:draw")
    awaited = [
        name(event, p) for p in next(r for r in rows(event) if r.game).facts.players if p in second.facts.players
    ]
    assert f"the next table holds its players, and waits for: {', '.join(awaited)}" in read(desk, "desk", event)


def test_with_sides_every_page_says_who_starts(desk):
    event, game = begun(CHESS, 2)
    row = rows(event)[0]
    starter = event.people.get(number=row.facts.players[0])
    assert f'<b class="starts">{starter.first_name}</b>' in desk.get(at("desk", event)).text
    assert f"{starter.name} {starter.number} starts" in read(desk, "game", event, game.pk)
    assert f"{starter.name} starts" in read(desk, "match", event, row.pk)


def test_a_bye_is_requested_from_the_card_and_taken_back(desk):
    event, game = begun(CHESS, 4)
    bye = ("requested_bye", event, game.pk, 2, 3)
    assert "Sit out round 2" in read(desk, "person", event, 3)
    assert "Save with a draw's points (½)" in read(desk, *bye)
    assert "Give whole or half points" in submit(desk, *bye, points="0,3")
    assert "Sits out round 2 (points: 0)" in submit(desk, *bye, points="0")
    assert "Sits out" not in submit(desk, *bye, take_back="yes")
    submit(desk, *bye, points="½")
    play_on(event, 2)
    assert "Sitting out round 2: Celina Wrona (½ pts)" in read(desk, "desk", event)
    assert "can no longer be changed" in submit(desk, *bye, take_back="yes")


def test_all_play_all_is_one_draw_with_a_resting_player_and_no_swaps_or_byes(desk):
    event = event_of({"Liga": LEAGUE}, players=5)
    game = event.games.get()
    assert "Draw all the rounds" in read(desk, "desk", event)
    submit(desk, "draw", event, game.pk, round=1)
    (resting,) = {1, 2, 3, 4, 5}.difference(evening(event).record.games[0].rounds[0].players)
    page = read(desk, "desk", event)
    assert ("R 1/5" in page, f"Resting in round 1: {name(event, resting)}" in page) == (True, True)
    assert "Swap" not in read(desk, "match", event, rows(event)[0].pk)
    assert "Sit out" not in read(desk, "person", event, 1)
    assert "Undo the draw of all the rounds" in read(desk, "undo_draw", event, game.pk, 5)


def test_each_obstacle_has_its_own_words(db):
    play = evening(event_of({"Liga": LEAGUE}, players=21)).state
    words = {obstacle: obstacle_in_words(play, 0, obstacle) for obstacle in Obstacle}
    assert len(set(words.values())) == len(Obstacle)
    assert "at most 20 players, not 21" in words[Obstacle.TOO_MANY]
    assert "3 to 20 players" in words[Obstacle.TOO_FEW]


def test_the_finals_wait_for_the_throw_at_the_cut_and_are_drawn_as_seen(desk):
    event, game = begun({"rounds": 1, "finalists": 2}, 6)
    assert "waits for 3 results" in read(desk, "finals", event, game.pk)
    play_on(event, 1)
    assert "Finals: a throw first" in read(desk, "desk", event)
    throw = re.search(r'action="([^"]*/throw/[^"]*)"', desk.get(at("finals", event, game.pk)).text)[1]
    assert desk.get(html.unescape(throw)).status_code == 200
    play_on(event, 1)
    seen = re.search(r'name="seen" value="([^"]*)"', desk.get(at("finals", event, game.pk)).text)[1]
    assert "has just changed" in submit(desk, "finals", event, game.pk, seen=seen[::-1], stage=1)
    assert "Now playing: final." in submit(desk, "finals", event, game.pk, seen=seen, stage=1)
    assert "1 match without a result is removed" in read(desk, "undo_draw", event, game.pk, 1, query="finals=1")
    submit(desk, "undo_draw", event, game.pk, 1, query="finals=1")
    assert "On to the finals" in read(desk, "desk", event)


def test_a_knock_out_is_drawn_at_the_desk_and_offers_no_draws(desk):
    event = event_of({"Go": CHESS | KNOCK_OUT}, players=4)
    assert "Draw the bracket" in read(desk, "desk", event)
    submit(desk, "draw", event, event.games.get().pk, round=1)
    for address in (at("desk", event, query="q=1"), at("match", event, rows(event)[0].pk)):
        page = desk.get(address).text
        assert ("semi-final" in page, "neither:draw" in page) == (True, False)


def test_following_the_links_corrects_the_first_round_of_a_finished_knock_out(desk):
    event, _game = begun(KNOCK_OUT, 8)
    play_on(event)
    first = rows(event)[0]
    other = "second:played" if first.outcome == "first:played" else "first:played"
    wanted, taken_back = at("correct", event, first.pk, query=f"outcome={other}"), 0
    while link := re.search(r'href="([^"]*\?outcome=open[^"]*)"', desk.get(wanted).text):
        address = html.unescape(link[1])
        assert "What will change" in text(desk.get(address))
        assert confirmed(desk, address).redirect_chain[-1][0] == at("match", event, first.pk)
        taken_back += 1
    page = text(desk.get(wanted))
    assert "semi-final: this match will not take place" in page
    assert "semi-final: these will play" in page
    confirmed(desk, wanted)
    assert (taken_back, rows(event)[0].outcome) == (3, other)


def test_undo_in_the_finals_is_one_click_until_the_next_match_is_under_way(desk):
    event, _game = begun(KNOCK_OUT, 4)
    other, semi = rows(event)
    undo = {"outcome": "open", "seen": "first:played"}
    enter(event, semi, "first:played")
    submit(desk, "undo_result", event, semi.pk, **undo)
    assert rows(event)[1].facts.is_open
    for row in (other, semi):
        enter(event, row, "first:played")
    assert "is under way, and will be stopped" in submit(desk, "undo_result", event, semi.pk, **undo)


def test_what_the_finals_stand_in_the_way_of_links_to_taking_them_back(desk):
    event, game = begun({"rounds": 1, "finalists": 2}, 2)
    play_on(event, 1)
    draw_next_stage(game)
    first, final = rows(event)
    assert "their players stay" in read(desk, "correct", event, first.pk, query="outcome=first:dice")
    assert "Undo the draw of the finals" in read(desk, "correct", event, first.pk, query="outcome=open")
    enter(event, final, "first:played")
    link = at("correct", event, final.pk, query="outcome=open")
    assert link in desk.get(at("correct", event, first.pk, query="outcome=open")).text
    assert link in desk.get(at("undo_draw", event, game.pk, 1, query="finals=1")).text


@pytest.mark.parametrize("route", ["go_home", "disqualify"])
@pytest.mark.parametrize("rules", [KNOCK_OUT, TABLES | {"rounds": 1, "finalists": 8}], ids=["duels", "tables"])
def test_finals_are_played_out_after_a_finalist_goes(organiser, rules, route):
    event, _game = begun(rules, 8)
    while not any(row.in_bracket for row in rows(event)):
        step(event)
    assert "What will change" in read(organiser, route, event, 1)
    submit(organiser, route, event, 1)
    assert play_on(event).standings.games[0].winner == 2


def test_with_one_game_the_card_says_nothing_of_choosing_games_or_exemptions(organiser):
    event, _game = begun(TABLES, 4, general=False)
    page = read(organiser, "person", event, 1)
    assert "Gone home" in page
    assert not re.search("Exempt|Change games|Leaves this game|General", page)

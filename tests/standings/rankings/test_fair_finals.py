"""Who starts in the finals, and what becomes of finalists who do not come."""

import pytest

from games.services.rounds import draw_first_rounds
from registration.services.attendance import go_home
from tests.formats import CHESS, KNOCK_OUT, TABLES, draw_next_stage, enter, event_of, play_on, step
from tests.pages import read
from tests.playing import evening

pytestmark = pytest.mark.django_db
BOTH_ABSENT = "neither:both_absent"


def knock_out(players, **rules):
    event = event_of({"Szachy": KNOCK_OUT | rules}, players=players, rules={"general": False})
    draw_first_rounds(event=event, actor=None)
    return event, evening(event).record.games[0].stage.seeds


def at_the_finals(rules, players):
    event = event_of({"Gra": rules | {"rounds": 1}}, players=players, rules={"general": False})
    play_on(event, steps=2)
    draw_next_stage(event.games.get())
    return event, evening(event).record.games[0].stage.seeds


def waiting(event, player):
    return next(row for row in evening(event).state.open_matches if player in row.facts.players)


def wins(event, player, how="played"):
    row = waiting(event, player)
    enter(event, row, f"{'first' if row.facts.players[0] == player else 'second'}:{how}")


def places(event, players):
    rows = evening(event).standings.games[0].rows
    return [rows[player].place for player in players]


def test_whoever_has_started_less_often_starts():
    event, seeds = knock_out(8, sides=True)
    for rank in (0, 3, 6, 2):
        wins(event, seeds[rank])
    assert waiting(event, seeds[0]).facts.players == (seeds[0], seeds[3])
    assert waiting(event, seeds[6]).facts.players == (seeds[6], seeds[2])
    wins(event, seeds[3]), wins(event, seeds[2])
    assert waiting(event, seeds[6]).facts.players == (seeds[6], seeds[0])


def test_the_rounds_count_for_sides_and_then_the_last_side_does():
    event, seeds = at_the_finals(CHESS | {"finalists": 16}, players=16)
    game = play_on(event).record.games[0]
    starts, last, against_the_seeds = dict.fromkeys(seeds, 0), {}, 0
    for number, round_ in enumerate(game.rounds):
        for a, b in (match.players for match in round_.matches):
            if number:
                assert (starts[a], last[a], seeds.index(a)) < (starts[b], last[b], seeds.index(b))
                against_the_seeds += seeds.index(a) > seeds.index(b)
            starts[a] += 1
            last |= {a: True, b: False}
    assert against_the_seeds


def test_a_walkover_is_no_start():
    event, seeds = knock_out(4, sides=True)
    wins(event, seeds[0], "walkover"), wins(event, seeds[2])
    assert waiting(event, seeds[0]).facts.players == (seeds[0], seeds[2])


def test_stored_finals_keep_their_sides():
    event, seeds = knock_out(4)
    wins(event, seeds[0]), wins(event, seeds[2])
    final = waiting(event, seeds[0])
    event.games.update(settings=KNOCK_OUT | {"sides": True})
    wins(event, seeds[1])
    kept = waiting(event, seeds[0])
    assert (kept.pk, kept.facts.players) == (final.pk, (seeds[0], seeds[2]))


def test_someone_who_never_came_to_a_knock_out_has_no_place(organiser):
    event, seeds = knock_out(4)
    enter(event, waiting(event, seeds[0]), BOTH_ABSENT)
    assert places(event, seeds) == [None, 1, 1, None]
    assert read(organiser, "rankings", event).count("still playing") == 2
    wins(event, seeds[1]), wins(event, seeds[1], "walkover"), wins(event, seeds[2], "walkover")
    assert places(event, seeds) == [None, 1, 2, None]


def test_an_absentee_who_comes_after_all_has_a_place():
    event, seeds = knock_out(4)
    enter(event, waiting(event, seeds[0]), BOTH_ABSENT)
    wins(event, seeds[1]), wins(event, seeds[0])
    assert places(event, seeds[:2]) == [1, 2]


def test_after_rounds_an_absentee_is_behind_the_finalists_and_before_the_rest(organiser):
    event, seeds = at_the_finals(TABLES | {"finalists": 4}, players=8)
    enter(event, waiting(event, seeds[0]), "table:placed/,1,,2/")
    assert places(event, seeds) == [3, 1, 4, 2]
    page = read(organiser, "rankings", event)
    assert (page.count("absent from the finals"), page.count("at the final table")) == (2, 2)


def test_someone_who_misses_only_the_final_table_has_no_place_at_it(organiser):
    event, _seeds = at_the_finals(TABLES | {"finalists": 8}, players=8)
    step(event)
    (final,) = evening(event).state.open_matches
    enter(event, final, "table:placed/,1,2,3/")
    assert places(event, final.facts.players) == [4, 1, 2, 3]
    page = read(organiser, "rankings", event)
    assert "absent: final table" in page
    assert "place 4 at the final table" not in page


def test_a_leaver_who_awaits_an_opponent_is_not_still_playing(organiser):
    event, seeds = knock_out(4)
    wins(event, seeds[0])
    go_home(person=event.people.get(number=seeds[0]), actor=None)
    page = read(organiser, "rankings", event)
    assert (page.count("still playing"), page.count("withdrew: final")) == (3, 1)


def test_both_absent_says_who_goes_on_before_and_after(desk):
    event, seeds = knock_out(4)
    row, name = waiting(event, seeds[0]), evening(event).state.people[seeds[0]].name
    assert f"Both absent: {name} goes on as the better seed" in read(desk, "match", event, row.pk)
    enter(event, row, BOTH_ABSENT)
    assert f"both absent; {name} goes on as the better seed" in read(desk, "match", event, row.pk)

"""Setting a game's stages through its pages."""

import pytest

from games.models import stages_of
from games.templatetags.game_rules import points_in_words, rules_in_words
from standings.printouts.fallback import drawing_by_hand
from tests.filling import fill, form_on, send
from tests.formats import play_on
from tests.pages import at, read, submit, text
from tests.playing import evening
from tests.test_rulebooks import Organiser


@pytest.fixture
def olga(organiser):
    return Organiser(organiser)


def rules(event, *names, game=0):
    return [tuple(getattr(stage.rules, name) for name in names) for stage in stages_of(event.games.all()[game])]


def test_the_groups_follow_the_players_until_the_draw(olga):
    event = olga.create("groups", players=20)
    game = event.games.get()
    assert rules(event, "groups", "field", "annul_leavers") == [(4, None, True), (1, 8, False)]
    olga.admit(event, [{}] * 8)
    for route, *args in [("home",), ("stages", game.pk)]:
        assert "For 8 players: 2 groups of 4; the best 2 go on; 15 matches" in read(olga.client, route, event, *args)
    play_on(event, 1)
    olga.admit(event, [{}] * 5)
    assert rules(event, "groups", "field") == [(2, None), (1, 4)]


def test_the_sentence_can_be_changed_and_left_to_follow_again(olga):
    event = olga.create("groups")
    game = event.games.get()
    olga.save("stages", event, game.pk, groups=3, going_on=1)
    olga.admit(event, [{}] * 9)
    assert "3 groups of 3; the best 1 goes on; 11 matches" in read(olga.client, "stages", event, game.pk)
    olga.save("stages", event, game.pk, groups="", going_on=3)
    assert rules(event, "groups", "field") == [(2, None), (1, 6)]
    assert "greater than or equal to 1" in text(fill(olga.client, at("stages", event, game.pk), going_on=0))


def test_categories_that_play_apart_each_get_their_own_groups(olga):
    event = olga.create("groups")
    young, older = olga.add_categories(event, "Dzieci", "Dorośli")
    olga.field_for_each(event, {"Dzieci": young, "Dorośli": older})
    olga.admit(event, [{"categories": [young]}] * 4 + [{"categories": [older]}] * 7)
    olga.save("new_game", event, name="Open")
    assert [rules(event, "groups", game=game)[0] for game in (0, 1)] == [(1,), (2,)]
    assert event.games.get(name="Open").going_on == 2


def test_a_plain_game_shows_no_setting_of_a_stage(olga):
    event = olga.create("chess")
    form = form_on(olga.client, at("game_rules", event, event.games.get().pk), "rounds")
    assert not {"groups", "field", "seeding", "annul_leavers"} & {*form["sent"], *form["offered"]}


def test_choosing_all_play_all_annuls_early_leavers_and_choosing_another_draw_undoes_it(olga):
    event = olga.create("chess")
    game = event.games.get()
    olga.set_rules(game, pairing="all_play_all")
    assert rules(event, "annul_leavers") == [(True,)]
    olga.set_rules(game, pairing="swiss")
    assert event.games.get().stage_settings == []


def test_three_stages_are_set_described_and_played(olga):
    event = olga.create("chess")
    game = event.games.get()
    for seen in (1, 2):
        submit(olga.client, "add_stage", event, game.pk, seen=seen)
    assert "have just changed" in submit(olga.client, "add_stage", event, game.pk, seen=3)
    olga.save("stage_rules", event, game.pk, 1, rounds=2, groups=2, win=2)
    olga.save("stage_rules", event, game.pk, 2, pairing="all_play_all", field=5, carry=True, win=3)
    olga.save("stage_rules", event, game.pk, 3, pairing="double_knock_out", field=3, second_final=False)
    assert rules(event, "win", "annul_leavers") == [(2, False), (3, True), (2, False)]
    game.refresh_from_db()
    first, second, third, *_others = rules_in_words(game)
    assert first.startswith("Stage 1: One against one. Groups: 2. They are drawn by lot. Rounds: 2.")
    assert "from each group: the best 2. From place 3 in the groups, by points per match: the best 1." in second
    assert "keeps their points" in second
    assert "none of them counts" in second
    assert "from the stage before: the best 3." in third
    assert "That one match decides" in third
    assert "Stage 1: Points: 2 for a win" in points_in_words(game)
    assert "Stage 2: Points: 3" in points_in_words(game)
    ((_names, steps),) = drawing_by_hand([game])
    assert [step[:8] for step in steps if step.startswith("Stage")] == ["Stage 1:", "Stage 2:", "Stage 3:"]
    olga.admit(event, [{}] * 8)
    played = play_on(event).record.games[0]
    assert [len(stage.entrants) for stage in played.stages] == [8, 5, 3]
    assert "stage 2" in read(olga.client, "history", event)


def test_a_bad_combination_is_refused_with_its_place_and_cause(olga):
    event = olga.create("groups")
    game = event.games.get()
    response = fill(olga.client, at("stage_rules", event, game.pk, 1), pairing="knock_out")
    assert response.context["form"].errors == {"pairing": ["A bracket can only be the last stage."]}
    olga.save("stage_rules", event, game.pk, 2, pairing="swiss", tie_breaks_1="buchholz")
    olga.save("stage_rules", event, game.pk, 1, scores=True)
    olga.save("stage_rules", event, game.pk, 2, tie_breaks_1="score")
    said = text(fill(olga.client, at("stage_rules", event, game.pk, 1), scores=False))
    assert "Stage 2: The tie-break" in said
    assert "needs scores to be recorded" in said


def test_a_drawn_stage_is_frozen_and_the_next_is_not(olga):
    event = olga.create("groups")
    game = event.games.get()
    olga.admit(event, [{}] * 6)
    stale = form_on(olga.client, at("stage_rules", event, game.pk, 1), "win")
    play_on(event, 1)
    assert "is drawn, so its rules cannot change" in text(send(olga.client, stale, win=5))
    assert "nothing was saved" in submit(olga.client, "remove_stage", event, game.pk, index=0, seen=2)
    olga.save("stage_rules", event, game.pk, 2, field=2)
    assert rules(event, "win", "field") == [(2, None), (2, 2)]


@pytest.mark.parametrize(("index", "left"), [(0, "knock_out"), (1, "all_play_all")])
def test_either_stage_can_be_removed(olga, index, left):
    event = olga.create("groups", players=12)
    submit(olga.client, "remove_stage", event, event.games.get().pk, index=index, seen=2)
    assert rules(event, "pairing", "field") == [(left, None)]


def test_rounds_can_be_put_before_a_knock_out(olga):
    event = olga.create("knock_out")
    submit(olga.client, "add_stage", event, event.games.get().pk, seen=1)
    assert rules(event, "pairing") == [("swiss",), ("knock_out",)]
    assert rules(event, "third_place")[1] == (True,)


def test_the_seeded_are_listed_by_hand_and_head_the_bracket(olga):
    event = olga.create("knock_out")
    game = event.games.get()
    olga.admit(event, [{}] * 6)
    for player in (5, 2, 3):
        olga.save("seeded", event, game.pk, player=player, place=9)
    submit(olga.client, "seeded", event, game.pk, player=3, place=2)
    submit(olga.client, "seeded", event, game.pk, player=2, place=0)
    assert "not in this game" in submit(olga.client, "seeded", event, game.pk, player=77, place=1)
    assert play_on(event, 1).record.games[0].stage.seeds[:2] == (5, 3)
    assert "cannot change" in submit(olga.client, "seeded", event, game.pk, clear="yes")
    assert event.games.get().seeded == [5, 3]


def test_the_seeded_are_taken_from_a_seasons_ranking(olga):
    first = olga.create("groups")
    olga.admit(first, [{}] * 4)
    meetings = olga.season_of(first, 2, scoring="places", place_points="4 3 2 1")
    next(meetings)
    season = first.meetings.get().season_id
    assert "has a place in that season yet" in submit(olga.client, "seeded", first, first.games.get().pk, season=season)
    order = list(play_on(first).standings.games[0].rows)
    second = next(meetings)
    olga.save("seeded", second, second.games.get().pk, season=season)
    assert list(evening(second).record.games[0].seeded) == order
    assert second.games.get().going_on == 2

"""Early pairs in the hall: what makes them, what takes them back, and what the pages say of them."""

import pytest
from django.utils import timezone

from games.engine.draw import with_what_comes_next
from games.engine.record.reading import read_record
from games.engine.record.writing import to_json
from games.engine.simulation.evening import side_by_side
from games.forecast.starting_point import read_scenario
from games.models import Match
from games.services.ending import end_game, reopen_game
from games.services.results import enter_result
from games.services.rounds import draw_first_rounds
from games.services.sitting_out import sit_out
from games.setup.services import edit_game, edit_game_rules
from registration.services.attendance import go_home
from standings.decisions.preview import Effect, tried
from standings.loading import load_record
from tests.factories import EventFactory, crowd
from tests.formats import play_on
from tests.pages import at
from tests.playing import draw, evening, win
from tournament.events.services import edit_event
from tournament.refusals import Refused


def begin(boards):
    """Twelve play, and two results are in. With two boards the early pairs wait, and with eight they are called."""
    event = EventFactory(games=1, auto_draw=True, minimum_games=1)
    game = event.games.get()
    edit_game(game=game, actor=None, boards=boards)
    crowd(event, 12)
    draw_first_rounds(event=event, actor=None)
    for match in game.matches.exclude(board=None)[:2]:
        win(match)
    return game


def played(game):
    return evening(game.event).record.games[0]


def early(game):
    return list(game.matches.filter(round__number=2, early=True))


def finish_round_one(game):
    for match in game.matches.filter(round__number=1, outcome="open"):
        win(match)
    return Match.objects.get(pk=match.pk)


def changing(match, outcome):
    return lambda: enter_result(match=match, actor=None, outcome=outcome, seen=Match.objects.get(pk=match.pk).outcome)


def would_ask(game, action):
    return tried(game.event, None, action, lambda account: account.goes_beyond(()), even_if_locked=False)


def test_a_correction_draws_uncalled_pairs_again_with_no_question(db):
    game = begin(boards=2)
    before, first = {match.numbers for match in early(game)}, game.matches.exclude(outcome="open").first()
    correct = changing(first, "second:played" if first.outcome == "first:played" else "first:played")
    assert not would_ask(game, correct)
    correct()
    assert len(before) == len(early(game)) == 2
    assert before.isdisjoint(match.numbers for match in early(game))


def test_an_undo_takes_uncalled_pairs_and_their_round_with_no_question(db):
    game = begin(boards=2)
    edit_game(game=game, actor=None, paused=True)
    first = game.matches.exclude(outcome="open").first()
    # It was never at a board, so that no other match has to make room for it.
    game.matches.filter(pk=first.pk).update(board=None)
    assert not would_ask(game, changing(first, "open"))
    changing(first, "open")()
    assert len(played(game).rounds) == 1


def test_a_called_pair_stays_through_an_undo_which_says_so_and_does_not_ask(db):
    game = begin(boards=8)
    before, undo = [(m.pk, m.board) for m in early(game)], changing(game.matches.exclude(outcome="open").last(), "open")
    assert not would_ask(game, undo)
    assert "and stays" in tried(game.event, None, undo, Effect, even_if_locked=False).consequences[0]
    undo()
    assert [(m.pk, m.board) for m in early(game)] == before
    assert all(board for _pk, board in before)


@pytest.mark.parametrize(("boards", "outcomes"), [(2, ["open"]), (8, ["second:walkover", "open"])])
def test_a_leaver_forfeits_only_a_pair_that_was_called(db, boards, outcomes):
    game = begin(boards)
    go_home(person=game.event.people.get(number=early(game)[0].numbers[0]), actor=None)
    assert [match.outcome for match in early(game)] == outcomes


def test_someone_in_an_uncalled_pair_can_still_sit_the_round_out(db):
    game = begin(boards=2)
    player = early(game)[0].numbers[0]
    sit_out(game=game, actor=None, player=player, number=2, points=1)
    finish_round_one(game)
    second = played(game).rounds[1]
    assert (second.requested_byes, player in second.players, len(second.players)) == ({player: 1}, False, 11)


def test_undoing_the_last_result_takes_back_the_rest_of_the_round_but_not_its_early_pairs(db):
    game = begin(boards=8)
    last = finish_round_one(game)
    kept = early(game)
    assert (played(game).rounds_drawn, len(played(game).rounds[1].matches)) == (2, 6)
    changing(last, "open")()
    assert (played(game).rounds_drawn, list(game.matches.filter(round__number=2))) == (1, kept)


def test_with_automatic_draws_turned_off_the_desk_or_the_command_draws_the_same_rest(db):
    game = begin(boards=8)
    edit_event(event=game.event, actor=None, auto_draw=False)
    finish_round_one(game)
    exported = read_record(to_json(evening(game.event).record).encode())
    assert (exported.format, len(exported.games[0].stage.partial_round.matches)) == (3, 2)
    loaded = load_record(record=exported, slug="loaded")
    assert not loaded.auto_draw
    assert evening(loaded).record.games[0].rounds == exported.games[0].rounds
    draw(game)
    for whole in (played(game), with_what_comes_next(exported, 0).games[0]):
        assert (whole.rounds_drawn, sorted(whole.rounds[1].players)) == (2, [*range(1, 13)])


def test_fewer_rounds_take_early_pairs_with_them_unless_one_was_played(db):
    game = begin(boards=8)
    edit_game_rules(game=game, actor=None, rounds=1)
    assert not early(game)
    edit_game_rules(game=game, actor=None, rounds=2)
    win(early(game)[0])
    with pytest.raises(Refused):
        edit_game_rules(game=game, actor=None, rounds=1)


def test_ending_keeps_an_early_result_and_reopening_draws_the_rest(db):
    game = begin(boards=8)
    win(early(game)[0])
    end_game(game=game, actor=None)
    assert [(len(round_.matches), round_.partial) for round_ in played(game).rounds] == [(2, False), (1, False)]
    reopen_game(game=game, actor=None)
    finish_round_one(game)
    assert sorted(played(game).rounds[1].players) == [*range(1, 13)]


def test_groups_pair_early_each_by_itself_and_a_bracket_follows(db):
    event = EventFactory(games=1, auto_draw=True, minimum_games=1)
    event.games.update(stage_settings=[{"rounds": 2, "groups": 2}, {"pairing": "knock_out", "field": 2}])
    crowd(event, 23)
    draw_first_rounds(event=event, actor=None)
    game = event.games.get()
    for match in game.matches.all()[1:]:
        win(match)
    assert len(early(game)) > 4
    # Reading refuses a match of two groups.
    read_record(to_json(evening(event).record).encode())
    assert side_by_side(read_scenario(evening(event).state, timezone.now()), 0) > 0
    assert play_on(event).standings.final
    assert sorted(played(game).rounds[1].players) == [*range(1, 24)]


def test_the_pages_say_which_round_each_is_in(desk):
    game = begin(boards=8)
    page = desk.get(at("desk", game.event)).text
    assert "1–2/4" in page
    assert (page.count("<em>R2</em>"), "waits for 4 results" in page) == (2, True)
    assert "Round 2: the first pairs" in desk.get(at("game", game.event, game.pk)).text
    assert "Round 2: the first pairs" in desk.get(at("pairings", game.event)).text
    assert "· round 2" in desk.get(at("player", game.event, early(game)[0].numbers[0])).text

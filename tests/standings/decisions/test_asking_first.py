"""An action that does more than its button says asks first, and does only what was shown."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match
from games.services.ending import end_game
from games.services.pairs import swap_players
from games.services.rounds import draw_first_rounds
from registration.services.attendance import go_home
from tests.factories import sign_up
from tests.formats import TABLES, event_of
from tests.games.reporting.cast import Phone, hall, report_for, standing_reports
from tests.pages import at, mark_shown, read, text
from tests.playing import draw, evening, open_matches, people_in, play_round, win
from tournament.events.services import edit_event

pytestmark = pytest.mark.django_db


def press(client, address, **data):
    return client.post(address, data, follow=True)


def answer(client, question, **data):
    """Presses a button on the question's page."""
    return press(client, question.wsgi_request.get_full_path(), shown=mark_shown(question), **data)


def undo(client, event, match):
    match.refresh_from_db()
    return press(client, at("undo_result", event, match.pk), outcome="open", seen=match.outcome)


def at_board(event, board):
    return Match.objects.get(game__event=event, board=board, outcome="open")


def swap_first_two(client, event):
    (one, seen), other = at_board(event, 1).numbers, at_board(event, 2).numbers[0]
    return press(client, at("swap", event, event.games.get().pk, 1, one), other=other, seen=seen)


def not_here(client, event):
    return press(client, at("away", event, at_board(event, 1).numbers[0]), away="yes")


def close_board(client, event):
    return press(client, at("close_board", event, event.games.get().pk), board=1, closed="yes")


DROP_A_REPORT = {
    "gone home": lambda client, event: client.get(at("go_home", event, at_board(event, 1).numbers[0])),
    "cancelling": lambda client, event: client.get(at("cancel_signup", event, at_board(event, 1).numbers[0])),
    "the game's end": lambda client, event: client.get(at("end_game", event, event.games.get().pk)),
    "not here": not_here,
    "a swap": swap_first_two,
    "closing the board": close_board,
}


@pytest.mark.parametrize("accepted", [True, False])
@pytest.mark.parametrize("action", DROP_A_REPORT)
def test_a_waiting_report_can_be_accepted_first_and_is_dropped_only_if_that_is_confirmed(organiser, action, accepted):
    event = hall()
    phone = Phone(event)
    phone.send()
    question = DROP_A_REPORT[action](organiser, event)
    assert all(words in text(question) for words in ("this report is waiting, and will be dropped", "Accept it first"))
    (report,) = standing_reports(event)
    answer(organiser, question, **({"accept": report.pk} if accepted else {}))
    assert not standing_reports(event)
    assert Match.objects.filter(pk=phone.match.pk, outcome="first:played").exists() == accepted


def test_the_door_is_told_of_the_report_but_cannot_accept_it(door):
    event = hall()
    Phone(event).send()
    question = DROP_A_REPORT["gone home"](door, event)
    assert "Ask the desk to accept it first" in text(question)
    assert answer(door, question, accept=standing_reports(event)[0].pk).status_code == 403


def test_a_report_that_comes_after_the_question_makes_it_ask_again(desk):
    event = hall()
    question, phone = DROP_A_REPORT["gone home"](desk, event), Phone(event)
    phone.send()
    again = answer(desk, question)
    assert ("Something has changed" in text(again), phone.outcome) == (True, "open")
    for _click in range(2):
        assert "Saved." in text(answer(desk, again))
    assert phone.outcome == "second:walkover"


def test_a_result_elsewhere_does_not_make_it_ask_again(desk):
    event = hall(players=24, boards=12)
    Phone(event).send()
    question = not_here(desk, event)
    win(at_board(event, 2))
    assert "Saved." in text(answer(desk, question))


@pytest.mark.parametrize("action", [not_here, swap_first_two, close_board])
def test_what_does_no_more_than_it_says_stays_one_click(desk, action):
    event = hall(players=4, boards=3)
    entries = event.history.count()
    assert (mark_shown(action(desk, event)), event.history.count()) == (None, entries + 1)


def test_closing_a_board_with_none_free_asks(desk):
    event = hall()
    assert "will be stopped" in text(close_board(desk, event))
    assert event.games.get().closed_boards == []


def test_a_swap_asks_before_it_breaks_up_a_match_that_has_been_going_for_a_while(desk):
    event = hall()
    Match.objects.filter(board=2).update(called_at=timezone.now() - timedelta(minutes=5))
    edit_event(event=event, actor=None, announcement="A new stamp")
    assert "board 2: this match is under way" in text(swap_first_two(desk, event))


def test_moving_a_player_from_a_table_that_has_reported_asks(desk):
    event = hall(TABLES)
    phone, other = Phone(event), at_board(event, 2)
    report_for(event, phone.match.pk)
    mover = other.numbers[0]
    address = at("reseat", event, other.game_id, 1, mover)
    question = press(desk, address, table=phone.match.pk, other=phone.match.numbers[0])
    assert "will be dropped" in text(question)
    answer(desk, question)
    assert mover in at_board(event, 1).numbers


def test_undo_is_one_click_unless_it_takes_another_pair_off_the_board(desk):
    event = hall(players=6)
    first, second = at_board(event, 1), at_board(event, 2)
    win(first), win(second)
    assert (mark_shown(undo(desk, event, second)), at_board(event, 2)) == (None, second)
    called = at_board(event, 1)
    question = undo(desk, event, first)
    assert "board 1: this match is under way, and will be stopped" in text(question)
    assert at_board(event, 1) == called
    answer(desk, question, seen=first.outcome)
    assert at_board(event, 1) == first


def test_undo_names_the_automatic_draw_and_the_hand_swap_that_go_with_it(desk):
    event = hall(players=4)
    edit_event(event=event, actor=None, auto_draw=True)
    game = event.games.get()
    first, last = open_matches(game)
    win(first), win(last)
    (one, seen), (other, _opponent) = (match.numbers for match in open_matches(game))
    swap_players(round_=game.rounds.last(), actor=None, one=one, other=other, seen=seen)
    page = text(undo(desk, event, last))
    assert all(words in page for words in ("2 matches without a result are removed", "made by hand is lost"))
    assert game.rounds.count() == 2


def test_undo_asks_before_it_changes_a_settled_podium(desk):
    event = event_of({"Gra": {"rounds": 1}}, players=2)
    draw_first_rounds(event=event, actor=None)
    win(match := at_board(event, 1))
    assert evening(event).standings.final
    assert "Gra is won by: nobody yet" in text(undo(desk, event, match))


def test_a_check_in_asks_only_if_it_would_lose_a_hand_swap(door):
    event = hall({"pairing": "lots", "rounds": 3})
    first, second = sign_up(event), sign_up(event)
    assert "is checked in" in text(press(door, at("check_in", event, first.number)))
    round_ = draw(event.games.get())
    (one, seen), (other, _opponent) = (match.numbers for match in round_.matches.filter(board=None)[:2])
    swap_players(round_=round_, actor=None, one=one, other=other, seen=seen)
    question = press(door, at("check_in", event, second.number))
    assert "made by hand is lost" in text(question)
    assert not event.people.get(pk=second.pk).checked_in
    answer(door, question)
    assert event.people.get(pk=second.pk).checked_in


def test_the_account_names_matches_that_come_back(organiser):
    event = hall()
    leaver, game = event.people.get(number=at_board(event, 1).numbers[0]), event.games.get()
    go_home(person=leaver, actor=None)
    assert read(organiser, "come_back", event, leaver.number).count("will be played after all") == 1
    win(at_board(event, 2))
    end_game(game=game, actor=None)
    assert read(organiser, "reopen_game", event, game.pk).count("will be played after all") == 2


def test_the_account_names_who_would_go_through_the_cut(desk):
    event = hall({"rounds": 1, "finalists": 2}, players=4)
    match = at_board(event, 1)
    play_round(match.game)
    match.refresh_from_db()
    winner, loser = (event.people.get(number=number).name for number in sorted(match.numbers))
    flipped = "second:played" if match.outcome == "first:played" else "first:played"
    page = read(desk, "correct", event, match.pk, query=f"outcome={flipped}")
    assert f"going through to the finals: {loser}" in page
    assert f"no longer sure of the finals: {winner}" in page


def test_a_players_own_question_tells_of_their_report_and_names_nobody_else(client):
    event = hall()
    phone = Phone(event)
    leaver, opponent = people_in(phone.match)[0], people_in(phone.match)[1]
    question = client.get(f"/my/{leaver.token}/cancel/")
    phone.send()
    again = answer(client, question)
    assert ("A reported result will be dropped" in text(again), phone.outcome) == (True, "open")
    assert opponent.name not in text(again)
    answer(client, again)
    assert phone.outcome == "second:walkover"

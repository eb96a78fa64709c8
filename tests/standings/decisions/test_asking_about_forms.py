"""A staff form that would do more than its button says is not saved until that is confirmed."""

import pytest

from games.services.pairs import swap_players
from games.services.rounds import draw_first_rounds
from games.setup.services import edit_game
from registration.models import Consent
from registration.services.consents import give_consent
from tests.factories import arrive, sign_up
from tests.filling import form_on
from tests.formats import event_of, play_on
from tests.games.reporting.cast import Phone, hall, standing_reports
from tests.pages import at, reposted, text
from tests.playing import draw, evening
from tests.registration.importing.pages.test_preview import press as press_in_preview

pytestmark = pytest.mark.django_db
CONSENTS = dict.fromkeys(Consent.Kind.values, "on")
LOST, STOPPED = "this change made by hand is lost", "will be stopped"


def fill(client, address, *names, **typed):
    return client.post(address, form_on(client, address, *names)["sent"] | typed)


def agree(client, question, **more):
    return client.post(question.wsgi_request.get_full_path(), reposted(question) | more)


def asks_then_saves(client, event, press, words):
    before = evening(event).state.event.stamp, event.history.count()
    question = press()
    assert words in text(question)
    assert not list(question.context["messages"])
    declined = agree(client, question, declined="yes")
    assert declined.status_code == 302 or "Nothing was saved" in text(declined)
    assert (evening(event).state.event.stamp, event.history.count()) == before
    assert agree(client, question).status_code == 302
    assert event.history.count() > before[1]


@pytest.fixture
def swapped():
    """Drawn ahead by lots, with a hand swap in the second round."""
    event = event_of({"Gra": {"pairing": "lots", "rounds": 3}}, players=8)
    event.games.update(boards=1)
    draw_first_rounds(event=event, actor=None)
    draw(game := event.games.get()), draw(game)
    (one, seen), (other, _opponent) = (m.numbers for m in game.matches.filter(round__number=2)[:2])
    swap_players(round_=game.rounds.get(number=2), actor=None, one=one, other=other, seen=seen)
    return event


def walk_in(client, event):
    typed = {"first_name": 'Zofia "Zosia"', "last_name": "Kos", "age": "adult", "how": "paper", "check_in": "on"}
    return fill(client, at("new_person", event), "first_name", games=[event.games.get().pk], **typed, **CONSENTS)


def test_a_walk_in_asks_before_a_hand_swap_is_lost_and_keeps_what_was_typed(door, swapped):
    asks_then_saves(door, swapped, lambda: walk_in(door, swapped), LOST)
    assert swapped.people.get(first_name='Zofia "Zosia"').checked_in


def test_declining_brings_the_form_back_as_it_was_typed(door, swapped):
    form = agree(door, walk_in(door, swapped), declined="yes").context["form"]
    assert (form["last_name"].value(), form["organising"].value(), swapped.people.count()) == ("Kos", True, 8)


def test_declining_a_check_in_keeps_the_consents_ticked(door, swapped):
    question = fill(door, at("complete", swapped, sign_up(swapped).number), how="paper", **CONSENTS)
    assert agree(door, question, declined="yes").context["form"]["image"].value()


def test_declining_a_button_saves_nothing_even_if_the_draw_has_gone_meanwhile(door, event):
    person = sign_up(event)
    answer = door.post(at("erase_person", event, person.number), {"declined": "yes", "came_from": at("people", event)})
    assert (answer.url, event.people.get().erased) == (at("people", event), False)


def test_a_walk_in_who_disturbs_nothing_is_saved_at_once(door):
    assert walk_in(door, hall()).status_code == 302


@pytest.mark.parametrize("route", ["complete", "check_in_selected", "paper_forms"])
def test_every_way_of_checking_in_asks_before_a_hand_swap_is_lost(door, swapped, route):
    number = sign_up(swapped).number
    address = at(route, swapped, number) if route == "complete" else at(route, swapped, query=f"people={number}&here")
    asks_then_saves(door, swapped, lambda: fill(door, address, how="paper", **CONSENTS), LOST)
    assert swapped.people.get(number=number).checked_in


def test_sitting_out_asks_before_a_hand_swap_is_lost(desk, swapped):
    address = at("requested_bye", swapped, swapped.games.get().pk, 2, 1)
    asks_then_saves(desk, swapped, lambda: desk.post(address, {"points": 0}), LOST)


def make_minor(client, event, number):
    return fill(client, at("person_details", event, number), "first_name", minor="true", age="minor")


def test_marking_a_player_a_minor_asks_even_with_no_match_under_way(door):
    event = hall()
    number = event.games.get().matches.filter(board=None)[0].numbers[0]
    asks_then_saves(door, event, lambda: make_minor(door, event, number), "out of play from now on")


def test_a_waiting_report_can_be_accepted_first_and_the_form_is_kept(organiser):
    event = hall()
    phone = Phone(event)
    phone.send()
    question = make_minor(organiser, event, phone.match.numbers[0])
    again = agree(organiser, question, accept=standing_reports(event)[0].pk)
    assert (phone.outcome, "Something has changed" in text(again)) == ("first:played", False)
    agree(organiser, again)
    assert event.people.get(number=phone.match.numbers[0]).minor


def test_a_report_that_comes_after_the_question_makes_it_ask_again(door):
    event = hall()
    phone = Phone(event)
    question = make_minor(door, event, phone.match.numbers[0])
    phone.send()
    assert "Something has changed" in text(agree(door, question))
    assert standing_reports(event)


def test_a_withdrawal_posted_directly_asks_before_it_stops_a_match(door):
    event = hall()
    person = event.people.get(number=Phone(event).match.numbers[0])
    give_consent(person=person, actor=None, kind="organising", how="paper")
    assert STOPPED in text(door.post(at("consent", event, person.number), {"kind": "organising"}, follow=True))
    assert person.consents.get(kind="organising").withdrawn_at is None


@pytest.fixture
def absent(swapped):
    """Holds the last seat, for which someone who is here waits."""
    edit_game(game=swapped.games.get(), actor=None, seat_limit=9)
    holder = sign_up(swapped, first_name="Olek")
    arrive(swapped, first_name="Pola")
    return holder


def test_an_erasure_asks_before_the_seat_that_it_frees_costs_a_hand_swap(door, swapped, absent):
    asks_then_saves(door, swapped, lambda: door.post(at("erase_person", swapped, absent.number)), LOST)
    assert swapped.people.get(pk=absent.pk).erased


def test_more_seats_ask_before_they_cost_a_hand_swap(organiser, swapped, absent):
    address = at("edit_game", swapped, swapped.games.get().pk)
    asks_then_saves(organiser, swapped, lambda: fill(organiser, address, "boards", seat_limit=10), LOST)


def test_fewer_boards_and_an_erasure_let_a_match_go_on(organiser):
    event = hall()
    match = Phone(event, board=2).match
    assert fill(organiser, at("edit_game", event, match.game_id), "boards", boards=1).status_code == 302
    assert organiser.post(at("erase_person", event, match.numbers[0])).status_code == 302
    assert event.games.get().matches.get(board=2, outcome="open") == match


def test_an_import_asks_before_it_changes_a_settled_podium(door):
    event = event_of({"Gra": {"pairing": "all_play_all"}}, players=4, categories={"Dzieci": [2, 3]})
    play_on(event)
    preview = door.post(at("import", event), {"pasted": "Imię;Nazwisko;Kategoria\nAnna;Nowak;Dzieci"})
    preview = press_in_preview(door, preview, do="update:2")
    declined = agree(door, press_in_preview(door, preview, "confirm"), declined="yes")
    assert len(declined.context["outcome"].updates) == 1
    asks_then_saves(door, event, lambda: press_in_preview(door, preview, "confirm"), "The podium")


def test_a_change_of_category_asks_before_it_changes_a_settled_podium(door):
    event = event_of({"Gra": {"pairing": "all_play_all"}}, players=4, categories={"Dzieci": [1, 2, 3]})
    play_on(event)
    address = at("person_details", event, 1)
    asks_then_saves(door, event, lambda: fill(door, address, "first_name", categories=[]), "The podium")


def test_the_staffs_cancel_page_says_each_thing_once(door):
    event = hall()
    phone = Phone(event)
    phone.send()
    page = text(door.get(at("cancel_signup", event, phone.match.numbers[0])))
    assert (page.count("stopped"), page.count("will be dropped")) == (1, 1)

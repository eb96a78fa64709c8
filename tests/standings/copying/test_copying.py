from datetime import date

import pytest
from django.utils import timezone

from games.models import Reporting
from games.reporting.codes import codes_of, set_reporting
from games.services.ending import end_game
from games.services.rounds import draw_round
from games.setup.services import add_game, edit_game
from registration.models import Consent, Rulebook
from registration.privacy.erasure import erase_person
from registration.requirements import Missing, missing_for_check_in
from registration.services.attendance import cancel, go_home, leave_games
from registration.services.categories_and_teams import add_category, add_teams
from registration.services.consents import give_consent, withdraw_consent
from registration.services.seats import queue
from registration.services.signup import edit_person
from registration.terms.services import edit_wordings, save_rulebook
from registration.terms.wording import wordings
from standings.copying.services import copy_event
from standings.models import Projector
from standings.results.services import set_locked
from standings.screens.services import show_finish
from standings.seasons.services import choose_game, create_season
from tests.factories import GAME_NAMES, EventFactory, crowd, release_everyone_absent, sign_up
from tests.filling import form_on, save, send
from tests.formats import event_of, mixed_event, play_on
from tests.pages import at, read
from tests.playing import evening, play_round
from tournament.events.services import edit_event
from tournament.models import Event
from tournament.models.branding import Branding
from tournament.refusals import Refused


def copied(event, **details):
    return copy_event(event=event, actor=None, name="Wiosna", key="c" * 32, **details)


def test_a_copy_has_the_set_up_and_new_dates_but_no_people_or_results(organiser):
    event = mixed_event(players=4, general=False, team_counted=2, podium=2)
    add_game(
        event=event, actor=None, name="Domino", boards=2, own_rules="Zasady", category_id=event.categories.last().pk
    )
    edit_event(event=event, actor=None, place="Sala", signup_open=True, announcement="Przerwa")
    edit_wordings(event=event, actor=None, texts={"notice": "Nasza klauzula"})
    save_rulebook(event=event, actor=None, file_name="regulamin.pdf", pdf=b"%PDF-1.4")
    play_on(event, steps=2)
    save(organiser, at("copy_event", event), name="Wiosna", starts_at="2040-01-01T17:00")
    copy = Event.objects.get(slug="wiosna")

    def set_up(one):
        games = [(g.name, g.rules, g.boards, g.own_rules, g.category and g.category.name) for g in one.games.all()]
        return one.place, games, [team.name for team in one.teams.all()], one.wordings.get().text

    assert set_up(copy) == set_up(event)
    assert copy.games.last().category.event == copy
    assert bytes(Rulebook.objects.get(event=copy).pdf) == b"%PDF-1.4"
    assert (copy.keep_until, copy.signup_open, copy.announcement) == (date(2040, 3, 31), False, "")
    assert (copy.people.count(), copy.has_begun()) == (0, False)
    assert "created as a copy" in read(organiser, "history", copy)


def test_a_copy_keeps_the_switches_for_reporting_and_the_expected_finish_but_no_code(event):
    set_reporting(event=event, actor=None, on=True, wait=30)
    show_finish(event=event, actor=None, shown=True)
    printed = {code.secret for code in codes_of(Reporting.objects.get(event=event)).values()}
    copy = copied(event)
    reporting = Reporting.objects.get(event=copy)
    assert (reporting.on, reporting.wait, Projector.objects.get(event=copy).shows_finish) == (True, 30, True)
    assert printed.isdisjoint(code.secret for code in codes_of(reporting).values())


def test_the_same_form_sent_twice_makes_one_copy(event, organiser):
    form = form_on(organiser, at("copy_event", event), "name")
    assert send(organiser, form).redirect_chain == send(organiser, form).redirect_chain
    assert Event.objects.count() == 2


def test_people_come_over_as_not_yet_here_and_are_asked_for_consent_again(event, organiser):
    young, team = (
        add_category(event=event, actor=None, name="Do 12 lat"),
        add_teams(event=event, actor=None, names=["3a"])[0],
    )
    erased, withdrew, hidden, _plain = crowd(event, 4, categories=[young], team=team, phone="+48500123456")
    erase_person(person=erased, actor=None)
    withdraw_consent(person=withdrew, actor=None, kind=Consent.Kind.ORGANISING)
    edit_person(person=hidden, actor=None, hidden=True)
    assert "Carry the people over (2)" in read(organiser, "copy_event", event)
    save(organiser, at("copy_event", event), name="Wiosna", with_people=True)
    people = list(Event.objects.get(slug="wiosna").people.all())
    assert [(p.number, p.name, p.hidden) for p in people] == [(3, "Celina Wrona", True), (4, "Darek Sowa", False)]
    for person in people:
        assert (person.checked_in, missing_for_check_in(person), person.membership_names) == (
            False,
            [Missing.CONSENT],
            ["Do 12 lat", "3a"],
        )
        assert {seat.game.event for seat in person.seats.all()} == {person.team.event} == {person.event}
    assert people[0].token != hidden.token


def test_a_full_game_keeps_its_limit_in_the_copy(event):
    edit_game(game=event.games.first(), actor=None, seat_limit=2)
    crowd(event, 3)
    seats = copied(event, with_people=True).games.first().seats.order_by("person__number")
    assert [seat.status for seat in seats] == ["seated", "seated", "waiting"]


def test_a_locked_event_can_be_copied_and_stays_as_it_was(db):
    event = event_of({"Go": {"rounds": 1, "finalists": 2}}, players=3, teams=["3a"], categories={"Dzieci": [1]})
    before = play_on(event).record
    set_locked(event=event, actor=None, locked=True)
    assert not copied(event, with_people=True).locked
    assert evening(event).record == before


def test_people_whose_data_is_due_for_erasing_are_not_carried_over(event, organiser):
    crowd(event, 1)
    edit_event(event=event, actor=None, keep_until=date(2020, 1, 1))
    assert "cannot be carried over" in read(organiser, "copy_event", event)
    with pytest.raises(Refused, match="cannot be carried over"):
        copied(event, with_people=True)
    assert Event.objects.count() == 1


@pytest.mark.parametrize("joins", [True, False])
def test_a_copy_of_a_seasons_meeting_is_offered_the_season_and_its_date(event, organiser, joins):
    crowd(event, 2)
    season = create_season(actor=None, name="Liga <b>&", events=[event], keep_until=date(2099, 1, 1))
    assert "Add it to the season: Liga <b>&" in read(organiser, "copy_event", event)
    save(organiser, at("copy_event", event), name="Wiosna", with_people=True, in_seasons=joins)
    assert (season.meetings.count(), season.same_people.count()) == (2 if joins else 1, 4)
    assert (Event.objects.get(slug="wiosna").keep_until == season.keep_until) == joins


def test_a_copy_has_pictures_of_its_own(event):
    branding = Branding.objects.create(event=event, funding="Ze środków gminy")
    branding.pictures.create(is_crest=True, file_name="a" * 64 + ".png", width=1, height=1, content=b"herb")
    copy = copied(event)
    event.delete()
    kept = Branding.objects.get(event=copy)
    assert (kept.funding, bytes(kept.crest.content)) == ("Ze środków gminy", b"herb")


def games_in(copy):
    return {person.number: [seat.game.name for seat in person.seats.all()] for person in copy.people.all()}


def test_only_those_with_consent_who_did_not_cancel_are_carried_and_the_page_says_why(event, organiser):
    _played, cancelled, withdrew, erased = crowd(event, 4)
    cancel(person=cancelled, actor=None)
    withdraw_consent(person=withdrew, actor=None, kind=Consent.Kind.ORGANISING)
    erase_person(person=erased, actor=None)
    sign_up(event, first_name="Ewa", consents=())
    sign_up(event, first_name="Filip", minor=True)
    child = sign_up(event, first_name="Gosia", minor=True, guardian="Jan Bąk", consents=("organising", "guardian"))
    withdraw_consent(person=child, actor=None, kind=Consent.Kind.GUARDIAN)
    page = read(organiser, "copy_event", event)
    for said in (
        "Can be carried over (1) Anna Nowak",
        "Data erased (1) No. 4",
        "withdrawn (2) Celina Wrona, Gosia Nowak",
        "Sign-up cancelled (1) Bartek Lis",
        "No consent for organising in this event (1) Ewa Nowak",
        "no guardian's approval (1) Filip Nowak",
    ):
        assert said in page
    assert list(games_in(copied(event, with_people=True))) == [1]


def test_someone_carried_who_never_consents_again_goes_no_further(event):
    crowd(event, 2)
    second = copied(event, with_people=True)
    give_consent(person=second.people.get(number=2), actor=None, kind="organising", how="paper")
    third = copy_event(event=second, actor=None, name="Lato", key="d" * 32, with_people=True)
    assert list(games_in(third)) == [2]


def test_a_game_that_was_given_up_stays_behind_but_going_home_gives_up_none(event):
    left_one, went_home, both, _stayed = crowd(event, 4)
    for person in (left_one, both):
        leave_games(person=person, actor=None, games=[event.games.first()])
    for person in (went_home, both):
        go_home(person=person, actor=None)
    assert games_in(copied(event, with_people=True)) == {
        1: GAME_NAMES[1:],
        2: GAME_NAMES,
        3: GAME_NAMES[1:],
        4: GAME_NAMES,
    }


def test_those_who_played_keep_their_seats_and_the_waiting_list_keeps_its_order(db):
    event = EventFactory(games=1)
    game = event.games.get()
    edit_game(game=game, actor=None, seat_limit=2)
    sign_up(event)
    release_everyone_absent(event)
    *_played, later, _sooner = crowd(event, 4)
    edit_person(person=later, actor=None, signed_up_at=timezone.now())
    draw_round(game=game, actor=None, number=1)
    game = copied(event, with_people=True).games.get()
    assert sorted(game.seats.filter(status="seated").values_list("person__number", flat=True)) == [2, 3]
    assert [seat.person.number for seat in queue(game)] == [5, 4, 1]


def test_a_cancelled_game_stays_behind_but_one_ended_early_does_not(event, organiser):
    crowd(event, 2)
    cancelled, ended = event.games.all()[:2]
    play_round(ended)
    for game in (cancelled, ended):
        end_game(game=game, actor=None)
    assert "Cancelled games are not copied: Chińczyk" in read(organiser, "copy_event", event)
    copy = copied(event, with_people=True)
    assert [game.name for game in copy.games.all()] == games_in(copy)[1] == GAME_NAMES[1:]


def test_an_event_that_was_called_off_is_copied_with_its_games(event):
    for game in event.games.all():
        end_game(game=game, actor=None)
    assert [game.name for game in copied(event).games.filter(ended=False)] == GAME_NAMES


def test_a_cancelled_game_that_the_season_counts_is_copied_and_still_counts(event):
    season, game = create_season(actor=None, name="Liga", events=[event]), event.games.first()
    choose_game(season=season, event=event, game=game)
    end_game(game=game, actor=None)
    assert copied(event, in_seasons=True).meetings.get().game.name == game.name


def test_a_copy_whose_own_notice_follows_the_date_takes_the_seasons(event):
    edit_wordings(event=event, actor=None, texts={"notice": "Dane usuniemy [data usunięcia danych]."})
    create_season(actor=None, name="Liga", events=[event], keep_until=date(2099, 1, 1))
    assert wordings(copied(event, in_seasons=True))["notice"].startswith("Dane usuniemy 1 stycznia 2099.")

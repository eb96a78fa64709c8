from datetime import date

import pytest

from registration.privacy.erasure import erase_person
from registration.services.attendance import cancel
from registration.services.categories_and_teams import add_category, add_teams
from registration.services.consents import give_consent, withdraw_consent
from registration.services.signup import edit_person
from standings.copying.services import copy_event
from standings.seasons.players import by_entry, players_of
from standings.seasons.services import add_event
from tests import pages
from tests.factories import EventFactory, sign_up
from tests.standings.seasons.cast import ANNA, BARTEK, entry, played, season_of
from tournament.events.services import edit_event

LUCJA = "Łucja Żak-Wiśniewska"


@pytest.fixture
def earlier(event):
    first = played(
        "Styczeń", LUCJA, ANNA, BARTEK, categories={"Kobiety": [LUCJA], "Dzieci": [LUCJA]}, teams={LUCJA: "SP 1"}
    )
    season_of(first, event)
    edit_person(person=entry(first, LUCJA), actor=None, phone="+48500123456", minor=False)
    return entry(first, LUCJA)


def register(door, event, earlier, **data):
    form = {"first_name": "Łucja", "last_name": "Żak-Wiśniewska", "age": "adult", "how": "in_person", "key": "a" * 32}
    form |= {"games": [game.pk for game in event.games.all()], "check_in": "on", "rules": "on", "organising": "on"}
    return pages.submit(door, "returning_person", event, earlier.pk, **form | data)


def entries_of(earlier):
    return set(by_entry(players_of(earlier.event.meetings.get().season))[earlier.pk].entries)


def test_an_event_in_no_season_has_no_search(door, event):
    assert "season" not in pages.read(door, "new_person", event)


def test_a_few_letters_find_a_returning_player(door, event, earlier):
    assert "Played in this season before?" in pages.read(door, "new_person", event)
    for typed in ("luc", "ZAK", "wis ł", "żak-w"):
        page = pages.read(door, "returning", event, query=f"q={typed}")
        assert (LUCJA in page, ANNA in page) == (True, False), typed


def test_the_form_is_filled_in_but_for_consents_and_age_bands(door, event, earlier):
    women = add_category(event=event, actor=None, name="kobiety")
    add_category(event=event, actor=None, name="Dzieci", max_age=12)
    team = add_teams(event=event, actor=None, names=["SP 1"])[0]
    form = door.get(pages.at("returning_person", event, earlier.pk)).context["form"]
    shown = [
        form[name].value() for name in ("first_name", "phone", "categories", "team", "organising", "rules", "image")
    ]
    assert shown == ["Łucja", earlier.phone_to_read, [women.pk], team.pk, None, None, None]


def test_saving_joins_them_once_and_keeps_them_hidden(door, event, earlier):
    edit_person(person=earlier, actor=None, hidden=True)
    for _twice in range(2):
        assert "saved and checked in" in register(door, event, earlier)
    assert (entries_of(earlier), event.people.get().hidden) == ({earlier, event.people.get()}, True)
    assert "Already on the list: No. 1" in pages.read(door, "returning", event, query="q=luc")


def test_without_new_consents_they_are_not_checked_in(door, event, earlier):
    register(door, event, earlier, organising="", rules="")
    assert (event.people.get().checked_in, event.people.get().consents.count()) == (False, 0)


def test_a_retyped_name_is_not_joined(door, event, earlier):
    register(door, event, earlier, first_name="Zofia")
    assert (event.people.count(), entries_of(earlier)) == (1, {earlier})


def test_someone_already_signed_up_is_pointed_out(door, event, earlier):
    sign_up(event)
    page = pages.read(door, "returning", event, query="q=nowak")
    assert "The same person as No. 1? Check Fill in the form" in page
    assert "Already on the list" not in page


def test_a_namesake_is_not_told_that_he_is_on_the_list(door, event, earlier):
    other = played("Luty", LUCJA, ANNA)
    add_event(season=event.meetings.get().season, event=other, actor=None)
    register(door, event, earlier)
    page = pages.read(door, "returning", event, query="q=luc")
    assert [page.count(words) for words in ("Already on the list", "The same person", "Fill in the form")] == [1, 0, 1]


def test_the_erased_the_overdue_and_strangers_to_the_season_are_not_offered(door, event, earlier):
    stranger = entry(played("Luty", "Darek Sowa", ANNA), "Darek")
    erase_person(person=earlier, actor=None)
    for person in (stranger, earlier):
        assert door.get(pages.at("returning_person", event, person.pk)).status_code == 404
    edit_event(event=earlier.event, actor=None, keep_until=date(2020, 1, 1))
    assert door.get(pages.at("returning_person", event, entry(earlier.event, ANNA).pk)).status_code == 404
    for typed in ("luc", "sowa", "nowak"):
        assert "Nobody of that name" in pages.read(door, "returning", event, query=f"q={typed}")


def test_only_an_entry_that_a_copy_would_carry_fills_the_form_in(door, event, earlier):
    other = EventFactory(name="Luty")
    add_event(season=event.meetings.get().season, event=other, actor=None)
    cancelled, unasked = sign_up(other, first_name="Olek"), sign_up(other, first_name="Pola", consents=())
    cancel(person=cancelled, actor=None)
    for person in (cancelled, unasked):
        assert "Nobody of that name" in pages.read(door, "returning", event, query=f"q={person.first_name}")
        assert door.get(pages.at("returning_person", event, person.pk)).status_code == 404


def test_a_missed_meeting_leaves_the_earlier_entry_usable_and_a_withdrawal_does_not(door, event, earlier):
    later = copy_event(event=earlier.event, actor=None, name="Luty", key="c" * 32, with_people=True, in_seasons=True)
    assert "Styczeń" in pages.read(door, "returning", event, query="q=luc")
    give_consent(person=entry(later, LUCJA), actor=None, kind="organising", how="paper")
    withdraw_consent(person=entry(later, LUCJA), actor=None, kind="organising")
    assert "Nobody of that name" in pages.read(door, "returning", event, query="q=luc")
    assert door.get(pages.at("returning_person", event, earlier.pk)).status_code == 404

import json
import re
from datetime import date

import pytest

from registration.models import Consent, Person
from registration.privacy.erasure import erase_everyone, erase_person
from registration.terms.services import edit_wordings
from registration.terms.wording import wordings
from standings.copying.services import copy_event
from standings.seasons.privacy import entries_to_erase
from standings.seasons.services import split_off
from tests import pages
from tests.filling import form_on, send
from tests.standings.seasons.cast import ANNA, BARTEK, CELINA, entry, played, read, season_of, submit, totals
from tournament.events.services import edit_event

pytestmark = pytest.mark.django_db
PAGES = ("season", "season_people", "season_public", "season_screen", "season_printout", "season_diplomas")


@pytest.mark.parametrize("own", ["", "Nasza klauzula."])
def test_the_notice_says_that_results_are_combined_and_until_when(organiser, event, own):
    edit_event(event=event, actor=None, keep_until=date(2080, 1, 2))
    edit_wordings(event=event, actor=None, texts={"notice": own})
    before = wordings(event)["notice"]
    season_of(event)
    added = wordings(event)["notice"].removeprefix(before)
    assert re.match(
        r"\n\nThis event is part of the season “Liga”\. Your results are combined.*2 January 2080", added, re.S
    )
    assert "results are combined" in pages.read(organiser, "new_person", event)
    assert "season" not in organiser.get(pages.at("wording", event)).context["form"]["notice"].value()


def test_erasing_in_one_event_leaves_the_points_and_no_name(organiser):
    first, second = played("Styczeń", ANNA, BARTEK), played("Luty", ANNA, BARTEK)
    season, anna = season_of(first, second), entry(first, ANNA)
    erase_person(person=anna, actor=None)
    assert totals(season) == [("Data erased", 80), (BARTEK, 60)]
    for page in [
        *(read(organiser, route, season) for route in PAGES),
        read(organiser, "season_player", season, anna.pk),
    ]:
        assert not re.search("Anna|Nowak", page)
    split_off(season=season, entry=entry(second, ANNA).pk)
    assert totals(season) == [(BARTEK, 60), ("Data erased", 40), (ANNA, 40)]
    assert not season.different_people.exists()


def test_erasing_reaches_their_other_events_in_every_season(door):
    first, second, third = played("Styczeń", ANNA, BARTEK), played("Luty", BARTEK, ANNA), played("Marzec", CELINA, ANNA)
    season_of(first, second)
    season_of(second, third)
    unconfirmed, page = played("Maj", BARTEK, ANNA), pages.at("erase_person", first, 1)
    assert "Luty: Anna Nowak (2) Marzec: Anna Nowak (2) Maj: Anna Nowak (2) may be a namesake" in pages.text(
        door.get(page)
    )
    form = form_on(door, page)
    form["sent"]["elsewhere"].append(entry(second, BARTEK).pk)
    assert "The data is erased" in pages.text(send(door, form))
    assert [person.event for person in Person.objects.filter(first_name="Anna")] == [unconfirmed]
    assert Person.objects.filter(erased=True).count() == 3


def test_a_request_reaches_a_season_that_lacks_the_event_where_it_was_made():
    first, second, third = (played(name, ANNA, BARTEK) for name in ("Styczeń", "Luty", "Marzec"))
    season_of(first, second)
    other = season_of(second, third)
    erase_person(person=entry(first, ANNA), actor=None)
    assert totals(other) == [("Data erased", 80), (BARTEK, 60)]


def copy_of(event, name):
    copy = copy_event(event=event, actor=None, name=name, key=name, with_people=True)
    Consent.objects.bulk_create(Consent(person=one, kind="organising", how="paper") for one in copy.people.all())
    return copy


def test_outside_a_season_a_copy_is_erased_too_and_a_namesake_only_if_ticked(door):
    first = played("Styczeń", ANNA, BARTEK, teams={ANNA: "4a"})
    copy = copy_of(first, "Luty")
    ticked, same_number = played("Marzec", BARTEK, ANNA), played("Maj", ANNA, BARTEK)
    namesakes_copy = copy_of(same_number, "Lipiec")
    form = form_on(door, pages.at("erase_person", first, 1))
    assert form["sent"]["elsewhere"] == [str(entry(copy, ANNA).pk)]
    send(door, form, elsewhere=[entry(copy, ANNA).pk, entry(ticked, ANNA).pk])
    assert {person.event for person in Person.objects.filter(first_name="Anna")} == {same_number, namesakes_copy}


def test_copies_are_known_in_both_directions_and_without_the_event_between_them():
    first = played("Styczeń", ANNA, BARTEK)
    between, sibling = copy_of(first, "Luty"), copy_of(first, "Marzec")
    last = copy_of(between, "Maj")
    between.delete()
    assert entries_to_erase(entry(last, ANNA)) == {entry(first, ANNA): True, entry(sibling, ANNA): True}


def test_a_copy_that_was_split_off_as_someone_elses_is_not_ticked():
    first = played("Styczeń", ANNA, BARTEK)
    copy = copy_of(first, "Luty")
    split_off(season=season_of(first, copy), entry=entry(copy, ANNA).pk)
    assert entries_to_erase(entry(first, ANNA)) == {entry(copy, ANNA): False}


def test_in_another_event_only_the_texts_that_the_page_showed_are_cleared(door):
    first, second = played("Styczeń", ANNA, BARTEK), played("Luty", ANNA, BARTEK, CELINA)
    season_of(first, second)
    Person.objects.update(phone="+48500000001")
    Person.objects.filter(first_name="Bartek").update(note="Syn Anny", guardian=ANNA)
    second.people.filter(first_name="Celina").update(note="Uczulona, dzwonić do Anny Kos", guardian=ANNA)
    edit_event(event=first, actor=None, announcement="Anna proszona do stołu")
    edit_event(event=second, actor=None, announcement="Tort od Anny Kos o 18")
    form = form_on(door, pages.at("erase_person", first, 1))
    said = pages.text(send(door, form, also=form["offered"]["also"]))
    left = second.people.filter(erased=False).values_list("note", "guardian", "phone")
    assert list(left) == [("", "", ""), ("Uczulona, dzwonić do Anny Kos", ANNA, "")]
    assert "Luty: A staff note that may name them stays with: Celina Wrona" in said
    assert "Luty: The message on the screens stays" in said


def test_erasing_an_event_says_what_the_season_loses(organiser):
    first, second = played("Styczeń", ANNA, BARTEK), played("Luty", CELINA, ANNA)
    season = season_of(first, second)
    assert "The rest lose their names in it" in pages.read(organiser, "erasure", first)
    erase_everyone(event=first, actor=None, typed_name=first.name)
    assert totals(season) == [(ANNA, 70), (CELINA, 40), ("Data erased", 30)]


def test_a_deleted_event_leaves_nothing_in_the_season():
    first, second = played("Styczeń", ANNA, BARTEK), played("Luty", CELINA, ANNA)
    season = season_of(first, second)
    first.delete()
    assert totals(season) == [(CELINA, 40), (ANNA, 30)]


def test_the_copy_of_a_persons_data_covers_the_season(organiser):
    first, second = played("Styczeń", ANNA, BARTEK), played("Luty", CELINA, ANNA)
    season_of(first, second)
    assert json.loads(organiser.get(pages.at("person_data", first, 1)).getvalue())["seasons"] == [
        {
            "season": "Liga",
            "entries": [{"event": "Styczeń", "number": 1}, {"event": "Luty", "number": 2}],
            "places": [{"category": None, "place": 1, "points": 70}],
        }
    ]


def test_those_who_signed_up_before_the_season_have_a_message_ready(organiser, event):
    early, season = played("Styczeń", ANNA, BARTEK), season_of()
    assert "About the season" not in pages.read(organiser, "message_everyone", early)
    assert "were not told of the season" not in submit(organiser, "season_events", season, add=event.pk)
    assert "“Styczeń” were not told of the season" in submit(organiser, "season_events", season, add=early.pk)
    for route, args in (("message_everyone", ()), ("message_person", (1,))):
        page = organiser.get(pages.at(route, early, *args, query="kind=season"))
        assert "This event is part of the season “Liga”" in page.text

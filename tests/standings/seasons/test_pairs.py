"""A season of events for pairs, whose members change partners."""

import pytest

from registration.models import Person
from registration.privacy.erasure import erase_person
from registration.services.lineups import remove_member
from standings.seasons.services import add_event, create_season, join_players
from tests import pages
from tests.factories import event_of_lineups, lineup_of
from tests.filling import form_on, send
from tests.standings.seasons.cast import ANNA, BARTEK, CELINA, DAREK, entry, read, season_of

pytestmark = pytest.mark.django_db


def evening(name, *pairs):
    event = event_of_lineups(name=name)
    for pair in pairs:
        lineup_of(event, *pair)
    return event


def erase_everywhere(client, person, **ticked):
    form = form_on(client, pages.at("erase_person", person.event, person.number), "elsewhere")
    return pages.text(send(client, form, **ticked))


def named():
    return {person.name for person in Person.objects.humans().filter(erased=False)}


@pytest.mark.parametrize(("both", "left"), [(True, {CELINA, DAREK}), (False, {BARTEK, CELINA, DAREK})])
def test_a_ticked_partner_is_erased_in_their_own_other_events(door, both, left):
    first, second = evening("Styczeń", (ANNA, BARTEK)), evening("Luty", (ANNA, CELINA), (BARTEK, DAREK))
    season_of(first, second)
    page = pages.read(door, "erase_person", first, entry(first, ANNA).number)
    assert "Bartek Lis, only if ticked above Luty: Bartek Lis" in page
    erase_everywhere(door, entry(first, ANNA), partners=both)
    assert named() == left
    assert Person.objects.filter(first_name="Bartek").count() == (0 if both else 2)


def test_an_entry_that_is_erased_too_is_not_said_to_stay(door):
    first, second = evening("Styczeń", (ANNA, BARTEK)), evening("Luty", (ANNA, BARTEK))
    season = season_of(first, second)
    remove_member(member=entry(second, ANNA), actor=None)
    again = lineup_of(second, ANNA, CELINA).current_members[0]
    join_players(season=season, groups=[(entry(first, ANNA).pk, again.pk)])
    assert "The same name stays" not in erase_everywhere(door, entry(first, ANNA))
    assert ANNA not in named()


def test_namesakes_are_told_apart_by_partners_whom_the_season_may_name(organiser):
    first, second = evening("Styczeń", (ANNA, BARTEK), (ANNA, CELINA)), evening("Luty", (BARTEK, DAREK))
    third = evening("Marzec", (ANNA, "Ewa Kos"))
    season = season_of(first, second)
    add_event(season=season, event=third, actor=None)

    def shown():
        return read(organiser, "season_people", season), pages.read(organiser, "returning", second, query="q=anna")

    for page in shown():
        assert "No. 1 · together with: Bartek Lis" in page
        assert "No. 2 · together with: Celina Wrona" in page
    erase_person(person=entry(second, BARTEK), actor=None)
    assert not any("Bartek" in page for page in shown())


def test_a_member_is_offered_for_joining_under_the_pairs_start_number(organiser):
    first, second = evening("Styczeń", (ANNA, BARTEK)), evening("Luty", (CELINA, DAREK))
    season = create_season(actor=None, name="Liga", events=[first, second])
    assert "Sowa Darek (1) · Luty" in read(organiser, "season_player", season, entry(first, ANNA).pk)

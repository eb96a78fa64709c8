"""Whoever could be taken for someone else gets a number, wherever names are shown or spoken."""

import pytest

from games.services.rounds import draw_first_rounds
from registration.services.consents import give_consent
from standings.publishing.names import who_is_named
from tests.factories import EventFactory, arrive
from tests.pages import at, read
from tests.playing import evening
from tests.standings.seasons import cast
from tournament.events.services import edit_event


def event_with(*people):
    """A name with a star has consented to promotion."""
    event = EventFactory(games=1, full_names=True)
    for person in people:
        first, _space, last = person.rstrip("*").partition(" ")
        consents = ["organising", "promotion"] if person.endswith("*") else ["organising"]
        arrive(event, first_name=first, last_name=last or "-", consents=consents)
    event.people.filter(last_name="-").update(last_name="")
    edit_event(event=event, actor=None, announcement="Herbata")
    return event


@pytest.mark.parametrize(
    ("people", "shown"),
    [
        (["Anna Nowak*", "Anna Nowicka"], ["Anna Nowak (1)", "Anna N. (2)"]),
        # Just as above, so the numbers do not tell that the surnames are the same.
        (["Anna Nowak*", "Anna Nowak"], ["Anna Nowak (1)", "Anna N. (2)"]),
        (["Anna Nowak*", "Anna Niemiec"], ["Anna Nowak", "Anna Ni."]),
        (["Anna Nowak*", "Anna Nowicka*"], ["Anna Nowak", "Anna Nowicka"]),
        (["Anna Nowak*", "Anna NOWAK*", "Anna Nowicka*"], ["Anna Nowak (1)", "Anna NOWAK (2)", "Anna Nowicka"]),
        (["Anna Nowak*", "Anna N.*"], ["Anna Nowak (1)", "Anna N. (2)"]),
        (["Anna Nowak*", "Anna Lis", "Jan Nowak"], ["Anna Nowak", "Anna L.", "Jan N."]),
        (["Anna", "Anna Lis", "Jan", "Janina Lis"], ["Anna (1)", "Anna L.", "Jan", "Janina L."]),
    ],
)
def test_no_name_fits_two_people(db, people, shown):
    now = evening(event_with(*people))
    assert [name for _number, name in sorted(now.state.short_names.items())] == shown
    assert [name for _number, name in sorted(who_is_named(now, for_publishing=True).names.items())] == shown


def test_the_numbers_reach_the_pages_the_wall_and_the_spoken_call(client, organiser):
    event = event_with("Anna Nowak*", "Anna Nowicka")
    draw_first_rounds(event=event, actor=None)
    spoken = client.get(at("screen", event)).context["calls"]
    for words in (read(organiser, "pairings", event), spoken):
        assert "Anna Nowak (1)" in words
        assert "Anna N. (2)" in words
    # The number already stands beside the name here.
    assert "2 Anna N. 1 Anna Nowak" in read(client, "players", event)


def test_a_season_marks_them_too(client, db):
    event = cast.played("Styczeń", "Anna Nowak", "Anna Nowicka")
    give_consent(person=event.people.get(last_name="Nowak"), actor=None, kind="promotion", how="paper")
    edit_event(event=event, actor=None, full_names=True)
    page = client.get(cast.at("season_public", cast.season_of(event))).text
    assert "Anna Nowak (I/1)" in page
    assert "Anna N. (I/2)" in page

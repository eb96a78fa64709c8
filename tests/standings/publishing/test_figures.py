from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.state import read_state
from registration.privacy.erasure import erase_everyone, erase_person
from standings.publishing.figures import figures_of_event, figures_of_year
from tests.factories import EventFactory, crowd, event_of_lineups, sign_up
from tests.formats import TABLES, enter, event_of, play_on, step
from tests.standings.printouts.reading import fetch

pytestmark = pytest.mark.django_db


def held(year=2027):
    """Two children and four adults; four from Łódź, one from Lipowo, and one who did not say."""
    event = EventFactory(games=1, rounds=2, starts_at=datetime(year, 3, 1, 12, tzinfo=UTC))
    crowd(event, 6)
    sign_up(event, last_name="Absent")
    for number, town in enumerate(["Lipowo", "Łódź", "Łódź", "lodz", "Łódź"], 1):
        event.people.filter(number=number).update(town=town, minor=number < 3)
    play_on(event)
    return event


def test_the_counts_survive_erasing_everyone_even_twice():
    event = held()
    before = figures_of_event(event)
    assert (before.heads.people, before.heads.children, before.heads.adults, before.matches) == (6, 2, 4, 6)
    assert (before.heads.towns, before.heads.town_count) == ({"Łódź": 4}, 2)

    for _ in range(2):
        erase_everyone(event=event, actor=None, typed_name=event.name)
        assert figures_of_event(event) == before
    assert "Lipowo" not in str(list(event.erased_counts.values()))


def test_someone_erased_alone_is_counted_with_no_age_or_town():
    event = held()
    erase_person(person=event.people.get(number=1), actor=None)

    heads = figures_of_event(event).heads
    assert (heads.people, heads.children, heads.adults, heads.age_unknown, heads.town_count) == (6, 1, 4, 1, 1)


def test_nothing_is_kept_of_the_last_two():
    event = held()
    for person in event.people.filter(number__gt=2):
        erase_person(person=person, actor=None)
    erase_everyone(event=event, actor=None, typed_name=event.name)

    heads = figures_of_event(event).heads
    assert (heads.people, heads.age_unknown, heads.town_count) == (6, 6, 0)


def test_a_year_adds_up_the_entries_of_events_that_were_played(organiser):
    first, second = held(), held()
    held(2026)
    crowd(EventFactory(starts_at=first.starts_at), 2)
    erase_everyone(event=second, actor=None, typed_name=second.name)

    year = figures_of_year(first)
    assert (len(year.events), year.total.heads.people, year.total.heads.children, year.total.matches) == (2, 12, 4, 12)
    page = fetch(organiser, first, "figures").text
    assert "entries, not different people" in page
    assert "at least 2" in page


def test_the_members_of_pairs_stay_in_their_category_when_erased():
    event = event_of_lineups(2)
    event.categories.create(name="Seniorzy").people.add(event.people.lineups().first())
    assert figures_of_event(event).categories == {"Seniorzy": 2}

    erase_everyone(event=event, actor=None, typed_name=event.name)
    assert figures_of_event(event).categories == {"Seniorzy": 2}


def test_a_match_counts_only_if_two_came():
    event = event_of({"Skat": TABLES, "Go": {}}, players=8)
    step(event)
    event.refresh_from_db()
    matches = sorted(read_state(event).matches, key=lambda match: match.game)
    outcomes = ["table:placed/1,,,/", "table:placed/1,2,,/", "first:walkover", "neither:both_absent", "second:dice"]
    for match, outcome in zip(matches, outcomes, strict=False):
        enter(event, match, outcome)

    event.refresh_from_db()
    assert figures_of_event(event).matches == sum(match.facts.is_played for match in read_state(event).matches) == 2


def test_a_longer_year_takes_no_more_queries(django_assert_num_queries):
    event = held()
    with CaptureQueriesContext(connection) as alone:
        figures_of_year(event)
    held()
    with django_assert_num_queries(len(alone)):
        assert len(figures_of_year(event).events) == 2

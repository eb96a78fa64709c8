"""Two events or seasons made at the same instant under one name."""

import threading
from contextlib import suppress

import pytest
from django.db.models.signals import pre_save

from standings.copying.services import copy_event
from standings.models import Season
from standings.seasons.services import create_season
from tests.factories import EventFactory, loaded
from tests.test_races import at_once
from tournament.events.services import create_event
from tournament.models import Event
from tournament.refusals import Refused

pytestmark = [pytest.mark.postgres_only, pytest.mark.django_db(transaction=True)]


def colliding(*actions):
    """Holds each until both have chosen a slug, and checks that they did choose the same one."""
    both_have_chosen, chosen = threading.Barrier(2), []

    def linger(instance, **_):
        if isinstance(instance, Event | Season) and instance.pk is None and len(chosen) < 2:
            chosen.append(instance.slug)
            with suppress(threading.BrokenBarrierError):
                both_have_chosen.wait(30)

    pre_save.connect(linger)
    try:
        made = at_once(*actions)
    finally:
        pre_save.disconnect(linger)
    assert chosen[0] == chosen[1]
    return made


@pytest.mark.parametrize("create", [create_event, create_season])
@pytest.mark.parametrize(("keys", "slugs"), [("ab", ["liga", "liga-2"]), ("aa", ["liga", "liga"])])
def test_two_forms_get_two_addresses_and_one_form_sent_twice_gets_one(create, keys, slugs):
    made = colliding(*[lambda key=key: create(actor=None, name="Liga", key=key * 32) for key in keys])
    assert sorted(one.slug for one in made) == slugs
    assert all(event.games.count() == 4 for event in Event.objects.all())


def test_copies_of_two_events_get_two_addresses():
    originals = [EventFactory(name=name) for name in ("Zima", "Lato")]
    made = colliding(*[lambda e=e: copy_event(event=e, actor=None, name="Liga", key=e.slug) for e in originals])
    assert sorted(one.slug for one in made) == ["liga", "liga-2"]


def test_the_second_record_loaded_under_one_slug_is_refused():
    outcomes = colliding(*[lambda: loaded([], players=2)] * 2)
    (refusal,) = [outcome for outcome in outcomes if isinstance(outcome, Refused)]
    assert "already an event" in str(refusal)
    assert Event.objects.get().people.count() == 2

"""Texts that were stored with the details spelt out. The migration changes no table, so it runs on today's."""

from datetime import UTC, date, datetime
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import translation

from registration.terms.services import edit_wordings, save_rulebook
from registration.terms.wording import fill_in, standard_wordings, wordings
from standings.copying.services import copy_event
from tests.factories import EventFactory, sign_up
from tournament.events.services import edit_event

MIGRATION = "0005_marks_in_wordings"
pytestmark = pytest.mark.django_db


def migrate():
    apps = MigrationLoader(connection).project_state(("registration", MIGRATION)).apps
    import_module(f"registration.migrations.{MIGRATION}").mark_details(apps, SimpleNamespace(connection=connection))


def first_meeting(**details):
    return EventFactory(name="Liga I", starts_at=datetime(2040, 1, 1, 16, tzinfo=UTC), **details)


def copied(event):
    return copy_event(
        event=event, actor=None, name="Liga 4", key="c" * 32, starts_at=datetime(2041, 1, 1, 16, tzinfo=UTC)
    )


def standard_and_more(event, kind="notice"):
    return fill_in(event, standard_wordings(event)[kind]) + " 100% {a}"


@pytest.mark.parametrize("language", ["pl", "en"])
@pytest.mark.parametrize("original_deleted", [False, True])
@pytest.mark.parametrize("details", [{}, {"organiser": "Dom Kultury", "contact": "dk@example.org"}])
def test_an_edited_standard_text_follows_its_event_and_its_copy(language, original_deleted, details):
    event = first_meeting(**details)
    save_rulebook(event=event, actor=None, file_name="Liga I stary.pdf", pdf=b"%PDF-1.4")
    with translation.override(language):
        for kind in ("notice", "rules"):
            event.wordings.create(kind=kind, text=standard_and_more(event, kind))
        copy = copied(event)
        if original_deleted:
            event.delete()
        migrate()
        for one in [copy] if original_deleted else [event, copy]:
            edit_event(
                event=one, actor=None, organiser="Biblioteka", contact="b@example.org", keep_until=date(2050, 5, 5)
            )
            save_rulebook(event=one, actor=None, file_name="nowy.pdf", pdf=b"%PDF-1.5")
            assert all(wordings(one)[kind] == standard_and_more(one, kind) for kind in ("notice", "rules"))


def test_a_copy_that_was_edited_since_stops_naming_its_original():
    event, own = first_meeting(organiser="Dom Kultury"), "Liga I, Dom Kultury, dane do 31.03.2040."
    event.wordings.create(kind="organising", text=own)
    person, copy = sign_up(event), copied(event)
    edit_wordings(event=copy, actor=None, texts={"image": "Zdjęcia."})
    copy.wordings.filter(kind="organising").update(text=f"{own}\nPoprzednio: Liga I.")
    migrate()
    assert wordings(copy)["organising"] == "Liga 4, Dom Kultury, dane do 1 kwietnia 2041.\nPoprzednio: Liga I."
    assert person.consents.get(kind="organising").wording == own


def test_a_date_that_the_event_once_had_follows_and_one_of_the_organisers_own_stays():
    event = first_meeting()
    event.wordings.create(kind="notice", text="Gramy 1 stycznia 2040. Dane przechowujemy do 2 maja 2044.")
    edit_event(event=event, actor=None, starts_at=datetime(2040, 2, 2, 16, tzinfo=UTC))
    migrate()
    assert wordings(event)["notice"] == "Gramy 2 lutego 2040. Dane przechowujemy do 2 maja 2044."


def test_a_controller_that_only_the_text_names_is_not_lost():
    event = first_meeting(organiser="Dom Kultury")
    event.wordings.create(kind="notice", text="Administratorem jest Dom Kultury.")
    copy = copied(event)
    edit_event(event=copy, actor=None, organiser="")
    migrate()
    assert wordings(copy)["notice"] == "Administratorem jest Dom Kultury."

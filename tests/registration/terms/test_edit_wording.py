"""The organiser's own texts follow the event's details, and the notice names its controller."""

from datetime import UTC, date, datetime

import pytest
from django.urls import reverse
from django.utils import translation

from registration.terms.services import edit_wordings, save_rulebook
from registration.terms.wording import wordings
from standings.copying.services import copy_event
from tests.factories import EventFactory, sign_up
from tests.filling import form_on, save
from tests.pages import at, read
from tournament.events.services import edit_event
from tournament.models import Event


@pytest.fixture
def event(db):
    start = datetime(2040, 1, 1, 16, tzinfo=UTC)
    return EventFactory(name="Liga I", organiser="Dom Kultury", contact="dk@example.org", starts_at=start)


def next_meeting(event):
    start = datetime(2041, 1, 1, 16, tzinfo=UTC)
    copy = copy_event(event=event, actor=None, name="Liga 4", key="c" * 32, starts_at=start)
    edit_event(event=copy, actor=None, organiser="Biblioteka", contact="b@example.org")
    return copy


@pytest.mark.parametrize(("language", "day"), [("pl", "1 kwietnia 2041"), ("en", "1 April 2041")])
def test_a_notice_edited_in_its_box_follows_a_copy_in_its_own_language(event, organiser, language, day):
    organiser.cookies["django_language"] = language
    (shown,) = form_on(organiser, at("wording", event), "notice")["sent"]["notice"]
    save(organiser, at("wording", event), notice=f"{shown} Monitoring.")
    assert [wording.kind for wording in event.wordings.all()] == ["notice"]
    copy = next_meeting(event)
    for reader in ("pl", "en"):
        with translation.override(reader):
            notice = wordings(copy)["notice"]
        assert all(part in notice for part in ("Liga 4", "Biblioteka", "b@example.org", day, "Monitoring."))
        assert not any(part in notice for part in ("Liga I", "Dom Kultury", "2040", "["))


def test_details_spelt_out_in_a_pasted_text_are_recognised(event):
    pasted = "Liga I (nie Liga II), 01.01.2040: Dom Kultury, dk@example.org, nie iod.dk@example.org. Do 31 marca 2040."
    edit_wordings(event=event, actor=None, texts={"image": pasted})
    assert wordings(next_meeting(event))["image"] == (
        "Liga 4 (nie Liga II), 1 stycznia 2041: Biblioteka, b@example.org, nie iod.dk@example.org. Do 1 kwietnia 2041."
    )


def test_an_event_called_by_an_ordinary_word_leaves_that_word_alone(db):
    event = EventFactory(name="Turniej")
    edit_wordings(event=event, actor=None, texts={"image": "Turniej jest filmowany."})
    assert wordings(next_meeting(event))["image"] == "Turniej jest filmowany."


def test_braces_percent_signs_and_brackets_stay_text(event, organiser):
    own = r"100% {event} {0} {{ x }} %(event)s %s [inne] \1 <b>"
    edit_event(event=event, actor=None, name=r"[kontakt] {a} %d \g<0>")
    save(organiser, at("wording", event), notice=f"{own} [nazwa turnieju]")
    assert f"{own} {event.name}" in read(organiser, "new_person", event)


def test_a_consent_keeps_the_details_that_it_was_given_for(event):
    edit_wordings(event=event, actor=None, texts={"organising": "Zgoda: [nazwa turnieju]."})
    early = sign_up(event)
    edit_event(event=event, actor=None, name="Puchar", keep_until=date(2050, 1, 1))
    recorded = [person.consents.get(kind="organising").wording for person in (early, sign_up(event))]
    assert recorded == ["Zgoda: Liga I.", "Zgoda: Puchar."]


def test_an_edited_acceptance_names_the_latest_rulebook(event, organiser):
    save_rulebook(event=event, actor=None, file_name="stary.pdf", pdf=b"%PDF-1.4")
    (shown,) = form_on(organiser, at("wording", event), "rules")["sent"]["rules"]
    save(organiser, at("wording", event), rules=f"{shown} In full.")
    save_rulebook(event=event, actor=None, file_name="nowy.pdf", pdf=b"%PDF-1.5")
    assert wordings(event)["rules"].startswith("I accept the rules of the event (nowy.pdf, added on")


def test_a_new_event_and_a_copy_start_with_the_last_organiser(event, organiser):
    nameless = EventFactory(name="Bez organizatora")
    save(organiser, reverse("new_event"), name="Nowy")
    save(organiser, at("copy_event", nameless), name="Kopia")
    save(organiser, reverse("new_event"), name="Pusty", organiser="")
    organisers = [Event.objects.get(slug=slug).organiser for slug in ("nowy", "kopia", "pusty")]
    assert organisers == ["Dom Kultury", "Dom Kultury", ""]


@pytest.mark.parametrize("page", ["home", "wording"])
def test_a_notice_without_a_controller_is_flagged(event, organiser, page):
    assert "who controls" not in read(organiser, page, event)
    edit_wordings(event=event, actor=None, texts={"notice": "Chronimy dane."})
    assert "Add [organiser] to its text" in read(organiser, page, event)
    edit_wordings(event=event, actor=None, texts={"notice": "Dane chroni Dom Kultury."})
    assert "who controls" not in read(organiser, page, event)
    edit_event(event=event, actor=None, organiser="")
    assert "Enter the organiser" in read(organiser, page, event)


def test_the_warning_of_a_nameless_notice_links_here_from_other_pages_only(organiser, event):
    edit_event(event=event, actor=None, organiser="Dom Kultury")
    edit_wordings(event=event, actor=None, texts={"notice": "Dane są bezpieczne."})
    link = f'class="alert-link" href="{at("wording", event)}"'

    assert link in organiser.get(event.get_absolute_url()).text
    page = organiser.get(at("wording", event)).text
    assert ("does not name the organiser" in page, link in page) == (True, False)

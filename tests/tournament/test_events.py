import pytest
from django.urls import reverse

from tests.factories import EventFactory, crowd
from tests.pages import at, read, submit, text
from tests.playing import draw, play_round
from tournament.changes import change
from tournament.models import Event, HistoryEntry
from tournament.refusals import Refused
from tournament.rules import RULEBOOK
from tournament.services.events import edit_event


def test_one_short_form_creates_the_rulebooks_evening_once(organiser):
    form = {"name": "Młynek i spółka", "key": "a" * 32}
    for _double_click in range(2):
        response = organiser.post(reverse("new_event"), form, headers={"Accept-Language": "pl"})
    event = Event.objects.get()
    assert response.url == "/staff/mlynek-i-spolka/"
    assert [game.name for game in event.games.all()] == ["Chińczyk", "Warcaby", "Młynek", "Kółko i krzyżyk"]
    assert event.rules == RULEBOOK


def test_events_with_one_name_get_their_own_addresses(db):
    slugs = [EventFactory(name=name).slug for name in ("Zima", "Zima", "!!!")]
    assert slugs == ["zima", "zima-2", "turniej"]


def test_the_scoring_rules_freeze_at_the_first_draw(event, organiser):
    edit_event(event=event, actor=None, win=4)
    crowd(event, 2)
    draw(event.games.first())
    with pytest.raises(Refused, match="cannot change after the first draw"):
        edit_event(event=event, actor=None, win=5)
    edit_event(event=event, actor=None, place="Sala kominkowa")
    assert (event.win, event.place) == (4, "Sala kominkowa")
    assert "disabled" in organiser.get(at("rules", event)).text


def test_a_refused_form_keeps_what_was_typed_and_says_why(event, organiser):
    response = organiser.post(at("rules", event), {"rounds": 21, "win": 7})
    assert 'value="7"' in response.text
    assert "less than or equal to 20" in text(response)


def test_saving_settings_leaves_alone_what_another_desk_changed(event, organiser):
    shown = {"name": event.name, "initial-name": event.name, "place": "", "initial-place": ""}
    edit_event(event=event, actor=None, place="Sala kominkowa")
    submit(organiser, "details", event, **shown, contact="zgłoszenia@example.pl", public_pages="on")
    event.refresh_from_db()
    assert (event.place, event.contact) == ("Sala kominkowa", "zgłoszenia@example.pl")


def test_deleting_an_event_takes_its_typed_name_and_offers_archiving_first(event, organiser):
    crowd(event, 3)
    play_round(event.games.first())
    page = read(organiser, "delete_event", event)
    assert page.index("Archive the event") < page.index("Delete the event")
    assert "Nothing was removed" in submit(organiser, "delete_event", event, typed_name="tak")
    assert Event.objects.exists()
    submit(organiser, "delete_event", event, typed_name=event.name)
    assert not Event.objects.exists()
    assert not HistoryEntry.objects.exists()


def test_an_archived_event_can_be_brought_back(event, organiser):
    assert "archived" in submit(organiser, "archive", event, archived="yes")
    submit(organiser, "archive", event, archived="no")
    assert not Event.objects.get().archived


def test_a_change_that_fails_leaves_no_trace(event):
    stamp, entries = Event.objects.get().stamp, event.history.count()

    def fail():
        with change(event, None):
            edit_event(event=event, actor=None, place="Sala")
            raise Refused("no")

    with pytest.raises(Refused):
        fail()
    assert (Event.objects.get().stamp, Event.objects.get().place, event.history.count()) == (stamp, "", entries)

from datetime import date, datetime

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.factories import EventFactory, crowd
from tests.pages import at, read, submit, text
from tests.playing import draw, play_round
from tournament.changes import change
from tournament.events.services import edit_event
from tournament.models import Event, HistoryEntry
from tournament.refusals import Refused
from tournament.rules import RULEBOOK


def test_one_short_form_creates_the_rulebooks_evening_once(organiser):
    form = {"name": "Młynek i spółka", "key": "a" * 32}
    for _double_click in range(2):
        response = organiser.post(reverse("new_event"), form, headers={"Accept-Language": "pl"})
    event = Event.objects.get()
    assert response.url == "/staff/mlynek-i-spolka/"
    assert [game.name for game in event.games.all()] == ["Chińczyk", "Warcaby", "Młynek", "Kółko i krzyżyk"]
    assert event.rules == RULEBOOK
    assert event.auto_draw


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
    submit(organiser, "details", event, **shown, contact="zgłoszenia@example.pl")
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


def moment(month, day):
    return datetime(2040, month, day, 17, tzinfo=timezone.get_current_timezone())


@pytest.mark.parametrize(
    ("typed", "cause"), [("2040-11-14", "the whole date and the time"), ("0040-11-14T17:00", "Check the year")]
)
def test_a_start_that_is_not_whole_is_refused(event, organiser, typed, cause):
    assert cause in submit(organiser, "details", event, name=event.name, starts_at=typed)
    assert Event.objects.get().starts_at is None


def test_the_retention_date_follows_the_start(event, organiser):
    shown = {"name": event.name, "keep_until": event.keep_until, "initial-keep_until": event.keep_until}
    assert "to 31 March 2040" in submit(organiser, "details", event, **shown, starts_at="2040-01-01T17:00")
    edit_event(event=event, actor=None, starts_at=moment(1, 2))
    assert event.keep_until == date(2040, 4, 1)


@pytest.mark.parametrize(
    ("chosen", "start", "kept"),
    [
        (date(2040, 1, 31), moment(1, 31), date(2040, 1, 31)),
        (date(2040, 1, 31), moment(2, 1), date(2040, 5, 1)),
        (date(2040, 1, 31), None, date(2040, 1, 31)),
        (None, moment(2, 1), None),
    ],
)
def test_a_chosen_retention_date_stays_unless_the_start_passes_it(event, chosen, start, kept):
    edit_event(event=event, actor=None, starts_at=moment(1, 1), keep_until=chosen)
    edit_event(event=event, actor=None, starts_at=start)
    assert Event.objects.get().keep_until == kept


@pytest.mark.parametrize(
    ("route", "values", "caution"),
    [
        ("signup_settings", {"signup_deadline": moment(1, 3)}, "deadline is after the start"),
        ("details", {"keep_until": date(2040, 1, 1)}, "before the event starts"),
        ("rules", {"loss": 4}, "A loss is worth more"),
        ("rules", {"loss": 3}, "A loss is worth as many"),
        ("rules", {"bye": 4}, "A bye is worth more"),
    ],
)
def test_a_likely_slip_is_saved_and_pointed_out(event, organiser, route, values, caution):
    edit_event(event=event, actor=None, starts_at=moment(1, 2), signup_deadline=moment(1, 2), organiser="Dom Kultury")
    assert "alert-warning" not in organiser.get(at(route, event)).text + organiser.get(at("home", event)).text
    edit_event(event=event, actor=None, **values)
    assert caution in read(organiser, route, event)
    assert caution in read(organiser, "home", event)


@pytest.mark.parametrize(
    ("players", "rounds", "warned"), [(1, 4, False), (3, 3, False), (3, 4, True), (4, 3, False), (4, 4, True)]
)
def test_more_rounds_than_opponents_is_warned_of_until_the_first_draw(organiser, players, rounds, warned):
    event = EventFactory(games=1, rounds=rounds)
    crowd(event, players)
    assert (f"pairs will repeat. Players so far: Chińczyk ({players})" in read(organiser, "home", event)) == warned
    if warned:
        draw(event.games.get())
        assert "pairs will repeat" not in read(organiser, "home", event)


@pytest.mark.parametrize(
    ("address", "offer"),
    [
        ("", "is not on the internet"),
        ("http://192.168.1.20:8000", "on the same network can sign up at: http://192.168.1.20:8000/"),
        ("https://turniej.example.org", "Online sign-up is open at: https://turniej.example.org/"),
    ],
)
def test_the_overview_says_who_can_reach_the_sign_up_form(organiser, settings, address, offer):
    settings.PUBLIC_URL, settings.HTTPS = address, address.startswith("https")
    page = read(organiser, "home", EventFactory(signup_open=True))
    assert offer in page
    assert "testserver" not in page


def test_events_with_one_name_are_told_apart_by_date(organiser):
    EventFactory(name="Wiosna", starts_at=moment(3, 1))
    EventFactory(name="Zima", starts_at=moment(1, 2))
    undated = EventFactory(name="zima")
    undated.history.update(at=moment(2, 3))
    page = text(organiser.get(reverse("events")))
    assert "Zima (2 January 2040)" in page
    assert "zima Created: 3 February 2040, 17:00" in page
    assert page.count("Created") == 2
    assert "Created: 3 February 2040, 17:00" in read(organiser, "delete_event", undated)


def test_swiss_is_not_called_the_rulebooks(event, organiser):
    assert "For lots alone, as in the rulebook" in text(organiser.get(reverse("new_event")))
    assert "except that it draws by lots alone" in read(organiser, "rules", event)
